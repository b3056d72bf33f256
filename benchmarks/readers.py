"""CPU time and peak Python memory of each reader, on a made-up file and on one ten times as long.

python benchmarks/readers.py
"""

import csv
import io
import json
import textwrap
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import fpdf
import openpyxl

from spacy_joint_events.batch.reading import read_sources
from spacy_joint_events.data.document import Document
from spacy_joint_events.formats.reading_options import ReadingOptions

PAPERS, PARAGRAPHS = 500, 25
TITLE = "A study of B cells"


def abstracts(count: int) -> Iterator[tuple[int, str]]:
    """Each has about 1,200 characters."""
    for number in range(count):
        sentence = f"We found that IL-10 inhibits the expression of IL-{number} in these cells."
        yield 10_000_000 + number, " ".join([sentence] * 18)


def listed(form: str, indent: str | None = None) -> Callable[[int], bytes]:
    def wrapped(text: str) -> str:
        return text if indent is None else f"\n{indent}".join(textwrap.wrap(text, 80))

    return lambda n: "".join(form.format(i, TITLE, wrapped(a)) for i, a in abstracts(n)).encode()


def table(count: int) -> bytes:
    csv.writer(file := io.StringIO()).writerows([("pmid", "abstract"), *abstracts(count)])
    return file.getvalue().encode()


def workbook(count: int) -> bytes:
    book = openpyxl.Workbook()
    for row in [("pmid", "abstract"), *abstracts(count)]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def europe_pmc(count: int) -> bytes:
    papers = [{"pmid": i, "title": TITLE, "abstractText": a} for i, a in abstracts(count)]
    return json.dumps({"resultList": {"result": papers}}).encode()


def archive(count: int) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for pmid, text in abstracts(count):
            packed.writestr(f"{pmid}.txt", text)
    return file.getvalue()


def pdf(count: int) -> bytes:
    document = fpdf.FPDF()
    document.set_font("Times", size=10)
    lines = [line for _, text in abstracts(count) for line in textwrap.wrap(text, 110)]
    for number, line in enumerate(lines):
        if not number % 45:
            document.add_page()
        document.text(15, 20 + 5 * (number % 45), line)
    return bytes(document.output())


def word(count: int) -> bytes:
    document = docx.Document()
    for _, text in abstracts(count):
        document.add_paragraph(text)
    document.save(file := io.BytesIO())
    return file.getvalue()


FILES = {
    "a.nbib": (PAPERS, listed("PMID- {}\nTI  - {}\nAB  - {}\n\n", " " * 6)),
    "abstracts.txt": (
        PAPERS,
        listed("1. J Ex. 2019.\n\n{1}\n\nOne A.\n\n{2}\n\nPMID: {0}\n\n", ""),
    ),
    "a.ris": (PAPERS, listed("TY  - JOUR\nAN  - {}\nTI  - {}\nAB  - {}\nER  -\n")),
    "a.bib": (PAPERS, listed("@article{{k{},\ntitle = {{{}}},\nabstract = {{$\\beta$ {}}}\n}}\n")),
    "a.csv": (PAPERS, table),
    "a.xlsx": (PAPERS, workbook),
    "a.json": (PAPERS, europe_pmc),
    "lines.txt": (PAPERS, listed("{2}\n")),
    "a.zip": (PAPERS, archive),
    "a.pdf": (PARAGRAPHS, pdf),
    "a.docx": (PARAGRAPHS, word),
    "a.html": (PARAGRAPHS, listed("<p>{2}</p>")),
}


def measure(path: Path, count: int) -> str:
    def read() -> None:
        found = read_sources([path], options=ReadingOptions(lines=path.name == "lines.txt"))
        characters = sum(len(each.text) for each in found if isinstance(each, Document))
        assert characters > 1_000 * count, path

    start = time.process_time()
    read()
    seconds = time.process_time() - start
    tracemalloc.start()
    read()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / 1e6:.1f} MB"


def main() -> None:
    print("| file | usual | ten times |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        for name, (usual, make) in FILES.items():
            path, cells = Path(folder, name), []
            # The first, small one imports the libraries.
            for count in (2, usual, 10 * usual):
                path.write_bytes(make(count))
                cells.append(measure(path, count))
            print(f"| `{name}` | {cells[1]} | {cells[2]} |", flush=True)


if __name__ == "__main__":
    main()
