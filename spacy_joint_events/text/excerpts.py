"""Parsing only the sentences of a text that have something of interest."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from .breaks import follows_sure_stop
from .offsets import Offsets, TokenIndex
from .parses import ROOT, Parse

# A parser sees so many tokens to either side of an excerpt, which is as far as its encoder looks.
_MARGIN = 8
_UNPARSED_TAG, _UNPARSED_LABEL = "X", "dep"


class Excerpts:
    """The text is cut at its sure stops, and the stretches that touch a `wanted` span are kept.

    `runs` are the tokens to parse, margins included, and a sentence has to start at each of
    `breaks`. `starts` is as `sentence_starts` gives it.
    """

    def __init__(
        self,
        text: str,
        tokens: Sequence[Offsets],
        starts: Sequence[bool | None],
        wanted: Iterable[Offsets],
    ) -> None:
        index = TokenIndex(tokens)
        marked = {token for span in wanted for token in index.overlapping(*span)}
        cuts = [
            i
            for i, start in enumerate(starts)
            if start or (start is None and follows_sure_stop(text, tokens[i][0]))
        ]
        stretches = [range(*ends) for ends in pairwise([*cuts, len(tokens)])]
        self._tokens = tokens
        self._skipped: list[range] = []
        self.runs: list[range] = []
        self.breaks: list[int] = []
        first = 0
        for is_idle, group in groupby(stretches, marked.isdisjoint):
            own = list(group)
            start, stop = own[0].start, own[-1].stop
            before, after = _MARGIN * (start > 0), _MARGIN * (stop < len(tokens))
            if is_idle and stop - start > before + after:
                self._skipped += own
                self.breaks += [start, stop] if after else [start]
                self.runs += [range(first, start + before)] if before else []
                first = stop - after
        self.runs += [range(first, len(tokens))] if first < len(tokens) else []

    def completed(self, parse: Parse) -> Parse:
        """From a parse of the runs, one of all the tokens. A skipped stretch is one flat tree."""
        parts, done = [], 0
        for stretch in [*self._skipped, range(len(self._tokens), len(self._tokens))]:
            if done < stretch.start:
                first = bisect_left(parse.tokens, self._tokens[done])
                parts.append(parse.part(range(first, first + stretch.start - done)))
            if count := len(stretch):
                labels = [ROOT, *[_UNPARSED_LABEL] * (count - 1)]
                tokens = self._tokens[stretch.start : stretch.stop]
                parts.append(Parse(tokens, [_UNPARSED_TAG] * count, [0] * count, labels))
            done = stretch.stop
        return Parse.joined(parts)
