"""The parts of upstream's files that are trained on and reported on, where it doesn't part them."""

from collections.abc import Callable
from pathlib import Path


def select_biored(folder: Path) -> None:
    """Of BioCreative VIII's test set, the abstracts with an even PMID are reported on."""
    whole = folder / "processed_bc8_test.pubtator"
    blocks = whole.read_text("utf-8").strip().split("\n\n")
    even = [block for block in blocks if _is_even(block.partition("|")[0])]
    (folder / "bc8-report.PubTator").write_text("\n\n".join(even) + "\n", "utf-8")
    whole.unlink()


def select_drugprot(folder: Path) -> None:
    """To train on, the abstracts that ChemProt has too. To report on, the even ones of dev."""
    upstream = sorted(folder.glob("*.tsv"))
    for part, split, texts in (
        ("training", "drugprot_training", "chemprot*abstracts*"),
        ("report", "drugprot_development", "drugprot_development_abstrac*"),
    ):
        entities = _lines(folder, f"{split}_entities.tsv")
        pmids = {_pmid(line) for line in entities if part == "training" or _is_even(_pmid(line))}
        abstracts = {_pmid(line): line for line in _lines(folder, texts) if _pmid(line) in pmids}
        tables = {
            "abstracts": list(abstracts.values()),
            "entities": entities,
            "relations": _lines(folder, f"{split}*-no-false.tsv"),
        }
        (folder / part).mkdir()
        for name, lines in tables.items():
            kept = "".join(f"{line}\n" for line in lines if _pmid(line) in abstracts)
            (folder / part / f"{name}.tsv").write_text(kept, "utf-8")
    for path in upstream:
        path.unlink()


def _lines(folder: Path, pattern: str) -> list[str]:
    texts = (path.read_text("utf-8") for path in sorted(folder.glob(pattern)))
    return [line for text in texts for line in text.split("\n") if line]


def _pmid(line: str) -> str:
    return line.partition("\t")[0]


def _is_even(pmid: str) -> bool:
    return int(pmid) % 2 == 0


SELECTIONS: dict[str, Callable[[Path], None]] = {
    "biored": select_biored,
    "drugprot": select_drugprot,
}
