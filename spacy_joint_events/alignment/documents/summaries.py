"""An event in a few words, cut from the parse of its sentence."""

from collections.abc import Iterator, Mapping, Sequence

from .article import Article
from .english import SPEECH, word_set
from .roles import TIMES, doers

# Words, and the places of the items whose clusters' labels stand between them.
Summary = list[str | int]

_WORDS, _DEPTH = 14, 5
_COMMA = -1
_BEFORE_A_NOUN = word_set("compound nummod quantmod amod poss case nmod det predet neg advmod")
_BEFORE_A_VERB = word_set("aux auxpass neg expl")
_COMPLEMENTS = word_set("prt dobj dative attr acomp oprd agent xcomp ccomp")
_HEDGES = word_set("never not hardly almost nearly allegedly reportedly falsely")
_PLAIN_SPEECH = word_set("say tell report announce confirm add note write explain state")
_ARTICLES = word_set("a an the")
_RESOLVED = word_set("he him she her who")


class Summariser:
    """`people` has the item of each token that heads a person's name, and `known` that of each
    that is in a chain with more than pronouns."""

    def __init__(self, article: Article, people: Mapping[int, int], known: Mapping[int, int]):
        self._article, self._parse = article, article.parse
        # The words between an event and the one that its summary starts from, which it must have.
        self._path: set[int] = set()
        self._labelled = dict(people) | {
            token: place
            for token, place in known.items()
            if article.words[token] in _RESOLVED and article.parse.labels[token] != "poss"
        }

    def __call__(self, token: int) -> tuple[Summary, bool]:
        """Also whether it is likely to read well: it has a subject, and the text's order."""
        article, self._path = self._article, {token}
        while (above := self._governor(token)) is not None:
            self._path |= {self._parse.heads[token], above}
            token = above
        is_verb = self._parse.tags[token].startswith("V")
        tokens = self._clause(token, _WORDS, 0) if is_verb else self._phrase(token, _WORDS, 0)
        own = [t for t in tokens if t != _COMMA]
        is_fluent = own == sorted(own) or article.lemmas[token] in SPEECH
        if is_verb and not article.dependents(token, "nsubj", "nsubjpass", "csubj", "expl"):
            tokens = (subject := self._understood(token)) + tokens
            is_fluent &= bool(subject) and self._parse.tags[token] not in ("VB", "VBG")
        marks = article.dependents(token, "mark")
        tokens = [t for t in marks if article.words[t] in ("if", "unless", "until")] + tokens
        summary = self._written(tokens[1:] if self._is_article(tokens) else tokens)
        # What someone says in an article is not what the article says.
        return [*summary, " (in a quotation)"] if article.quoted[token] else summary, is_fluent

    def _is_article(self, tokens: Sequence[int]) -> bool:
        return len(tokens) > 1 and self._article.words[tokens[0]] in _ARTICLES

    def _governor(self, token: int) -> int | None:
        """The word that it can't be told without: "resign" is no summary of "refused to resign",
        nor "lied" of "denied that he lied"."""
        article, parse = self._article, self._parse
        head, label, tag = parse.heads[token], parse.labels[token], parse.tags[token]
        if label in ("nsubj", "nsubjpass"):
            is_deed = parse.tags[head][0] == "V" and article.lemmas[head] not in (*SPEECH, "be")
            return head if is_deed and len(self._path) == 1 else None
        if label == "ccomp":
            speakers = article.dependents(head, "nsubj")
            is_speech = article.lemmas[head] in SPEECH
            is_opinion = is_speech and any(t in self._labelled for t in speakers)
            is_told = article.lemmas[head] in (*_PLAIN_SPEECH, "be") or token < head
            return None if (is_told and not is_opinion) or len(self._path) > 3 else head
        if label == "pcomp" and parse.heads[head] != head:
            return parse.heads[head]
        has_subject = article.dependents(token, "nsubj", "nsubjpass", "mark")
        is_adjunct = label == "advcl" and tag in ("VBG", "VB") and not has_subject
        return head if label == "xcomp" or is_adjunct else None

    def _understood(self, token: int) -> list[int]:
        """The subject that it shares with another verb, and that verb's "will not" with it."""
        article, parse = self._article, self._parse
        head, label = parse.heads[token], parse.labels[token]
        found = [head] if label in ("acl", "amod", "relcl") else doers(article, token)
        words = self._phrase(found[0], 0, 1) if found else []
        if label == "conj" and not article.dependents(token, "aux", "auxpass"):
            is_bare = parse.tags[token] == parse.tags[head]
            words += article.dependents(head, "aux", "auxpass", "neg") if is_bare else []
        return [t for t in words if t != token]

    def _part(self, token: int, room: int, depth: int) -> list[int]:
        if depth > _DEPTH:
            return [token]
        tag, article = self._parse.tags[token], self._article
        if self._parse.labels[token] in ("prep", "agent", "dative") and tag[0] != "N":
            below = article.dependents(token, "pobj", "pcomp", "prep")[:1]
            return [token, *(t for each in below for t in self._part(each, room - 1, depth + 1))]
        return (self._clause if tag.startswith("V") else self._phrase)(token, room, depth + 1)

    def _clause(self, verb: int, room: int, depth: int) -> list[int]:
        article, labels = self._article, self._parse.labels
        children = article.children[verb]
        start = article.dependents(verb, "mark") if depth else []
        # As in "what aides called a warning".
        fronted = [
            t for t in children if labels[t] in _COMPLEMENTS and self._parse.tags[t][0] == "W"
        ]
        start += fronted if labels[verb] != "relcl" else []
        for subject in article.dependents(verb, "nsubj", "nsubjpass", "csubj")[-1:]:
            is_relative = labels[verb] == "relcl" and self._parse.tags[subject].startswith("W")
            start += self._part(self._parse.heads[verb] if is_relative else subject, 0, depth)
        if labels[verb] == "relcl" and verb in start:
            start.remove(verb)
        helpers = [
            t for t in children if labels[t] in _BEFORE_A_VERB or article.words[t] in _HEDGES
        ]
        start += sorted([*helpers, *article.hyphenated(verb)])
        parts: dict[int, list[int]] = {}
        for child in children:
            is_quoted_before = labels[child] == "ccomp" and article.lemmas[verb] not in SPEECH
            if (
                labels[child] in _COMPLEMENTS
                and child not in fronted
                and not (is_quoted_before and child < verb)
            ):
                used = len(start) + sum(map(len, parts.values()))
                parts[child] = self._part(child, room - used, depth)
        return start + self._with_adjuncts(verb, parts, room - len(start), depth)

    def _phrase(self, noun: int, room: int, depth: int) -> list[int]:
        article, labels = self._article, self._parse.labels
        own, parts = {noun}, {}
        for child in article.children[noun] if depth <= _DEPTH else ():
            is_number = self._parse.tags[child] == "CD" and child == noun + 1
            if noun in self._labelled and labels[child] != "case":
                pass
            elif labels[child] in _BEFORE_A_NOUN or is_number:
                own.update(self._phrase(child, 0, depth + 1))
            elif article.words[child] == "of" or labels[child] in ("xcomp", "ccomp"):
                parts[child] = self._part(child, room - len(own), depth)
            if labels[child] == "conj" and child - noun < 6:
                joined = [t for t in article.dependents(noun, "cc") if article.words[t] != "as"]
                joined = joined[:1] or [_COMMA]
                parts[child] = [*joined, *self._part(child, 0, depth)]
        if noun not in self._labelled:
            own = {t for token in own if token != _COMMA for t in article.hyphenated(token)}
        return sorted(own) + self._with_adjuncts(noun, parts, room - len(own), depth)

    def _with_adjuncts(
        self, head: int, parts: dict[int, list[int]], room: int, depth: int
    ) -> list[int]:
        """The parts in their order, with as many phrases and participles as there is room for."""
        room -= sum(map(len, parts.values()))
        is_bare = not parts and self._parse.tags[head].startswith("V")
        is_needed = not self._path.isdisjoint(self._article.children[head])
        adjuncts = self._adjuncts(head, room, depth) if room > 1 or is_bare or is_needed else ()
        for child, words in sorted(adjuncts, key=lambda each: each[0] not in self._path):
            fits = len(words) <= room or (is_bare and not parts) or child in self._path
            if child not in parts and fits:
                parts[child], room = words, room - len(words)
        order = sorted(parts, key=lambda child: (child < head, child))
        return [token for child in order for token in parts[child]]

    def _adjuncts(self, head: int, room: int, depth: int) -> Iterator[tuple[int, list[int]]]:
        article, parse = self._article, self._parse
        for child in (
            child for child in article.children[head] if child > head or child in self._path
        ):
            below = article.children[child]
            if parse.labels[child] == "prep" and below and article.names[below[-1]] not in TIMES:
                yield child, self._part(child, room, depth)
            elif parse.labels[child] == "advcl" and parse.tags[child] == "VBG":
                if not article.dependents(child, "mark", "nsubj", "aux"):
                    yield child, [_COMMA, *self._part(child, min(room, 6), depth)]
            elif parse.labels[child] in ("advcl", "acl") and (
                article.words[child - 1] == "to" or child in self._path
            ):
                yield child, self._part(child, 0, depth)

    def _written(self, tokens: Sequence[int]) -> Summary:
        article, spans = self._article, self._parse.tokens
        pieces: Summary = [""]
        seen: set[int] = set()
        named: set[int] = set()
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token == _COMMA:
                pieces[-1] = f"{pieces[-1]},"
            elif token not in seen:
                seen.add(token)
                is_close = before == token - 1 and spans[token - 1][1] == spans[token][0]
                space = "" if before is None or is_close or article.words[token] == "'s" else " "
                place = self._labelled.get(token)
                if place is not None and not (place in named and not article.is_content(token)):
                    named.add(place)
                    pieces[-1:] = f"{pieces[-1]}{space}", place, ""
                else:
                    pieces[-1] = f"{pieces[-1]}{space}{article.text[slice(*spans[token])]}"
        return [piece for piece in pieces if piece != ""]
