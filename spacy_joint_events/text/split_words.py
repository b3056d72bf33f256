"""Whether the hyphen at a line's end is the typesetter's, or belongs to a compound."""

import re
from collections.abc import Container

# What comes before and after the hyphens of compounds in papers.
_HEADS = frozenset(
    """alpha beta cell delta dose double down dual full gain gamma genome half high kappa large long
    loss low non self short single steady three time two up well whole wild""".split()
)
_TAILS = frozenset(
    """activated alpha associated based beta binding bound cell cells chain coding containing
    coupled deficient dependent derived driven expressing fold free function gamma independent
    induced inducible infected interacting kinase labeled labelled like linked mediated negative
    null of positive protein receptor regulated related resistant responsive rich sensitive seq
    specific stimulated stranded tagged term terminal terminus to treated type
    causing defective depleted directed limiting shaped triggered wide""".split()
)
# These are no words, and so the tails above don't make compounds of them.
_BOUND = frozenset("de dys geno glyco in inter lipo onco pheno phospho re sero sub un".split())
# Common words that only look like such compounds.
_WHOLE = re.compile(
    r"cellular|(?:down|up)(?:stream|ward)|up(?:take|per)|(?:high|low|long|short)e|highlight|none"
    r"|ligand|understand|demand|expand|encoding|correlated|scaffold|haplotype|photo"
)
# In "alpha- and beta-chains", a line break stands for a space.
CONJUNCTIONS = ("and", "or", "to")

LINE_END = re.compile(r"(?<![^\W_])([^\W_]+)([-\u00ad\u2010])[ \t]*\r?\n[ \t]*(?=([^\W_]+))")


def is_split_word(before: str, after: str) -> bool:
    """So for ex-pression, and not for wild-type, IL-2, p53-null or c-myc."""
    is_plain = all(
        part.isascii() and part.isalpha() and part[1:].islower() for part in (before, after)
    )
    if not is_plain or not after.islower():
        return False
    if (whole := _WHOLE.match(before.lower() + after)) and whole.end() > len(before):
        return True
    if after in CONJUNCTIONS:
        return False
    return before.lower() in _BOUND or (before.lower() not in _HEADS and after not in _TAILS)


def unwrapped(text: str, words: Container[str] = ()) -> str:
    """With each word that goes on past a hyphen on one line, and no hyphen that isn't its own.

    `words` are those that the rest of the paper has, in lower case, and they decide first.
    """

    def joined(match: re.Match[str]) -> str:
        before, hyphen, after = match.groups()
        is_whole, is_compound = (f"{before}{gap}{after}".lower() in words for gap in ("", "-"))
        is_split = is_whole if is_whole != is_compound else is_split_word(before, after)
        if hyphen == "\u00ad" or (is_split and after[0].islower()):
            return before
        return match[0] if after in CONJUNCTIONS else f"{before}-"

    return LINE_END.sub(joined, text)
