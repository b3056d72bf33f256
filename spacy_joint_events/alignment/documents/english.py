"""Closed classes of English words."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MASCULINE = _words("he him his himself mr mr. sir man boy father son husband brother king actor")
FEMININE = _words(
    "she her hers herself mrs mrs. ms ms. miss woman girl mother daughter wife sister queen actress"
)
PLURAL_PRONOUNS = _words("they them their themselves we us our")
NEUTER_PRONOUNS = _words("it its itself")
GENDERED_PRONOUNS = _words("he him his himself she her hers herself")
REPORTING = _words(
    "say tell report announce add state note write explain claim confirm declare insist warn "
    "acknowledge admit argue deny testify"
)
OTHER_OCCASION = _words(
    "previous previously prior earlier last ago former recent another other second similar"
)

WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()


def in_digits(number: str) -> str:
    return str(_NUMBERS.index(number)) if number in _NUMBERS else number.replace(",", "")
