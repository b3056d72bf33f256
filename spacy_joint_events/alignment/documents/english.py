"""Closed classes of English words."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


MASCULINE = word_set("he him his himself mr mr. sir man boy father son husband brother king actor")
FEMININE = word_set(
    "she her hers herself mrs mrs. ms ms. miss woman girl mother daughter wife sister queen actress"
)
PLURAL_PRONOUNS = word_set("they them their themselves we us our")
NEUTER_PRONOUNS = word_set("it its itself")
GENDERED_PRONOUNS = word_set("he him his himself she her hers herself")
PRONOUNS = (
    PLURAL_PRONOUNS
    | NEUTER_PRONOUNS
    | GENDERED_PRONOUNS
    | word_set("i me my myself you your who whom whose which that this these those")
)
REPORTING = word_set(
    "say tell report announce add state note write explain claim confirm declare insist warn "
    "acknowledge admit argue deny testify"
)
# With those, all the verbs that only say who spoke.
SPEECH = REPORTING | word_set(
    "ask reply respond comment suggest describe quote cite continue recall assert contend "
    "maintain mention remark tweet speak talk accord indicate observe conclude stress think believe"
)
# Verbs that say little by themselves.
VAGUE = word_set(
    "have get make do go come take give know want see seem appear include begin start try "
    "continue remain become need look mean use follow involve like feel put keep let happen"
)
# Forms of "be", and the words that hang on another with an apostrophe.
AUXILIARIES = word_set("be is are was were been being am 's 're 'm 've 'd 'll s re n't")
OTHER_OCCASION = word_set(
    "previous previously prior earlier last ago former recent another other second similar"
)

WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()


def in_digits(number: str) -> str:
    return str(_NUMBERS.index(number)) if number in _NUMBERS else number.replace(",", "")
