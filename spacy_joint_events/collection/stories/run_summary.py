"""What a run of `link` added, as lines for a terminal."""

from collections.abc import Iterator

from ...text.characters import one_line
from ..store.contents import Store
from ..store.rows import Record
from .cluster_records import ClusterRecords
from .comparisons import story_of
from .story_records import Story

_MOST_STORIES, _MOST_LINES = 10, 4


def what_was_added(store: Store, after: int) -> Iterator[str]:
    """The stories that gained most articles with a number over `after`, and their news."""
    added: dict[int, set[int]] = {}
    for number in store.column("SELECT number FROM documents WHERE number > ?", after):
        added.setdefault(story_of(store, number), set()).add(number)
    records = ClusterRecords(store)
    for cluster in sorted(added, key=lambda story: (-len(added[story]), -story))[:_MOST_STORIES]:
        story = Story(records, cluster)
        record, count = story.record(), len(added[cluster])
        articles = f"{count:,} article{'s' * (count > 1)}"
        is_new = count == len(story.articles)
        head = f"New story, {articles}" if is_new else f"{articles} more"
        yield f"{head}: {record['label']}"
        pairs = zip(story.articles, record["documents"], strict=True)
        own = [each for row, each in pairs if row.number in added[cluster]]
        figures = [f"{f['what']}: {f['before']}, now {f['now']}" for a in own for f in a["figures"]]
        # Each article's main event comes before any one's second.
        ranked = sorted((e for a in own for e in enumerate(a["new"])), key=lambda each: each[0])
        events = record["events"] if is_new else [event for _, event in ranked]
        for line in [*figures[-2:], *dict.fromkeys(map(_told, events))][:_MOST_LINES]:
            yield f"  {one_line(line)}"
    if (more := len(added) - _MOST_STORIES) > 0:
        yield f"And {more:,} more, which --stories and --html have."


def _told(event: Record) -> str:
    return event["summary"] + (f" ({event['time']})" if event["time"] else "")
