"""Local formulae beyond the paper's: context, parts of paths, and the argument's side."""

from collections.abc import Iterator

from ...learning.hashing import Observed
from ..decoding.grouping import Siblings, sibling_templates
from ..features.observed import Tokens
from ..features.observed_pairs import Pairs
from .local_formulae import link_templates, token_templates

EXTENDED = "extended"

# A bag of words has many members, which at full strength would drown the rest.
_BAG = 0.5


@token_templates.formula(EXTENDED)
def lexicon_entry(i: Tokens) -> Iterator[Observed]:
    """What the corpus knows of the word, so that rare clues behave like common ones."""
    yield from (i.kind, i.clue_strength, i.site_strength, i.suffix)
    yield i.kind & i.clue_strength
    yield i.clue_strength & i.clue_frequency
    yield i.kind & i.pos
    yield i.stem & i.pos


@token_templates.formula(EXTENDED)
def neighbours(i: Tokens) -> Iterator[Observed]:
    for offset in (-2, -1, 1, 2):
        near = i.neighbour(offset)
        yield near.stem
        yield i.stem & near.stem
        if abs(offset) == 1:
            yield i.kind & near.stem
            yield i.stem & near.pos
    yield i.stem & i.neighbour(1).stem & i.neighbour(2).stem


@token_templates.formula(EXTENDED)
def nearby_words(i: Tokens) -> Iterator[Observed]:
    """A nearby "mRNA" turns expression into transcription."""
    near = i.window(-5, 5)
    yield near.stem.scaled(_BAG)
    yield (i.kind & near.stem).scaled(_BAG)


@token_templates.formula(EXTENDED)
def dependents(i: Tokens) -> Iterator[Observed]:
    for parse in i.parses:
        d, other = i.dep(parse)
        yield d
        yield i.stem & d
        yield i.stem & (d & other.stem)
        yield i.stem & (d & other.kind)
        yield i.kind & (d & other.stem)
        yield i.kind & (d & other.kind)


@token_templates.formula(EXTENDED)
def wider_context(i: Tokens) -> Iterator[Observed]:
    """Weak clues such as "effect" and "role" are events mostly where they are in doubt."""
    _, near = i.dep(0)
    further, far = near.dep(0)
    yield (i.kind & far.stem).scaled(_BAG)
    yield (i.stem & (further & far.kind)).scaled(_BAG)
    cues = i.window(-6, -1).cue
    yield i.kind & cues
    yield i.stem & cues
    yield (i.kind & i.window(-30, 30).stem).scaled(_BAG / 2)


@link_templates.formula(EXTENDED)
def both_ends(link: Pairs) -> Iterator[Observed]:
    i, j = link.source, link.target
    yield from (i.stem, j.stem, j.kind, j.clue_strength, j.site_strength)
    yield i.kind & j.kind
    yield i.stem & j.kind
    yield i.kind & j.stem
    yield i.stem & j.stem


@link_templates.formula(EXTENDED)
def whole_path(link: Pairs) -> Iterator[Observed]:
    i, j = link.source, link.target
    for path in link.paths:
        yield path.labelled & i.kind
        yield path.labelled & i.kind & j.protein
        yield path.labelled & i.kind & j.kind
        yield path.labelled & i.stem & j.protein
        yield path.lexicalised
        yield path.lexicalised & i.kind
        yield path.typed & i.kind & j.protein
        yield path.outline
        yield path.outline & i.kind & i.pos
        yield path.outline & i.stem
        yield path.length
        yield path.length & i.kind & j.protein


@link_templates.formula(EXTENDED)
def parts_of_path(link: Pairs) -> Iterator[Observed]:
    """Most long paths are seen once, but their parts recur."""
    i, j = link.source, link.target
    for path in link.paths:
        yield path.first_edge & i.stem
        yield path.first_edge & i.kind & i.pos
        yield path.last_edge & j.kind
        yield path.first_edge & path.last_edge & i.kind
        yield path.edges
        yield path.edges & i.kind
        into, inner, out = path.walks
        yield into & out
        yield inner.stem
        yield into & inner.stem & out
        yield inner.stem & out
        yield i.kind & inner.stem
        yield (i.kind & j.protein) & inner.kind
        yield j.protein & (inner.clue_strength & out)


@link_templates.formula(EXTENDED)
def word_order(link: Pairs) -> Iterator[Observed]:
    """What still holds when the parse is wrong."""
    i, j = link.source, link.target
    yield link.distance
    yield link.distance & i.kind & j.protein
    yield link.direction & i.word
    yield link.direction & link.entities_between & j.protein
    yield link.direction & link.clues_between & j.protein
    yield (link.direction & i.kind) & link.phrase(3)
    yield (link.direction & i.stem) & link.phrase(3)
    yield (link.direction & link.between(8).stem).scaled(_BAG)
    for offset in (-1, 1):
        yield j.neighbour(offset).stem & j.protein
        yield j.neighbour(offset).stem & i.kind & link.direction


@link_templates.formula(EXTENDED)
def around_the_ends(link: Pairs) -> Iterator[Observed]:
    """What else hangs on the two tokens, and whether the parses agree."""
    i, j = link.source, link.target
    for parse, path in enumerate(link.paths):
        d, _ = i.dep(parse)
        yield ((path.first_edge & i.kind) & d).scaled(_BAG)
        d, near = j.dep(parse)
        yield ((i.kind & j.protein) & (d & near.stem)).scaled(_BAG)
    first, *others = link.paths
    for other in others:
        yield first.length & other.length
        yield first.first_edge & other.first_edge & i.kind
    yield link.direction & i.pos & i.neighbour(1).stem & j.protein & link.clues_between
    yield link.direction & i.pos & i.neighbour(-1).pos & link.distance
    yield link.direction & link.between(20).cue


TYPED = "typed"


@token_templates.formula(TYPED)
def entities_at_the_clue(i: Tokens) -> Iterator[Observed]:
    """Growth of a cell is proliferation, and growth of a tumour is not."""
    for parse in i.parses:
        _, near = i.dep(parse)
        yield i.stem & near.kind
        yield i.stem & near.name
    for offset in (-1, 1):
        yield i.stem & i.neighbour(offset).name
        yield i.kind & i.neighbour(offset).kind


@token_templates.formula(TYPED)
def guessed_entry(i: Tokens) -> Iterator[Observed]:
    yield i.guessed & i.clue_strength
    yield i.guessed & i.site_strength
    yield i.guessed & i.pos


@link_templates.formula(TYPED)
def type_of_the_argument(link: Pairs) -> Iterator[Observed]:
    i, j = link.source, link.target
    kinds = i.kind & j.kind
    yield kinds & link.distance
    yield i.stem & j.kind & link.direction
    yield kinds & link.same_word
    for path in link.paths:
        yield kinds & path.outline
        yield kinds & path.length
        yield kinds & path.first_edge
        yield i.stem & j.kind & path.first_edge


@link_templates.formula(TYPED)
def name_of_the_argument(link: Pairs) -> Iterator[Observed]:
    """Where types are broad, the head word says more: a "promoter", an "inhibitor"."""
    yield link.target.name
    yield link.source.kind & link.target.name


@sibling_templates.formula(TYPED)
def types_of_the_two(pair: Siblings) -> Iterator[Observed]:
    """The first holds of roles too that training never showed together."""
    yield pair.same_role
    yield pair.roles & pair.across.source.kind & pair.across.target.kind
