"""The time to add a document to a store of 10,000, against one of 1,000.

python benchmarks/link_scale.py CORPORA_FOLDER

The news store has 100 linked ECB+ dev articles, and copies of their rows under other names and
numbers, as look-alike stories. The other has gold records of BioNLP'09, where half of the
proteins get other ids in each round.
"""

import random
import shutil
import sys
import time
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from aligner_speed import peak_megabytes
from export import gold_records
from link_news import line, read_articles

from spacy_joint_events import Collection, load
from spacy_joint_events.alignment.profiles import Profile
from spacy_joint_events.collection.findings.finding_linker import add_paper
from spacy_joint_events.collection.findings.papers import Paper
from spacy_joint_events.collection.store.contents import Entry, Store, to_json
from spacy_joint_events.collection.store.listing import Listing
from spacy_joint_events.collection.stories import story_linker
from spacy_joint_events.data.codec import from_record

SIZES, REAL, TIMED = (1_000, 10_000), 100, 40
# The rows of the real articles, with :documents and :clusters added to their numbers.
COPIES = f"""
INSERT INTO documents SELECT number + :documents, name || :documents, id, digest || :documents,
    version, revised, date FROM documents WHERE number <= {REAL};
INSERT INTO contents SELECT document + :documents, part, content FROM contents
    WHERE document <= {REAL} AND part != 'profile';
INSERT INTO clusters SELECT DISTINCT id + :clusters, kind, key FROM clusters
    JOIN items ON cluster = id WHERE document <= {REAL};
INSERT INTO items SELECT document + :documents, place, cluster + :clusters, mentions, claim, sense
    FROM items WHERE document <= {REAL};
INSERT INTO comparisons SELECT later + :documents, earlier + :documents, probability, links
    FROM comparisons WHERE later <= {REAL}
"""


def copy_articles(store):
    offset = store.size()
    numbers = {"documents": offset, "clusters": store.value("SELECT max(id) FROM clusters")}
    for statement in COPIES.split(";"):
        store.execute(statement, numbers)
    for number in range(1, REAL + 1):
        profile = store.content(number, "profile")
        names = {word for kind, own in profile["whole"].items() if kind != "words" for word in own}
        for part in (profile["whole"], profile["lead"]):
            for kind, own in part.items():
                part[kind] = {f"{w} {offset}" if w in names else w: v for w, v in own.items()}
        row = number + offset, zlib.compress(to_json(profile).encode(), 1)
        store.execute("INSERT INTO contents VALUES (?, 'profile', ?)", row)
        story_linker.index(store, number + offset, Profile(**profile))


def paper(records, number):
    record, turn = records[number % len(records)], number // len(records)
    entities = [
        each | {"db_ids": [f"x:{each['text']} {turn * (len(each['text']) % 2)}"]}
        for each in record["entities"]
    ]
    return record | {"id": number, "entities": entities}


def aligned_pairs(path, size):
    """Of the timed articles. A store that finds them fewer partners would only seem faster."""
    query = "SELECT count(links) FROM comparisons WHERE later > ? AND earlier < later"
    with closing(Store(path)) as store:
        return store.value(query, size)


def measure(name, path, grow, new, nlp=None):
    """Each document goes to the two stores in turn, so that they see the same machine."""
    paths = [path.with_name(f"{name}{size}") for size in SIZES]
    for size, copy in zip(SIZES, paths, strict=True):
        with closing(Store(path)) as store, store.writing():
            while store.size() < size:
                grow(store)
        shutil.copy(path, copy)
    collections, seconds = [Collection(each, nlp) for each in paths], [0.0, 0.0]
    for n, document in enumerate(new):
        for which in (n % 2, 1 - n % 2):
            started = time.process_time()
            assert collections[which].add(document) == "added"
            seconds[which] += time.process_time() - started
    pairs = [aligned_pairs(each, size) for each, size in zip(paths, SIZES, strict=True)]
    started = time.process_time()
    with closing(Store(paths[1])) as store, store.reading():
        count = sum(1 for _ in Listing(store).clusters())
    small, large = (1000 * each / len(new) for each in seconds)
    print(
        f"{name}: {small:.0f} ms and {large:.0f} ms a document, {large / small:.2f} x, "
        f"with {pairs[0]} and {pairs[1]} pairs aligned. The larger has "
        f"{paths[1].stat().st_size / 2**20:.0f} MB, and lists its {count:,} clusters in "
        f"{time.process_time() - started:.0f} s. Peak memory so far: {peak_megabytes():.0f} MB"
    )


def main(corpora, folder):
    records = list(gold_records(corpora / "bionlp-st-2009" / "original-data" / "devel"))

    def add_next(store):
        add_paper(store, Entry(size := store.size()), Paper.of(from_record(paper(records, size))))

    new = [paper(records, SIZES[1] + n) for n in range(len(records))]
    measure("findings", folder / "papers", add_next, new)

    articles = [record for _, record, _ in read_articles(corpora, "dev")]
    chosen = random.Random(0).sample(articles, REAL + TIMED)
    lines, nlp = [line(record.id, record, raw=False) for record in chosen], load("news")
    with Collection(folder / "articles", nlp) as collection:
        for each in lines[:REAL]:
            collection.add(each)
    measure("news", folder / "articles", copy_articles, lines[REAL:], nlp)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(sys.argv[1]), Path(name))
