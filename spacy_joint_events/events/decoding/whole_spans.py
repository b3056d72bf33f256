"""From the one token of a clue or site to its whole span: "laid off", "500 pounds".

A span grows from its head to either side, a token at a time, until one is refused.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...learning.hashing import FeatureRows, Observed, keys_of
from ...learning.mira import LabelInstance, Mira
from ...learning.weights import Weights
from ..features.dictionaries import Lexicon
from ..features.observed import TokenTable
from ..features.observed_pairs import Pairs
from ..formulae.templates import Templates
from ..links import GoldSentence
from ..sentences import Sentence

SPAN = "span"
MAX_GROWTH, SPAN_WEIGHTS = 20, 2**18
_PASSES, _MAX_STEP = 4, 0.02


class Step(NamedTuple):
    """Does the span of this head, in the nth sentence, take in this token?"""

    sentence: int
    head: int
    type: str
    token: int
    side: int


def grow_spans(
    sentences: Sequence[Sentence],
    heads: Sequence[Mapping[int, str]],
    answer: Callable[[Sequence[Step]], Iterable[bool]],
) -> list[dict[int, range]]:
    """The tokens of each head. `heads` has each sentence's, with their types."""
    spans: list[dict[int, range]] = [{} for _ in sentences]
    steps, taken = [], set()
    for n, (sentence, own) in enumerate(zip(sentences, heads, strict=True)):
        for head, kind in own.items():
            host = sentence.host(head)
            spans[n][head] = range(host, host + 1)
            steps += [Step(n, head, kind, host + side, side) for side in (-1, 1)]
            # No span passes another head of its type, so two never become the same.
            taken.add((n, host, kind))
    for _ in range(MAX_GROWTH):
        steps = [
            step
            for step in steps
            if 0 <= step.token < sentences[step.sentence].length
            and (step.sentence, step.token, step.type) not in taken
        ]
        if not steps:
            break
        steps = [step for step, is_in in zip(steps, answer(steps), strict=True) if is_in]
        for n, head, _, token, _ in steps:
            span = spans[n][head]
            spans[n][head] = range(min(span.start, token), max(span.stop, token + 1))
        steps = [step._replace(token=step.token + step.side) for step in steps]
    return spans


def grow_gold_spans(
    gold: Sequence[GoldSentence],
) -> tuple[list[dict[int, range]], dict[Step, bool]]:
    """The spans that the right answers give, and those answers."""
    answers: dict[Step, bool] = {}

    def answer(steps: Sequence[Step]) -> list[bool]:
        answers.update({s: s.token in gold[s.sentence].spans.get(s.head, ()) for s in steps})
        return [answers[step] for step in steps]

    heads = [{**each.sites, **{e.clue: e.type for e in each.events}} for each in gold]
    return grow_spans([each.sentence for each in gold], heads, answer), answers


def learn_spans(gold: Sequence[GoldSentence], lexicon: Lexicon) -> Weights | None:
    """Weights of their own, which leave the events as they are. None if no span is a phrase."""
    gold = [each for each in gold if each.spans]
    _, answers = grow_gold_spans(gold)
    if not any(answers.values()):
        return None
    rows = ground_steps(TokenTable([each.sentence for each in gold], lexicon), list(answers))
    instances = [
        LabelInstance(rows[n : n + 1], np.array([[answer]]), 1.0, _MAX_STEP)
        for n, answer in enumerate(answers.values())
    ]
    learner, shuffler = Mira(np.zeros(SPAN_WEIGHTS, np.float32)), random.Random(0)
    for _ in range(_PASSES):
        for instance in shuffler.sample(instances, len(instances)):
            learner.learn(instance)
    return learner.averaged().round(3)  # As they are saved.


class Boundaries:
    """The observed side of some steps."""

    def __init__(self, table: TokenTable, steps: Sequence[Step]) -> None:
        columns = [(step.sentence, step.head, step.token, step.side) for step in steps]
        sentences, heads, tokens, sides = np.array(columns, np.intp).reshape(-1, 4).T
        self.link = Pairs(table, table.starts[sentences] + heads, table.starts[sentences] + tokens)
        self.inner, self.outer = (self.link.target.neighbour(each) for each in (-sides, sides))
        self.side = Observed.of(sides > 0)
        self.type = Observed(keys_of(step.type for step in steps)) & self.side
        ends = [
            (table.sentences[step.sentence].tokens, step.token - (step.side > 0)) for step in steps
        ]
        self.spaced = Observed.of([own[n][1] < own[n + 1][0] for own, n in ends])

    def __len__(self) -> int:
        return len(self.link)


span_templates: Templates[Boundaries] = Templates()


def ground_steps(table: TokenTable, steps: Sequence[Step]) -> FeatureRows:
    return span_templates.ground(SPAN, Boundaries(table, steps), [SPAN])


@span_templates.formula(SPAN)
def the_next_token(step: Boundaries) -> Iterator[Observed]:
    token = step.link.target
    yield step.type
    yield step.type & step.link.distance
    for premise in (token.name, token.pos, token.suffix, token.kind, step.spaced):
        yield step.side & premise
        yield step.type & premise
    yield step.side & token.clue_strength & token.site_strength


@span_templates.formula(SPAN)
def the_phrase(step: Boundaries) -> Iterator[Observed]:
    """The "a" of "play a role" is told by what lies beyond it."""
    head, token = step.link.source, step.link.target
    yield step.side & head.stem
    yield step.side & head.stem & token.name
    yield step.side & head.stem & token.pos
    yield step.side & head.stem & token.name & step.outer.stem
    yield step.side & head.stem & token.stem & step.link.phrase(3)
    yield step.side & step.inner.name
    yield step.side & step.inner.name & token.name
    yield step.type & token.name & step.outer.stem
    yield step.type & step.inner.pos & token.pos
    yield step.type & token.pos & step.outer.pos


@span_templates.formula(SPAN)
def place_in_the_parse(step: Boundaries) -> Iterator[Observed]:
    for path in step.link.paths:
        yield step.side & path.labelled
        yield step.type & path.labelled
        yield step.link.source.stem & path.labelled
