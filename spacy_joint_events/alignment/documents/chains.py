"""Coreference within a document, by sieves: names, apposition, the same head, then pronouns.

A chain knows its names, so no sieve can join two people, nor can a pronoun bridge them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...text.offsets import Offsets
from .article import Article
from .english import (
    FEMININE,
    GENDERED_PRONOUNS,
    MASCULINE,
    NEUTER_PRONOUNS,
    PLURAL_PRONOUNS,
    SPEECH,
    in_digits,
    word_set,
)
from .lexical_resources import Lexicon
from .names import ORGANISATION, PERSON, PLACE, Name, NameReader, Names, clash, fullest, match

_CANDIDATES = 30
_SPEAKER, _PRESENT = word_set("i me my myself"), word_set("we us our you your")
_OTHERS = word_set("another other second third")
_BODIES = word_set("company firm team club maker manufacturer giant retailer carrier airline")
# WordNet's lexicographer files noun.person and noun.group.
_PERSON_FIELD, _GROUP_FIELD = "18", "14"


@dataclass(eq=False)
class _Chain:
    heads: list[int] = field(default_factory=list)
    names: Names = ()
    gender: str = ""

    def admits(self, other: "_Chain") -> bool:
        differs = self.gender and other.gender and self.gender != other.gender
        return not differs and not clash(self.names, other.names)

    def nearness(self, head: int) -> tuple[bool, int]:
        """Those that came before are nearest."""
        return max((own < head, -abs(own - head)) for own in self.heads)


def find_chains(
    article: Article, mentions: Sequence[Offsets], lexicon: Lexicon
) -> list[tuple[Offsets, ...]]:
    """The mentions are in text order, and so are the chains."""
    sieves = _Sieves(article, mentions, lexicon)
    sieves.by_name()
    sieves.by_apposition()
    sieves.by_head()
    sieves.by_kind()
    sieves.by_pronoun()
    chains = defaultdict(list)
    for mention in mentions:
        chains[sieves.chain_of[article.head_of(mention)]].append(mention)
    return [tuple(chain) for chain in chains.values()]


def _gender(word: str) -> str:
    return "m" if word in MASCULINE else "f" if word in FEMININE else ""


class _Sieves:
    def __init__(self, article: Article, mentions: Sequence[Offsets], lexicon: Lexicon) -> None:
        self._article, self._lexicon, read = article, lexicon, NameReader(article)
        self._mentions = {article.head_of(mention): mention for mention in mentions}
        self._names = {head: name for head, m in self._mentions.items() if (name := read(m))}
        self.chain_of = {head: _Chain([head]) for head in self._mentions}
        for head, chain in self.chain_of.items():
            name = self._names.get(head)
            chain.names = (name,) if name else ()
            chain.gender = name.gender if name else _gender(article.words[head])

    def _join(self, head: int, other: int) -> bool:
        own, kept = self.chain_of[head], self.chain_of[other]
        if own is not kept and kept.admits(own):
            kept.heads += own.heads
            kept.names = fullest([*kept.names, *own.names]) if own.names else kept.names
            kept.gender = kept.gender or own.gender
            self.chain_of |= dict.fromkeys(own.heads, kept)
        return self.chain_of[head] is kept

    def by_name(self) -> None:
        """Full names come first, so that a surname can choose among all who have it."""
        named: list[_Chain] = []
        for head in sorted(self._names, key=lambda head: -len(self._names[head].words)):
            name, own = self._names[head], self.chain_of[head]
            fits = [c for c in named if match(name, c.names[0]) and c.admits(own)]
            if fits:
                best = max(fits, key=lambda c: (_suits(name, c), c.nearness(head)))
                self._join(head, best.heads[0])
            else:
                named.append(own)

    def by_apposition(self) -> None:
        """The "actress" of "Tara Reid, the actress" and of "actress Tara Reid"."""
        article, parse = self._article, self._article.parse
        for head in self._mentions:
            other = parse.heads[head]
            if other not in self._mentions or other == head:
                continue
            kinds = {self._names[t].kind for t in (head, other) if t in self._names}
            if PLACE in kinds or any(parse.tags[t] == "CD" for t in (head, other)):
                continue
            noun = other if head in self._names else head
            is_title = parse.labels[head] in ("compound", "nmod") and head not in self._names
            if PERSON in kinds:
                if (is_title or parse.labels[head] == "appos") and self._is_person(noun):
                    self._join(head, other)
            elif parse.labels[head] == "appos" and not article.names[noun]:
                self._join(head, other)

    def by_head(self) -> None:
        """ "Two people" are not "ten people", nor is the Senate's committee the House's."""
        article, tags = self._article, self._article.parse.tags
        seen: dict[tuple[str, bool], list[tuple[int, set[str], set[str]]]] = defaultdict(list)
        for head, name in self._names.items():
            # "The coach" may be "coach Jim Lee", and "the committee" one that has a name.
            nouns = article.dependents(head, "compound", "nmod") if name.kind == PERSON else [head]
            before = article.words[max(min(nouns, default=head) - 1, 0)]
            for noun in nouns if before != "former" else ():
                if self._is_person(noun) if name.kind == PERSON else len(name.words) > 1:
                    seen[article.lemmas[noun], False].append((head, set(), {*name.words}))
        for head, mention in self._mentions.items():
            if head in self._names or not article.is_content(head):
                continue
            near = {*article.tokens_of(mention), *article.dependents(head, "compound", "nummod")}
            numbers = {in_digits(article.words[t]) for t in near if tags[t] == "CD"}
            names = {article.words[t] for t in near - {head} if tags[t].startswith("NNP")}
            words = {article.words[t] for t in article.children[head]}
            known = seen[article.lemmas[head], tags[head].endswith("S")]
            nearest = sorted(known[-_CANDIDATES:], key=lambda e: (e[0] > head, abs(e[0] - head)))
            for other, counted, named in nearest if words.isdisjoint(_OTHERS) else ():
                fits = (names <= named or named <= names) and len(numbers | counted) <= max(
                    len(numbers), len(counted)
                )
                if (
                    fits
                    and (other not in self._names or "a" not in words)
                    and self._join(head, other)
                ):
                    counted |= numbers
                    named |= names
                    numbers, names = counted, named
                    break
            known.append((head, numbers, names))

    def by_kind(self) -> None:
        """ "The company" is the organisation that was last spoken of."""
        article, heads = self._article, list(self._mentions)
        for place, head in enumerate(heads):
            is_definite = any(article.words[t] == "the" for t in article.children[head])
            if is_definite and article.words[head] in _BODIES and not self.chain_of[head].names:
                earlier = heads[max(0, place - _CANDIDATES) : place]
                named = (t for t in earlier if t in self._names and self._is_free(head, t))
                bodies = [t for t in named if self._names[t].kind == ORGANISATION]
                if bodies:
                    self._join(head, max(bodies, key=lambda t: self._salience(head, t)))

    def by_pronoun(self) -> None:
        article, parse = self._article, self._article.parse
        heads = list(self._mentions)
        for place, head in enumerate(heads):
            word, earlier = article.words[head], heads[max(0, place - _CANDIDATES) : place]
            if article.is_content(head) or head in self._names:
                continue
            if parse.tags[head] in ("WP", "WDT", "WP$"):
                found: Iterator[int] = self._modified(head)
            elif word in _SPEAKER:
                found = self._speakers(head, earlier)
            elif word in _PRESENT:
                run = parse.sentences[article.sentence_of[head]]
                found = (t for t in earlier if t in run and article.words[t] in _PRESENT)
            else:
                agreeing = (t for t in earlier if self._agrees(head, t) and self._is_free(head, t))
                found = iter(sorted(agreeing, key=lambda t: -self._salience(head, t)))
            any(self._join(head, other) for other in found if other in self._mentions)

    def _modified(self, pronoun: int) -> Iterator[int]:
        """The noun that a relative clause hangs on."""
        parse, token = self._article.parse, pronoun
        for _ in range(3):
            token = parse.heads[token]
            if parse.labels[token] == "relcl":
                yield parse.heads[token]
                return

    def _speakers(self, pronoun: int, earlier: Sequence[int]) -> Iterator[int]:
        """Who is said to speak in its sentence, or else who last was."""
        article = self._article
        run = article.parse.sentences[article.sentence_of[pronoun]]
        for token in (*run, *reversed(earlier)):
            if (
                article.parse.labels[token] == "nsubj"
                and article.lemmas[article.parse.heads[token]] in SPEECH
                and article.words[token] not in _SPEAKER | _PRESENT
                and token in self._mentions
                and (self._is_person(token) or article.words[token] in GENDERED_PRONOUNS)
            ):
                # A pronoun that follows is not resolved yet, and takes the chain along when it is.
                yield token
                return
        yield from (t for t in reversed(earlier) if t in run and article.words[t] in _SPEAKER)

    def _is_person(self, head: int) -> bool:
        if head in self._names:
            return self._names[head].kind == PERSON
        if self._article.names[head]:
            return False
        fields = self._lexicon.fields.get(self._article.lemmas[head], ())
        return _PERSON_FIELD in fields and self._article.parse.tags[head] in ("NN", "NNP")

    def _agrees(self, pronoun: int, head: int) -> bool:
        article = self._article
        word, other, tag = article.words[pronoun], article.words[head], article.parse.tags[head]
        kind = self._names[head].kind if head in self._names else ""
        if word in GENDERED_PRONOUNS:
            return other in GENDERED_PRONOUNS or self._is_person(head)
        if article.names[head] in ("DATE", "TIME"):
            return False
        if word in NEUTER_PRONOUNS:
            is_thing = tag in ("NN", "NNP") and not self._is_person(head)
            return other in NEUTER_PRONOUNS or kind == ORGANISATION or is_thing
        is_group = _GROUP_FIELD in self._lexicon.fields.get(article.lemmas[head], ())[:1]
        is_plural = tag in ("NNS", "NNPS") or other in PLURAL_PRONOUNS - _PRESENT or is_group
        return word in PLURAL_PRONOUNS and is_plural

    def _is_free(self, pronoun: int, head: int) -> bool:
        """In "he told Hale" and "Grant saw him", the two are different people."""
        article, parse = self._article, self._article.parse
        if parse.tags[pronoun] == "PRP$" or article.words[pronoun].endswith(("self", "selves")):
            return True
        others = article.dependents(parse.heads[pronoun], "nsubj", "nsubjpass", "dobj")
        chain = self.chain_of[head]
        return all(self.chain_of.get(t) is not chain for t in others if t != pronoun)

    def _salience(self, pronoun: int, head: int) -> float:
        """Subjects, the near and the often named are likeliest."""
        article, chain = self._article, self.chain_of[head]
        label = article.parse.labels[head]
        role = 1.5 if label.startswith("nsubj") else -1 if label in ("compound", "nmod") else 0
        distance = article.sentence_of[pronoun] - article.sentence_of[head]
        is_known = chain.gender and chain.gender == _gender(article.words[pronoun])
        fame = 0.5 * bool(chain.names) + 0.1 * min(len(chain.heads), 6) + 0.5 * bool(is_known)
        return role + fame - distance - (pronoun - head) / 100


def _suits(name: Name, chain: _Chain) -> tuple[bool, bool, bool]:
    """A surname is sooner that than a given name, and sooner the father's than the son's."""
    full = chain.names[0]
    is_same_kind = full.kind == name.kind
    return full.words[-1] == name.words[-1], is_same_kind, full.generation == name.generation
