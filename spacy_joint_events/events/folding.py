"""A long list is decoded as one conjunct of each shape, which stands for all that are like it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..data.schema import Schema
from ..text.offsets import TokenIndex
from ..text.parses import ROOT
from .conjuncts import CONJUNCTIONS, Conjunct, find_lists
from .features.dependency_paths import Tree
from .sentences import Alike, Mention, Sentence, with_entities
from .settings import LONG_LIST

_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass"})
_LOOSE = frozenset({ROOT, "dep", "conj", "appos", "parataxis"})
_VERBS = frozenset({"VB", "VBD", "VBP", "VBZ"})

# A head and a label. The head is None for a root.
_Arc = tuple[int | None, str]


def shortest_folded(schema: Schema) -> int:
    """A list that one role could hold may be the arguments of one event, and is left whole."""
    slots = (slot for own in schema.slots.values() for slot in own.values())
    return max([LONG_LIST, *(slot.most + 1 for slot in slots if slot.entity_types)])


def fold_lists(sentence: Sentence, least: int) -> Sentence:
    if len(sentence.entities) < least:
        return sentence
    lists = [_without_strays(sentence, each) for each in find_lists(sentence, least)]
    if not lists:
        return sentence
    trees = [_Mender(sentence, tree) for tree in sentence.trees]
    dropped: set[int] = set()
    alike = []
    for number, conjuncts in enumerate(lists):
        by_shape = defaultdict(list)
        for each in conjuncts:
            if each.has_entity:
                by_shape[each.shape].append(each)
        kept = [own[0] for own in by_shape.values()]
        whole = _extent(conjuncts)
        # Each keeps the separator before it, as the model is used to.
        separators = [each.tokens.start - 1 for each in kept[1:]]
        separators = [t for t in separators if t not in sentence.inside_entities]
        dropped |= set(whole).difference(separators, *(each.tokens for each in kept))
        for tree in trees:
            tree.mend(conjuncts, kept)
        alike += [
            Alike(number, [_mentions(sentence, each) for each in own]) for own in by_shape.values()
        ]
    remaining = [token for token in range(sentence.length) if token not in dropped]
    tokens = [sentence.tokens[token] for token in remaining]
    words, tags = ([own[token] for token in remaining] for own in (sentence.words, sentence.tags))
    folded = Sentence(tokens, words, tags, [tree.over(remaining) for tree in trees], alike=alike)
    index = TokenIndex(tokens)
    placed = [
        (each, index.overlapping(each.start, each.end)) for each in sentence.entities.values()
    ]
    return with_entities(folded, [each for each in placed if each[1]])


def _extent(conjuncts: Sequence[Conjunct]) -> range:
    return range(conjuncts[0].tokens.start, conjuncts[-1].tokens.stop)


def _mentions(sentence: Sentence, conjunct: Conjunct) -> list[Mention]:
    """Its words and entities, which are in the same order in all conjuncts of a shape."""
    mentions: list[Mention] = []
    for unit in conjunct:
        first, last = sentence.tokens[unit.tokens[0]], sentence.tokens[unit.tokens[-1]]
        mentions += [(first[0], last[1]), *unit.entities]
    return mentions


def _without_strays(sentence: Sentence, conjuncts: list[Conjunct]) -> list[Conjunct]:
    """Without Z in "X induces A, B, ... and Y, and Z binds W", and A in "Without A, B, ... act"."""
    first, second, *_, previous, last = _Mender(sentence, sentence.trees[0]).exits(conjuncts)
    is_after_verb = not _VERBS.isdisjoint(sentence.tags[: conjuncts[0].tokens.start])
    if last[1] not in _SUBJECTS or first[1] in _LOOSE or first[0] == last[0]:
        return conjuncts
    if is_after_verb:
        return conjuncts if previous == last else conjuncts[:-1]
    return conjuncts[1:] if second == last and first[1] not in _SUBJECTS else conjuncts


class _Mender:
    """A tree in which lists become the plain coordination of their kept conjuncts."""

    def __init__(self, sentence: Sentence, tree: Tree) -> None:
        self._sentence = sentence
        self._arcs: list[_Arc] = [
            (None if head == token else head, label)
            for token, (head, label) in enumerate(zip(*tree, strict=True))
        ]

    def exits(self, conjuncts: Sequence[Conjunct]) -> list[_Arc]:
        """For each conjunct, the arc by which the way to the root leaves the list."""
        whole, known = _extent(conjuncts), dict[int, _Arc]()
        for token in whole:
            way = [token]
            while way[-1] not in known and (head := self._head_in(whole, way[-1])) is not None:
                way.append(head)
            known |= dict.fromkeys(way, known.get(way[-1], self._arcs[way[-1]]))
        arcs = [known[self._top(each)] for each in conjuncts]
        # In "X induces A, B, C and binds Y", no conjunct is the subject of what follows.
        after = [word for word in self._sentence.words[whole.stop : whole.stop + 2] if word != ","]
        is_cut_off = not CONJUNCTIONS.isdisjoint(after[:1])
        return [arcs[0] if is_cut_off and each[1] in _SUBJECTS else each for each in arcs]

    def _head_in(self, tokens: range, token: int) -> int | None:
        head = self._arcs[token][0]
        return head if head is not None and head in tokens else None

    def _top(self, conjunct: Conjunct) -> int:
        """Of its words that have their head outside it, the one that most others hang on."""
        own, words = conjunct.tokens, self._sentence.words

        def top_of(token: int) -> int:
            while (head := self._head_in(own, token)) is not None:
                token = head
            return token

        has_letters = [token for token in own if any(map(str.isalnum, words[token]))]
        return Counter(map(top_of, has_letters or own)).most_common(1)[0][0]

    def _above(self, token: int | None) -> list[int]:
        """The token and its ancestors."""
        way: dict[int, None] = {}
        while token is not None and token not in way:
            way[token] = None
            token = self._arcs[token][0]
        return list(way)

    def mend(self, conjuncts: Sequence[Conjunct], kept: Sequence[Conjunct]) -> None:
        arcs, whole, tags = self._arcs, _extent(conjuncts), self._sentence.tags
        exits, tops = self.exits(conjuncts), list(map(self._top, kept))
        main, arc, (right, _) = tops[0], exits[0], exits[-1]
        if right is not None and right >= whole.stop and right not in self._above(arc[0]):
            # In "induces A, B and C expression", the noun takes the place that A was given.
            heir = next((t for t in self._above(right) if arcs[t][0] in whole), None)
            if heir is not None and heir not in self._above(arc[0]):
                arcs[heir] = arc
            arc = exits[-1]
        elif arc[0] is None:
            arc = next((each for each in exits if each[0] is not None), arc)
        owners = {
            token: (top, c.tokens) for top, c in zip(tops, kept, strict=True) for token in c.tokens
        }
        for token in whole:
            top, own = owners.get(token, (main, range(0)))
            if token == top:
                arcs[token] = arc if top == main else (main, "conj")
            elif arcs[token][0] not in own:
                is_word = any(map(str.isalpha, self._sentence.words[token]))
                arcs[token] = top, ("dep" if own else "cc") if is_word else "punct"
        loose = [t for t, (head, _) in enumerate(arcs) if t not in whole and head in whole]
        for token in loose:
            arcs[token] = main, arcs[token][1]
        # In "X induces A, B and C and binds Y", the verbs are conjuncts of each other.
        verb = next((each for each in self._above(main)[1:] if tags[each] in _VERBS), None)
        for token in loose if verb is not None else ():
            if tags[token] in _VERBS and arcs[token][1] in _LOOSE:
                arcs[token] = verb, "conj"
        for token in loose:
            if token in self._above(arcs[token][0]):
                arcs[token] = None, ROOT

    def over(self, tokens: Sequence[int]) -> Tree:
        places = {token: place for place, token in enumerate(tokens)}
        arcs = [(token, *self._arcs[token]) for token in tokens]
        heads = [places[token if head is None else head] for token, head, _ in arcs]
        return Tree(heads, [label for _, _, label in arcs])
