"""A PubMed archive of any size, made from a folder of abstracts, for corpus_runs.py."""

import gzip
import random
import re
import string
from pathlib import Path
from xml.sax.saxutils import escape

# About so many of each abstract's words are changed into ones that no other has.
NEW_WORDS = 10
LONG_WORD = re.compile(r"[A-Za-z]{5,}")

# A real citation is mostly this, and it all has to be parsed.
AUTHOR = (
    '<Author ValidYN="Y"><LastName>{0}</LastName><ForeName>{1}</ForeName><Initials>A</Initials>'
    "<AffiliationInfo><Affiliation>Department of {0}, University of {1}, 12 Main Street."
    "</Affiliation></AffiliationInfo></Author>\n"
)
HEADING = (
    '<MeshHeading><DescriptorName UI="D000001" MajorTopicYN="N">{0}</DescriptorName>'
    '<QualifierName UI="Q000001" MajorTopicYN="N">{1}</QualifierName></MeshHeading>\n'
)
REFERENCE = (
    "<Reference><Citation>{0} A, {1} B. J Biol Chem. 1996;271(3):1-9.</Citation><ArticleIdList>"
    '<ArticleId IdType="pubmed">8875942</ArticleId></ArticleIdList></Reference>\n'
)
CITATION = """<PubmedArticle><MedlineCitation><PMID Version="1">{pmid}</PMID><Article>
<Journal><JournalIssue><PubDate><Year>1996</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>{title}</ArticleTitle><Abstract><AbstractText>{abstract}</AbstractText></Abstract>
<AuthorList>{authors}</AuthorList></Article><MeshHeadingList>{headings}</MeshHeadingList>
</MedlineCitation><PubmedData><ReferenceList>{references}</ReferenceList></PubmedData>
</PubmedArticle>
"""


def write_archive(folder: Path, count: int, path: Path, sentences: int | None = None) -> str:
    """Return a description of it. Texts are cut to so many `sentences`, with the title."""
    texts = [file.read_text(encoding="utf-8") for file in sorted(folder.rglob("*.txt"))]
    texts = ["".join(re.split(r"(?<=\.\s)(?=[A-Z])", text)[:sentences]) for text in texts]
    share = NEW_WORDS * len(texts) / sum(len(LONG_WORD.findall(text)) for text in texts)
    rng, words, characters = random.Random(0), set(), 0

    def letters(length: int) -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=length))

    def vary(word: re.Match[str]) -> str:
        # The ending stays, and with it the part of speech.
        is_changed = rng.random() < share
        return word[0][0] + letters(4) + word[0][3:] if is_changed else word[0]

    def repeat(template: str, times: int) -> str:
        return "".join(template.format(letters(8), letters(6)) for _ in range(times))

    with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n')
        for pmid in range(1, count + 1):
            text = LONG_WORD.sub(vary, rng.choice(texts))
            words.update(re.findall(r"\w+", text))
            characters += len(text)
            title, _, abstract = escape(text).partition("\n")
            file.write(
                CITATION.format(
                    pmid=pmid,
                    title=title,
                    abstract=abstract,
                    authors=repeat(AUTHOR, 7),
                    headings=repeat(HEADING, 14),
                    references=repeat(REFERENCE, 40),
                )
            )
        file.write("</PubmedArticleSet>\n")
    return (
        f"{count:,} abstracts of {characters // count:,} characters, {len(words):,} distinct words"
    )
