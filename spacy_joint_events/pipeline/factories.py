"""The component factories. spaCy finds them through the package's entry points."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..events.settings import Settings
from .entities import AUTO
from .extractor import JointEventExtractor
from .named_parser import NamedParser
from .realigner import StandoffRealigner
from .recogniser import EntityRecogniser
from .results import register_extensions

# A program that only reads saved Docs makes no component, and needs the getters too.
register_extensions(force=False)

_DEFAULT_SETTINGS = {
    name: list(value) if isinstance(value, tuple) else value
    for name, value in asdict(Settings()).items()
}


@Language.factory(
    "standoff_realigner",
    default_config={"split": True, "spans_key": "standoff"},
    assigns=["doc.spans", "doc.ents", "doc._.realignment"],
    retokenizes=True,
)
def make_standoff_realigner(
    nlp: Language, name: str, split: bool, spans_key: str
) -> StandoffRealigner:
    register_extensions(force=True)
    return StandoffRealigner(name, split=split, spans_key=spans_key)


@Language.factory(
    "named_parser", default_config={"parse": "base", "annotate_doc": True, "plain_spelling": True}
)
def make_named_parser(
    nlp: Language, name: str, parse: str, annotate_doc: bool, plain_spelling: bool
) -> NamedParser:
    return NamedParser(name, parse=parse, annotate_doc=annotate_doc, plain_spelling=plain_spelling)


@Language.factory(
    "entity_recogniser",
    default_config={"plain_spelling": True},
    assigns=["doc.ents"],
    retokenizes=True,
)
def make_entity_recogniser(nlp: Language, name: str, plain_spelling: bool) -> EntityRecogniser:
    register_extensions(force=True)
    return EntityRecogniser(name, plain_spelling=plain_spelling)


@Language.factory(
    "joint_event_extractor",
    default_config={
        "model": {"@architectures": "spacy_joint_events.HashedLinear.v1", "size": 2**22},
        "parses": None,
        "entities": AUTO,
        "entity_labels": {},
        **_DEFAULT_SETTINGS,
        "scorer": {"@scorers": "spacy_joint_events.event_scorer.v1"},
    },
    assigns=["doc._.events"],
    default_score_weights={
        "events_f": 1.0,
        "events_p": 0.0,
        "events_r": 0.0,
        "events_with_sites_f": 0.0,
        "modifications_f": 0.0,
        "events_per_type": None,
    },
)
def make_joint_event_extractor(
    nlp: Language,
    name: str,
    *,
    model: Model[Any, Any],
    parses: list[str] | None,
    entities: str,
    entity_labels: dict[str, str],
    formulae: str | list[int | str],
    hard: list[int | str],
    soft: list[int | str],
    local_formulae: list[str],
    learn_grouping: bool,
    min_precision: float,
    max_path: int,
    alpha: float,
    modification_alpha: float,
    scorer: Callable[..., dict[str, Any]] | None,
) -> JointEventExtractor:
    register_extensions(force=True)
    settings = Settings(
        formulae=formulae,
        hard=hard,
        soft=soft,
        local_formulae=local_formulae,
        learn_grouping=learn_grouping,
        min_precision=min_precision,
        max_path=max_path,
        alpha=alpha,
        modification_alpha=modification_alpha,
    )
    return JointEventExtractor(
        nlp.vocab,
        model,
        name,
        settings=settings,
        parses=parses,
        entities=entities,
        entity_labels=entity_labels,
        scorer=scorer,
    )
