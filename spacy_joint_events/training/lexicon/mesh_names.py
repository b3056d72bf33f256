"""The names in MeSH, and those that other ontologies give to its concepts."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...biology.entity_types import CELL, CHEMICAL, DISEASE, SPECIES
from ...biology.names.lexicon import PEPTIDE, Concept, Entry, Standing
from .gene_names import Genes, family, read_table

# By MeSH's tree numbers. The first that fits one of a descriptor's numbers gives its type.
_BRANCHES = {
    r"D12\.776\.124\.486\.485\.114\.224|D08\.211": CHEMICAL,  # antibody drugs, and coenzymes
    r"D08|D12\.776|D12\.644\.(276|360|548)|D23\.[015]|D05\.500|D13\.444|D06\.472\.699": PEPTIDE,
    "D": CHEMICAL,
    "C|F03": DISEASE,
    "B": SPECIES,
    "A11(?!\\.284)": CELL,  # without the parts of cells
}
_OF_A_SPECIES = re.compile(r"(.+?)(?: (protein|microRNA|long non-?coding RNA|RNA))?, ([A-Za-z ]+)")
# MeSH files many drugs under a salt, as "Imatinib Mesylate".
_SALT = re.compile(
    r"(\w{6,}(?<!ium)(?<!yl)) ((di)?hydrochloride|mesylate|maleate|citrate|fumarate|tartrate"
    r"|besylate|bromide|calcium|sodium)",
    re.IGNORECASE,
)
_MAMMALS = ("human", "mouse", "rat")
# Longer names are systematic ones, which papers spell in their own ways.
_LONGEST = 50


class Mesh:
    def __init__(self, resources: Path, genes: Genes, famplex: Path) -> None:
        self.resources, self.genes = resources, genes
        self.by_id: dict[str, Concept] = {}
        self._mappings = read_table(resources / "mesh_mappings.tsv")
        self._as_gene = {
            mesh: gene
            for _, mesh, _, database, identifier, _ in self._mappings
            if (gene := genes.by_id.get(f"{database.replace('UP', 'UniProt')}:{identifier}"))
        }
        self._as_gene |= {
            mesh: family(name)
            for database, mesh, name in read_table(famplex / "equivalences.csv")
            if database == "MESH"
        }
        self._entries = [*self._descriptors(), *self._supplementary()]

    def entries(self) -> Iterator[Entry]:
        every = [*self._entries, *self._diseases(), *self._chemicals()]
        # A catalogue's inversions, such as "Neoplasms, Breast", are no paper's words.
        return (e for e in every if len(e.name) <= _LONGEST and ", " not in e.name)

    def _descriptors(self) -> Iterator[Entry]:
        for mesh, name, synonyms, trees, taxa in read_table(
            self.resources / "mesh_id_label_mappings.tsv"
        ):
            kinds = (
                kind
                for branch, kind in _BRANCHES.items()
                if any(re.match(branch, tree) for tree in trees.split("|"))
            )
            if kind := next(kinds, None):
                db_ids = {SPECIES: [f"NCBITaxon:{t}" for t in taxa.split("|")[:1] if t], CELL: []}
                concept = Concept(kind, name, tuple(db_ids.get(kind, [f"MESH:{mesh}"])))
                self.by_id |= dict.fromkeys([f"MESH:{mesh}", *concept.db_ids], concept)
                yield from self._named(mesh, concept, synonyms)

    def _supplementary(self) -> Iterator[Entry]:
        for mesh, name, synonyms, parents, *_ in read_table(
            self.resources / "mesh_supp_id_label_mappings.tsv"
        ):
            kinds = {c.type for p in parents.split(",") if (c := self.by_id.get(f"MESH:{p}"))}
            of_species = _OF_A_SPECIES.fullmatch(name)
            if of_species and DISEASE not in kinds and (of_species[2] or PEPTIDE in kinds):
                if of_species[3] in _MAMMALS:
                    yield from self._gene_names(mesh, of_species[1], [name, *synonyms.split("|")])
            elif kind := next((k for k in (CHEMICAL, DISEASE, PEPTIDE) if k in kinds), None):
                self.by_id[f"MESH:{mesh}"] = concept = Concept(kind, name, (f"MESH:{mesh}",))
                yield from self._named(mesh, concept, synonyms)

    def _named(self, mesh: str, concept: Concept, synonyms: str) -> Iterator[Entry]:
        yield Entry(concept.name, concept, Standing.OFFICIAL)
        for name in filter(None, [concept.name, *synonyms.split("|")]):
            if name != concept.name:
                yield Entry(name, concept, Standing.SYNONYM)
            if concept.type == SPECIES and re.fullmatch(r"[A-Z][a-z]+ [a-z]+", name):
                yield Entry(f"{name[0]}. {name.split()[1]}", concept, Standing.BORROWED)
            if concept.type == CHEMICAL and (salt := _SALT.fullmatch(name)):
                yield Entry(salt[1], concept, Standing.BORROWED)
            if gene := self._as_gene.get(mesh):
                yield Entry(name, gene, Standing.BORROWED)

    def _gene_names(self, mesh: str, symbol: str, names: Iterable[str]) -> Iterator[Entry]:
        if gene := self._as_gene.get(mesh) or self.genes.by_symbol.get(symbol.upper()):
            for name in names:
                if parts := _OF_A_SPECIES.fullmatch(name):
                    yield Entry(re.sub(r" \(.*\)$", "", parts[1]), gene, Standing.BORROWED)

    def _diseases(self) -> Iterator[Entry]:
        for ontology in ("mondo", "doid", "hp"):
            for term in json.loads((self.resources / f"{ontology}.json").read_bytes()):
                same = {x["id"] for x in term.get("xrefs", ()) if x["namespace"] in ("MESH", "MSH")}
                concept = self.by_id.get(f"MESH:{same.pop()}") if len(same) == 1 else None
                if concept and concept.type == DISEASE:
                    for name in [term["name"], *term.get("synonyms", ())]:
                        # Their abbreviations are of rare diseases, and mostly mean other things.
                        if not name.isupper():
                            yield Entry(name, concept, Standing.BORROWED)

    def _chemicals(self) -> Iterator[Entry]:
        """ChEBI's names, and the codes and trade names of the drugs in LINCS."""
        by_name = {e.name.lower(): e.concept for e in self._entries if e.concept.type == CHEMICAL}
        chebi = json.loads((self.resources / "chebi.json").read_bytes())
        names_in_chebi = {term["id"].removeprefix("CHEBI:"): term["name"] for term in chebi}
        for number, mesh in self._chebi_to_mesh():
            concept, name = self.by_id.get(f"MESH:{mesh}"), names_in_chebi.get(number)
            if concept and name and name.lower() not in by_name:
                yield Entry(name, concept, Standing.BORROWED)
        drugs = json.loads((self.resources / "lincs_small_molecules.json").read_bytes())
        for drug in drugs.values():
            names = [name.strip() for name in [drug["Name"], *drug["Alternative Names"].split(";")]]
            known = {by_name[name.lower()] for name in names if name.lower() in by_name}
            if len(known) == 1:
                (concept,) = known
                yield from (Entry(name, concept, Standing.BORROWED) for name in names)

    def _chebi_to_mesh(self) -> Iterator[tuple[str, str]]:
        """Directly, or by way of a compound's number in PubChem or CAS."""
        for _, mesh, _, database, identifier, _ in self._mappings:
            if database == "CHEBI":
                yield identifier.removeprefix("CHEBI:"), mesh
        by_number = {row[0]: row[1] for row in read_table(self.resources / "pubchem_mesh_map.tsv")}
        by_number |= {r[1]: r[0] for r in read_table(self.resources / "mesh_cas_mappings.tsv")}
        numbers = [(row[0], row[1]) for row in read_table(self.resources / "chebi_to_pubchem.tsv")]
        numbers += [(row[1], row[0]) for row in read_table(self.resources / "cas_to_chebi.tsv")]
        yield from ((chebi, by_number[number]) for chebi, number in numbers if number in by_number)
