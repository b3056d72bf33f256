"""Finding stories by the words of their articles."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from ..data.dates import date_order
from ..errors import JointEventsError
from ..text.characters import one_line
from .graph.queries import Query
from .store.contents import Store
from .stories.headlines import title_of

_WORDS_OF_AN_EXCERPT, _ARTICLES_TO_COMPLETE = 24, 200
_ENTITY_ID = re.compile(r"[a-z]+:[\w-]+")
_NAME = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ][\w-]+(?: [A-ZÀ-Þ][\w-]+){0,3}")
# Each article with its story, which is the cluster of its last item.
_ARTICLES = """SELECT number, date,
    (SELECT cluster FROM items WHERE document = number ORDER BY place DESC LIMIT 1)
    FROM documents"""


def index_article(store: Store, number: int) -> None:
    title, text = title_of(store, number), one_line(store.text(number)).strip()
    words = text if text.startswith(title.removesuffix(" …")) else f"{title}. {text}"
    store.execute("INSERT OR REPLACE INTO words (rowid, text) VALUES (?, ?)", (number, words))


def search_stories(store: Store, query: Query, limit: int | None = None) -> list[dict[str, Any]]:
    """Those with an article that has all the term's words, by the date of their latest article."""
    of_stories = Query(query.term, since=query.since, until=query.until)
    if replace(query, min_documents=1) != of_stories:
        raise JointEventsError(
            "This store has news stories, which are found by a term, --since, --until and "
            "--min-documents alone."
        )
    phrases, (condition, parameters) = _phrases(query.term or ""), _condition(store, query.term)
    matches = defaultdict(list)
    for number, date, story in store.execute(f"{_ARTICLES} WHERE {condition}", parameters):
        if query.has_date(moment := date_order(date)[1]):
            matches[story].append((moment, number))
    dated = "SELECT date FROM items JOIN documents ON document = number WHERE cluster = ?"
    days = {s: sorted(date_order(date)[1] for date in store.column(dated, s)) for s in matches}
    large = (story for story in matches if len(days[story]) >= query.min_documents)
    newest = sorted(large, key=lambda story: (days[story][-1], story), reverse=True)
    return [_record(store, s, days[s], matches[s], phrases) for s in newest[:limit]]


def _condition(store: Store, term: str | None) -> tuple[str, list[str]]:
    """On the articles: that they have the term's words, or name the entity whose id it is."""
    if term is None:
        return "1", []
    if _ENTITY_ID.fullmatch(term) and (numbers := _naming(store, term)):
        return f"number IN ({', '.join(map(str, numbers))})", []
    return "number IN (SELECT rowid FROM words WHERE words MATCH ?)", [_phrases(term) or '""']


def _naming(store: Store, entity: str) -> list[int]:
    from ..alignment.documents.names import Name
    from .stories.entities import Entities

    words, id_of = entity.partition(":")[2].split("-"), Entities(store).id_of
    # A name is filed under its surname, which "jr" may follow, or under its initials.
    handles = [*[*words, ""][-3:], "".join(word[:1] for word in words)]
    query = f"SELECT document, name FROM names WHERE handle IN ({', '.join('?' * len(handles))})"
    rows = store.execute(query, handles).fetchall()
    own = {
        name
        for name in {name for _, name in rows}
        if id_of(Name.from_record(json.loads(name))) == entity
    }
    return [number for number, name in rows if name in own]


def complete_names(store: Store, start: str, count: int) -> list[str]:
    """Capitalised names with a word that starts so, the commonest in the latest articles first."""
    if not (first := re.search(r"[^\W_]{1,4}", start)):
        return []
    # The index has stems, and more letters might be the start of none.
    query = "SELECT text FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?"
    texts = store.column(query, f'"{first[0]}" *', _ARTICLES_TO_COMPLETE)
    wanted = re.compile(rf"\b{re.escape(start)}", re.IGNORECASE)
    names = Counter(n for text in texts for n in {*_NAME.findall(text)} if wanted.search(n))
    return sorted(names, key=lambda name: (-names[name], name))[:count]


def _phrases(term: str) -> str:
    """Each word is quoted, so that none is an operator. The user's quotes keep words together."""
    parts = (quoted or word for quoted, word in re.findall(r'"([^"]+)"|([^\s"]+)', one_line(term)))
    return " ".join(f'"{part}"' for part in parts if any(map(str.isalnum, part)))


def _record(
    store: Store, story: int, moments: list[str], matches: list[tuple[str, int]], phrases: str
) -> dict[str, Any]:
    # It brings the aligner along, which a search of papers shouldn't wait for.
    from .store.listing import Listing

    days, (_, latest) = [m[:10] for m in moments if m], max(matches)
    query = "SELECT snippet(words, 0, '', '', '…', ?) FROM words WHERE rowid = ? AND words MATCH ?"
    return {
        "id": story,
        "label": Listing(store).headline(story),
        "first": min(days, default=None),
        "last": max(days, default=None),
        "n_documents": len(moments),
        "n_matching": len(matches),
        "document": store.entry(latest).id,
        "excerpt": phrases and (store.value(query, _WORDS_OF_AN_EXCERPT, latest, phrases) or ""),
    }
