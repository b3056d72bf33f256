"""Small files in the formats that collections come in."""

import json
from pathlib import Path

SENTENCE = "IL-10 inhibits the expression of IL-2."


def citation(pmid, title=SENTENCE, abstract="", version=1):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>\n'
        f"<Article><ArticleTitle>{title}</ArticleTitle>{abstract}</Article>"
        "</MedlineCitation><PubmedData/></PubmedArticle>\n"
    )


def pubmed(*records, doctype=""):
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n{doctype}<PubmedArticleSet>\n'
        f"{''.join(records)}</PubmedArticleSet>\n"
    )


def deletion(*pmids):
    own = "".join(f'<PMID Version="1">{pmid}</PMID>' for pmid in pmids)
    return f"<DeleteCitation>{own}</DeleteCitation>\n"


PUBTATOR = """\
7|t|Cytokines in β cells
7|a|IL-10 inhibits the expression of IL-2 in mice.
7\t21\t26\tIL-10\tGene\t3586
7\t54\t58\tIL-2\tGene\t3558;16183
7\t62\t66\tmice\tSpecies\t10090
7\tNegative_Correlation\t3586\t3558\tNovel

"""


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def numbered_lines(count, start=0):
    """JSONL in which each document has a protein of its own."""
    texts = {n: f"IL-10 inhibits the expression of IL-{n}." for n in range(start, start + count)}
    return "".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in texts.items())


def visible_files(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".run")}
