"""The bundled pipelines, on their own or on top of a user's."""

import hashlib
import importlib
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import dict_to_dot, get_model_meta, load_config, load_model_from_config
from thinc.api import Model

from ..errors import InputError, PipelineError
from .aligner import CrossDocAligner
from .extractor import JointEventExtractor
from .grounder import EntityGrounder
from .named_parser import OWN_PARSE
from .realigner import StandoffRealigner
from .recogniser import AUTO
from .span_component import SpanComponent
from .storage import spare_parsing

DEFAULT_PIPELINE, NEWS_PIPELINE, NEWS_BASE = "genia", "news", "en_core_web_md"
LITERATURE_PIPELINE = "literature"
# What `literature` has in common with `genia`, whose folder alone holds the weights.
SHARED_WITH_GENIA = ("genia_parser", "cross_doc_aligner")
RECOGNISER_FACTORIES = ("entity_recogniser", "span_recogniser")
PRETRAINED = Path(__file__).parent.parent / "pretrained"

_OUR_FACTORIES = {
    "standoff_realigner",
    "named_parser",
    "entity_grounder",
    *RECOGNISER_FACTORIES,
    "joint_event_extractor",
    "cross_doc_aligner",
}

Component = TypeVar("Component")


def load(name: str | Path = DEFAULT_PIPELINE, **overrides: Any) -> Language:
    """A bundled pipeline by name, or any other by its package name or path.

    `overrides` are those of `spacy.load`, such as `config` and `exclude`.
    """
    bundled = sorted(path.name for path in PRETRAINED.iterdir() if path.is_dir())
    # Configs know the default pipeline by this package's name.
    name = DEFAULT_PIPELINE if name == "spacy_joint_events" else name
    if name == NEWS_BASE:
        return _load_news_base(**overrides)
    if name == NEWS_PIPELINE:
        # Only the aligner is bundled, and settings are for it.
        config = overrides.pop("config", {})
        nlp = _load_news_base(**overrides)
        source = spacy.load(PRETRAINED / name, config=config)
        _move(source, source.pipe_names, nlp)
        return nlp
    if name == LITERATURE_PIPELINE:
        return _load_literature(**overrides)
    if name in bundled:
        return spacy.load(PRETRAINED / name, **overrides)
    if not (Path(name, "config.cfg").is_file() or name in spacy.util.get_installed_models()):
        raise PipelineError(
            f"{name} is not a bundled pipeline ({', '.join(bundled)}), an installed one, or a "
            "folder with a config.cfg."
        )
    return spacy.load(name, **overrides)


def _load_literature(config: Mapping[str, Any] | None = None, **overrides: Any) -> Language:
    path = PRETRAINED / LITERATURE_PIPELINE
    changes = dict_to_dot(dict(config or {}), for_overrides=True)
    settings = load_config(path / "config.cfg", overrides=changes)
    nlp = load_model_from_config(settings, meta=get_model_meta(path), **overrides)
    nlp.from_disk(path, exclude=SHARED_WITH_GENIA, overrides=changes)
    pipes: dict[str, Any] = dict(nlp.components)
    for name in pipes.keys() & SHARED_WITH_GENIA:
        pipes[name].from_disk(PRETRAINED / DEFAULT_PIPELINE / name)
    return nlp


def load_encoder(pipeline: str = LITERATURE_PIPELINE) -> Model[Any, Any]:
    """The encoder of a pipeline's `span_recogniser`, as a tok2vec that can be trained further."""
    nlp = load(pipeline, exclude=[*SHARED_WITH_GENIA, "joint_event_extractor"])
    return _find(nlp, SpanComponent, "span_recogniser").tok2vec


def _load_news_base(**overrides: Any) -> Language:
    try:
        package = importlib.import_module(NEWS_BASE)
    except ImportError:
        raise PipelineError(
            f"News needs the pipeline {NEWS_BASE}. Run: python -m spacy download {NEWS_BASE}"
        ) from None
    return package.load(**overrides)


def import_code(path: Path | None) -> None:
    if path is not None:
        if not path.is_file():
            raise InputError(path, "no such file")
        spacy.util.import_file("python_code", path)


def fingerprint(nlp: Language) -> str:
    """Of the files that it was loaded from, since a retrained model may keep name and version."""
    digest = hashlib.sha256()
    if nlp.path is None:
        digest.update(nlp.to_bytes())
    else:
        parts = ["config.cfg", "tokenizer", "vocab", *nlp.component_names]
        for part in map(nlp.path.joinpath, parts):
            for path in filter(Path.is_file, [part, *sorted(part.rglob("*"))]):
                with path.open("rb") as file:
                    while chunk := file.read(2**20):
                        digest.update(chunk)
    return digest.hexdigest()[:16]


def describe(nlp: Language) -> dict[str, str]:
    """The name that the pipeline has as a package, and its version."""
    return {"name": f"{nlp.lang}_{nlp.meta['name']}", "version": nlp.meta["version"]}


def _find(nlp: Language, kind: type[Component], factory: str) -> Component:
    found = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, kind)]
    if len(found) != 1:
        raise PipelineError(f"The pipeline should have one {factory}, and has {len(found)}.")
    return found[0]


def find_extractor(nlp: Language) -> JointEventExtractor:
    return _find(nlp, JointEventExtractor, "joint_event_extractor")


def known_entity_types(nlp: Language) -> tuple[str, ...]:
    """Those that take part in events, and then the others that the pipeline finds."""
    extractor = find_extractor(nlp)
    found = [t for _, pipe in nlp.pipeline if isinstance(pipe, SpanComponent) for t in pipe.labels]
    return tuple(
        dict.fromkeys([*extractor.knowledge.schema.entity_types, *extractor.stand_ins, *found])
    )


def parse_sparer(nlp: Language) -> Callable[[Doc], None]:
    """What to do to a Doc of which only the entities, events and relations will be read.

    Without a `span_recogniser` every sentence is parsed, so that the pipelines of the first
    release keep their records to the letter.
    """
    extractor, factories = find_extractor(nlp), set(nlp.pipe_factories.values())
    knowledge = extractor.knowledge
    if factories - _OUR_FACTORIES or any(parse.name == OWN_PARSE for parse in knowledge.parses):
        return lambda doc: None
    types = [*knowledge.schema.entity_types, *extractor.stand_ins, *extractor.entity_labels]
    skips = knowledge.schema.needs_entities and extractor.entities == AUTO
    return partial(
        spare_parsing, entity_types=types if skips and "span_recogniser" in factories else None
    )


def find_aligner(nlp: Language) -> CrossDocAligner:
    return _find(nlp, CrossDocAligner, "cross_doc_aligner")


def add_lexicons(nlp: Language, paths: Sequence[Path], encoding: str | None = None) -> None:
    """To the pipeline's grounder. One that has none gets one, just before its extractor."""
    if paths and "entity_grounder" not in nlp.pipe_factories.values():
        nlp.add_pipe("entity_grounder", before=find_extractor(nlp).name)
    for path in paths:
        _find(nlp, EntityGrounder, "entity_grounder").add_lexicon(path, encoding)


def _move(source: Language, names: list[str], nlp: Language) -> None:
    if taken := [name for name in names if name in nlp.component_names]:
        raise PipelineError(f"This pipeline already has {', '.join(taken)}. Remove them first.")
    with warnings.catch_warnings():
        # The two pipelines' vectors differ, but none of our components reads them.
        warnings.filterwarnings("ignore", r"\[W113\]")
        for name in names:
            is_first = isinstance(source.get_pipe(name), StandoffRealigner)
            nlp.add_pipe(name, source=source, first=is_first or None)


def add_to(
    nlp: Language,
    model: str | Path = DEFAULT_PIPELINE,
    *,
    entities: str | None = None,
    entity_labels: Mapping[str, str] | None = None,
) -> Language:
    """Add the trained components to `nlp`, whose own tags, parse and entities stay as they are.

    With `entities` "ents" or the key of a span group, the entity recogniser is left out.
    `entity_labels` maps your labels to the model's types, as in {"GENE": "Protein"}.
    """
    source = load(PRETRAINED / model if model == NEWS_PIPELINE else model)
    names = [name for name in source.pipe_names if source.pipe_factories[name] in _OUR_FACTORIES]
    # Where these only come along, a pipeline that has its own keeps them.
    shared = {"standoff_realigner", "cross_doc_aligner"} if len(names) > 1 else set()
    left_out = shared & set(nlp.pipe_factories.values())
    for name, pipe in source.pipeline:
        if isinstance(pipe, EntityGrounder) and entity_labels is not None:
            pipe.entity_labels = dict(entity_labels)
            source.get_pipe_config(name).update(entity_labels=pipe.entity_labels)
        if isinstance(pipe, JointEventExtractor):
            pipe.entities = entities or pipe.entities
            pipe.entity_labels = dict(
                pipe.entity_labels if entity_labels is None else entity_labels
            )
            source.get_pipe_config(name).update(
                entities=pipe.entities, entity_labels=pipe.entity_labels
            )
            if pipe.entities != AUTO:
                left_out.update(RECOGNISER_FACTORIES)
    if not names:
        raise PipelineError(f"{model} has none of this package's components.")
    _move(source, [name for name in names if source.pipe_factories[name] not in left_out], nlp)
    return nlp
