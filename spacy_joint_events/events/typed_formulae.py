"""Local formulae for schemas with many types of entity, and for words that are two things."""

from collections.abc import Iterator

from ..learning.features import Observed
from .grouping import Siblings, sibling_templates
from .local_formulae import link_templates, token_templates
from .observed import Tokens
from .observed_pairs import Pairs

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
