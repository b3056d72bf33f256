"""Edges as a JSON list of INDRA statements, each with its evidence."""

import json
import re
import uuid
from collections import Counter
from collections.abc import Iterable
from typing import Any, TextIO

from ...biology.edge_parts import Edge, Node
from ...biology.residues import parse_residue
from ...biology.signs import BINDS, DEGRADATION, MODIFICATIONS, PRODUCTION
from .edge_tables import best_name

SOURCE_API = "spacy_joint_events"

# For each process, the statement type where the sign is positive and where it is negative.
_TYPES = {
    "": ("Activation", "Inhibition"),
    **dict.fromkeys([*PRODUCTION, DEGRADATION], ("IncreaseAmount", "DecreaseAmount")),
    **{name: (name.title(), f"De{name}") for name in MODIFICATIONS},
}
# For each of our databases, INDRA's name for it and the form of its ids there.
_NAMESPACES = {
    "NCBIGene": ("EGID", "[0-9]+"),
    "HGNC": ("HGNC", "[0-9]{1,5}"),
    "UniProt": ("UP", "[OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9]([A-Z][A-Z0-9]{2}[0-9]){1,2}"),
    "FPLX": ("FPLX", "[A-Za-z0-9][A-Za-z0-9_]+"),
    "MESH": ("MESH", "[CD][0-9]{6,9}"),
    "UMLS": ("UMLS", "C[0-9]+"),
    "CHEBI": ("CHEBI", "CHEBI:[0-9]+"),
    "GO": ("GO", "GO:[0-9]{7}"),
    "NCBITaxon": ("TAXONOMY", "[0-9]+"),
}


def write_indra(edges: Iterable[Edge], file: TextIO, left_out: Counter[str]) -> int:
    """`left_out` counts the relations that INDRA has no statement for."""
    written = 0
    file.write("[")
    for edge in (each for merged in edges for each in _by_sign(merged)):
        if (statement := to_statement(edge)) is None:
            left_out[edge.relation] += 1
        else:
            # In ASCII, since INDRA opens files in the system's encoding.
            file.write(("," if written else "") + "\n" + json.dumps(statement))
            written += 1
    file.write("\n]\n")
    return written


def _by_sign(edge: Edge) -> list[Edge]:
    """A statement has one sign, so a merged edge's evidence of the other gets its own."""
    opposed = next((each for each in edge.evidence if each.sign != edge.sign), None)
    if opposed is None:
        return [edge]
    return [
        edge,
        opposed._replace(subject=edge.subject, object=edge.object, evidence=edge.evidence),
    ]


def to_statement(edge: Edge) -> dict[str, Any] | None:
    subject, target = _agent(edge.subject), _agent(edge.object)
    fields: dict[str, Any]
    if edge.relation == BINDS:
        fields = {"type": "Complex", "members": [subject, target]}
    elif edge.sign == 0 or edge.process not in _TYPES:
        return None
    elif (kind := _TYPES[edge.process][edge.sign < 0]).endswith("Amount"):
        fields = {"type": kind, "subj": subject, "obj": target}
    elif not edge.process:
        fields = {"type": kind, "subj": subject, "obj": target, "obj_activity": "activity"}
    else:
        site = zip(("residue", "position"), parse_residue(edge.object.site), strict=True)
        fields = {"type": kind, "enz": subject, "sub": target, **{k: v for k, v in site if v}}
    stated = edge[: Edge._fields.index("pmid")]
    name = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps([_for_id(part) for part in stated]))
    evidence = [_evidence(each) for each in edge.evidence or [edge] if each.sign == edge.sign]
    return {**fields, "id": str(name), "evidence": evidence}


def _for_id(part: object) -> object:
    """A statement's id follows from its content, and stays the same where no name was added."""
    return part[:-1] if isinstance(part, Node) and not part.official_name else part


def _agent(node: Node) -> dict[str, Any]:
    refs = {"TEXT": node.name}
    for name in node.ids:
        prefix, _, local = name.partition(":")
        if prefix in _NAMESPACES:
            namespace, form = _NAMESPACES[prefix]
            # An id of another form would make the statement invalid. The evidence keeps it.
            if valid := re.fullmatch(form, local) or re.fullmatch(form, name):
                refs.setdefault(namespace, valid[0])
    return {"name": best_name(node), "db_refs": refs}


def _evidence(edge: Edge) -> dict[str, Any]:
    ids = {"PMID": edge.pmid, "PMCID": edge.pmcid, "DOI": edge.doi}
    refs = {name: each for name, each in ids.items() if each}
    ends = edge.subject, edge.object
    return {
        "source_api": SOURCE_API,
        "source_id": f"{edge.document}:{edge.event}",
        **({"pmid": refs["PMID"]} if "PMID" in refs else {}),
        "text_refs": refs,
        "text": edge.sentence,
        "epistemics": {
            "negated": edge.negated,
            "hypothesis": edge.speculated,
            "direct": edge.direct,
        },
        "annotations": {
            "relation": edge.relation,
            "score": edge.score,
            "sites": [node.site for node in ends],
            "db_ids": [node.ids for node in ends],
            "agents": {"raw_text": [node.name for node in ends]},
        },
    }
