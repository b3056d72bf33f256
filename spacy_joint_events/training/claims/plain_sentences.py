"""Made-up sentences that state a claim of the corpora plainly, or as an experiment.

The corpora have long sentences, and seldom mark a cause that is the setting of a result. So the
clause of a claim is cut out, and gets other names, another verb, and perhaps a perturbed cause:
"B was reduced by A" becomes "C was elevated in D-deficient mice". Each is parsed anew, so that the
extractor also meets the parser's mistakes on short sentences.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...biology.entity_types import CHEMICAL, PROTEIN
from ...data.document import Argument, Document, Entity, Event
from .swapped_clues import ROOTS, VERBS, respelled_verb, verb_root
from .wide_schema import REGULATIONS

_ADVERBS = r"(?:(?:\w+ly|also) )?"
_ACTIVE = re.compile(rf"CAUSE {_ADVERBS}VERB [\w /-]+")
_PASSIVE = re.compile(
    rf"[\w /-]+ (?:is|are|was|were) {_ADVERBS}VERB (?:(?:on|at) [\w -]+ )?by CAUSE"
)
_MOST_WORDS, _COMMON = 11, 2
_NAME = re.compile(r"[A-Za-z][\w-]{2,12}")

# What may stand for a cause, which is marked @. A word with a star triggers an event of its own.
_SUBJECTS = {
    PROTEIN: (
        "*knockdown of @, @ *knockdown, *depletion of @, *silencing @, @ *knockout, *loss of @, "
        "@ *deficiency, @ *deletion, *overexpression of @, @ *overexpression, @ siRNA, @ shRNA, "
        "siRNA against @, shRNA targeting @, an inhibitor of @, @ inhibitors, dominant-negative @, "
        "kinase-dead @, constitutively active @, the absence of @"
    ),
    CHEMICAL: "@, @, treatment with @, @ treatment, addition of @",
}
_CARRIERS = {
    PROTEIN: (
        "@-deficient mice, @-/- mice, @−/− cells, @-null embryos, @ KO cells, @ knockout mice, "
        "@-depleted cells, cells lacking @, mice deficient in @, @-overexpressing cells, "
        "cells overexpressing @, mice lacking @, @-deficient cells, @-/- macrophages"
    ),
    CHEMICAL: "@-treated cells, mice treated with @, cells exposed to @",
}
_COMPARATIVES = {
    "Positive_regulation": "increased elevated enhanced upregulated higher",
    "Negative_regulation": "reduced decreased impaired diminished downregulated lower",
}
_TRIGGERS = {
    **dict.fromkeys("knockdown depletion silencing knockout deletion".split(), "Inactivation"),
    **dict.fromkeys(("loss", "deficiency"), "Negative_regulation"),
    "overexpression": "Gene_expression",
}
_REGULATING = (*REGULATIONS, "Activation", "Inactivation")
_CAUSE, _VERB = "cause", "verb"


class _Clause(NamedTuple):
    """Its outermost event has the id _VERB, and that event's cause the id _CAUSE."""

    document: Document
    is_active: bool


def plain_sentences(documents: Sequence[Document], copies: int, seed: int) -> Iterator[Document]:
    """So many `copies` of each clause, and three times as many of the few that have an enzyme."""
    rng = random.Random(seed)
    clauses = [clause for each in documents for clause in _clauses(each)]
    uses = Counter((e.type, each.quote(e)) for each, _ in clauses for e in [each.by_id[_VERB]])
    verbs, names = defaultdict(list), defaultdict(set)
    for kind, word in sorted(use for use, count in uses.items() if count >= _COMMON):
        verbs[kind].append(word)
    for document in documents:
        for entity in document.entities:
            if entity.type in _SUBJECTS and _NAME.fullmatch(name := document.quote(entity)):
                names[entity.type].add(name)
    by_type = {kind: sorted(own) for kind, own in names.items()}
    for clause, was_active in clauses:
        is_enzyme = bool(verb_root(clause.quote(clause.by_id[_VERB])))
        for _ in range(copies * 3 if is_enzyme else copies):
            is_active = was_active and rng.random() < 0.65
            made = _with_another_verb(clause, is_active, verbs, rng)
            made = _in_the_passive(made) if was_active and not is_active else made
            if not is_enzyme and rng.random() < 0.3:
                made = _with_type(made, CHEMICAL)
            for entity in made.entities:
                if entity.type in by_type:
                    made = _respelled(made, made.by_id[entity.id], rng.choice(by_type[entity.type]))
            if not is_enzyme and rng.random() < (0.6 if is_active else 0.85):
                made = _as_experiment(made, is_active, rng)
            genes = (made.quote(each) for each in made.entities if each.type == PROTEIN)
            opens_with_name = made.text.startswith(("siRNA", "shRNA", *genes))
            first = made.text[0] if opens_with_name else made.text[0].upper()
            yield replace(made, text=f"{first}{made.text[1:]}.")


def _clauses(document: Document) -> Iterator[_Clause]:
    for event in document.events:
        cause = dict(document.arguments_of(event)).get("Cause")
        if not isinstance(cause, Entity) or cause.type not in _SUBJECTS:
            continue
        parts = document.parts_of(event)
        start, end = min(each.start for each in parts), max(each.end for each in parts)
        words = document.text[start:end]
        for name, part in sorted(
            [("CAUSE", cause), ("VERB", event.trigger)], key=lambda p: -p[1].start
        ):
            words = words[: part.start - start] + name + words[part.end - start :]
        is_active = bool(_ACTIVE.fullmatch(words))
        own = [each.start for each in parts]
        others = (e for e in [*document.entities, *document.triggers] if e.start not in own)
        if (
            (is_active or _PASSIVE.fullmatch(words))
            and re.fullmatch(r"[a-z-]+(?:ed|s)", document.quote(event))
            and own.count(event.start) == 1
            and (event.type in _REGULATING or verb_root(document.quote(event)))
            and len(words.split()) <= _MOST_WORDS
            and not any(isinstance(each, Event) and each.modifications for each in parts)
            and not any(each.start < end and start < each.end for each in others)
        ):
            cut = _cut(document, parts, {cause.id: _CAUSE, event.id: _VERB})
            yield _Clause(_edited(_edited(cut, end, len(cut.text), ""), 0, start, ""), is_active)


def _cut(document: Document, parts: Sequence[Entity | Event], ids: Mapping[str, str]) -> Document:
    """With only these parts, some under new ids."""
    own = [replace(each, id=ids.get(each.id, each.id)) for each in parts]
    sites = {each.id for each in document.sites}
    events = [_redirected(each, ids) for each in own if isinstance(each, Event)]
    mentions = [each for each in own if isinstance(each, Entity)]
    entities = [each for each in mentions if each.id not in sites]
    return Document(document.text, entities, [e for e in mentions if e.id in sites], events)


def _redirected(event: Event, ids: Mapping[str, str]) -> Event:
    arguments = (replace(a, target=ids.get(a.target, a.target)) for a in event.arguments)
    return replace(event, arguments=tuple(arguments))


def _edited(document: Document, start: int, end: int, words: str) -> Document:
    """Spans move with the text. One that was the edited stretch is the new words."""
    growth = len(words) - (end - start)

    def moved(span: Entity) -> Entity:
        first = span.start + growth * (span.start >= end)
        return replace(span, start=first, end=span.end + growth * (span.end > start))

    return Document(
        document.text[:start] + words + document.text[end:],
        list(map(moved, document.entities)),
        list(map(moved, document.sites)),
        [replace(each, trigger=moved(each.trigger)) for each in document.events],
    )


def _respelled(document: Document, span: Entity | Event, words: str) -> Document:
    return _edited(document, span.start, span.end, words)


def _with_type(document: Document, kind: str) -> Document:
    entities = [replace(e, type=kind) if e.id == _CAUSE else e for e in document.entities]
    return replace(document, entities=entities)


def _with_another_verb(
    clause: Document, is_active: bool, verbs: Mapping[str, Sequence[str]], rng: random.Random
) -> Document:
    verb, *others = clause.events
    if verb_root(clause.quote(verb)):
        sited = any(each.role == "Site" for each in verb.arguments)
        root = rng.choice([each for each in ROOTS if not sited or VERBS[each] != "Degradation"])
        verb = replace(verb, type=VERBS[root], trigger=replace(verb.trigger, type=VERBS[root]))
        word = respelled_verb(root, rng.choice(["es", "es", "ed"]) if is_active else "ed")
        return _respelled(replace(clause, events=[verb, *others]), verb, word)
    fitting = [each for each in verbs.get(verb.type, ()) if is_active or each.endswith("ed")]
    return _respelled(clause, verb, rng.choice(fitting or [clause.quote(verb)]))


def _in_the_passive(clause: Document) -> Document:
    cause, verb = clause.by_id[_CAUSE], clause.by_id[_VERB]
    name, word, made = clause.quote(cause), clause.quote(verb), _edited(clause, 0, verb.end + 1, "")
    text, start = f"{made.text} was {word} by {name}", len(f"{made.text} was ")
    first, *others = clause.events[0], *made.events[1:]
    first = replace(first, trigger=replace(first.trigger, start=start, end=start + len(word)))
    return _with_cause_at(
        replace(made, text=text, events=[first, *others]), len(text) - len(name), name
    )


def _with_cause_at(clause: Document, start: int, name: str) -> Document:
    end = start + len(name)
    entities = [replace(e, start=start, end=end) if e.id == _CAUSE else e for e in clause.entities]
    return replace(clause, entities=entities)


def _as_experiment(clause: Document, is_active: bool, rng: random.Random) -> Document:
    cause, verb = clause.by_id[_CAUSE], clause.by_id[_VERB]
    subject, carrier = (rng.choice(each[cause.type].split(", ")) for each in (_SUBJECTS, _CARRIERS))
    is_measured = verb.type in _COMPARATIVES and clause.quote(verb).endswith("ed")
    if rng.random() < 0.4 or (is_active and not is_measured):
        is_act = "*" in subject or "treatment" in subject
        preposition = rng.choice(["by", "upon", "after", "following"]) if is_act else "by"
        preposition = "in" if "absence" in subject else preposition
        form = subject if is_active else f"{preposition} {subject}"
    else:
        shows = rng.choice(["showed", "exhibited", "displayed", "had"])
        form = f"{carrier} {shows}" if is_active else f"in {carrier}"
        if is_measured:
            clause = _respelled(clause, verb, rng.choice(_COMPARATIVES[verb.type].split()))
    if not is_active:
        start = clause.by_id[_CAUSE].start
        clause = _edited(clause, start - len("by "), start, "")
        if not form.startswith("by") and rng.random() < 0.25:
            clause = _with_cause_first(clause)
    return _with_cause_as(clause, form)


def _with_cause_first(clause: Document) -> Document:
    """ "B was reduced A" becomes "A, B was reduced"."""
    cause = clause.by_id[_CAUSE]
    name, rest = clause.quote(cause), replace(clause, text=clause.text[: cause.start - 1])
    return _with_cause_at(_edited(rest, 0, 0, f"{name}, "), 0, name)


def _with_cause_as(clause: Document, form: str) -> Document:
    cause = clause.by_id[_CAUSE]
    before, after = form.replace("*", "").split("@")
    made = _edited(_edited(clause, cause.end, cause.end, after), cause.start, cause.start, before)
    if not (starred := re.search(r"\*(\w+)", form)):
        return made
    kind, start = _TRIGGERS[starred[1]], made.text.index(starred[1], cause.start)
    trigger = Entity("perturbing", kind, start, start + len(starred[1]))
    experiment = Event("perturbation", kind, trigger, (Argument("Theme", _CAUSE),))
    verb, *others = made.events
    return replace(made, events=[_redirected(verb, {_CAUSE: experiment.id}), *others, experiment])
