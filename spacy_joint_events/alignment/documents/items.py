"""What is aligned, and the links between."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...text.characters import plain_word
from ...text.offsets import Offsets
from .article import Article

PREDICATE, ARGUMENT = "predicate", "argument"
KINDS = (PREDICATE, ARGUMENT)

# Ids are the user's own, and JSON has both kinds.
ItemId = str | int
Reasons = tuple[tuple[str, float], ...]


def name_key(name: str) -> str:
    """The same for "IL-2" and "il2"."""
    return "".join(filter(str.isalnum, plain_word(name).lower()))


@dataclass(frozen=True)
class Item:
    """A predicate, which is one mention, or an argument, which is a chain of them.

    An extractor knows more than a parse tells: the `type`, and the `participants`, each the id
    of an argument or else a name.
    """

    id: ItemId
    mentions: tuple[Offsets, ...]
    type: str = ""
    participants: tuple[ItemId, ...] | None = None


@dataclass(frozen=True)
class Items:
    predicates: Sequence[Item] = ()
    arguments: Sequence[Item] = ()

    @property
    def by_kind(self) -> tuple[Sequence[Item], Sequence[Item]]:
        return self.predicates, self.arguments

    def __len__(self) -> int:
        return len(self.predicates) + len(self.arguments)

    @cached_property
    def ids(self) -> list[tuple[str, ItemId]]:
        """Each item's kind and id, in the order of an alignment's rows or columns."""
        return [(k, item.id) for k, own in zip(KINDS, self.by_kind, strict=True) for item in own]

    @cached_property
    def mentions(self) -> dict[tuple[str, ItemId], tuple[Offsets, ...]]:
        items = (*self.predicates, *self.arguments)
        return {key: item.mentions for key, item in zip(self.ids, items, strict=True)}

    def by_token(self, article: Article) -> dict[tuple[str, int], ItemId]:
        """The item of each kind that covers a token."""
        spans = ((key, span) for key, own in self.mentions.items() for span in own)
        return {(kind, t): name for (kind, name), span in spans for t in article.tokens_of(span)}


@dataclass(frozen=True)
class Link:
    """`reasons` has what each feature and joint factor adds to the link, largest first."""

    source: ItemId
    target: ItemId
    kind: str
    score: float = 1.0
    reasons: Reasons = ()

    @property
    def key(self) -> tuple[str, ItemId, ItemId]:
        return self.kind, self.source, self.target


@dataclass(frozen=True)
class GoldLinks:
    """Every sure link is a possible one too, without being listed twice."""

    sure: Sequence[Link] = ()
    possible: Sequence[Link] = ()
