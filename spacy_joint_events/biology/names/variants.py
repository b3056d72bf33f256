"""Other ways to write a name, for one that the lexicon lacks as it stands."""

import re
from collections.abc import Iterator

from ...text.characters import plain_word
from ..entity_types import CHEMICAL, DISEASE, FAMILY, PROCESS, PROTEIN, SPECIES

Rules = list[tuple[re.Pattern[str], str]]


def _rules(*pairs: tuple[str, str]) -> Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


_ANY = _rules(
    # "hepatocyte nuclear factor (HNF)-6" is "hepatocyte nuclear factor-6" and "HNF-6".
    (r"(?<=\w) ?\([^()]{2,12}\)(?=[- ]?\w|$)", ""),
    (r"^.+ \(([^()]{2,12})\)(?=[- ]\w)", r"\1"),
    (r"(?<=[a-z]{3})ies$", "y"),
    (r"(?<=\w\w[^s])s$", ""),
    (r"(?<=[a-z])our", "or"),
    (r"(?<=[a-z]{2})isation", "ization"),
    (r"(?<=[a-z])[ao]e(?=[a-z]{2})", "e"),
    (r"ulph", "ulf"),
)
_ROMAN = _rules(
    *((rf"(?<=[- ]){r}$", str(n)) for n, r in enumerate("I II III IV V VI VII VIII".split(), 1))
)
_GENE = _rules(
    (
        r"(?i)^(human|mouse|murine|rat|recombinant|wild[- ]type|mutant|soluble|nuclear|serum"
        r"|phospho(rylated)?|cleaved|activated|anti|pro|pre|p|si|sh|lnc(RNA)?|long non-?coding RNA"
        r"|hsa|mmu|rno|E?GFP|FLAG|HA|GST|Ad|protein|gene|transcription factor"
        r"|tumor suppressor)[- ]",
        "",
    ),
    (r"^(p|s|sh|si|sg|h|m|r|rh|hu|wt|dn|lnc|pro)(?=[A-Z][A-Za-z0-9-]{2})", ""),
    (r"(?i)[- ](gene|protein|mRNA|cDNA|promoter|s[ih]RNA|KO|WT|E?GFP|subunit|complex|family)$", ""),
    (r"(?i)(?<=[A-Z0-9]{3})[- ](kinase|enzyme|channel|transporter|transcription factor)$", ""),
    (r"[ (]*([-+]|fl(ox)?|f|Delta|KO)/([-+]|fl(ox)?|f|Delta|KO)\)?$|(?<=\w)[-+]$", ""),
    (r"(?<=\w{3})[- (]*[A-Z]\d{2,4}[A-Z]\)?$", ""),  # a mutation: BRAF V600E
    (r"(?i)^((mi(cro)?R(NA)?|let)-?\d.*?)-[35]p$", r"\1"),
    (r"(?i)^(microRNA|miRNA)", "miR"),
    # Several genes give the same mature miRNA, and the first stands for them.
    (r"(?i)^((miR|let)-?\d+[a-z]?)$", r"\1-1"),
    (r"(?i)^interleukin", "IL"),
    (r"(?i)^interferon", "IFN"),
    (r"(?<=[A-Z0-9])[- ]receptor", "R"),
    (r"(?i)[- ](type|isoform|member|subunit)(?=[- ]\w+$)", ""),
    (r"^(alpha|beta|gamma)[- ]?(\d|[IV]+)[- ](\w+)$", r"\3 \1 \2"),
    (r"(?i)^type[- ](\w+) (.+)", r"\2 \1"),
    (r"(?i)(?<=\w)[- ]?(?:(a)lpha|(b)eta|(g)amma|(d)elta|(e)psilon|(z)eta)", r"\1\2\3\4\5\6"),
)
_METALS = """
    Ag=silver Al=aluminum Ba=barium Ca=calcium Cd=cadmium Co=cobalt Cr=chromium Cs=cesium Cu=copper
    Fe=iron Gd=gadolinium Hg=mercury K=potassium La=lanthanum Li=lithium Mg=magnesium Mn=manganese
    Na=sodium Ni=nickel Pb=lead Sr=strontium Zn=zinc
"""
_CHEMICAL = _rules(
    (r"^[\[(]+\d+\)?[A-Z][\])]-?|^(3H|14C|13C|18F|125I)-", ""),  # an isotope label
    (r"^(\([-+/RS]+\)|[DdLl]|DL|dl)-", ""),
    (
        r"(?i)(?<=\w{6}) ((di)?hydro(chlor|brom)ide|HCl|mesylate|maleate|tartrate|besylate|sulfate"
        r"|sodium|potassium|salt)$| ion$",
        "",
    ),
    *(
        (rf"^{symbol} ?(\(?(\d?\+|\+\d)\)?|\(?I{{2,3}}\)?)$", name)
        for symbol, name in (each.split("=") for each in _METALS.split())
    ),
    (r"(?i) drugs?$", " agents"),
    # MeSH calls some by their code and this word.
    (r"^([A-Z][\w-]*\d[A-Za-z]?)$", r"\1 compound"),
    (r"(?<=[a-z]{3})ate$", "ic acid"),
    (r"(?<=[a-z]{3})$(?<!s)", "s"),
)
_DISEASE = _rules(
    (
        r"(?i)^(human|advanced|metastatic|primary|recurrent|severe|mild|(early|late)[- ]onset"
        r"|sporadic|familial|hereditary|inherited|congenital|chronic|acute|idiopathic|invasive"
        r"|progressive|malignant|autosomal[- ](dominant|recessive)) ",
        "",
    ),
    (r"(?i)\b(cancer|tumor|carcinoma)$", "neoplasms"),
    (r"(?i)\b(disorder|dysfunction|abnormalit(y|ies))$", "disease"),
    (r"'s\b", ""),
)
_BY_TYPE = {
    PROTEIN: _ANY + _ROMAN + _GENE,
    FAMILY: _ANY + _ROMAN + _GENE,
    CHEMICAL: _ANY + _CHEMICAL,
    DISEASE: _ANY + _ROMAN + _DISEASE,
    # What is said of a kind of migration is said of migration.
    PROCESS: _ANY + _rules((r"^\S+ (?=\S)", "")),
    SPECIES: _ANY + _rules((r"^\S+ (?=(mice|mouse|rats?)$)", "")),
}
_TOO_WIDE = {"disease", "diseases", "disorder", "disorders", "syndrome", "protein", "process"}
_MOST_STEPS = 3
_LONGEST = 120


def variants(name: str, entity_type: str) -> Iterator[list[str]]:
    """The name, then all that one rule makes of it, then all that two make, and so on."""
    names = [" ".join(map(plain_word, name.split()))]
    yield names
    seen = set(names)
    for _ in range(_MOST_STEPS if len(name) <= _LONGEST else 0):
        rules = _BY_TYPE.get(entity_type, _ANY)
        made = {pattern.sub(new, each, count=1) for each in names for pattern, new in rules}
        names = sorted(
            each for each in made - seen if len(each) > 2 and each.lower() not in _TOO_WIDE
        )
        seen.update(names)
        yield names


_GREEK = "alpha|beta|gamma|delta"
_ENDING = rf"\d{{1,2}}(?:[A-Za-z]\d?)?|{_GREEK}|[α-δ]|[A-Za-z]\d?"
_JOINER = r"(?:/|, ?(?:and |or )?| and | or )-?"
_LIST = re.compile(rf"(.{{3,}}?)((?:{_JOINER}(?:{_ENDING}))+)")
_MORE_ENDINGS = re.compile(rf"(?:/(?:{_ENDING}))+(?![\w/])")
# An ending replaces what has its shape: "CYP1A1/1B1", "Wnt3a/4", "IKKα/β", "cyclin D1/D2".
_SHAPES = (r"\d+[A-Za-z]\d", r"\d+[a-z]?", r"\d+[A-Z]", _GREEK, r"[A-Za-z]\d", "[A-Za-z]")


def with_endings(text: str, start: int, end: int) -> str:
    """The "ERK1/2" of which a span has only "ERK1"."""
    more = _MORE_ENDINGS.match(text, end)
    return text[start : more.end() if more else end]


def conjuncts(name: str) -> list[str]:
    """ERK1 and ERK2 for "ERK1/2", and three names for "CDK2, -4 and -6". Else it is empty."""
    listed = _LIST.fullmatch(plain_word(name)) if len(name) <= _LONGEST else None
    if not listed:
        return []
    names = [listed[1]]
    for ending in re.split(_JOINER, listed[2])[1:]:
        shape = next((each for each in _SHAPES if re.fullmatch(each, ending)), "")
        replaced = re.search(rf"(?:{shape})$", listed[1])
        if not shape or not replaced:
            return []
        names.append(listed[1][: replaced.start()] + ending)
    return names
