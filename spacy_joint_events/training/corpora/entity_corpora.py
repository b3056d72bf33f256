"""The corpora that label entities, in the types of the `literature` pipeline."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...biology.entity_types import CELL, CHEMICAL, DISEASE, FAMILY, PROCESS, PROTEIN, SPECIES
from ...biology.identifiers import standard_ids
from ...data.document import Document
from ...formats.corpora.drugprot import read_drugprot
from ...formats.corpora.genia_terms import read_genia_terms
from ...formats.literature.pubtator import read_pubtator
from ...formats.standoff.file_sets import read_gold
from ...formats.streams import open_stream
from .entity_labels import NOTHING, Label, LabelledText, merge_duplicates

_GENE = (PROTEIN, FAMILY)
DEV_SHARE = 10
# Cancer Genetics calls these Localization, as it does the movements of a protein.
_CELL_MOVEMENT = re.compile(r"migration|invasion|invasiveness|motility|chemotaxis", re.I)
_PROCESS_NOUN = re.compile(r".*(is|ion|th|al|ment|ility|ness)", re.I)


def _pubtator(path: Path) -> Iterator[Document]:
    with path.open("rb") as file:
        items = read_pubtator(open_stream(file, str(path)))
        yield from (item for item in items if isinstance(item, Document))


def _genia(path: Path) -> Iterator[Document]:
    yield read_genia_terms(path)


def _standoff(path: Path) -> Iterator[Document]:
    """The triggers that are nouns count as entities: "apoptosis", but not "apoptotic"."""
    document = read_gold(path)
    nouns = [
        replace(each, type="Cell_movement") if _CELL_MOVEMENT.fullmatch(quote) else each
        for each in document.triggers
        if _PROCESS_NOUN.fullmatch(quote := document.quote(each))
    ]
    yield replace(document, id=_pmid(path), entities=[*document.entities, *nouns])


def _pmid(path: Path) -> str:
    return path.stem.removeprefix("PMID-")


@dataclass(frozen=True)
class EntityCorpus:
    """`types` gives what each of the corpus's own labels may be. Other labels are no entities."""

    name: str
    files: str
    read: Callable[[Path], Iterator[Document]]
    types: Mapping[str, Sequence[str]]
    complete: Sequence[str]
    is_in_passages: bool = False

    def texts(self, folder: Path) -> Iterator[LabelledText]:
        documents = (each for path in sorted(folder.glob(self.files)) for each in self.read(path))
        for number, document in enumerate(documents):
            labels = {
                Label(
                    entity.start,
                    entity.end,
                    frozenset(types),
                    standard_ids(entity),
                )
                for entity in document.entities
                if (types := self.types.get(entity.type))
            }
            yield LabelledText(
                f"{document.id}-{number}" if self.is_in_passages else document.id,
                (self.name,),
                document.text,
                tuple(sorted(labels, key=lambda x: (x.start, x.end, sorted(x.types), x.db_ids))),
                frozenset(self.complete),
            )


def _aioner(
    name: str, types: Mapping[str, Sequence[str]], complete: Sequence[str], passages: bool = False
) -> EntityCorpus:
    return EntityCorpus(
        name, f"aioner/data/pubtator/{name}_*", _pubtator, types, complete, passages
    )


def _shared_task(
    name: str, splits: str, types: Mapping[str, Sequence[str]], complete: Sequence[str]
) -> EntityCorpus:
    return EntityCorpus(name, f"{name}/original-data/{splits}/*.txt", _standoff, types, complete)


def biored(files: str) -> EntityCorpus:
    types = {
        "GeneOrGeneProduct": _GENE,
        "ChemicalEntity": [CHEMICAL],
        "DiseaseOrPhenotypicFeature": [DISEASE],
        "OrganismTaxon": [SPECIES],
        "Organism": [SPECIES],
        "CellLine": [CELL],
    }
    complete = [*_GENE, CHEMICAL, DISEASE, SPECIES]
    return EntityCorpus("biored", f"biored/{files}.PubTator", _pubtator, types, complete)


_NCBI_GENES = {"Gene": [PROTEIN], "FamilyName": [FAMILY], "Cell": [CELL]}
_CANCER_PROCESSES = """
    Blood_vessel_development Carcinogenesis Cell_death Cell_differentiation Cell_division
    Cell_movement Cell_proliferation Cell_transformation Glycolysis Metastasis
""".split()
_CANCER_GENETICS = {
    "Gene_or_gene_product": _GENE,
    "Simple_chemical": [CHEMICAL],
    "Amino_acid": [CHEMICAL, NOTHING],
    "Cell": [CELL],
    "Cancer": [DISEASE, CELL, NOTHING],
    "Organism": [SPECIES, NOTHING],
    "Growth": [PROCESS, NOTHING],
    **{name: [PROCESS] for name in _CANCER_PROCESSES},
}
_PATHWAY_CURATION = {
    "Gene_or_gene_product": _GENE,
    "Complex": [FAMILY],
    "Simple_chemical": [CHEMICAL],
}
# GENIA's terms are whole phrases, and its classes take in common nouns: "transcription factors".
_GENIA = {
    "Protein_molecule": _GENE,
    "Protein_complex": [FAMILY, NOTHING],
    "Protein_family_or_group": [*_GENE, NOTHING],
    "Peptide": [*_GENE, CHEMICAL, NOTHING],
    "Cell_natural": [CELL],
    "Cell_cultured": [CELL],
    "Virus": [SPECIES, NOTHING],
    "Multicellular_organism_natural": [SPECIES, NOTHING],
    "Unicellular_organism": [SPECIES, NOTHING],
    **{
        name: [CHEMICAL, NOTHING]
        for name in "Organic_compound_other Lipid Inorganic_compound Element Nucleotide".split()
    },
}
# In the order in which they are believed.
CORPORA = (
    biored("[TD]*"),
    _aioner("NLMgene", _NCBI_GENES, _GENE),
    _aioner("GNormPlus", _NCBI_GENES, _GENE),
    _aioner("BC5CDR", {"Chemical": [CHEMICAL], "Disease": [DISEASE]}, [CHEMICAL, DISEASE]),
    _aioner(
        "NLMchem",
        {
            "Chemical": [CHEMICAL],
            "NonStandardRef": [CHEMICAL, NOTHING],
            "OTHER": [CHEMICAL, NOTHING],
        },
        [CHEMICAL],
        passages=True,
    ),
    _aioner("BioID", {"CellLine": [CELL]}, []),
    EntityCorpus(
        "drugprot",
        "drugprot/training",
        read_drugprot,
        {"GENE": _GENE, "CHEMICAL": [CHEMICAL]},
        [*_GENE, CHEMICAL],
    ),
    _shared_task("bionlp-st-2013-pc", "train", _PATHWAY_CURATION, [*_GENE, CHEMICAL]),
    _shared_task("bionlp-st-2013-cg", "*", _CANCER_GENETICS, [*_GENE, CHEMICAL, CELL]),
    _shared_task("bionlp-st-2009", "train", {"Protein": [PROTEIN]}, [PROTEIN]),
    _shared_task("bionlp-st-2011-epi", "train", {"Protein": [PROTEIN]}, [PROTEIN]),
    _shared_task("bionlp-st-2013-ge", "train", {"Protein": [PROTEIN]}, [PROTEIN]),
    EntityCorpus("genia-event", "genia-event/*/GENIAcorpus_event/*.xml", _genia, _GENIA, [CELL]),
)


def report_ids(folder: Path) -> set[str]:
    """The PMIDs that figures are reported on, and that nothing may be fitted to."""
    splits = ["bionlp-st-2009/*/devel", "bionlp-st-2009/*/test", "bionlp-st-2013-pc/*/devel"]
    return {
        *(_pmid(path) for split in splits for path in folder.glob(f"{split}/*.txt")),
        *(document.id for document in _pubtator(folder / "biored/bc8-report.PubTator")),
        *(document.id for document in read_drugprot(folder / "drugprot/report")),
    }


def read_entity_corpora(folder: Path) -> tuple[list[LabelledText], list[LabelledText]]:
    """The texts to train on, and those to choose settings on. No paper is in both.

    The latter are the dev sets of BioRED and Cancer Genetics, and a tenth of the other corpora.
    """
    reported = report_ids(folder)
    texts = merge_duplicates(text for corpus in CORPORA for text in corpus.texts(folder))
    official = {document.id for document in _pubtator(folder / "biored/Dev.PubTator")}
    official |= set(map(_pmid, folder.glob("bionlp-st-2013-cg/*/devel/*.txt")))
    train: list[LabelledText] = []
    dev: list[LabelledText] = []
    for text in texts:
        paper = _paper(text)
        is_drawn = zlib.crc32(paper.encode()) % DEV_SHARE == 0
        has_own_split = text.corpora[0] in ("biored", "bionlp-st-2013-cg")
        if paper not in reported:
            (dev if paper in official or (is_drawn and not has_own_split) else train).append(text)
    return train, dev


def _paper(text: LabelledText) -> str:
    if text.corpora == ("BioID",):
        # A caption's id is its paper's PMCID, and four digits for the figure and the panel.
        return text.id[:-4]
    return text.id.removeprefix("PMC-").partition("-")[0]
