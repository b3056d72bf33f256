"""The formulae of relation(i, j, r), which the paper doesn't have: global ones, then local."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ...inference.clauses import Clause, any_of, at_most, implies, never
from ...learning.hashing import Observed
from ..features.observed_mentions import MentionPairs
from ..predicates import World, relation
from .network import global_formula
from .templates import Templates


@global_formula("relation_types")
def relations_join_only_their_types(world: World) -> Iterator[Clause]:
    """relation(i, j, r) => exists s, t. is(i, s) and is(j, t) and joins(r, s, t)

    is(i, s) is observed of an entity, and is eventType(i, s) or site(i) of any other token.
    """
    for i, j, r in world.relations:
        joins, holds = world.schema.relations[r].joins, relation(i, j, r)
        choices = list(product(world.could_be(i), world.could_be(j)))
        fitting = [(one, other) for one, other in choices if (one.type, other.type) in joins]
        for side, token in enumerate((i, j)):
            if not world.entity_type(token):
                yield implies(holds, any_of(a for ends in fitting for a in ends[side].atoms))
        for one, other in choices:
            premises = (*one.atoms, *other.atoms)
            if (one.type, other.type) not in joins and world.atoms.issuperset(premises):
                yield never(holds, *premises)


@global_formula("relation_symmetry")
def symmetric_relations_hold_both_ways(world: World) -> Iterator[Clause]:
    """relation(i, j, r) and symmetric(r) => relation(j, i, r)"""
    for i, j, r in world.relations:
        if world.schema.relations[r].symmetric:
            yield implies(relation(i, j, r), relation(j, i, r))


@global_formula("relation_per_pair")
def one_relation_per_pair(world: World) -> Iterator[Clause]:
    """Of the exclusive types, at most one holds between i and j, and in one direction."""
    types = {r: kind for r, kind in world.schema.relations.items() if kind.exclusive}
    for (i, j), count in Counter((min(i, j), max(i, j)) for i, j, _ in world.relations).items():
        if count > 1:
            backwards = [relation(j, i, r) for r, kind in types.items() if not kind.symmetric]
            yield at_most(1, [*(relation(i, j, r) for r in types), *backwards])


RELATION = "relation"
_BAG = 0.5

# Each concludes relation(i, j, +r).
relation_templates: Templates[MentionPairs] = Templates()


@relation_templates.formula(RELATION)
def the_two_mentions(pair: MentionPairs) -> Iterator[Observed]:
    i, j = pair.source, pair.target
    yield from (i.true, pair.kinds, pair.facing, pair.overlap & pair.facing)
    yield pair.same_name & pair.facing
    yield i.name & j.name
    for premise in (i.name, j.name, i.pos, j.pos, *pair.whole_names):
        yield premise & pair.direction
    yield i.name & j.kind
    yield i.kind & j.name
    yield i.clue_strength & j.clue_strength


@relation_templates.formula(RELATION)
def closer_rivals(pair: MentionPairs) -> Iterator[Observed]:
    """A mention mostly belongs with the nearest that could have it."""
    like_source, like_target = pair.alike_between
    for premise in (pair.distance, pair.entities_between, pair.clues_between, *pair.ranks):
        yield premise & pair.direction
        yield premise & pair.facing
    yield like_source & like_target & pair.direction
    yield like_source & like_target & pair.facing
    yield like_target & pair.distance & pair.facing
    yield pair.ranks[0] & pair.ranks[1] & pair.facing
    yield pair.brackets & pair.facing
    yield pair.brackets & pair.direction & like_target


@relation_templates.formula(RELATION)
def words_between(pair: MentionPairs) -> Iterator[Observed]:
    between = pair.between(30)
    yield pair.wording & pair.direction
    yield pair.wording & pair.facing
    yield pair.outline & pair.facing
    yield (pair.direction & between.name).scaled(_BAG)
    yield (pair.facing & between.stem).scaled(_BAG)
    yield (pair.direction & (between.stem & between.neighbour(1).stem)).scaled(_BAG)
    yield pair.direction & between.cue


@relation_templates.formula(RELATION)
def words_around(pair: MentionPairs) -> Iterator[Observed]:
    for before, after in pair.surroundings:
        for near, step in ((before, -1), (after, 1)):
            yield near.name & pair.direction
            yield near.stem & pair.facing
            yield near.stem & near.neighbour(step).stem & pair.direction
        yield before.stem & after.stem & pair.facing
    for end in (pair.source, pair.target):
        yield end.window(-4, -1).stem.scaled(_BAG)
        yield end.window(1, 4).stem.scaled(_BAG)


@relation_templates.formula(RELATION)
def path_between(pair: MentionPairs) -> Iterator[Observed]:
    for path in pair.paths:
        yield from (path.labelled, path.lexicalised, path.outline, path.edges)
        for premise in (path.outline, path.unlabelled, path.length, path.typed):
            yield premise & pair.kinds
        yield path.first_edge & pair.source.kind
        yield path.last_edge & pair.target.kind
        yield path.length & pair.alike_between[1] & pair.direction
        into, inner, out = path.walks
        yield from (inner.name, into & out, into & inner.stem, inner.stem & out)
        yield into & inner.stem & out
        yield pair.kinds & inner.kind
    for end in (pair.source, pair.target):
        d, near = end.dep(0)
        yield (d & near.stem).scaled(_BAG)


# For relations that a verb or its noun states, as in "A inhibits the release of B".
STATED = "stated"


@relation_templates.formula(STATED)
def clues_on_the_path(pair: MentionPairs) -> Iterator[Observed]:
    """What the lexicon of events knows of the words lets rare verbs act as common ones."""
    for path in pair.paths:
        yield from (path.clue_kinds & pair.facing, path.clue_kinds & path.outline)
        yield path.clue_kinds & path.first_edge
        yield path.clue_kinds & path.last_edge
        yield path.major_words & pair.direction
        into, inner, out = path.walks
        yield into & inner.kind & out
        yield pair.facing & inner.stem
        yield pair.direction & (inner.kind & inner.clue_strength)
    between = pair.between(12)
    yield (pair.direction & (between.kind & between.pos)).scaled(_BAG)


@relation_templates.formula(STATED)
def beside_the_path(pair: MentionPairs) -> Iterator[Observed]:
    """A "not", a "whether" or a "knockdown" hangs on the path, and isn't on it."""
    for parse, path in enumerate(pair.paths):
        d, near = path.walks[1].dep(parse)
        yield from ((d & near.stem).scaled(_BAG), near.cue)
        for end in (pair.source, pair.target):
            d, near = end.dep(parse)
            yield d & near.kind
            yield pair.direction & near.stem


@relation_templates.formula(STATED)
def the_whole_sentence(pair: MentionPairs) -> Iterator[Observed]:
    """Titles and conclusions state claims, and methods and long lists don't."""
    yield pair.entities_in_sentence
    yield pair.entities_in_sentence & pair.paths[0].length
    yield pair.opens_text & pair.kinds
    words = pair.source.window(-40, 40)
    yield words.stem.scaled(_BAG / 2)
    yield words.cue


# For corpora in which nothing marks the words that state a relation.
NEARBY = "nearby"


@relation_templates.formula(NEARBY)
def content_words_nearby(pair: MentionPairs) -> Iterator[Observed]:
    """Any of them may be the one that tells: "inhibitor", "born"."""
    ends = pair.source, pair.target
    yield pair.between(60).content_words.stem
    yield pair.source.window(-60, 60).content_words.stem.scaled(0.4)
    for end in ends:
        yield end.window(-8, 8).content_words.stem.scaled(0.7)
    for parse, path in enumerate(pair.paths):
        inner = path.walks[1]
        yield inner.stem & pair.direction
        yield inner.dep(parse)[1].content_words.stem.scaled(_BAG)
        for end in ends:
            yield end.dep(parse)[1].content_words.stem
