"""The `joint_event_extractor` component."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..biology.residues import names_site
from ..data.document import Document, Entity
from ..data.schema import Schema
from ..errors import PipelineError
from ..events.decoding.confidence import Calibration
from ..events.formulae.network import Network
from ..events.joint_model import EventModel, ParsedDocument, make_instances
from ..events.neural.neural_scorer import Ensemble, NeuralScorer
from ..events.neural.targets import LabelledSentence, label_sentences
from ..events.settings import Settings
from ..learning.mira import Instance, Mira
from ..learning.weights import Weights, weights_of
from .blas import one_batch
from .extractor_knowledge import Knowledge
from .lockstep import batches
from .recogniser import EntitySource, are_recognised
from .saving import SavedAsFiles
from .storage import set_annotation, text_of

_CFG, _MODEL, _NEURAL = "cfg.json", "model.gz", "neural.gz"
_RESIDUE = "(residue)"
# A sentence's paths are kept until its batch is done.
_TOKENS_PER_BATCH = 10_000

Scorer = Callable[..., dict[str, Any]]


class JointEventExtractor(SavedAsFiles, TrainablePipe):
    """Finds triggers, sites, roles and relations jointly, for `doc._.events` and `.relations`."""

    file_names, optional_file_names = (_CFG, _MODEL), (_NEURAL,)

    def __init__(
        self,
        vocab: Vocab,
        model: Model[Any, Any],
        name: str,
        *,
        settings: Settings,
        parses: Sequence[str] | None,
        entities: str,
        entity_labels: Mapping[str, str],
        scorer: Scorer | None,
        stand_ins: Mapping[str, str] | None = None,
        residues_are_sites: bool = False,
        neural: Mapping[str, NeuralScorer] | None = None,
    ) -> None:
        self.neural = dict(sorted((neural or {}).items()))
        if not all(isinstance(each, NeuralScorer) for each in self.neural.values()):
            raise PipelineError(
                'Each block of `neural` needs @misc = "spacy_joint_events.NeuralScorer.v1".'
            )
        self.calibration: Calibration | None = None
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.settings, self.parse_names = settings, parses
        self.entities, self.entity_labels = entities, entity_labels
        self.stand_ins, self.residues_are_sites = dict(stand_ins or {}), residues_are_sites
        network = Network.choose(settings.formulae, settings.hard, settings.soft)
        # The settings that give the weights their meaning, and whether there are any yet.
        self.cfg: dict[str, Any] = {
            "soft": list(network.soft),
            "local_formulae": sorted(settings.local_formulae),
            "learn_grouping": settings.learn_grouping,
            "neural": list(self.neural),
            "trained": False,
        }
        self._knowledge: Knowledge | None = None
        self._event_model: EventModel | None = None
        self._learner: Mira | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return self._knowledge.schema.event_types if self._knowledge else ()

    @property
    def knowledge(self) -> Knowledge:
        if self._knowledge is None:
            raise self._untrained()
        return self._knowledge

    @property
    def event_model(self) -> EventModel:
        if self._event_model is None:
            self._event_model = EventModel(
                self.knowledge.schema,
                self.knowledge.lexicon,
                self.settings,
                ensemble=Ensemble(self.vocab, self.neural) if self.neural else None,
                reach=self.knowledge.reach,
                whole_spans=self.knowledge.whole_spans,
                span_weights=self.knowledge.span_weights,
            )
        return self._event_model

    def _untrained(self) -> PipelineError:
        return PipelineError(
            f"{self.name} is not trained. For the trained components, call "
            "spacy_joint_events.add_to(nlp) in place of nlp.add_pipe. To train your own, see "
            "docs/reference/training.md."
        )

    def document(self, doc: Doc) -> ParsedDocument:
        """The Doc as the model sees it."""
        parses = [parse.read(doc) for parse in self.knowledge.parses]
        types = self.knowledge.schema.entity_types
        source = EntitySource([*types, *self.stand_ins], self.entities, self.entity_labels)
        text = text_of(doc)
        entities = [self._as_seen(each, text) for each in (source.read(doc) if types else [])]
        return ParsedDocument(Document(text, entities), parses)

    def _as_seen(self, entity: Entity, text: str) -> Entity:
        """An entity's word can't be a site, so a residue gets a type that no schema has."""
        is_site = self.residues_are_sites and names_site(text, entity)
        kind = _RESIDUE if is_site else self.stand_ins.get(entity.type)
        return replace(entity, type=kind, given_type=entity.type) if kind else entity

    def predict(self, docs: Iterable[Doc]) -> list[Document]:
        if not self.cfg["trained"]:
            raise self._untrained()
        found: list[Document] = []
        for batch in batches(list(docs), _TOKENS_PER_BATCH):
            with one_batch():
                documents = list(map(self.document, batch))
                own = self.event_model.extract(documents, weights_of(self.model), self.calibration)
                found += map(self._allow_for_recogniser, batch, map(_with_own_types, own))
        return found

    def _allow_for_recogniser(self, doc: Doc, found: Document) -> Document:
        """The calibration takes the entities to be right."""
        trust = self.settings.recogniser_trust
        if trust == 1 or not found.entities or not are_recognised(doc, found.entities):
            return found
        events = [replace(each, score=round(trust * each.score, 4)) for each in found.events]
        relations = [replace(each, score=round(trust * each.score, 4)) for each in found.relations]
        return replace(found, events=events, relations=relations)

    def set_annotations(self, docs: Iterable[Doc], annotations: Iterable[Document]) -> None:
        for doc, document in zip(docs, annotations, strict=True):
            set_annotation(doc, document)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self._knowledge and (symmetric := self._knowledge.schema.symmetric_types):
            kwargs["symmetric"] = symmetric
        return super().score(examples, **kwargs)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        declared: Any = None,  # A Schema, which spaCy's validation of configs can't take apart.
    ) -> None:
        """Read the dictionaries, and the schema unless one is `declared`, and start afresh."""
        examples = list(get_examples())
        self.restart_formulae(examples, nlp, declared)
        self.calibration = None
        sentences = list(self.labelled_sentences(examples))
        for scorer in self.neural.values():
            scorer.initialize(self.vocab, self.knowledge.schema, sentences)

    def restart_formulae(
        self, examples: Sequence[Example], nlp: Language | None, declared: Schema | None
    ) -> None:
        """Read the dictionaries, and zero the formulae's weights."""
        self._knowledge = Knowledge.learn(examples, self.settings, self.parse_names, nlp, declared)
        self.model.initialize()
        self._event_model = self._learner = None
        self.cfg["trained"] = False

    def labelled_sentences(self, examples: Iterable[Example]) -> Iterator[LabelledSentence]:
        """For the neural scorers, if there are any."""
        for example in examples if self.neural else ():
            for gold, lexicon in self.knowledge.gold(example, self.settings):
                yield from label_sentences(self.event_model, gold, lexicon)

    def instances(self, examples: Iterable[Example]) -> Iterator[Instance]:
        for example in examples:
            for gold, lexicon in self.knowledge.gold(example, self.settings):
                yield from make_instances(self.event_model, gold, lexicon)

    def make_learner(self) -> Mira:
        return Mira(weights_of(self.model))

    def adopt(self, learner: Mira) -> None:
        """Predict with the learner's averaged weights from now on."""
        self.model.set_param("W", learner.averaged())  # type: ignore[arg-type]
        self.cfg["trained"] = True

    def take(self, knowledge: Knowledge, weights: Weights) -> None:
        """Predict with what was learned outside this component."""
        self._knowledge = knowledge
        self.model.set_param("W", weights)  # type: ignore[arg-type]
        self._event_model = self._learner = self.calibration = None
        self.cfg["trained"] = True

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """A MIRA step for each sentence, and a neural scorer's for each of its batches.

        Both have step sizes of their own, and ignore `sgd` and `drop`.
        """
        losses = {} if losses is None else losses
        examples = list(examples)
        sentences = list(self.labelled_sentences(examples))
        loss = sum(
            scorer.update(self.vocab, batch)
            for scorer in self.neural.values()
            for batch in minibatch(sentences, scorer.batch_size)
        )
        instances = list(self.instances(examples))
        self._learner = self._learner or self.make_learner()
        loss += sum(map(self._learner.learn, instances))
        losses[self.name] = losses.get(self.name, 0.0) + loss
        self.adopt(self._learner)
        return losses

    def _files(self) -> dict[str, bytes]:
        record = {
            **self.cfg,
            "knowledge": self._knowledge and self._knowledge.to_record(),
            "calibration": self.calibration and self.calibration.weights,
            "relation_calibration": self.calibration and self.calibration.relation_weights,
            "agreement": bool(self.calibration and self.calibration.agreement),
        }
        # Most weights are zero.
        files = {_CFG: srsly.json_dumps(record).encode(), _MODEL: _packed(self.model.to_bytes())}
        if self.neural:
            scorers = [each.to_record() for each in self.neural.values() if self._knowledge]
            files[_NEURAL] = _packed(srsly.msgpack_dumps(scorers))
        return files

    def _restore(self, files: Mapping[str, bytes]) -> "JointEventExtractor":
        saved: Any = {"neural": [], "calibration": None} | srsly.json_loads(files[_CFG])
        self._knowledge = saved["knowledge"] and Knowledge.from_record(saved["knowledge"])
        for setting in ("soft", "local_formulae", "learn_grouping", "neural"):
            if saved["trained"] and saved[setting] != self.cfg[setting]:
                raise PipelineError(
                    f"{self.name} was trained with {setting} = {saved[setting]}, and can't run "
                    f"with {self.cfg[setting]}. Restore the setting, or retrain."
                )
        self.model.from_bytes(gzip.decompress(files[_MODEL]))
        if self.neural and saved["neural"] == self.cfg["neural"]:
            if _NEURAL not in files:
                raise PipelineError(f"{self.name} lacks its file {_NEURAL}.")
            records = srsly.msgpack_loads(gzip.decompress(files[_NEURAL]))
            for scorer, record in zip(self.neural.values(), records, strict=False):
                scorer.restore(self.knowledge.schema, record)
        weights = saved["calibration"] or (), saved.get("relation_calibration") or ()
        agreement = saved.get("agreement", False)
        self.calibration = Calibration(*weights, agreement) if any(weights) else None
        self._event_model = self._learner = None
        self.cfg["trained"] = saved["trained"]
        return self


def _with_own_types(found: Document) -> Document:
    """An entity that stood in for another type gets its own back."""
    own = [
        replace(e, type=e.given_type, given_type="") if e.given_type else e for e in found.entities
    ]
    return replace(found, entities=own)


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=4, mtime=0)
