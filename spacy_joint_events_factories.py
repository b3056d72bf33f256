"""The component factories of spacy-joint-events.

Every `spacy.blank()` imports this module through its entry points. It stands outside the
package, and imports it late, so that programs that don't use it neither wait for it nor find
`doc._.events` taken.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

Component = Callable[[Doc], Doc]


@Language.factory(
    "standoff_realigner",
    default_config={"split": True, "spans_key": "standoff"},
    assigns=["doc.spans", "doc.ents", "doc._.realignment"],
    retokenizes=True,
)
def make_standoff_realigner(nlp: Language, name: str, split: bool, spans_key: str) -> Component:
    from spacy_joint_events.pipeline.realigner import StandoffRealigner

    return StandoffRealigner(name, split=split, spans_key=spans_key)


@Language.factory(
    "named_parser",
    default_config={
        "parse": "base",
        "annotate_doc": True,
        "use_doc_sentences": False,
        "plain_spelling": True,
    },
)
def make_named_parser(
    nlp: Language,
    name: str,
    parse: str,
    annotate_doc: bool,
    use_doc_sentences: bool,
    plain_spelling: bool,
) -> Component:
    from spacy_joint_events.pipeline.named_parser import NamedParser

    return NamedParser(
        name,
        parse=parse,
        annotate_doc=annotate_doc,
        use_doc_sentences=use_doc_sentences,
        plain_spelling=plain_spelling,
    )


@Language.factory(
    "entity_recogniser",
    default_config={"plain_spelling": True},
    assigns=["doc.ents"],
    retokenizes=True,
)
def make_entity_recogniser(nlp: Language, name: str, plain_spelling: bool) -> Component:
    from spacy_joint_events.pipeline.recogniser import EntityRecogniser

    return EntityRecogniser(name, plain_spelling=plain_spelling)


@Language.factory("entity_grounder", default_config={"entity_labels": {}})
def make_entity_grounder(nlp: Language, name: str, entity_labels: dict[str, str]) -> Component:
    from spacy_joint_events.pipeline.grounder import EntityGrounder

    return EntityGrounder(name, entity_labels=entity_labels)


@Language.factory(
    "span_recogniser",
    default_config={"use_lexicon": False, "set_tensor": False},
    assigns=["doc.ents", "doc.spans"],
    retokenizes=True,
)
def make_span_recogniser(
    nlp: Language, name: str, use_lexicon: bool, set_tensor: bool
) -> Component:
    from spacy_joint_events.pipeline.span_component import SpanComponent

    return SpanComponent(name, use_lexicon=use_lexicon, set_tensor=set_tensor)


@Language.factory(
    "joint_event_extractor",
    default_config={
        "model": {"@architectures": "spacy_joint_events.HashedLinear.v1", "size": 2**22},
        "parses": None,
        "entities": "auto",
        "entity_labels": {},
        "stand_ins": {},
        "residues_are_sites": False,
        "formulae": "VALID",
        "hard": [],
        "soft": [],
        "local_formulae": ["paper", "extended", "typed"],
        "learn_grouping": True,
        "twins": True,
        "seen_types": True,
        "guess_words": True,
        "min_precision": 0.005,
        "min_clue_score": None,
        "max_path": 4,
        "alpha": 2.0,
        "modification_alpha": 3.0,
        "neural": {},
        "neural_weight": 0.4,
        "neural_bias": 1.0,
        "min_score": 0.0,
        "recogniser_trust": 1.0,
        "whole_spans": True,
        "relation_margin": False,
        "relation_bias": 0.0,
        "scorer": {"@scorers": "spacy_joint_events.event_scorer.v1"},
    },
    assigns=["doc._.events", "doc._.relations"],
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
    stand_ins: dict[str, str],
    residues_are_sites: bool,
    formulae: str | list[int | str],
    hard: list[int | str],
    soft: list[int | str],
    local_formulae: list[str],
    learn_grouping: bool,
    twins: bool,
    seen_types: bool,
    guess_words: bool,
    min_precision: float,
    min_clue_score: float | None,
    max_path: int,
    alpha: float,
    modification_alpha: float,
    neural: dict[str, Any],
    neural_weight: float,
    neural_bias: float,
    min_score: float,
    recogniser_trust: float,
    whole_spans: bool,
    relation_margin: bool,
    relation_bias: float,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Component:
    from spacy_joint_events.errors import validating
    from spacy_joint_events.events.settings import Settings
    from spacy_joint_events.pipeline.extractor import JointEventExtractor

    with validating(f"The config of {name}"):
        settings = Settings(
            formulae=formulae,
            hard=hard,
            soft=soft,
            local_formulae=local_formulae,
            learn_grouping=learn_grouping,
            twins=twins,
            seen_types=seen_types,
            guess_words=guess_words,
            min_precision=min_precision,
            min_clue_score=min_clue_score,
            max_path=max_path,
            alpha=alpha,
            modification_alpha=modification_alpha,
            neural_weight=neural_weight,
            neural_bias=neural_bias,
            min_score=min_score,
            recogniser_trust=recogniser_trust,
            whole_spans=whole_spans,
            relation_margin=relation_margin,
            relation_bias=relation_bias,
        )
    return JointEventExtractor(
        nlp.vocab,
        model,
        name,
        settings=settings,
        parses=parses,
        entities=entities,
        entity_labels=entity_labels,
        stand_ins=stand_ins,
        residues_are_sites=residues_are_sites,
        neural=neural,
        scorer=scorer,
    )


@Language.factory(
    "cross_doc_aligner",
    default_config={
        "model": {"@layers": "Linear.v1", "nO": 1, "nI": None},
        "parse": "doc",
        "coref_prefix": "coref_clusters",
        "ppdb": None,
        "factors": [
            "fertility",
            "predicates_share_arguments",
            "arguments_share_predicates",
            "temporal",
        ],
        "prior_l2": 30.0,
        "c": 20.0,
        "false_negative_cost": 1.0,
        "loss_scale": 2.0,
        "size_smoothing": 10_000.0,
        "tolerance": 0.02,
    },
    assigns=["doc._.links"],
)
def make_cross_doc_aligner(
    nlp: Language,
    name: str,
    *,
    model: Model[Any, Any],
    parse: str,
    coref_prefix: str,
    ppdb: str | None,
    factors: list[str],
    prior_l2: float | None,
    c: float,
    false_negative_cost: float,
    loss_scale: float,
    size_smoothing: float,
    tolerance: float,
) -> Component:
    from spacy_joint_events.pipeline.aligner import AlignerSettings, CrossDocAligner

    settings = AlignerSettings(
        parse=parse,
        coref_prefix=coref_prefix,
        ppdb=ppdb,
        factors=factors,
        prior_l2=prior_l2,
        c=c,
        false_negative_cost=false_negative_cost,
        loss_scale=loss_scale,
        size_smoothing=size_smoothing,
        tolerance=tolerance,
    )
    return CrossDocAligner(nlp.vocab, model, name, settings)
