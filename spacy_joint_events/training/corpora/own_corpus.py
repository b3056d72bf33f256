"""A user's annotated folder, with the schema that a model of it will have."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spacy.language import Language

from ...data.conformity import breaches, with_sites_of
from ...data.document import Document, Entity
from ...data.induction import read_schema
from ...data.schema import Schema
from ...errors import InputError, JointEventsError, UnannotatedError
from ...events.settings import MAX_EVENTS_PER_CLUE
from ...formats.standoff.brat_config import find_config, read_config
from ...formats.standoff.corpus import read_corpus
from ...formats.standoff.file_sets import files_of
from ...pipeline.embedded import refuse_long_sentences

# In place of an annotation.conf's path: read the schema off the corpus, even if there is one.
FROM_CORPUS = "corpus"


@dataclass(frozen=True)
class OwnCorpus:
    """The documents that can be used. `unused` counts what a model has no place for.

    A text that is `unannotated` is left out too, but is no error: it may be a README.
    """

    documents: list[Document]
    problems: list[InputError]
    unannotated: list[InputError]
    left_out: list[str]
    unused: Counter[str]

    @classmethod
    def read(
        cls, folder: Path, nlp: Language, predicted: Collection[str], encoding: str | None = None
    ) -> "OwnCorpus":
        """Entities of the `predicted` types become sites."""
        files = read_corpus(folder, encoding)
        corpus = cls([], [], [], files.left_out, files.unused)
        for problem in files.problems:
            is_bare = isinstance(problem, UnannotatedError)
            (corpus.unannotated if is_bare else corpus.problems).append(problem)
        trigger_types = _trigger_types(list(files.documents.values()))
        has_structure = any(each.events or each.relations for each in files.documents.values())
        for name, document in files.documents.items():
            if not has_structure:  # Only the recogniser could find the entities of an .a2.
                document = replace(
                    document, entities=[*document.entities, *document.sites], sites=[]
                )
            try:
                refuse_long_sentences(nlp, document.text, document.origin.path)
                _refuse_crowded_triggers(document)
            except InputError as error:
                corpus.problems.append(error)
                corpus.left_out.append(name)
                continue
            corpus.documents.append(_sorted_out(document, trigger_types, predicted, corpus.unused))
        return corpus

    def choose_schema(self, source: str | None) -> tuple[Schema, Path | None]:
        """The schema, and the annotation.conf that it is from, if it is."""
        starred = {kind for each in self.documents for kind in files_of(each).starred}
        observed = read_schema(self.documents, starred)
        path = (
            Path(source)
            if source
            else find_config(Path(each.origin.path) for each in self.documents)
        )
        if path is None or source == FROM_CORPUS:
            return observed, None
        declared = read_config(path)
        sort, ours, theirs = next(
            (each for each in _sorts_of_type(observed, declared) if each[1]), ("", (), ())
        )
        if ours and set(ours).isdisjoint(theirs):
            cause = (
                f"it has none of the corpus's {sort} types. To ignore it: --schema {FROM_CORPUS}"
            )
            raise InputError(path, cause)
        return with_sites_of(declared, observed), path

    @property
    def has_structure(self) -> bool:
        """Whether there is anything for the extractor to learn."""
        return any(each.events or each.relations for each in self.documents)

    def require_something(self, folder: Path, *, recogniser: bool = True) -> None:
        """What `train` asks of a corpus."""
        if self.has_structure:
            return
        if not any(each.entities for each in self.documents):
            raise InputError(folder, "no document that can be used has an entity or an event")
        if not recogniser:
            raise InputError(
                folder, "it has only entities, so --no-recogniser leaves nothing to train"
            )

    def breaches(self, schema: Schema) -> Iterator[InputError]:
        for document in self.documents:
            for name, cause in breaches(schema, document):
                yield files_of(document).line_of[name].error(f"{name}: {cause}")

    def require_types(self, predicted: Sequence[str]) -> None:
        found = read_schema(self.documents).site_types
        if unknown := [kind for kind in predicted if kind not in found]:
            raise JointEventsError(
                f"No event or relation has an entity of type {unknown[0]} to --predict."
            )


def _sorts_of_type(one: Schema, other: Schema) -> list[tuple[str, Sequence[str], Sequence[str]]]:
    return [
        ("event", one.event_types, other.event_types),
        ("relation", one.relation_types, other.relation_types),
        ("entity", one.entity_types, other.entity_types),
    ]


def _refuse_crowded_triggers(document: Document) -> None:
    counts = Counter(event.trigger.id for event in document.events)
    for trigger, count in counts.most_common(1):
        if count > MAX_EVENTS_PER_CLUE:
            cause = f"{trigger} triggers {count:,} events, and the limit is {MAX_EVENTS_PER_CLUE:,}"
            raise files_of(document).line_of[trigger].error(cause)


def _trigger_types(annotations: Sequence[Document]) -> set[str]:
    """The event types, less any that also names entities that events take."""
    schema = read_schema(annotations)
    slots = [slot for roles in schema.slots.values() for slot in roles.values()]
    return set(schema.slots).difference(schema.site_types, *(slot.entity_types for slot in slots))


def _sorted_out(
    document: Document,
    trigger_types: Collection[str],
    predicted: Collection[str],
    unused: Counter[str],
) -> Document:
    fillers = {filler.target for event in document.events for filler in event.arguments}
    related = {each.target for relation in document.relations for each in relation.arguments}
    site_ids = {mention.id for mention in document.sites}
    entities: list[Entity] = []
    sites: list[Entity] = []
    for mention in [*document.entities, *document.sites]:
        is_site = mention.type in predicted or mention.id in site_ids
        if mention.id in fillers:
            (sites if is_site else entities).append(mention)
        elif mention.type in trigger_types:
            unused["triggers with no event"] += 1
        elif is_site:
            if mention.id not in related:
                unused["predicted entities in no event"] += 1
            sites.append(mention)  # The scorer's spans stop at these too.
        else:
            entities.append(mention)
    known = {each.id for each in [*entities, *sites]} | {event.id for event in document.events}
    relations = []
    for relation in document.relations:
        if len(relation.arguments) > 2:
            unused["relations of more than two"] += 1
        elif not known.issuperset(each.target for each in relation.arguments):
            unused["relations of triggers with no event"] += 1
        else:
            relations.append(relation)
    return replace(document, entities=entities, sites=sites, relations=relations)
