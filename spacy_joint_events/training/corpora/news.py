"""ECB+ and MEANTIME as pairs of articles with gold links."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from pathlib import Path

from ...alignment.documents.items import KINDS, GoldLinks, Item, Link
from ...alignment.documents.temporal_order import TemporalRelation
from ...formats.corpora.cat import CatDocument, read_cat
from ...formats.corpora.pairs import DocumentRecord, PairRecord
from ...formats.corpora.timeml import RELATIONS, TimeML
from ...formats.files import numbered_lines

ECB_DEV_TOPICS = {2, 5, 12, 18, 21, 23, 34, 35}
ECB_FIRST_TEST_TOPIC = 36
_LOOK_ALIKES = 4
# Two of MEANTIME's subjects train the temporal model and the detector, and two are for testing.
MEANTIME_TRAIN, MEANTIME_TEST = ("airbus", "gm"), ("apple", "stock")

# A document, and the cluster of each item by its id.
Clustered = tuple[DocumentRecord, Mapping[str | int, str]]


def ecb_stories(folder: Path) -> dict[tuple[int, bool], list[Clustered]]:
    """The articles by their topic, and by which of its two look-alike stories they tell."""
    validated = defaultdict(set)
    for _, line in list(numbered_lines(folder / "ECBplus_coreference_sentences.csv"))[1:]:
        if line.strip():
            topic, name, sentence = line.split(",")
            validated[f"{topic}_{name}"].add(int(sentence))
    stories = defaultdict(list)
    for path in folder.glob("ECB+/*/*.xml"):
        number = path.stem.partition("_")[2].partition("ecb")[0]
        if path.stem in validated:
            stories[int(path.parent.name), path.stem.endswith("plus")].append((int(number), path))

    return {
        story: [_ecb_document(path, validated[path.stem]) for _, path in sorted(paths)]
        for story, paths in sorted(stories.items())
    }


def ecb_split(topic: int) -> str:
    if topic >= ECB_FIRST_TEST_TOPIC:
        return "test"
    return "dev" if topic in ECB_DEV_TOPICS else "train"


def ecb_pairs(folder: Path) -> dict[str, list[PairRecord]]:
    """By split: within each story, the lowest-numbered article with each other one.

    Train and dev also pair each article with the next two. Train pairs a few with articles of
    the look-alike story as well, to show what not to link.
    """
    articles = ecb_stories(folder)
    splits: dict[str, list[PairRecord]] = {"train": [], "dev": [], "test": []}
    for (subject, is_plus), (first, *others) in articles.items():
        split = ecb_split(subject)
        pairs = [(first, other) for other in others]
        if split != "test":
            pairs += [*pairwise(others), *zip(others, others[2:], strict=False)]
        if split == "train":
            pairs += zip(others[:_LOOK_ALIKES], articles[subject, not is_plus][::-1], strict=False)
        splits[split] += [_pair(*pair, str(subject)) for pair in pairs]
    return splits


def _ecb_document(path: Path, sentences: set[int]) -> Clustered:
    document = read_cat(path)
    clusters = {
        source: each.attributes.get("note") or f"{path.stem} {each.attributes['r_id']}"
        for each in document.relations
        for source in each.sources
    }
    kinds = {
        name: "ACTION" in markable.tag
        for name, markable in document.markables.items()
        if markable.sentence in sentences
    }
    return _clustered(path.stem, document, kinds, clusters)


def _clustered(
    name: str, document: CatDocument, is_predicate: Mapping[str, bool], clusters: Mapping[str, str]
) -> Clustered:
    predicates: list[Item] = []
    chains = defaultdict(list)
    cluster_of: dict[str | int, str] = {}
    for span, markable in sorted((document.markables[m].span or (0, 0), m) for m in is_predicate):
        cluster = clusters.get(markable, f"{name} alone {markable}")
        if is_predicate[markable]:
            predicates.append(Item(f"p{len(predicates) + 1}", (span,)))
            cluster_of[predicates[-1].id] = cluster
        else:
            chains[cluster].append(span)
    arguments = [Item(f"a{n}", tuple(spans)) for n, spans in enumerate(chains.values(), 1)]
    cluster_of |= {item.id: cluster for item, cluster in zip(arguments, chains, strict=True)}
    return DocumentRecord(name, document.text, predicates, arguments), cluster_of


def _pair(source: Clustered, target: Clustered, topic: str) -> PairRecord:
    (a, left), (b, right) = source, target
    links = [
        Link(one.id, other.id, kind)
        for kind, ones, others in zip(
            KINDS, (a.predicates, a.arguments), (b.predicates, b.arguments), strict=True
        )
        for one in ones or ()
        for other in others or ()
        if left[one.id] == right[other.id]
    ]
    return PairRecord(a, b, GoldLinks(links), topic)


def _meantime_files(folder: Path, subject: str) -> list[Path]:
    return sorted(folder.glob(f"intra_cross-doc_annotation/corpus_{subject}/*.xml"))


def meantime_articles(folder: Path, subject: str) -> Iterator[Clustered]:
    for path in _meantime_files(folder, subject):
        document = read_cat(path)
        markables = document.markables
        clusters = {
            source: markables[each.target].attributes.get("instance_id")
            or f"{path.stem} {each.target}"
            for each in document.relations
            if each.tag == "REFERS_TO" and each.target in markables
            for source in each.sources
        }
        kinds = {
            name: markable.tag == "EVENT_MENTION"
            for name, markable in markables.items()
            if markable.tag.endswith("_MENTION") and markable.span
        }
        yield _clustered(path.stem, document, kinds, clusters)


def meantime_dates(folder: Path, subject: str) -> dict[str, str]:
    """The day on which each article was written, by its id."""
    return {
        path.stem: markable.attributes["value"]
        for path in _meantime_files(folder, subject)
        for markable in read_cat(path).markables.values()
        if markable.attributes.get("functionInDocument") == "CREATION_TIME"
    }


def meantime_pairs(folder: Path) -> Iterator[PairRecord]:
    """Every two articles on a test subject that share an event."""
    for subject in MEANTIME_TEST:
        for source, target in combinations(meantime_articles(folder, subject), 2):
            pair = _pair(source, target, subject)
            if pair.gold and any(each.kind == KINDS[0] for each in pair.gold.sure):
                yield pair


def meantime_timelines(folder: Path) -> Iterator[TimeML]:
    """The articles on the training subjects, with their links between events."""
    for path in (path for subject in MEANTIME_TRAIN for path in _meantime_files(folder, subject)):
        document = read_cat(path)
        events = {
            name: Item(name, (markable.span,))
            for name, markable in document.markables.items()
            if markable.tag == "EVENT_MENTION" and markable.span
        }
        relations = [
            TemporalRelation(source, each.target, RELATIONS[each.attributes["reltype"]])
            for each in document.relations
            if each.tag == "TLINK" and each.attributes.get("reltype") in RELATIONS
            for source in each.sources
            if source in events and each.target in events
        ]
        yield TimeML(document.text, list(events.values()), relations)
