"""`joint-events link` on BASIL's raw, dated articles: its stories, its time, and links to read.

python benchmarks/link_dated.py CORPORA_FOLDER [--tuning] [--seed N] [--sample N]
"""

import argparse
import random
import time
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly

import spacy_joint_events
from spacy_joint_events.formats.link_lines import quoted

TUNING_YEARS = ("2010", "2012")
# The two are timed in turns of so many articles, so that a busy machine slows both alike.
TURN = 15


def pairs(groups):
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


def link(articles, folder):
    """The stories, the clusters, and the processor time of linking and of en_core_web_md."""
    base, linking, parsing = spacy.load("en_core_web_md"), 0, 0
    with spacy_joint_events.Collection(folder / "news.db", "news") as collection:
        for first in range(0, len(articles), TURN):
            turn = articles[first : first + TURN]
            srsly.write_jsonl(folder / "feed.jsonl", turn)
            start = time.process_time()
            list(base.pipe(each["text"] for each in turn))
            between = time.process_time()
            collection.add_files(folder / "feed.jsonl")
            parsing, linking = parsing + between - start, linking + time.process_time() - between
        return collection.stories(), collection.clusters(), linking, parsing


def main(corpora, tuning, seed, sample):
    every = srsly.read_jsonl(corpora / "basil" / "articles.jsonl")
    articles = [each for each in every if (each["date"][:4] in TUNING_YEARS) == tuning]
    if seed is not None:
        random.Random(seed).shuffle(articles)
    with TemporaryDirectory() as folder:
        stories, clusters, linking, parsing = link(articles, Path(folder))
    truth = dict(map(str.split, (corpora / "basil" / "stories.tsv").read_text().splitlines()))
    texts = {each["id"]: each["text"] for each in articles}
    gold = {pair for pair in pairs([texts]) if len({truth[doc] for doc in pair}) == 1}
    found = pairs([each["doc"] for each in story["documents"]] for story in stories)
    right = len(gold & found)
    print(f"{len(articles)} articles: {right} of {len(found)} pairs are right, of {len(gold)}")
    print(f"F1 {200 * right / (len(found) + len(gold)):.1f}")
    print(f"link {linking:.1f} s, en_core_web_md {parsing:.1f} s: {linking / parsing:.2f} times")
    events = (each["mentions"] for each in clusters if each["kind"] == "predicate")
    links = [(a, b) for own in events for a, b in combinations(own, 2) if a["doc"] != b["doc"]]
    print(f"{len(links):,} links between events of different articles")
    for number, ends in enumerate(random.Random(1).sample(links, sample), 1):
        for end in ends:
            print(number, quoted(texts[end["doc"]], (end["start"], end["end"])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--tuning", action="store_true", help="Take 2010 and 2012, not the rest.")
    parser.add_argument(
        "--seed", type=int, help="Shuffle the articles, which are in order of date."
    )
    parser.add_argument("--sample", type=int, default=0, help="Print so many random event links.")
    main(**vars(parser.parse_args()))
