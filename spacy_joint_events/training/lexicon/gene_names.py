"""The names of human genes and their families: HGNC, MGI, RGD, miRBase, LINCS and FamPlex."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...biology.entity_types import FAMILY, PROTEIN
from ...biology.names.lexicon import Concept, Entry, Lexicon, Standing

# These share their names with the genes that papers mean, or are no genes.
_NOT_GENES = re.compile(r"readthrough|site|region|retrovirus")
# Single letters, numbers, and the names of clones and sequences: no paper means a gene by these.
_UNUSABLE = re.compile(
    r".?|[\d.-]+|(FLJ|MGC|DKFZ|LOC|RGD|IMAGE|[A-Z]{2}\d{6}|\d+[A-Z]\d+Rik|[bd][AJ]\d).*"
)


def read_table(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            return list(csv.reader(file))
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Genes:
    def __init__(self, resources: Path) -> None:
        self.resources = resources
        self.by_id: dict[str, Concept] = {}
        self.by_symbol: dict[str, Concept] = {}
        self._entries: list[Entry] = []
        self._orthologues: dict[str, list[Concept]] = defaultdict(list)
        preferred = {row[0]: row[1] for row in read_table(resources / "hgnc_uniprot_preferred.csv")}
        for row in read_table(resources / "hgnc_entries.tsv")[1:]:
            hgnc, symbol, name, status, aliases, ncbi, uniprot, mgi, rgd, former, _, locus = row[
                :12
            ]
            if status != "Approved" or not ncbi or _NOT_GENES.search(locus):
                continue
            proteins = _split(preferred.get(hgnc.removeprefix("HGNC:"), uniprot))
            db_ids = (f"NCBIGene:{ncbi}", hgnc, *(f"UniProt:{each}" for each in proteins))
            self.by_symbol[symbol] = gene = Concept(PROTEIN, symbol, db_ids)
            self.by_id |= dict.fromkeys(db_ids, gene)
            # The orthologues of miRNAs are often wrong there, and their names are the same anyway.
            for rodent in _split(mgi) + _split(rgd) if locus != "RNA, micro" else ():
                self._orthologues[rodent].append(gene)
            if "pseudogene" in locus:
                # Their other names are mostly those of the genes that they are copies of.
                self._entries.append(Entry(symbol, gene, Standing.FORMER))
                continue
            for names, standing in (
                ([symbol, name], Standing.OFFICIAL),
                ([*_split(aliases), re.sub(r" \(.*?\)", "", name)], Standing.SYNONYM),
                (_split(former), Standing.FORMER),
            ):
                self._entries += [Entry(each, gene, standing) for each in names]

    def entries(self) -> Iterator[Entry]:
        every = [*self._entries, *self._rodents(), *self._micro_rnas(), *self._kinases()]
        return (entry for entry in every if not _UNUSABLE.fullmatch(entry.name))

    def _rodents(self) -> Iterator[Entry]:
        for database in ("MGI", "RGD"):
            for number, symbol, synonyms, _ in read_table(
                self.resources / f"{database.lower()}_entries.tsv"
            ):
                for gene in self._orthologues.get(f"{database}:{number}", ()):
                    # The mouse's Gstm1 is the orthologue of human GSTM5.
                    is_taken = self.by_symbol.get(symbol.upper(), gene) != gene
                    yield Entry(symbol, gene, Standing.RODENT if is_taken else Standing.OFFICIAL)
                    for name in re.split("[|;]", synonyms):
                        yield Entry(name, gene, Standing.RODENT)

    def _micro_rnas(self) -> Iterator[Entry]:
        for _, name, database, number, _ in read_table(self.resources / "mirbase.tsv"):
            if database == "HGNC" and (gene := self.by_id.get(f"HGNC:{number}")):
                short = name.removeprefix("hsa-").replace("mir", "miR")
                for prefix in ("miR", "microRNA", "miRNA"):
                    yield Entry(short.replace("miR", prefix), gene, Standing.SYNONYM)

    def _kinases(self) -> Iterator[Entry]:
        for protein in json.loads((self.resources / "lincs_proteins.json").read_bytes()).values():
            gene = self.by_id.get(f"UniProt:{protein['UniProt ID']}")
            if gene and not protein["Mutation"]:
                for name in protein["Alternative Names"].split(";"):
                    yield Entry(name.strip(), gene, Standing.BORROWED)


def family(name: str) -> Concept:
    return Concept(FAMILY, name, (f"FPLX:{name}",))


def famplex_entries(folder: Path, genes: Genes) -> Iterator[Entry]:
    """Its map has the names that reading systems met most often, of single genes too."""
    for (name,) in read_table(folder / "entities.csv"):
        yield Entry(name, family(name), Standing.OFFICIAL)
    for name, database, identifier, *_ in read_table(folder / "grounding_map.csv"):
        if database == "FPLX":
            yield Entry(name, family(identifier), Standing.SYNONYM)
        elif gene := {
            "UP": genes.by_id.get(f"UniProt:{identifier}"),
            "HGNC": genes.by_symbol.get(identifier),
        }.get(database):
            yield Entry(name, gene, Standing.TRAINING, papers=2)
            yield Entry(name, gene, Standing.SYNONYM)


def famplex_members(folder: Path, lexicon: Lexicon) -> dict[str, list[tuple[str, str]]]:
    """By a family's id, the names and ids of its members and parts, and of theirs."""
    children = defaultdict(set)
    for database, name, _, _, parent in read_table(folder / "relations.csv"):
        # FamPlex has some symbols that HGNC has since replaced.
        meanings = sorted(lexicon.meanings(name), key=lambda each: each.standing)
        genes = [
            each.concept
            for each in meanings
            if each.concept.type == PROTEIN and each.concept.db_ids
        ]
        members = {"FPLX": [family(name)], "HGNC": genes[:1]}.get(database, [])
        children[family(parent)].update(members)

    def below(concept: Concept) -> set[Concept]:
        return {each for child in children.get(concept, ()) for each in (child, *below(child))}

    return {
        each.db_ids[0]: sorted((member.name, member.db_ids[0]) for member in below(each))
        for each in sorted(children)
    }


def _split(field: str) -> list[str]:
    return [part.strip() for part in field.split(",") if part.strip()]
