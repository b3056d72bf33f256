"""WordNet's database files, FrameNet's indexes and PPDB, as the tables of a Lexicon."""

import gzip
import re
from collections import defaultdict
from pathlib import Path

from ...alignment.documents.lexical_resources import STEM, Table
from ...errors import InputError
from ...events.features.word_classes import STOP_WORDS
from ..files import numbered_lines, read_xml

_COMMON_SENSES = 3
_POINTERS = {
    "@": "hypernyms",
    "@i": "hypernyms",
    "+": "relatives",
    "\\": "relatives",
    "!": "antonyms",
}
_FRAME_RELATIONS = {
    "Inheritance",
    "Perspective_on",
    "Causative_of",
    "Inchoative_of",
    "Subframe",
    "Using",
}


def read_wordnet(folder: Path) -> dict[str, Table]:
    """Each word's commonest senses, and what those point to."""
    tables: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for part in ("noun", "verb", "adj"):
        index = [line.split() for line in _entries(folder / f"index.{part}")]
        entries = [line.partition(" | ") for line in _entries(folder / f"data.{part}")]
        data = [fields.split() for fields, _, _ in entries]
        files = {cells[0]: cells[1] for cells in data}
        kept = set()
        for word, _, count, *rest in index:
            if word.count("_") <= (part == "verb"):
                offsets = rest[-int(count) :][:_COMMON_SENSES]
                tables["senses"][word] += [part[0] + offset for offset in offsets]
                tables["fields"][word].append(files[offsets[0]])
                kept.update(offsets)
        for (offset, _, _, words, *rest), (_, _, gloss) in zip(data, entries, strict=True):
            if offset in kept:
                # Examples follow the definition, in quotes.
                defining = set(re.findall(r"[a-z]+", gloss.partition('"')[0])) - STOP_WORDS
                tables["definitions"][part[0] + offset] = sorted({w[:STEM] for w in defining})
            count, *pointers = rest[2 * int(words, 16) :]
            for n in range(int(count)) if offset in kept else ():
                symbol, other, other_part, _ = pointers[4 * n : 4 * n + 4]
                if symbol in _POINTERS:
                    tables[_POINTERS[symbol]][part[0] + offset].append(
                        other_part.replace("s", "a") + other
                    )
    return {name: dict(table) for name, table in tables.items()}


def _entries(path: Path) -> list[str]:
    # The licence is at the top of each file, indented.
    return [line for _, line in numbered_lines(path) if line[:1].strip()]


def read_framenet(folder: Path) -> dict[str, Table]:
    frames, related = defaultdict(list), defaultdict(list)
    for unit in read_xml(folder / "luIndex.xml").iterfind("{*}lu"):
        word = unit.attrib["name"].rpartition(".")[0].partition(" (")[0].partition(" [")[0]
        frames[word.lower().replace(" ", "_")].append(unit.attrib["frameName"])
    for kind in read_xml(folder / "frRelation.xml"):
        for relation in kind if kind.get("name") in _FRAME_RELATIONS else ():
            related[relation.attrib["subFrameName"]].append(relation.attrib["superFrameName"])
    return {"frames": dict(frames), "related_frames": dict(related)}


def read_ppdb(path: Path) -> Table:
    """Lines of "[POS] ||| phrase ||| paraphrase ||| ...", gzipped or not."""
    paraphrases = defaultdict(list)
    try:
        opener = gzip.open if path.suffix == ".gz" else open
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
            for number, line in enumerate(lines, start=1):
                cells = ["_".join(cell.lower().split()) for cell in line.split("|||", 3)[:3]]
                if len(cells) == 3:
                    paraphrases[cells[1]].append(cells[2])
                elif line.strip():
                    raise InputError(path, "expected '[POS] ||| phrase ||| paraphrase'", number)
    except (OSError, EOFError) as error:
        raise InputError.unreadable(path, error) from None
    return dict(paraphrases)
