"""A few made-up articles and papers, and ways to look at their clusters."""

from .records import down, event, record, up

QUAKE = [
    "A strong earthquake struck Sumatra on Tuesday, killing 22 people in the province of Aceh. "
    "Rescuers searched collapsed houses in Bener Meriah.",
    "At least 22 people were killed on Tuesday when an earthquake hit Aceh, on the island of "
    "Sumatra. Hundreds of houses collapsed in Bener Meriah.",
    "The earthquake that struck Aceh on Tuesday killed 22 people, and rescuers are still "
    "searching collapsed houses in Bener Meriah, Sumatra.",
]
LOOK_ALIKE = (
    "A strong earthquake struck Chile on Saturday, killing 147 people near Concepcion. "
    "President Bachelet declared a state of catastrophe in Santiago."
)
TAKEOVER = [
    "Zentrix agreed on Monday to buy the chip maker Halvorsen for $4.2 billion in cash.",
    "Halvorsen shares rose on Monday after Zentrix said it would buy the chip maker for "
    "$4.2 billion.",
]


def article(name, text, **fields):
    """With those of a few words that it has as its given items."""

    def spans(words):
        return {w: [text.index(w), text.index(w) + len(w)] for w in words.split() if w in text}

    events = spans("earthquake killing killed declared buy rose")
    predicates = [{"id": w, "start": start, "end": end} for w, (start, end) in events.items()]
    arguments = [{"id": w, "mentions": [s]} for w, s in spans("Aceh Chile people Zentrix").items()]
    return {"id": name, "text": text, "predicates": predicates, "arguments": arguments, **fields}


FEED = [
    article("q1", QUAKE[0], date="2013-07-03"),
    article("t1", TAKEOVER[0]),
    article("chile", LOOK_ALIKE),
    article("q2", QUAKE[1], date="Tue, 02 Jul 2013 09:00:00 GMT"),
    article("t2", TAKEOVER[1]),
    article("q3", QUAKE[2]),
]


def paper(name, cause="IL-10", theme="IL-2", verb="inhibits", *, paper=None, **flags):
    """`flags` are the regulation's, and `paper` has the record's other fields."""
    expression = event("Gene_expression", "expression", ("Theme", theme))
    claim = (up if verb == "induces" else down)(verb, expression, cause, **flags)
    return record(f"{cause} {verb} the expression of {theme}.", claim, id=name, **paper or {})


def partition(clusters):
    """What is together, whatever the ids."""
    return {
        frozenset((cluster["kind"], m["doc"], m["item"]) for m in cluster["mentions"])
        for cluster in clusters
    }


def cluster_with(clusters, doc, text):
    (found,) = (
        cluster
        for cluster in clusters
        if any((m["doc"], m["text"]) == (doc, text) for m in cluster["mentions"])
    )
    return found


def documents_with(clusters, doc, text):
    return {mention["doc"] for mention in cluster_with(clusters, doc, text)["mentions"]}
