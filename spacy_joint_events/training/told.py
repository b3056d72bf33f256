"""An article with its true clusters, in each of the forms in which users bring their items."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

from ..alignment.items import Item, ItemId, Items
from ..alignment.model import Document


@dataclass(frozen=True, eq=False)
class Told:
    """`clusters` has the true one of each item by its id, where the annotation says."""

    story: Hashable
    document: Document
    clusters: Mapping[ItemId, str]

    def unchained(self) -> "Told":
        """With each mention of an entity as an argument of its own."""
        items = self.document.items
        wholes = {
            Item(f"{item.id}.{n}", (mention,)): item.id
            for item in items.arguments
            for n, mention in enumerate(item.mentions)
        }
        document = replace(self.document, items=Items(items.predicates, list(wholes)))
        clusters = {part.id: self.clusters[whole] for part, whole in wholes.items()}
        return Told(self.story, document, {**self.clusters, **clusters})

    def as_detected(self, detected: Document) -> "Told":
        """A detected item is in the cluster that holds most of its heads, if any does."""
        article = detected.article
        truth = {
            (kind, token): self.clusters[name]
            for (kind, name), mentions in self.document.items.mentions.items()
            for mention in mentions
            for token in article.tokens_of(mention)
        }
        clusters = {}
        for (kind, name), mentions in detected.items.mentions.items():
            heads = [(kind, article.head_of(mention)) for mention in mentions]
            if votes := [truth[head] for head in heads if head in truth]:
                clusters[name] = max(votes, key=votes.count)
        return Told(self.story, detected, clusters)
