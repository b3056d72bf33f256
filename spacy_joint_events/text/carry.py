"""Carry a parse over to another tokenisation of the same text (section 2).

Treebank conversion, the realigner and the extractor all go through `carry_parse`,
so they agree on how the parts of `IL-2-induced` hang together.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .offsets import Offsets
from .parses import ROOT, Parse

COMPOUND_PART = "hmod"
SLASHED_PART = "smod"
PART_LABELS = frozenset({COMPOUND_PART, SLASHED_PART, "punct", "dep"})


def carry_parse(text: str, parse: Parse, tokens: Sequence[Offsets]) -> Parse:
    """The same analysis over `tokens`.

    Merged tokens take the place of the highest among them. A split token is headed by
    its last word, and each earlier word modifies the next one.
    """
    if list(tokens) == list(parse.tokens):
        return parse
    tags = ["_SP"] * len(tokens)
    heads = list(range(len(tokens)))
    labels = [ROOT] * len(tokens)
    depths: list[int] = []
    stand_in: dict[int, int] = {}
    attachments = []
    for old, new in _overlapping_runs(parse.tokens, tokens):
        head = new.start
        if len(new) > 1:
            head, parts = _attach_parts([text[slice(*tokens[i])] for i in new])
            head += new.start
            for part, (tag, parent, label) in parts.items():
                i = new.start + part
                tags[i], heads[i], labels[i] = tag, new.start + parent, label
        top = old.start
        if len(old) > 1:
            depths = depths or parse.depths()
            top = min(old, key=depths.__getitem__)
        tags[head] = parse.tags[top]
        for each in old:
            stand_in[each] = head
        attachments.append((head, top))

    for head, top in attachments:
        parent = parse.heads[top]
        while parent not in stand_in and parse.heads[parent] != parent:
            parent = parse.heads[parent]
        if stand_in.get(parent, head) != head:
            heads[head], labels[head] = stand_in[parent], parse.labels[top]

    # Tokens that the parse doesn't cover, whitespace mostly, lean on a neighbour.
    attached = {head for head, _ in attachments}
    neighbour = attachments[0][0] if attachments else 0
    for i in range(len(tokens)):
        if i in attached or heads[i] != i:
            neighbour = i
        elif i != neighbour:
            heads[i], labels[i] = neighbour, "dep"
    return Parse(tokens, tags, heads, labels)


def _overlapping_runs(
    old: Sequence[Offsets], new: Sequence[Offsets]
) -> Iterator[tuple[range, range]]:
    """The shortest runs of old and new tokens that overlap each other and nothing else."""
    i = j = 0
    while i < len(old) and j < len(new):
        if old[i][1] <= new[j][0]:
            i += 1
        elif new[j][1] <= old[i][0]:
            j += 1
        else:
            first_old, first_new = i, j
            i, j = i + 1, j + 1
            while True:
                if i < len(old) and old[i][0] < new[j - 1][1]:
                    i += 1
                elif j < len(new) and new[j][0] < old[i - 1][1]:
                    j += 1
                else:
                    break
            yield range(first_old, i), range(first_new, j)


def _attach_parts(parts: Sequence[str]) -> tuple[int, dict[int, tuple[str, int, str]]]:
    """The head among a token's parts, and the tag, head and label of each other part."""
    words = [i for i, part in enumerate(parts) if any(map(str.isalnum, part))]
    words = words or [len(parts) - 1]
    attached = {}
    for word, following in pairwise(words):
        label = SLASHED_PART if "/" in parts[word + 1 : following] else COMPOUND_PART
        attached[word] = ("AFX", following, label)
        for mark in range(word + 1, following):
            attached[mark] = ("HYPH", following, "punct")
    for mark in range(words[0]):
        attached[mark] = ("HYPH", words[0], "punct")
    for mark in range(words[-1] + 1, len(parts)):
        attached[mark] = ("HYPH", words[-1], "punct")
    return words[-1], attached
