"""A dependency parse that stands apart from any Doc."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .offsets import Offsets

ROOT = "ROOT"


@dataclass(frozen=True)
class Parse:
    """A forest over the tokens of a text. A root is its own head."""

    tokens: Sequence[Offsets]
    tags: Sequence[str]
    heads: Sequence[int]
    labels: Sequence[str]

    @classmethod
    def joined(cls, parts: Iterable["Parse"]) -> "Parse":
        """The parses of consecutive pieces of one text, as one."""
        tokens: list[Offsets] = []
        tags: list[str] = []
        heads: list[int] = []
        labels: list[str] = []
        for part in parts:
            heads += [head + len(tokens) for head in part.heads]
            tokens += part.tokens
            tags += part.tags
            labels += part.labels
        return cls(tokens, tags, heads, labels)

    def part(self, run: range) -> "Parse":
        """Of these tokens alone. One whose head is outside them becomes a root."""
        own = slice(run.start, run.stop)
        heads = [
            (head if head in run else i) - run.start
            for i, head in zip(run, self.heads[own], strict=True)
        ]
        return Parse(self.tokens[own], self.tags[own], heads, self.labels[own])

    @cached_property
    def sentences(self) -> list[range]:
        """The shortest runs of tokens that no arc leaves."""
        reach = list(range(len(self.heads)))
        for token, head in enumerate(self.heads):
            if head > reach[token]:
                reach[token] = head
            elif token > reach[head]:
                reach[head] = token
        sentences = []
        first = last = 0
        for token, furthest in enumerate(reach):
            if furthest > last:
                last = furthest
            if token == last:
                sentences.append(range(first, token + 1))
                first = token + 1
        return sentences

    def depths(self) -> list[int]:
        """Each token's distance from its root. Raises ValueError on a cycle."""
        depths = [0 if head == token else -1 for token, head in enumerate(self.heads)]
        for token in range(len(depths)):
            chain = []
            while depths[token] < 0:
                chain.append(token)
                token = self.heads[token]
                if len(chain) > len(depths):
                    raise ValueError("the heads form a cycle")
            for steps, descendant in enumerate(reversed(chain), start=1):
                depths[descendant] = depths[token] + steps
        return depths

    def to_record(self) -> dict[str, Any]:
        return {
            "starts": [start for start, _ in self.tokens],
            "ends": [end for _, end in self.tokens],
            "tags": list(self.tags),
            "heads": list(self.heads),
            "labels": list(self.labels),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Parse":
        tokens = list(zip(record["starts"], record["ends"], strict=True))
        return cls(tokens, record["tags"], record["heads"], record["labels"])
