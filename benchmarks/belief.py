"""Whether belief ranks right edges above wrong ones, on the report sets.

    python benchmarks/belief.py CORPORA SCORING [FOLDER ...]

SCORING is the folder of the scorer edges.py. The FOLDERs hold what `extract` wrote for the three
sets, and are made if not given. A merged edge is right if gold has its claim in any of its
documents. More documents give it more chances, so the mean over its documents is shown too.
"""

import importlib
import json
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from literature_edges import REPORTED
from scipy.stats import mannwhitneyu

from spacy_joint_events import Collection


def judged(papers: Collection, corpus: str, documents: dict, scorer) -> list[tuple[dict, float]]:
    """Each edge that the corpus could label, with the share of its documents that bear it out."""
    found = []
    for edge in papers.search():
        verdicts: dict[str, bool] = {}
        for piece in papers.evidence(edge["evidence"]):
            row = (
                edge | piece | {"negated": str(piece["negated"]).lower(), "sign": str(edge["sign"])}
            )
            pair = scorer.gold.words(piece["subject"]), scorer.gold.words(piece["object"])
            if (kind := scorer.link(corpus, row)) and pair[0] != pair[1]:
                gold, claim = documents[piece["document"]], (*pair, kind)
                is_right = any(scorer.matches(each, claim) for each in gold.claims)
                if is_right or not any(scorer.matches(each, claim) for each in gold.excused):
                    verdicts[piece["document"]] = verdicts.get(piece["document"]) or is_right
        if verdicts:
            found.append((edge, statistics.mean(verdicts.values())))
    return found


def area(edges: list[tuple[dict, float]], field: str) -> float:
    """How often a right edge outranks a wrong one."""
    right, wrong = ([e[field] for e, share in edges if bool(share) == w] for w in (True, False))
    return 100 * mannwhitneyu(right, wrong).statistic / len(right) / len(wrong)


def main(corpora: Path, scoring: str, folders: list[str], scratch: Path) -> None:
    sys.path.insert(0, scoring)
    scorer = importlib.import_module("edges")
    print("| set | edges | by belief | by score | by documents | right, by quarter | by document |")
    for place, name in enumerate(REPORTED):
        corpus, documents = scorer.gold.read(corpora / name)
        texts = (json.dumps({"id": key, "text": each.text}) for key, each in documents.items())
        (scratch / "texts.jsonl").write_text("\n".join(texts), "utf-8")
        with Collection(model=None if folders else "literature") as papers:
            papers.add_files(folders[place] if folders else scratch / "texts.jsonl")
            edges = judged(papers, corpus, documents, scorer)
        areas = " | ".join(
            f"{area(edges, field):.1f}" for field in ("belief", "score", "n_documents")
        )
        quarters = [edges[len(edges) * n // 4 : len(edges) * (n + 1) // 4] for n in range(4)]
        right, shares = (
            ", ".join(f"{100 * statistics.mean(kind(s) for _, s in own):.0f}" for own in quarters)
            for kind in (bool, float)
        )
        print(f"| {name} | {len(edges):,} | {areas} | {right} | {shares} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:], Path(folder))
