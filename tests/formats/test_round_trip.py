"""What is read and written again says the same, checked on the files' own text."""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.formats.standoff.corpus import read_corpus
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.formats.standoff.writing import format_entities, format_events, format_lines

ALPHABETS = {"utf-8": "aα€𝛼\u0301", "utf-8-sig": "aα𝛼", "utf-16": "aα𝛼", "cp1252": "aµé"}


@st.composite
def documents(draw):
    """A text and its .ann, with offsets counted by encoding each word's prefix."""
    encoding = draw(st.sampled_from(list(ALPHABETS)))
    unit = draw(st.sampled_from(["utf-32-le", "utf-16-le", "utf-8"]))
    bom = "\ufeff" if encoding in ("utf-8-sig", "utf-16") and draw(st.booleans()) else ""
    line_end = draw(st.sampled_from(["\r\n", "\n"]))

    def offset(prefix):
        return len((bom + prefix.replace("\r\n", line_end)).encode(unit)) // len("a".encode(unit))

    # Numbers on both sides make each word fit one place alone.
    stems = draw(st.lists(st.text(ALPHABETS[encoding], max_size=3), min_size=2, max_size=6))
    words = [f"{n}{stem}_{n}" for n, stem in enumerate(stems)]
    text, lines = "", []
    for n, word in enumerate(words):
        text += draw(st.sampled_from([" ", "\xa0", "\r\n", "\r\n\r\n"]))
        lines.append(f"T{n}\tThing {offset(text)} {offset(text + word)}\t{word}")
        text += word
    for n in range(draw(st.integers(1, 3))):
        targets = [f"T{i}" for i in range(1, len(words))] + [f"E{i}" for i in range(n)]
        chosen = draw(st.lists(st.sampled_from(targets), max_size=3))
        roles = zip(["Theme", "Theme2", "Arg1"], chosen, strict=False)
        lines.append(f"E{n}\tThing:T0" + "".join(f" {role}:{target}" for role, target in roles))
    lines += ["M1\tNegation E0", "A1\tConfidence E0 High", "*\tEquiv T1 T1"]
    return text, words, encoding, lines


@given(documents(), st.sampled_from(["\t", "\t\t", "  "]), st.randoms())
def test_any_encoding_and_way_of_counting(document, tab, random):
    text, words, encoding, lines = document
    random.shuffle(lines)
    with TemporaryDirectory() as folder:
        Path(folder, "a.txt").write_bytes(text.encode(encoding))
        Path(folder, "a.ann").write_bytes("\r\n\n".join(lines).replace("\t", tab).encode(encoding))
        read = read_gold(Path(folder, "a.txt"))
    annotation = read
    mentions = sorted([*annotation.entities, *annotation.triggers], key=lambda each: each.id)
    assert list(map(annotation.quote, mentions)) == words
    assert format_lines(read.origin.lines).splitlines() == lines
    # With every span as a site, all the offsets are converted back.
    as_answer = replace(annotation, entities=[], sites=annotation.entities)
    written = format_events(as_answer, read.origin).replace("M2\t", "M1\t").replace("A2\t", "A1\t")
    assert sorted(written.splitlines()) == sorted(lines)


def words(text):
    return [line.split() for line in text.splitlines() if line.strip()]


def contents(text):
    """Modifications get new ids, and a repeated role gets its number."""
    lines = words(re.sub(r"(?m)^M\d+|(?<=[a-z])\d(?=:[TE]\d)", "", text))
    return {tuple(line) for line in lines if line[0][0] != "R"}


@pytest.mark.parametrize(
    "split", ["2009/*/train", "2009/*/devel", "2011-epi", "2013-cg", "2013-ge"]
)
def test_the_public_corpora_keep_every_line(corpora, split):
    corpus = read_corpus(next(corpora.glob(f"bionlp-st-{split}")))
    assert corpus.documents and not corpus.problems
    for document in corpus.documents.values():
        original = "".join(file.read_bytes().decode() for file in document.origin.files)
        assert words(format_lines(document.origin.lines)) == words(original)
        rebuilt = format_entities(document) + format_events(document)
        assert contents(rebuilt) == contents(original)
