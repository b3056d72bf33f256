import gzip
import io
import json
import random
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from support.collections import PUBTATOR, citation, numbered_lines, pubmed, write

from spacy_joint_events.batch.reading import read_sources
from spacy_joint_events.data.document import Failure
from spacy_joint_events.errors import InputError
from spacy_joint_events.formats import streams
from spacy_joint_events.formats.literature import xml_records
from spacy_joint_events.formats.records.jsonl import read_results
from spacy_joint_events.formats.records.parquet import write_tables

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    """The ids, and the errors."""
    items = list(read_sources([path]))
    errors = [str(item.error) for item in items if isinstance(item, Failure)]
    return [item.id for item in items if not isinstance(item, Failure)], errors


def tar(files, format=tarfile.GNU_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=format) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            # A time with a fraction gets a header of its own in the pax format.
            member.size, member.mtime = len(content), 0.5 * (format == tarfile.PAX_FORMAT)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def altered(content):
    """Gzipped, with one letter changed afterwards."""
    return gzip.compress(content, compresslevel=0).replace(b"IL-2", b"IL-3", 1)


def test_a_damaged_header_costs_only_its_file():
    ids, (error,) = read(FAULTS / "damaged-header.tar")
    assert ids == ["t0", "t1", "t3"] and "damaged at byte 2,048" in error
    ids, (error,) = read(FAULTS / "cut-in-header.tar")
    assert ids == ["t0", "t1"] and "truncated" in error


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_no_cut_or_lost_header_of_a_tar_archive_goes_untold(format):
    whole = tar({f"{name}.txt": b"IL-2 rose." for name in "abcd"}, format)
    members = tarfile.TarFile(fileobj=io.BytesIO(whole)).getmembers()
    assert read(write("a.tar", whole)) == ([*"abcd"], [])
    assert read(write("a.tar", whole * 2))[1] == []
    for cut in range(512, members[-1].offset_data + 513, 128):
        ids, errors = read(write("a.tar", whole[:cut]))
        assert ids == [m.name[0] for m in members if m.offset_data + m.size <= cut] and errors
    for member in members[1:]:
        for junk in (b"\0" * 512, b"x" * 512):
            end = member.offset_data
            ids, errors = read(write("a.tar", whole[: end - 512] + junk + whole[end:]))
            assert ids == [m.name[0] for m in members if m is not member] and len(errors) == 1


def test_texts_of_one_name_in_an_archive_are_told_apart():
    files = {"a/1.pdf": b"\0", "a/1.txt": b"A.", "b/1.txt": b"B."}
    assert read(write("a.tar", tar(files)))[0] == ["1", "b/1.txt"]


def test_nothing_of_a_file_with_a_wrong_checksum_is_used(monkeypatch):
    ids, (error,) = read(FAULTS / "crc.jsonl.gz")
    assert not ids and "CRC check failed" in error and "none of it is used" in error
    # Long enough that the checksum is far beyond the first documents.
    lines = numbered_lines(3_000).encode()
    papers = pubmed(*map(citation, range(1_000))).encode()
    files = {
        "a.jsonl.gz": altered(lines),
        "joined.jsonl.gz": gzip.compress(lines) + altered(lines),
        "a.xml.gz": altered(papers),
        "a.txt.gz": altered(b"IL-2 rose."),
        "a.pubtator.gz": altered(PUBTATOR.encode()),
        "a.tar.gz": altered(tar({"a.txt": b"IL-2 rose.", "b.xml": papers})),
        "a.tar": tar({"a.jsonl.gz": altered(lines)}),
    }
    for name, content in files.items():
        ids, (error,) = read(write(name, content))
        assert not ids and "CRC check failed" in error
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(altered(lines))))
    assert read("-")[0] == []


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_wrong_checksum_in_a_zip_archive_costs_only_its_file():
    content = zipped({"a.jsonl": numbered_lines(3_000), "b.txt": "B."})
    ids, (error,) = read(write("a.zip", content.replace(b"IL-2", b"IL-3", 1)))
    assert ids == ["b"] and error.startswith("a.zip/a.jsonl")


def test_a_workbook_with_a_wrong_checksum_gives_no_row():
    workbook = pytest.importorskip("openpyxl", reason="needs openpyxl").Workbook()
    for row in [("id", "text"), *((f"IL-{n}", 1) for n in range(1_500))]:
        workbook.active.append(row)
    workbook.save("a.xlsx")
    with zipfile.ZipFile("a.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    content = zipped(parts)
    assert len(read(write("a.xlsx", content))[0]) == 1_500
    ids, errors = read(write("a.xlsx", content.replace(b"<v>1</v>", b"<v>2</v>", 1)))
    assert not ids and len(errors) == 1


def test_no_flipped_bit_changes_a_parquet_record():
    pytest.importorskip("pyarrow", reason="needs pyarrow")
    text = "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz", k=9_000))
    record = {"id": "1", "text": text, "sections": [], "entities": [], "events": []}
    write_tables(Path("out"), "events-000000-000000", [(0, record)])
    (path,) = Path("out/documents").iterdir()
    whole = path.read_bytes()
    assert next(read_results(["out"]))["text"] == text
    for place in range(1_000, 5_000, 200):
        write(path, whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        with pytest.raises(InputError, match=r"checksum|page header"):
            next(read_results(["out"]))


def test_no_flipped_bit_changes_a_text():
    lines = numbered_lines(200)
    whole, rng = gzip.compress(lines.encode()), random.Random(0)
    expected = [json.loads(line)["text"] for line in lines.splitlines()]
    for _ in range(300):
        data = bytearray(whole)
        data[rng.randrange(10, len(data))] ^= 1 << rng.randrange(8)
        items = read_sources([write("a.jsonl.gz", bytes(data))])
        found = [item.text for item in items if not isinstance(item, Failure)]
        assert found == expected[: len(found)]


def test_junk_after_a_sound_archive_costs_no_document():
    ids, errors = read(write("a.jsonl.gz", gzip.compress(numbered_lines(2).encode()) + b"junk"))
    assert ids == ["d0", "d1"] and len(errors) == 1


def test_records_with_a_wrong_checksum_are_refused_before_the_first():
    record = {"id": "1", "text": "IL-2 rose.", "entities": [], "events": []}
    path = write("events.jsonl.gz", altered(f"{json.dumps(record)}\n".encode() * 3_000))
    with pytest.raises(InputError, match="CRC check failed"):
        next(read_results([path]))


@pytest.mark.parametrize("length", [100_000, 100_001, 250_000])
def test_an_over_long_line_costs_only_itself(monkeypatch, length):
    monkeypatch.setattr(streams, "MAX_RECORD_BYTES", 100_000)
    long = json.dumps({"text": "x" * (length - 12)}) + "\n"
    content = long + numbered_lines(1) + long + "{\n" + numbered_lines(1, start=1) + long[:-1]
    ids, errors = read(write("a.jsonl", content))
    assert ids == ["d0", "d1"] and errors[0] == "a.jsonl:1: a line of over 100,000 bytes"
    assert [error.split(":")[1] for error in errors] == ["1", "3", "4", "6"]


def test_an_over_long_xml_record_costs_only_itself(monkeypatch):
    monkeypatch.setattr(xml_records, "MAX_RECORD_BYTES", 100_000)
    content = pubmed(citation(1), citation(2, "x\n" * 200_000), citation(3), citation(4, "&"))
    ids, (too_long, malformed) = read(write("a.xml", content))
    assert ids == ["1", "3"] and too_long == "a.xml:5: a record of over 100,000 bytes"
    assert malformed.startswith("a.xml:200010: malformed")
