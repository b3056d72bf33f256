"""What a worker does: a batch of documents through the pipeline, in memory that doesn't grow."""

import hashlib
import warnings
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..data.document import Document, Failure
from ..data.schema import Schema
from ..errors import InputError, JointEventsError, PipelineError
from ..events.features import dictionaries, observed
from ..formats.standoff.file_sets import standoff_of
from ..learning import hashing
from ..pipeline.adapter import from_doc, to_doc
from ..pipeline.doc_bins import pack
from ..pipeline.loading import (
    add_lexicons,
    describe,
    find_extractor,
    fingerprint,
    import_code,
    known_entity_types,
    load,
    parse_sparer,
)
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
    lexicons: tuple[Path, ...] = ()
    lexicon_encoding: str | None = None


@dataclass(frozen=True)
class Model:
    """What the rest of a run needs to know of the workers' pipeline."""

    name: Mapping[str, str]
    fingerprint: str
    schema: Schema


@dataclass
class Extracted:
    """An outcome for each source."""

    outcomes: list[Document | Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Extractor:
    def __init__(self, nlp: Language, job: Job) -> None:
        self._nlp, self._job = nlp, job
        add_lexicons(nlp, job.lexicons, job.lexicon_encoding)
        schema = replace(find_extractor(nlp).knowledge.schema, entity_types=known_entity_types(nlp))
        files = filter(None, [job.code, *job.lexicons])
        added = "".join(hashlib.sha256(path.read_bytes()).hexdigest()[:8] for path in files)
        self.model = Model(describe(nlp), fingerprint(nlp) + added, schema)
        self._given_types = _type_mapping(job.entity_types, schema)
        known = {kind.casefold() for kind in schema.entity_types}
        is_default_apt = "protein" in known and "gene" not in known
        self._types = ({"gene": "Protein"} if is_default_apt else {}) | self._given_types
        self._spare = None if job.keeps_docs else parse_sparer(nlp)
        self._read = self._forgotten = 0

    @classmethod
    def load(cls, job: Job) -> "Extractor":
        import_code(job.code)
        return cls(load(job.model), job)

    def __call__(self, sources: Sequence[Document]) -> Extracted:
        zone = self._nlp.memory_zone() if self._read >= _CHARACTERS_BEFORE_ZONES else nullcontext()
        if self._read - self._forgotten > _CHARACTERS_BETWEEN_FORGETTING:
            _forget_words()
            self._forgotten = self._read
        self._read += sum(len(source.text) for source in sources)
        with warnings.catch_warnings(record=True) as caught, zone:
            # The summary counts these, by type.
            warnings.filterwarnings("ignore", "A Doc has entities, but none")
            outcomes = self._outcomes(sources)
        return Extracted(outcomes, list(dict.fromkeys(str(each.message) for each in caught)))

    def _outcomes(self, sources: Sequence[Document]) -> list[Document | Failure]:
        try:
            docs = self._nlp.pipe(map(self._doc, sources))
            return [self._result(*pair) for pair in zip(sources, docs, strict=True)]
        except PipelineError:
            raise
        except Exception as error:
            if len(sources) == 1:
                return [_failure(sources[0], error)]
        return [outcome for source in sources for outcome in self._outcomes([source])]

    def _doc(self, source: Document) -> Doc:
        if (length := len(source.text)) > (limit := self._nlp.max_length):
            raise InputError("", f"{length:,} characters, and the limit is {limit:,}: split it")
        # A standoff file's lines are written back as they are, so its types change only on request.
        types = self._given_types if standoff_of(source) else self._types
        entities = [replace(e, type=types.get(e.type.casefold(), e.type)) for e in source.entities]
        doc = to_doc(self._nlp, replace(source, entities=entities))
        set_breaks(doc, (section.start for section in source.sections))
        if self._spare:
            self._spare(doc)
        return doc

    def _result(self, source: Document, doc: Doc) -> Document:
        document = replace(from_doc(doc, source), model=self.model.name)
        return replace(document, doc_bin=pack(doc, document)) if self._job.keeps_docs else document


def _forget_words() -> None:
    """Empty the extractor's caches. They are bounded, but rare words fill them with 40 MB."""
    for module in (dictionaries, observed, hashing):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def failure(source: Document, cause: str, line: int | None = None) -> Failure:
    """`line` is within the text, which says where it is only if the text is a file."""
    if standoff_of(source):
        return Failure(InputError(source.origin.path, cause, line))
    return Failure(InputError(source.origin.path, cause, source.origin.line), source.id)


def _failure(source: Document, error: Exception) -> Failure:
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
