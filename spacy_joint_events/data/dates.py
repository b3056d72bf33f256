"""Documents' dates, in the spellings of feeds and of PubMed."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate

# Libraries fill in a missing month or day, and guess at 03/07/2013, so we find the fields.
_NUMERIC = re.compile(
    r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?"
    r"(?:[T ](\d\d):?(\d\d)(?::?(\d\d)[.,\d]*)?)? ?(?:Z|UTC|GMT)?"
    r"(?(6)(?:[+-]\d\d:?(?:\d\d)?| ?[A-Z]{3,4})?)"
)
_MEDLINE = re.compile(r"(\d{4})[ -]([A-Za-z]{3,9})(?:[ -](\d\d?)(?:-.+)?)?")
_OFFSET = re.compile(r"[T ]\d\d:?\d\d[\d:.,]* ?([+-])(\d\d):?(\d\d)?$")
_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: n for n, name in enumerate(_NAMES.split(), 1) for end in (3, 4, None)}


def _calendar_date(*fields: str | int) -> str:
    """Of a year and perhaps a month and a day. Nothing, if the calendar has no such date."""
    try:
        numbers = [int(_MONTHS.get(str(field).lower()[:3], field)) for field in fields]
        year, month, day = [*numbers, 1, 1][:3]
        return datetime(year, month, day).isoformat()[: 1 + 3 * len(fields)]
    except (ValueError, OverflowError):
        return ""


def date_of_parts(year: str | None, month: str | None = None, day: str | None = None) -> str | None:
    """As much of YYYY-MM-DD as makes a date. A month is a number or an English name."""
    fields = [(field or "").strip() for field in (year, month, day)]
    dates = (_calendar_date(*fields[:n]) for n in (3, 2, 1))
    return next(filter(None, dates), None) if re.fullmatch(r"\d{4}", fields[0]) else None


def iso_date(date: str | None) -> str:
    """As much of ISO 8601 as is given, or nothing if the date isn't understood."""
    date = (date or "").strip()
    if match := _NUMERIC.fullmatch(date):
        *fields, hour, minute, second = match.groups()
        day = _calendar_date(*filter(None, fields))
        return f"{day}T{hour}:{minute}:{second or '00'}" if day and hour else day
    if (match := _MEDLINE.fullmatch(date)) and match[2].lower() in _MONTHS:
        return _calendar_date(*filter(None, match.groups()))
    if parsed := parsedate(date) or parsedate(f"{date} 00:00"):
        day = _calendar_date(*parsed[:3])
        return day and "{}T{:02}:{:02}:{:02}".format(day, *parsed[3:6])
    return _calendar_date(date[:4]) if re.match(r"\d{4}\b", date) else ""


def shown_day(date: str | None) -> str:
    """A date that isn't understood stays as it was written."""
    return iso_date(date)[:10] or date or ""


def date_order(date: str | None) -> tuple[bool, str]:
    """In the order of time, and then all that have no date. With no offset, a time is in UTC."""
    known = iso_date(date)
    if known and (offset := _OFFSET.search((date or "").strip())):
        ahead = int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        with suppress(ValueError, OverflowError):
            known = (datetime.fromisoformat(known) - ahead).isoformat()
    return not known, known
