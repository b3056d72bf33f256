"""What a worker does: a batch of documents through the pipeline, in memory that doesn't grow."""

import hashlib
import warnings
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..data.codec import Result, to_record
from ..data.schema import Schema
from ..errors import InputError, JointEventsError, PipelineError
from ..formats.sources import Failure, Source
from ..pipeline.doc_bins import pack
from ..pipeline.loading import describe, find_extractor, fingerprint, import_code, load
from ..pipeline.recogniser import linked_ids
from ..pipeline.running import annotation_of, forget_words, make_doc, sentence_offsets
from ..pipeline.storage import set_breaks

# Tokenizers cache nothing inside a memory zone. So the first texts' words, which are mostly
# the common ones, are kept for good.
_CHARACTERS_BEFORE_ZONES = 300_000
_CHARACTERS_BETWEEN_FORGETTING = 500_000


@dataclass(frozen=True)
class Job:
    """All that a worker needs to know. `entity_types` maps the input's to the model's."""

    model: str
    code: Path | None = None
    entity_types: tuple[tuple[str, str], ...] = ()
    keeps_docs: bool = False


@dataclass(frozen=True)
class Model:
    """What the rest of a run needs to know of the workers' pipeline."""

    name: Mapping[str, str]
    fingerprint: str
    schema: Schema


@dataclass
class Extracted:
    """An outcome for each source."""

    outcomes: list[Result | Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Extractor:
    def __init__(self, nlp: Language, job: Job) -> None:
        self._nlp, self._job = nlp, job
        schema = find_extractor(nlp).knowledge.schema
        code = hashlib.sha256(job.code.read_bytes()).hexdigest()[:8] if job.code else ""
        self.model = Model(describe(nlp), fingerprint(nlp) + code, schema)
        self._given_types = _type_mapping(job.entity_types, schema)
        known = {kind.casefold() for kind in schema.entity_types}
        is_default_apt = "protein" in known and "gene" not in known
        self._types = ({"gene": "Protein"} if is_default_apt else {}) | self._given_types
        self._read = self._forgotten = 0

    @classmethod
    def load(cls, job: Job) -> "Extractor":
        import_code(job.code)
        return cls(load(job.model), job)

    def __call__(self, sources: Sequence[Source]) -> Extracted:
        zone = self._nlp.memory_zone() if self._read >= _CHARACTERS_BEFORE_ZONES else nullcontext()
        if self._read - self._forgotten > _CHARACTERS_BETWEEN_FORGETTING:
            forget_words()
            self._forgotten = self._read
        self._read += sum(len(source.text) for source in sources)
        with warnings.catch_warnings(record=True) as caught, zone:
            # The summary counts these, by type.
            warnings.filterwarnings("ignore", "A Doc has entities, but none")
            outcomes = self._outcomes(sources)
        return Extracted(outcomes, list(dict.fromkeys(str(each.message) for each in caught)))

    def _outcomes(self, sources: Sequence[Source]) -> list[Result | Failure]:
        try:
            docs = self._nlp.pipe(map(self._doc, sources))
            return [self._result(*pair) for pair in zip(sources, docs, strict=True)]
        except PipelineError:
            raise
        except Exception as error:
            if len(sources) == 1:
                return [_failure(sources[0], error)]
        return [outcome for source in sources for outcome in self._outcomes([source])]

    def _doc(self, source: Source) -> Doc:
        if (length := len(source.text)) > (limit := self._nlp.max_length):
            raise InputError("", f"{length:,} characters, and the limit is {limit:,}: split it")
        # A standoff file's lines are written back as they are, so its types change only on request.
        types = self._given_types if source.standoff else self._types
        entities = source.entities and [
            replace(entity, type=types.get(entity.type.casefold(), entity.type))
            for entity in source.entities
        ]
        doc = make_doc(self._nlp, source.text, entities)
        set_breaks(doc, (section.start for section in source.sections))
        return doc

    def _result(self, source: Source, doc: Doc) -> Result:
        annotation = annotation_of(doc)
        db_ids = linked_ids(doc, annotation.entities)
        result = Result(source, annotation, self.model.name, sentence_offsets(doc), db_ids)
        if self._job.keeps_docs:
            return replace(result, doc_bin=pack(doc, to_record(result)))
        return result


def failure(source: Source, cause: str, line: int | None = None) -> Failure:
    """`line` is within the text, which says where it is only if the text is a file."""
    if source.standoff:
        return Failure(InputError(source.path, cause, line))
    return Failure(InputError(source.path, cause, source.line), source.id)


def _failure(source: Source, error: Exception) -> Failure:
    if isinstance(error, InputError):
        return failure(source, error.cause, error.line)
    return failure(source, f"the pipeline raised {type(error).__name__}: {error}")


def _type_mapping(pairs: Sequence[tuple[str, str]], schema: Schema) -> dict[str, str]:
    known = {kind.casefold() for kind in schema.entity_types}
    for given, wanted in pairs:
        if wanted.casefold() not in (*known, given.casefold()):
            raise JointEventsError(
                f"--entity-type {given}={wanted}: the model knows only "
                f"{', '.join(schema.entity_types)}."
            )
    return {given.casefold(): wanted for given, wanted in pairs}
