"""What the aligner takes from a Doc: its Article, and an extractor's events as items."""

import re
from collections import defaultdict
from dataclasses import replace

from spacy.tokens import Doc

from ..alignment.documents.article import Article
from ..alignment.documents.grammar import with_prefixes_bound
from ..alignment.documents.items import Item, Items, name_key
from ..alignment.documents.lexical_resources import WordVectors
from ..data.document import Document
from ..data.nesting import children_first
from ..text.characters import plain_word
from ..text.parses import Parse
from .docs import token_offsets

# A blank line, and a dateline such as "HARTFORD, Conn. (AP) —".
_BREAKS = re.compile(
    r"\n[ \t\r]*\n\s*(?=\S)"
    r"|(?:(?<=\n)|^)[A-Z][A-Z.' ]{2,30}(?:, [A-Z][\w. ]{1,20})?"
    r"(?: ?\([\w ]{2,20}\))? ?(?:[—–]|--?) +"
)


def with_paragraphs(doc: Doc) -> Doc:
    """Left to itself, the parser runs a headline or a dateline into the sentence after it."""
    starts = {match.end() for match in _BREAKS.finditer(doc.text)}
    for token in doc:
        if token.idx in starts:
            token.is_sent_start = True
    return doc


def read_article(doc: Doc, parse: Parse, vectors: WordVectors, *, with_lemmas: bool) -> Article:
    """Lemmas and names are the Doc's, if wanted and if the parse is on its tokens."""
    text = doc.text
    words = [plain_word(text[start:end]).lower() for start, end in parse.tokens]
    lemmas, names = words, [""] * len(words)
    if with_lemmas and list(parse.tokens) == token_offsets(doc):
        lemmas, names = [token.lemma_.lower() for token in doc], [token.ent_type_ for token in doc]
        parse = with_prefixes_bound(parse, words)
    return Article(text, parse, lemmas, names, *vectors.look_up(words, lemmas))


_ENTITY = "entity"


def event_items(document: Document) -> Items:
    """Entities of one name form a chain, whose id is that name in any document.

    An event's participants are all the entities in it, those of nested events included.
    """
    chains = defaultdict(list)
    names: dict[str, set[str]] = {}
    for entity in document.entities:
        name = name_key(document.quote(entity))
        chains[name].append((entity.start, entity.end))
        names[entity.id] = {name}
    for event in children_first(document.events):
        names[event.id] = {name for each in event.arguments for name in names.get(each.target, ())}
    predicates = [
        Item(
            each.id,
            ((each.trigger.start, each.trigger.end),),
            each.type,
            (*sorted(names[each.id]),),
        )
        for each in document.events
    ]
    return Items(
        predicates,
        [Item(name, tuple(sorted(spans)), _ENTITY, (name,)) for name, spans in chains.items()],
    )


def completed(given: Items, document: Document) -> Items:
    """Given items, with what they don't say of type and participants taken from the extractor."""
    events = event_items(document).predicates

    def filled(item: Item, known: Item) -> Item:
        participants = known.participants if item.participants is None else item.participants
        return replace(item, type=item.type or known.type, participants=participants)

    def event_at(item: Item) -> Item:
        start, end = item.mentions[0]
        return next(
            (e for e in events if e.mentions[0][0] < end and start < e.mentions[0][1]), item
        )

    return Items(
        [filled(item, event_at(item)) for item in given.predicates],
        [filled(item, Item(item.id, (), _ENTITY, (item.id,))) for item in given.arguments],
    )
