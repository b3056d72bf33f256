"""A small brat corpus about a harbour, written from marked-up sentences."""

import random
import re

PEOPLE = ["Anna Berg", "Carl Dahl", "Eva Falk", "Gus Holm", "Ida Jung", "Karl Lund"]
SHIPS = ["Aurora", "Borealis", "Calypso", "Dorado", "Electra"]
PORTS = ["Oslo", "Bergen", "Lisbon", "Cork"]

# [TYPE text] is a span, and they are T1, T2, ... P, S and O stand for a person, ship and port.
SENTENCES = [
    ("[Person P] [Sale sold] the [Ship S] to [Person P] .",
     ["E1 Sale:T2 Seller:T1 Goods:T3 Buyer:T4", "A1 Tense E1 Past"]),
    ("[Person P] will [Sale sell] the [Ship S] .",
     ["E1 Sale:T2 Seller:T1 Goods:T3", "A1 Tense E1 Future"]),
    ("A [Storm storm] came at night .", ["E1 Storm:T1"]),
    ("The [Ship S] and the [Ship S] [Collision collided] near [Port O] .",
     ["E1 Collision:T3 Party:T1 Party2:T2 Place:T4"]),
    ("The [Storm storm] [Delay delayed] the [Sale sale] of the [Ship S] .",
     ["E1 Storm:T1", "E2 Sale:T3 Goods:T4", "E3 Delay:T2 Reason:E1 What:E2"]),
    ("[Person P] likes the [Ship S] .", []),
]  # fmt: skip

CONFIG = """\
# The harbour master's log.
[entities]
!Thing
\tShip
\tPort
Person

[events]
<OWNER>=Person
Storm
Sale\tSeller?:<OWNER>, Buyer?:<OWNER>, Goods:Ship
Collision\tParty{2}:Ship, Place?:Port
Delay\tReason:<EVENT>, What:Sale

[attributes]
Tense\tArg:Sale, Value:Past|Future
"""


def write_document(path, sentences, rng):
    """Ids get their sentence's number, so that T1 of the second sentence is T21."""
    text, lines = "", []
    for number, (template, others) in enumerate(sentences, 1):
        names = {"P": rng.sample(PEOPLE, 2), "S": rng.sample(SHIPS, 2), "O": rng.sample(PORTS, 2)}
        for n, part in enumerate(re.split(r"\[(.*?)\]", template.replace(" .", "."))):
            if n % 2:
                kind, part = part.split(" ", 1)
                part = names[part].pop() if part in names else part
                offsets = f"{len(text)} {len(text) + len(part)}"
                lines.append(f"T{number}{n // 2 + 1}\t{kind} {offsets}\t{part}")
            text += part
        text += "\n"
        lines += [re.sub(r"\b([TEAR])(?=\d)", rf"\g<1>{number}", line) for line in others]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.with_suffix(".ann").write_text("".join(f"{line}\n" for line in lines))


def write_corpus(folder, documents, seed=0, sentences=SENTENCES):
    rng = random.Random(seed)
    for number in range(documents):
        path = folder / f"year {number % 2}" / f"log.{number}.txt"
        write_document(path, rng.sample(sentences, len(sentences)), rng)
    return folder
