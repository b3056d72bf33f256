"""Section 5.1: the paper's local formulae, under its equation numbers.

A token formula concludes each of event(i), eventType(i, +t) and site(i), and a link
formula concludes role(i, j, +r).
"""

from collections.abc import Iterator

from ...learning.hashing import Observed
from ..features.observed import Tokens
from ..features.observed_pairs import Pairs
from .templates import Templates

PAPER = "paper"

token_templates: Templates[Tokens] = Templates()
link_templates: Templates[Pairs] = Templates()


@token_templates.formula(PAPER)
def token_bias(i: Tokens) -> Iterator[Observed]:
    """event(i)"""
    yield i.true


@token_templates.formula(PAPER)
def head_word(i: Tokens) -> Iterator[Observed]:
    """(6) dep(h, i, d, parser) and word(h, +w) => event(i), from either end of the edge"""
    for parse in i.parses:
        d, h = i.dep(parse)
        yield d & h.word


@token_templates.formula(PAPER)
def token_property(i: Tokens) -> Iterator[Observed]:
    """(7) T(i, +t) => event(i)"""
    yield from (i.word, i.stem, i.pos, i.hyphen, i.hyphen_stem, i.dictionary)


@token_templates.formula(PAPER)
def clue_precision(i: Tokens) -> Iterator[Observed]:
    """(8) genia(i, p) => event(i), times p"""
    yield i.genia


@link_templates.formula(PAPER)
def link_bias(link: Pairs) -> Iterator[Observed]:
    """role(i, j, +r)"""
    yield link.source.true


@link_templates.formula(PAPER)
def dictionary_pair(link: Pairs) -> Iterator[Observed]:
    """(9) dict(i, +di) and dict(j, +dj) => role(i, j, +r)"""
    yield link.source.dictionary & link.target.dictionary


@link_templates.formula(PAPER)
def dependency_path(link: Pairs) -> Iterator[Observed]:
    """(10) path(i, j, +p, +parser) => role(i, j, +r), and so for pathNL"""
    for path in link.paths:
        yield from (path.labelled, path.unlabelled)


@link_templates.formula(PAPER)
def path_and_token(link: Pairs) -> Iterator[Observed]:
    """(11) P(i, j, +p, +parser) and T(i, +t) => role(i, j, +r)

    A clue is never a protein, so T = protein is asked of j.
    """
    i, j = link.source, link.target
    for path in link.paths:
        for p in (path.labelled, path.unlabelled):
            for t in (i.word, i.stem, i.pos, i.dictionary, j.protein):
                yield p & t
