"""What the lexicon says of a text, as evidence for the entity recogniser."""

from .names.lexicon import KINDS, bundled_lexicon


def name_matches(text: str) -> list[tuple[int, int, str]]:
    """For each span and kind of thing it names: the kind, how the name is held, and its case.

    Of several meanings of one kind, one in the same case counts, and then the most official.
    """
    rows = zip(*(column.tolist() for column in bundled_lexicon().matches(text)), strict=True)
    best: dict[tuple[int, int, int], tuple[bool, int]] = {}
    for start, end, kind, standing, has_same_case in rows:
        rank = not has_same_case, standing
        best[start, end, kind] = min(rank, best.get((start, end, kind), rank))
    return [
        (start, end, f"{KINDS[kind]} {standing} {'other' if differs else 'same'}")
        for (start, end, kind), (differs, standing) in best.items()
    ]
