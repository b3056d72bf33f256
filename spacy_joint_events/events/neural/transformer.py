"""A Hugging Face encoder as a spaCy tok2vec.

spacy-transformers and Thinc's PyTorch shim both save their weights as pickles. This saves
safetensors, with the tokenizer and the config, so a trained pipeline needs no hub.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import srsly
from spacy.tokens import Doc
from thinc.api import Model, Optimizer, Shim

from ...errors import JointEventsError, import_extra
from ...learning.layers import OPS, Array, Backprop

# Sentences are cut into windows of so many pieces, and a word into at most so many.
_WINDOW, _PIECES_PER_WORD = 200, 8
# A batch is padded to its longest window, so it ends where that would waste this share.
_PADDING = 0.2
# It also ends at so many pieces, to bound memory.
_PIECES_PER_BATCH = 4_000


def build_transformer(name: str, device: str = "auto") -> Model[list[Doc], list[Array]]:
    """`name` is a model on the hub or a folder. "auto" is a CUDA GPU if there is one."""
    return Model("transformer", _forward, init=_init, shims=[Encoder(name, device)], ops=OPS)


def _library(name: str) -> Any:
    return import_extra(name, "transformers", "A transformer encoder")


def _init(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    encoder: Any = model.shims[0]
    encoder.download()


def _forward(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[Any, Backprop]:
    vectors, backprop = model.shims[0]([[token.text for token in doc] for doc in docs], is_train)
    by_doc = np.split(vectors, np.cumsum([len(doc) for doc in docs])[:-1])
    return by_doc, lambda gradients: backprop(np.concatenate(gradients))


class Encoder(Shim):
    """y_w = the last layer's state at the first piece of w (Devlin et al. 2019).

    Sentences of words give (words, hidden size). The pieces' embeddings are not tuned.
    """

    def __init__(self, name: str, device: str) -> None:
        super().__init__(None)
        self._name, self._device = name, device
        self._tokenizer: Any = None
        self._marks: list[int] = []
        self._driver: Optimizer | None = None

    def download(self) -> None:
        _library("torch")  # Transformers imports without it, and fails later.
        transformers = _library("transformers")
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self._name)
            model = transformers.AutoModel.from_pretrained(self._name)
        except (OSError, ValueError) as error:
            raise JointEventsError(f"Can't load the encoder {self._name}: {error}") from None
        first, last = tokenizer("")["input_ids"][:1], tokenizer("")["input_ids"][-1:]
        if not first or not tokenizer.is_fast:
            raise JointEventsError(f"{self._name} is not an encoder in the manner of BERT.")
        model.config.name_or_path = ""  # It may be a folder that only this machine has.
        marks = [*first, *last, tokenizer.unk_token_id or 0, tokenizer.pad_token_id or 0]
        self._adopt(model, tokenizer.backend_tokenizer.to_str(), marks)

    def _adopt(self, model: Any, tokenizer: str, marks: list[int]) -> None:
        torch = _library("torch")
        found = "cuda" if torch.cuda.is_available() else "cpu"
        self._model = model.to(found if self._device == "auto" else self._device, torch.float32)
        self._model.get_input_embeddings().requires_grad_(False)
        self._tokenizer = _library("tokenizers").Tokenizer.from_str(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._marks, self._driver = marks, None

    def __call__(self, inputs: Any, is_train: bool) -> tuple[Any, Callable[..., Any]]:
        torch = _library("torch")
        windows = [window for words in inputs for window in self._windows(words)]
        by_window: list[Any] = [None] * len(windows)
        self._model.train(is_train)
        with torch.set_grad_enabled(is_train):
            for batch in _batches([len(pieces) for pieces, _ in windows]):
                lengths = torch.tensor([len(windows[n][0]) for n in batch])
                mask = torch.arange(lengths.max()) < lengths[:, None]
                ids = torch.full(mask.shape, self._marks[3])
                ids[mask] = torch.tensor([piece for n in batch for piece in windows[n][0]])
                device = self._model.device
                states = self._model(ids.to(device), attention_mask=mask.to(device))[0]
                for n, own in zip(batch, states, strict=True):
                    by_window[n] = own[windows[n][1]]
            vectors = torch.cat(by_window).cpu()
        return vectors.detach().numpy(), lambda d: vectors.backward(torch.from_numpy(d))

    def _windows(self, words: Sequence[str]) -> Iterator[tuple[list[int], list[int]]]:
        """The pieces of each window, and the places where its words start."""
        first, last, unknown, _ = self._marks
        pieces = [first]
        starts: list[int] = []
        for word in words:
            # Byte-level tokenizers need the space, and the others ignore it.
            text = " " + word.encode(errors="replace").decode()
            own = self._tokenizer.encode(text, add_special_tokens=False).ids or [unknown]
            if len(pieces) > _WINDOW:
                yield [*pieces, last], starts
                pieces, starts = [first], []
            starts.append(len(pieces))
            pieces += own[:_PIECES_PER_WORD]
        yield [*pieces, last], starts

    def finish_update(self, optimizer: Optimizer) -> None:
        """PyTorch's AdamW takes the step on the model's device, at the rate of Thinc's."""
        torch = _library("torch")
        tuned = [each for each in self._model.parameters() if each.requires_grad]
        if optimizer is not self._driver:
            self._driver, self._optimizer = optimizer, torch.optim.AdamW(tuned, fused=True)
        adam: Any = self._optimizer
        adam.param_groups[0].update(lr=optimizer.learn_rate, weight_decay=optimizer.L2)
        torch.nn.utils.clip_grad_norm_(tuned, optimizer.grad_clip)
        adam.step()
        adam.zero_grad()

    def to_bytes(self) -> bytes:
        safetensors = _library("safetensors.torch")
        weights = {name: each.cpu().clone() for name, each in self._model.state_dict().items()}
        return srsly.msgpack_dumps(
            {
                "config": self._model.config.to_json_string(use_diff=False),
                "tokenizer": self._tokenizer.to_str(),
                "marks": self._marks,
                "weights": safetensors.save(weights),
            }
        )

    def from_bytes(self, data: bytes) -> "Encoder":
        transformers = _library("transformers")
        safetensors = _library("safetensors.torch")
        saved: Any = srsly.msgpack_loads(data)
        config = transformers.AutoConfig.for_model(**json.loads(saved["config"]))
        model = transformers.AutoModel.from_config(config, trust_remote_code=False)
        # The config has the precision of the original, and the tuned weights are in full.
        model.float().load_state_dict(safetensors.load(saved["weights"]))
        self._adopt(model, saved["tokenizer"], list(saved["marks"]))
        return self

    def to_device(self, device_type: str, device_id: int) -> None:
        """The config's `device` decides, since PyTorch needs no CuPy to use a GPU."""


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for n in sorted(range(len(lengths)), key=lengths.__getitem__):
        used, padded = sum(lengths[each] for each in [*batch, n]), lengths[n] * (len(batch) + 1)
        if used < (1 - _PADDING) * padded or padded > _PIECES_PER_BATCH:
            yield batch
            batch = []
        batch.append(n)
    yield batch
