"""Candidates for a new article, from an inverted index, in time that doesn't grow with it."""

from .profiles import Profile
from .store import Store

_TERMS = 40
# Of the articles with one term only the latest are looked at. A story has rarer terms too.
_POSTINGS = 100


def _key_terms(profile: Profile) -> list[tuple[str, float]]:
    whole, lead = profile.whole["words"], profile.lead["words"]
    weights = {term: whole.get(term, 0) + lead.get(term, 0) for term in {*whole, *lead}}
    return sorted(weights.items(), key=lambda each: (-each[1], each[0]))[:_TERMS]


def index(store: Store, number: int, profile: Profile) -> None:
    rows = ((term, number, weight) for term, weight in _key_terms(profile))
    store.connection.executemany("INSERT INTO terms VALUES (?, ?, ?)", rows)


def retrieve(store: Store, profile: Profile, count: int) -> list[int]:
    """The articles that share most with it. A term counts less the more articles have it."""
    query = "SELECT document, weight FROM terms WHERE term = ? ORDER BY document DESC LIMIT ?"
    scores: dict[int, float] = {}
    for term, weight in _key_terms(profile):
        postings = store.execute(query, (term, _POSTINGS)).fetchall()
        worth = weight / (1 + len(postings) / 20)
        for number, own in postings:
            scores[number] = scores.get(number, 0) + worth * own
    return sorted(scores, key=lambda number: (-scores[number], -number))[:count]
