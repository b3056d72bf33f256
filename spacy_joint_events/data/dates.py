"""Documents' dates, in the spellings of feeds and of PubMed."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate

# The year comes first, so the order of day and month is in no doubt.
_NUMERIC = re.compile(
    r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?"
    r"(?:[T ](\d\d):?(\d\d)(?::?(\d\d)[.,\d]*)?)? ?(?:Z|UTC|GMT)?"
    r"(?(6)(?:[+-]\d\d:?(?:\d\d)?| ?[A-Z]{3,4})?)"
)
_MEDLINE = re.compile(r"(\d{4})[ -]([A-Za-z]{3,9})(?:[ -](\d\d?)(?:-.+)?)?")
_OFFSET = re.compile(r"[T ]\d\d:?\d\d[\d:.,]* ?([+-])(\d\d):?(\d\d)?$")


def iso_date(date: str | None) -> str:
    """As much of ISO 8601 as is given, or nothing if the date isn't understood."""
    date = (date or "").strip()
    if match := _NUMERIC.fullmatch(date):
        *parts, hour, minute, second = match.groups()
        day = "-".join(part.zfill(2) for part in parts if part)
        return f"{day}T{hour}:{minute}:{second or '00'}" if hour else day
    if (match := _MEDLINE.fullmatch(date)) and (
        fields := parsedate(f"{match[3] or 1} {match[2]} {match[1]} 00:00")
    ):
        return "-".join(f"{field:02}" for field in fields[: 3 if match[3] else 2])
    if fields := parsedate(date) or parsedate(f"{date} 00:00"):
        return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*fields)
    return date[:4] if re.match(r"\d{4}\b", date) else ""


def date_order(date: str | None) -> tuple[bool, str]:
    """In the order of time, and then all that have no date. With no offset, a time is in UTC."""
    known = iso_date(date)
    if known and (offset := _OFFSET.search((date or "").strip())):
        ahead = int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        with suppress(ValueError, OverflowError):
            known = (datetime.fromisoformat(known) - ahead).isoformat()
    return not known, known
