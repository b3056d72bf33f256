"""The temporal model on MATRES's test part: python benchmarks/temporal.py TEMPEVAL3_FOLDER"""

import sys
from collections import Counter
from pathlib import Path

import spacy_joint_events

ORDERS = {"BEFORE": "before", "AFTER": "after", "EQUAL": "simultaneous"}


def main(folder: Path) -> None:
    nlp = spacy_joint_events.load("news")
    aligner = nlp.get_pipe("cross_doc_aligner")
    model = aligner.knowledge.resources.temporal
    documents, gold, right = {}, Counter(), Counter()
    for line in (folder / "matres" / "platinum.txt").read_text().splitlines():
        name, _, _, one, other, label = line.split("\t")
        if name not in documents:
            timeml = spacy_joint_events.read_timeml(folder / "platinum" / f"{name}.tml")
            article = aligner.article(nlp(timeml.text))
            documents[name] = article, {e.id: article.head_of(e.mentions[0]) for e in timeml.events}
        article, heads = documents[name]
        if label in ORDERS:
            a, b = heads[f"ei{one}"], heads[f"ei{other}"]
            in_text_order = (
                ORDERS[label]
                if a < b
                else {"BEFORE": "after", "AFTER": "before"}.get(label, ORDERS[label])
            )
            gold[label] += 1
            right["text order"] += in_text_order == "before"
            right["ours"] += model.order(article, min(a, b), max(a, b))[0] == in_text_order
    right["majority class"] = max(gold.values())
    print(f"Accuracy on {gold.total()} pairs that are not vague")
    for system, count in right.items():
        print(f"{system:15} {100 * count / gold.total():.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
