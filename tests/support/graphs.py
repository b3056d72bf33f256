"""Small made-up literatures, with genes that have ids."""

import random

from .records import down, event, record, up

GENES = {
    "TP53": 7157,
    "p53": 7157,
    "MDM2": 4193,
    "ATM": 472,
    "CDKN1A": 1026,
    "p21": 1026,
    "MAPK1": 5594,
    "MAPK3": 5595,
    "MAP2K1": 5604,
    "ELK1": 2002,
}
_OFFICIAL = {"p53": "TP53", "p21": "CDKN1A"}
OTHERS = {
    "nutlin": ("Chemical", ["MESH:C482205"], "nutlin 3"),
    "ERK": ("Family", ["FPLX:ERK"], "ERK"),
    "ERK1/2": ("Protein", ["NCBIGene:5595", "NCBIGene:5594"], "MAPK3/MAPK1"),
    "mice": ("Species", ["NCBITaxon:10090"], "Mice"),
}


def claim(name, words, date=None, lead="", tail="", *, paper=None, **flags):
    """`words` are a subject, a verb and an object. `flags` are the event's."""
    subject, verb, target = words.split()
    own = {
        "activates": up(verb, target, subject, **flags),
        "inhibits": down(verb, target, subject, **flags),
        "binds": event("Binding", verb, ("Theme", subject), ("Theme", target), **flags),
        "phosphorylates": event(
            "Phosphorylation", verb, ("Theme", target), ("Cause", subject), **flags
        ),
    }[verb]
    found = record(f"{lead}{words}{tail}.", own, id=name, date=date, **paper or {})
    if (start := found["text"].find("mice")) >= 0:
        found["entities"].append({"id": "T9", "start": start, "end": start + 4, "text": "mice"})
    for entity in found["entities"]:
        if (text := entity["text"]) in GENES:
            entity |= {"db_ids": [f"NCBIGene:{GENES[text]}"], "name": _OFFICIAL.get(text, text)}
        elif text in OTHERS:
            entity |= dict(zip(("type", "db_ids", "name"), OTHERS[text], strict=True))
    return found


PAPERS = [
    claim(
        "101",
        "MDM2 inhibits p53",
        "2001-03",
        score=0.8,
        paper={"pmid": "101", "doi": "10.1000/a#b"},
    ),
    claim("102", "MDM2 inhibits TP53", "2015-06-02", tail=" in mice", score=0.5),
    claim("103", "MDM2 activates p53", "2020", score=0.6),
    claim("104", "MDM2 inhibits p53", negated=True),
    claim("105", "ATM phosphorylates p53", "1998", score=0.7),
    claim("106", "p53 activates p21", "1993", score=0.6),
    claim("107", "nutlin inhibits MDM2", "2004", score=0.85),
    claim("108", "p53 binds MDM2", "1992", score=0.4),
    claim("109", "MAP2K1 phosphorylates ERK", score=0.9),
    claim("110", "MAPK1 activates ELK1", score=0.8),
    claim("111", "ERK1/2 inhibits p21", score=0.7),
]


def random_claim(rng: random.Random, name, genes="A B C D E F G"):
    subject, target = (f"{each}x1" for each in rng.sample(genes.split(), 2))
    verb = rng.choice(["activates", "inhibits", "activates", "binds", "phosphorylates"])
    flags = {"negated": rng.random() < 0.15, "speculated": rng.random() < 0.15}
    date = rng.choice([None, "2001", "2010-05", "2010-07-01", "2020"])
    tail = rng.choice(["", "", " in mice"])
    score = rng.choice([0.3, 0.5, 0.7, 1])
    return claim(name, f"{subject} {verb} {target}", date, tail=tail, score=score, **flags)


def said(edges):
    return [f"{e['subject']} {e['relation']} {e['object']}" for e in edges]
