from itertools import product

import pytest

from spacy_joint_events.data.schema import MANY, RelationType, Schema, Slot
from spacy_joint_events.errors import InputError
from spacy_joint_events.formats.standoff.brat_config import find_config, format_config, read_config

CONFIG = """\
# A comment
[entities]
!Vessel
\tShip
\t\tFerry
--------
Person|PER

[relations]
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>
Owns\tArg1:Person, Arg2:Ship
Owns\tArg2:Ferry, Arg1:Ship
!Order
\tAlike\tOne:Storm|Sale, Other:Storm|Sale, <REL-TYPE>:symmetric-transitive

[events]
<BOAT>=Ship|Ferry
<PARTY>=<BOAT>|Person
!Trouble\tWitness*:Person
 Storm
 Collision|ID:7|a bad day\t<INHERIT>, Party{2-3}:<BOAT>
Sale Goods:Ship, Goods2?:Ferry, \\
    Buyer+:<PARTY>
Delay\tWhat{1}:Sale|Undeclared, Reason?:<ANY>, Where?:<ENTITY>, After?:<EVENT>

[attributes]
Denied\tArg:<EVENT>
Tense\tArg:Sale, Value:Past|Future, <DEFAULT>:Past
Sunk\tArg:Ship
"""
ENTITIES, EVENTS = ("Ferry", "Person", "Ship"), ("Collision", "Delay", "Sale", "Storm")
SCHEMA = Schema(
    ENTITIES,
    {
        "Storm": {},
        "Collision": {
            "Witness": Slot(("Person",), most=MANY),
            "Party": Slot(("Ferry", "Ship"), least=2, most=3),
        },
        "Sale": {
            "Goods": Slot(("Ferry", "Ship"), least=1, most=2),
            "Buyer": Slot(ENTITIES, least=1, most=MANY),
        },
        "Delay": {
            "What": Slot(event_types=("Sale",), least=1),
            "Reason": Slot(ENTITIES, EVENTS),
            "Where": Slot(ENTITIES),
            "After": Slot(event_types=EVENTS),
        },
    },
    ("Denied", "Tense=Future", "Tense=Past"),
    {"Tense=Future": ("Sale",), "Tense=Past": ("Sale",)},
    {
        "Alike": RelationType(("One", "Other"), tuple(product(("Sale", "Storm"), repeat=2)), True),
        "Owns": RelationType(("Arg1", "Arg2"), (("Person", "Ship"), ("Ship", "Ferry"))),
    },
)


def saved(folder, text, encoding="utf-8"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "annotation.conf").write_bytes(text.encode(encoding))
    return folder / "annotation.conf"


@pytest.mark.parametrize(
    "text, encoding",
    [
        (CONFIG, "utf-8"),
        (CONFIG.replace("\n", " \r\n"), "utf-16"),
        (CONFIG.replace("\t", "    ").replace("[entities]", "[spans]"), "utf-8-sig"),
        (format_config(SCHEMA, exact=True), "utf-8"),
    ],
    ids=["plain", "windows", "spaces", "our own"],
)
def test_brats_syntax(tmp_path, text, encoding):
    assert read_config(saved(tmp_path, text, encoding)) == SCHEMA


@pytest.mark.parametrize(
    "line, cause",
    [
        ("Sale Goods", "expected ROLE:TYPE"),
        ("Sale Goods:Ship Buyer:Person", "commas between roles"),
        ("Sale Goods:<BOAT>", "<BOAT> is not defined"),
        ("Sale Goods{3-2}:Ship", "no number of fillers"),
        ("Storm Where:Ship", "declared again"),
        ("[event]", "is not one of"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"annotation.conf:5: .*{cause}"):
        read_config(saved(tmp_path, f"[entities]\nShip\n[events]\nStorm\n{line}\n"))


@pytest.mark.parametrize(
    "line, cause", [("Owns Arg1:Ship", "has two roles"), ("Tows A:Ship, B:Ship", "declared again")]
)
def test_so_is_a_mistake_in_a_relation(tmp_path, line, cause):
    text = f"[entities]\nShip\n[relations]\nTows Arg1:Ship, Arg2:Ship\n{line}\n"
    with pytest.raises(InputError, match=f"annotation.conf:5: .*{cause}"):
        read_config(saved(tmp_path, text))


def test_the_nearest_config_counts_and_two_that_differ_are_refused(tmp_path):
    texts = [tmp_path / "a" / "deep" / "1.txt", tmp_path / "b" / "2.txt"]
    assert find_config(texts) is None
    top = saved(tmp_path, CONFIG)
    assert find_config(texts) == top
    nearer = saved(tmp_path / "a", "[events]\nStorm\n")
    assert find_config(texts[:1]) == nearer
    with pytest.raises(InputError, match="differs from"):
        find_config(texts)
