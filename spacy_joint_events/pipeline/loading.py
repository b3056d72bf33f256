"""The bundled pipelines, on their own or on top of a user's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import PipelineError
from .entities import AUTO
from .extractor import JointEventExtractor
from .realigner import StandoffRealigner
from .recogniser import EntityRecogniser

DEFAULT_PIPELINE = "genia"
PRETRAINED = Path(__file__).parent.parent / "pretrained"

_OUR_FACTORIES = {
    "standoff_realigner",
    "named_parser",
    "entity_recogniser",
    "joint_event_extractor",
}


def load(name: str | Path = DEFAULT_PIPELINE, **overrides: Any) -> Language:
    """A bundled pipeline by name, or any other by its package name or path.

    `overrides` are those of `spacy.load`, such as `config` and `exclude`.
    """
    bundled = sorted(path.name for path in PRETRAINED.iterdir() if path.is_dir())
    # Configs know the default pipeline by this package's name.
    name = DEFAULT_PIPELINE if name == "spacy_joint_events" else name
    if name in bundled:
        return spacy.load(PRETRAINED / name, **overrides)
    if not (Path(name, "config.cfg").is_file() or name in spacy.util.get_installed_models()):
        raise PipelineError(
            f"{name} is not a bundled pipeline ({', '.join(bundled)}), an installed one, or a "
            "folder with a config.cfg."
        )
    return spacy.load(name, **overrides)


def find_extractor(nlp: Language) -> JointEventExtractor:
    extractors = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, JointEventExtractor)]
    if len(extractors) != 1:
        raise PipelineError(
            f"The pipeline should have one joint_event_extractor, and has {len(extractors)}."
        )
    return extractors[0]


def add_to(
    nlp: Language,
    model: str | Path = DEFAULT_PIPELINE,
    *,
    entities: str | None = None,
    entity_labels: Mapping[str, str] | None = None,
) -> Language:
    """Add the trained components to `nlp`, whose own tags, parse and entities stay as they are.

    With `entities` "ents" or the key of a span group, the protein recogniser is left out.
    `entity_labels` maps your labels to the model's types, as in {"GENE": "Protein"}.
    """
    source = load(model)
    extractor = find_extractor(source)
    entities = entities or extractor.entities
    entity_labels = extractor.entity_labels if entity_labels is None else entity_labels
    names = [name for name in source.pipe_names if source.pipe_factories[name] in _OUR_FACTORIES]
    if entities != AUTO:
        names = [name for name in names if not isinstance(source.get_pipe(name), EntityRecogniser)]
    if "standoff_realigner" in nlp.pipe_factories.values():
        names = [name for name in names if not isinstance(source.get_pipe(name), StandoffRealigner)]
    if taken := [name for name in names if name in nlp.component_names]:
        raise PipelineError(f"This pipeline already has {', '.join(taken)}. Remove them first.")

    # None of these components reads the host's vectors, so spaCy need not warn of them.
    source.vocab.vectors = nlp.vocab.vectors
    for name in names:
        is_first = isinstance(source.get_pipe(name), StandoffRealigner)
        nlp.add_pipe(name, source=source, first=is_first or None)
    extractor.entities, extractor.entity_labels = entities, dict(entity_labels)
    nlp.get_pipe_config(extractor.name).update(
        entities=entities, entity_labels=extractor.entity_labels
    )
    return nlp
