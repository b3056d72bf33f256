"""Taking an article out, and parting the stories and clusters that only it held together."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from ...learning.average_linkage import components
from ..store.contents import STORY, Store
from . import comparisons
from .comparisons import story_of


def remove_article(
    store: Store,
    number: int,
    thresholds: Mapping[str, float],
    add_successor: Callable[[], int] | None = None,
) -> None:
    """A cluster that only this article had goes to the successor's item with the same words."""
    before = _by_wording(store, number)
    _take_out(store, number, thresholds)
    if add_successor:
        newest = store.value("SELECT seq FROM sqlite_sequence WHERE name = 'clusters'")
        for wording, cluster in _by_wording(store, add_successor()).items():
            if store.kind_of(old := before.get(wording, 0)) and not store.members(old):
                store.merge([old, store.resolve(cluster)])
        # Nobody has seen these ids.
        store.execute("DELETE FROM forwards WHERE id > ?", [newest])
    for cluster in before.values():
        store.drop_if_empty(cluster)


def _by_wording(store: Store, number: int) -> dict[tuple[str, str, int], int]:
    """Each item's cluster, by its kind, its first mention, and how many such came before."""
    query = """SELECT kind, mentions, cluster FROM items JOIN clusters ON cluster = id
        WHERE document = ? ORDER BY place"""
    seen: Counter[tuple[str, str]] = Counter()
    clusters = {}
    for kind, mentions, cluster in store.execute(query, [number]):
        text = next((mention[3] for mention in json.loads(mentions)), "")
        clusters[kind, text, seen[kind, text]] = cluster
        seen[kind, text] += 1
    return clusters


def _take_out(store: Store, number: int, thresholds: Mapping[str, float]) -> None:
    story = story_of(store, number)
    touched = store.delete_document(number)
    members = store.members(story)
    numbers = [document for document, _ in members]
    links = [
        (each.left, each.right)
        for each in comparisons.of_stories(store, numbers)
        if each.probabilities[0] >= thresholds[STORY]
    ]
    parts = components(range(len(members)), links)
    for part in parts[1:]:
        store.split_off(STORY, [members[place] for place in part])
    if len(parts) > 1:
        touched = {label for document in numbers for label in store.labels(document)}
    _part_items(store, numbers, touched, thresholds)


def _part_items(
    store: Store, numbers: Sequence[int], clusters: set[int], thresholds: Mapping[str, float]
) -> None:
    """An average over the threshold has a link over it, so such links span any cluster."""
    kinds = {c: kind for c in sorted(clusters) if (kind := store.kind_of(c)) not in ("", STORY)}
    labels = [store.labels(number) for number in numbers]
    links = defaultdict(list)
    for each in comparisons.of_items(store, numbers):
        left, right = labels[each.left], labels[each.right]
        if left[-1] != right[-1]:
            continue
        ends = zip(each.rows.tolist(), each.columns.tolist(), each.probabilities, strict=True)
        for row, column, probability in ends:
            cluster = left[row]
            if (
                cluster in kinds
                and cluster == right[column]
                and probability >= thresholds[kinds[cluster]]
            ):
                links[cluster].append(((numbers[each.left], row), (numbers[each.right], column)))
    for cluster, kind in kinds.items():
        for part in components(store.members(cluster), links[cluster])[1:]:
            store.split_off(kind, part)
