"""The accuracy of `joint-events link` on news, shuffled, under neutral ids and in two runs.

python benchmarks/link_news.py CORPORA_FOLDER test|dev|meantime [--raw | --unchained] [--seed N]
    [--undated | --spread DAYS]
"""

import argparse
import random
import resource
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly

from spacy_joint_events.alignment.documents.items import KINDS, Item, Items
from spacy_joint_events.collection.store.contents import Store
from spacy_joint_events.evaluation.coreference_scores import conll_scores, cross_document_links
from spacy_joint_events.formats.records.item_records import item_record
from spacy_joint_events.pipeline.loading import NEWS_PIPELINE, PRETRAINED, find_aligner
from spacy_joint_events.training.aligner.link_tuning import as_gold, grouped
from spacy_joint_events.training.corpora.news import (
    MEANTIME_TEST,
    ecb_split,
    ecb_stories,
    meantime_articles,
    meantime_dates,
)


def read_articles(corpora, split):
    """Each with its true story and clusters. MEANTIME has subjects in place of stories."""
    if split == "meantime":
        stories = {s: meantime_articles(corpora / "meantime", s) for s in MEANTIME_TEST}
    else:
        every = ecb_stories(corpora / "ecbplus")
        stories = {story: own for story, own in every.items() if ecb_split(story[0]) == split}
    return [(story, *article) for story, own in stories.items() for article in own]


def unchain(story, record, truth):
    """With each mention of an entity as an argument of its own, as published systems get them."""
    mentions = sorted((span, truth[item.id]) for item in record.arguments for span in item.mentions)
    arguments = [Item(f"m{n}", (span,)) for n, (span, _) in enumerate(mentions)]
    clusters = {f"m{n}": cluster for n, (_, cluster) in enumerate(mentions)}
    return story, replace(record, arguments=arguments), truth | clusters


def read_dates(corpora, split, articles, spread):
    """By id. ECB+ has none. Spread out, a story has an article every so many days, and its
    look-alike starts three years later."""
    if split == "meantime":
        return {k: v for s in MEANTIME_TEST for k, v in meantime_dates(corpora / split, s).items()}
    counts, dates = defaultdict(int), {}
    for story, record, _ in articles if spread else ():
        dates[record.id] = str(date(2010 + 3 * story[1], 1, 1) + timedelta(spread * counts[story]))
        counts[story] += 1
    return dates


def line(name, record, raw, day):
    given = zip(KINDS, (record.predicates, record.arguments), strict=True)
    items = {f"{kind}s": [item_record(item, kind) for item in own] for kind, own in given}
    return {"id": name, "text": record.text, "date": day} | ({} if raw else items)


def link(lines, folder):
    """The clusters, the stories, and each article as it was parsed."""
    feed, store, clusters, stories = (folder / n for n in ("in.jsonl", "db", "out", "stories"))
    for part in (lines[: len(lines) // 2], lines[len(lines) // 2 :]):
        srsly.write_jsonl(feed, part)
        arguments = [
            "link",
            feed,
            "--store",
            store,
            "--model",
            "news",
            "-o",
            clusters,
            "--stories",
            stories,
        ]
        subprocess.run([sys.executable, "-m", "spacy_joint_events", *arguments], check=True)
    aligner, parsed = find_aligner(spacy.load(PRETRAINED / NEWS_PIPELINE)), {}
    with closing(Store(store)) as opened:
        for each in lines:
            analysis = opened.content(opened.number_of(each["id"]), "analysis")
            parsed[each["id"]] = aligner.restore(each["text"], analysis).article
    return [*srsly.read_jsonl(clusters)], [*srsly.read_jsonl(stories)], parsed


def show(name, gold, found):
    gold, found = grouped(gold), grouped(found)
    right, proposed, wanted = cross_document_links(gold, found)
    scores = " | ".join(f"{score:.1f}" for score in conll_scores(gold, found).values())
    print(f"| {name} | {scores} | {right:,} of {proposed:,} | {wanted:,} |")


def main(corpora, split, raw, unchained, seed, undated, spread):
    articles = [unchain(*a) if unchained else a for a in read_articles(corpora, split)]
    dates = {} if undated else read_dates(corpora, split, articles, spread)
    random.Random(seed).shuffle(articles)
    if spread:
        articles.sort(key=lambda each: dates[each[1].id])
    with TemporaryDirectory() as folder:
        lines = [line(f"d{n}", r, raw, dates.get(r.id)) for n, (_, r, _) in enumerate(articles)]
        clusters, stories, parsed = link(lines, Path(folder))
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    print(f"{len(articles)} articles in {seconds:.0f} s of processor time")
    print("| | MUC | B³ | CEAF-e | CoNLL | right links across articles | gold links |")
    story_of = {f"d{n}": story for n, (story, _, _) in enumerate(articles)}
    told = {(each["doc"],): story["id"] for story in stories for each in story["documents"]}
    show("stories", {(doc,): story for doc, story in story_of.items()}, told)
    for kind in KINDS:
        gold = {
            (f"d{n}", name, *span): truth[name]
            for n, (_, record, truth) in enumerate(articles)
            for (own, name), spans in Items(record.predicates, record.arguments).mentions.items()
            for span in spans
            if own == kind
        }
        found = {
            (m["doc"], m["item"], m["start"], m["end"]): cluster["id"]
            for cluster in clusters
            for m in cluster["mentions"]
            if cluster["kind"] == kind
        }
        if raw:
            found = {name: found[m] for m, name in as_gold(found, gold, parsed).items()}
        lemmas = {m: parsed[m[0]].lemmas[parsed[m[0]].head_of(m[2:])] for m in found}
        show(f"{kind}s", gold, found)
        show(f"{kind}s, lemma", gold, lemmas)
        show(
            f"{kind}s, lemma in true stories", gold, {m: (story_of[m[0]], lemmas[m]) for m in found}
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("split", choices=["test", "dev", "meantime"])
    parser.add_argument("--raw", action="store_true", help="Give no mentions.")
    parser.add_argument("--unchained", action="store_true", help="Give no chains of mentions.")
    parser.add_argument("--seed", type=int, default=0, help="The order of arrival.")
    parser.add_argument("--undated", action="store_true", help="Give MEANTIME no dates.")
    parser.add_argument("--spread", type=int, help="Date ECB+ articles so many days apart.")
    main(**vars(parser.parse_args()))
