"""A user's verdicts on pieces of evidence."""

from ...errors import JointEventsError
from ..store.contents import Store
from .index import evidence_where, retallying
from .tallies import RIGHT, UNMARKED, WRONG, Evidence

VERDICTS = {"right": RIGHT, "wrong": WRONG, None: UNMARKED}
NAMES = {number: name for name, number in VERDICTS.items()}


class NoEvidenceError(JointEventsError):
    pass


def evidence_with_id(store: Store, evidence: str) -> list[Evidence]:
    """Several, if a sentence states one claim twice."""
    if not (rows := evidence.isascii() and evidence_where(store, "id = ?", evidence)):
        raise NoEvidenceError(f"No evidence has the id {evidence!r:.40}.")
    return rows


def set_mark(store: Store, evidence: str, verdict: str | None) -> None:
    """Within a transaction. With None, the mark is taken back."""
    if verdict not in VERDICTS:
        raise JointEventsError(f'A mark is "right", "wrong" or None, and not {verdict!r}.')
    for row in evidence_with_id(store, evidence):
        with retallying(store, [row.edge], row.paper):
            update = "UPDATE evidence SET verdict = ? WHERE document = ? AND place = ?"
            store.execute(update, (VERDICTS[verdict], row.document, row.place))
    store.execute("DELETE FROM marks WHERE evidence = ?", [evidence])
    if verdict:
        store.execute("INSERT INTO marks VALUES (?, ?)", (evidence, VERDICTS[verdict]))
