"""The CAT annotation tool's XML, in which ECB+ and MEANTIME come: tokens, and no text."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...text.offsets import Offsets
from ..files import read_xml


@dataclass(frozen=True)
class Markable:
    """A mention, from its first token to its last, or with no `span` an instance."""

    tag: str
    attributes: Mapping[str, str]
    span: Offsets | None
    sentence: int | None


@dataclass(frozen=True)
class Relation:
    tag: str
    attributes: Mapping[str, str]
    sources: list[str]
    target: str


@dataclass(frozen=True)
class CatDocument:
    """The text is the tokens with a space between, less a first sentence that is a URL."""

    text: str
    sentences: Mapping[int, Offsets]
    markables: Mapping[str, Markable]
    relations: list[Relation]


def read_cat(path: Path) -> CatDocument:
    root = read_xml(path)
    tokens = [token for token in root.iter("token") if (token.text or "").strip()]
    if tokens and (tokens[0].text or "").lower().startswith(("http", "www")):
        tokens = [token for token in tokens if token.get("sentence") != "0"]
    words, start = [], 0
    places: dict[str | None, tuple[int, int, int]] = {}
    sentences: dict[int, Offsets] = {}
    for token in tokens:
        words.append((token.text or "").strip())
        sentence, end = int(token.attrib["sentence"]), start + len(words[-1])
        places[token.get("t_id")] = start, end, sentence
        sentences[sentence] = sentences.get(sentence, (start, end))[0], end
        start = end + 1

    markables = {}
    for element in root.iterfind("Markables/*"):
        own = sorted(places[a.get("t_id")] for a in element if a.get("t_id") in places)
        span, number = ((own[0][0], own[-1][1]), own[0][2]) if own else (None, None)
        markables[element.attrib["m_id"]] = Markable(element.tag, element.attrib, span, number)
    relations = [
        Relation(
            each.tag,
            each.attrib,
            [s.attrib["m_id"] for s in each.iter("source")],
            target.attrib["m_id"],
        )
        for each in root.iterfind("Relations/*")
        for target in each.iter("target")
    ]
    return CatDocument(" ".join(words), sentences, markables, relations)
