"""A spaCy pipeline inside a component, working on tokens of its own.

The host's tokens, tags and entities neither reach it nor are changed by it, so it
gives the same results in any pipeline.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, TypeVar
from weakref import WeakKeyDictionary

import spacy
import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config_from_str, load_model_from_config, minibatch

from ..errors import PipelineError
from ..events.settings import MAX_SENTENCE_TOKENS, check_sentence_lengths
from ..text.characters import plain_marks, plain_word
from ..text.offsets import Offsets
from ..text.plain_tokens import plain_tokens
from .blas import one_batch, use_numpy_blas
from .docs import token_offsets
from .lockstep import batches, run_pipeline
from .storage import get_breaks, text_of

_TOKENS_PER_BATCH = 12_000
# A long text is cut into pieces to bound memory, at the best place that comes in time.
_CUT_AT_SURE_START, _CUT_AT_POSSIBLE_START, _CUT_ANYWHERE = 1_000, 3_000, 10_000
_PATTERNS = attrgetter(
    "prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match"
)

Self = TypeVar("Self", bound="EmbeddedPipeline")
Pieces = list[tuple[Doc, list[Offsets]]]

# For each Doc, so that components whose tokenizers have the same rules tokenise it once.
_WORDS: WeakKeyDictionary[Doc, dict[object, tuple[str, list[Offsets]]]] = WeakKeyDictionary()


class EmbeddedPipeline(Pipe):
    # The factory that does the job, and the others that are kept because it may need them.
    main_factory: ClassVar[str]
    helper_factories: ClassVar[tuple[str, ...]]

    def __init__(self, name: str, *, plain_spelling: bool) -> None:
        self.name, self.plain_spelling = name, plain_spelling
        self._inner: Language | None = None
        self._rules: tuple[object, object] = None, None

    @property
    def inner(self) -> Language:
        if self._inner is None:
            raise PipelineError(
                f"{self.name} has no trained {self.main_factory}. Give it one with "
                f'nlp.get_pipe("{self.name}").initialize(pipeline=NAME_OR_PATH), or add the '
                "bundled components with spacy_joint_events.add_to(nlp)."
            )
        return self._inner

    @property
    def inner_labels(self) -> list[str]:
        factories = self.inner.pipe_factories
        pipes = [pipe for name, pipe in self.inner.pipeline if factories[name] == self.main_factory]
        return sorted({label for pipe in pipes for label in getattr(pipe, "labels", ())})

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        pipeline: str | None = None,
    ) -> None:
        """Take in a trained pipeline by name or path. Without one, keep what there is."""
        if pipeline is None:
            return
        try:
            inner = spacy.load(pipeline)
        except OSError as error:
            raise PipelineError(f"{self.name} can't load {pipeline}: {error}") from None
        self.take(inner, pipeline)

    def take(self, inner: Language, name: str) -> None:
        """Make a pipeline this component's own, less the pipes that it has no use for."""
        factories = inner.pipe_factories
        if self.main_factory not in (factories[pipe] for pipe in inner.pipe_names):
            raise PipelineError(f"{self.name} needs a {self.main_factory}, and {name} has none.")
        kept = (self.main_factory, *self.helper_factories)
        for pipe in inner.component_names:
            if pipe in inner.disabled or factories[pipe] not in kept:
                inner.remove_pipe(pipe)
        # Where it was trained is of no use to those who load it.
        inner.config["paths"] = dict.fromkeys(inner.config["paths"])
        self._inner = use_numpy_blas(inner)

    def memory_zone(self, mem: Any = None) -> AbstractContextManager[Any]:
        """`nlp.memory_zone()` calls this. The inner pipeline has a vocabulary of its own."""
        return nullcontext() if self._inner is None else self._inner.memory_zone(mem)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        inner = self.inner
        for docs in minibatch(stream, size=batch_size):
            for batch in batches(list(filter(self._wants, docs)), _TOKENS_PER_BATCH):
                with one_batch():
                    self._run(inner, [(doc, self.pieces(doc)) for doc in batch])
            yield from docs

    def _run(self, inner: Language, waiting: list[tuple[Doc, Pieces]]) -> None:
        done = iter(run_pipeline(inner, [piece for _, own in waiting for piece, _ in own]))
        for doc, own in waiting:
            self._store(doc, ((next(done), tokens) for _, tokens in own))

    def words(self, text: str, source: Path | str = "text") -> tuple[str, list[Offsets]]:
        """The text as the inner pipeline gets it, and its tokens. `source` is for an error."""
        text = plain_marks(text) if self.plain_spelling else text
        tokens = plain_tokens(text, self._tokenise) if self.plain_spelling else self._tokenise(text)
        tokens = [(start, end) for start, end in tokens if not text[start:end].isspace()]
        check_sentence_lengths(text, tokens, source)
        return text, tokens

    def pieces(self, doc: Doc) -> Pieces:
        known = _WORDS.setdefault(doc, {})
        if (way := self._way_of_tokenising()) not in known:
            known[way] = self.words(text_of(doc))
        text, tokens = known[way]
        spell = plain_word if self.plain_spelling else str
        starts = self._sentence_starts(doc, text, tokens)
        for offset in get_breaks(doc):
            if (first := bisect_left(tokens, (offset, 0))) < len(tokens):
                starts[first] = True
        pieces = []
        for first, stop in (
            (run.start + first, run.start + stop)
            for run in self._runs(doc, text, tokens, starts)
            for first, stop in pairwise(_cuts(starts[run.start : run.stop]))
        ):
            own = tokens[first:stop]
            piece = Doc(
                self.inner.vocab,
                words=[spell(text[a:b]) for a, b in own],
                spaces=[text[b : b + 1].isspace() for _, b in own],
                sent_starts=[True, *starts[first + 1 : stop]],
            )
            pieces.append((piece, own))
        return pieces

    def _way_of_tokenising(self) -> object:
        tokenizer: Any = self.inner.tokenizer
        if type(tokenizer) is not Tokenizer:
            return self.name
        # Serialising is slow, so it is done again only when the tokenizer has been changed.
        state = tokenizer, dict(tokenizer.rules), _PATTERNS(tokenizer)
        if self._rules[0] != state:
            self._rules = state, tokenizer.to_bytes(exclude=["vocab"])
        return self._rules[1], self.plain_spelling

    def _tokenise(self, text: str) -> list[Offsets]:
        return token_offsets(self.inner.tokenizer(text))

    def _wants(self, doc: Doc) -> bool:
        raise NotImplementedError

    def _sentence_starts(self, doc: Doc, text: str, tokens: Sequence[Offsets]) -> list[bool | None]:
        raise NotImplementedError

    def _runs(
        self, doc: Doc, text: str, tokens: Sequence[Offsets], starts: list[bool | None]
    ) -> Sequence[range]:
        """The tokens to work on. It may add to the `starts`."""
        return [range(len(tokens))]

    def _store(self, doc: Doc, pieces: Iterable[tuple[Doc, list[Offsets]]]) -> None:
        raise NotImplementedError

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        if self._inner is not None:
            self._inner.to_disk(path)

    def from_disk(self: Self, path: Path | str, *, exclude: Iterable[str] = ()) -> Self:
        if (Path(path) / "config.cfg").exists():
            self._inner = use_numpy_blas(spacy.load(Path(path)))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        inner = self._inner
        return srsly.msgpack_dumps(inner and [inner.config.to_str(), inner.to_bytes()])

    def from_bytes(self: Self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        saved: Any = srsly.msgpack_loads(data)
        if saved:
            inner = load_model_from_config(load_config_from_str(saved[0]))
            self._inner = use_numpy_blas(inner.from_bytes(saved[1]))
        return self


def refuse_long_sentences(nlp: Language, text: str, source: Path | str) -> None:
    """Raise now what running the pipeline would, so that one text doesn't end a whole batch."""
    embedded = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, EmbeddedPipeline)]
    if embedded and len(text) > MAX_SENTENCE_TOKENS:
        embedded[0].words(text, source)


def _cuts(sentence_starts: Sequence[bool | None]) -> list[int]:
    """The tokens that pieces start at, and the end of the last."""
    cuts = [0]
    for i, start in enumerate(sentence_starts):
        length = i - cuts[-1]
        if (
            (start and length >= _CUT_AT_SURE_START)
            or (start is None and length >= _CUT_AT_POSSIBLE_START)
            or length >= _CUT_ANYWHERE
        ):
            cuts.append(i)
    return [*cuts, len(sentence_starts)] if sentence_starts else []
