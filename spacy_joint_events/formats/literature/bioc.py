"""BioC, read and written. The XML is read into the JSON's shape, so one reader serves both."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from lxml import etree

from ...data.codec import FORMAT_VERSION, attribute_values, present
from ...data.dates import iso_date
from ...data.document import (
    Citation,
    Deletion,
    Document,
    Entity,
    Event,
    Failure,
    Outcome,
    Relation,
    fresh_ids,
)
from ...errors import InputError
from ..standoff.spans import Counting, Ruler, Unit
from ..streams import Stream
from .builder import REFERENCES, DocumentBuilder, split_ids
from .paper_ids import PMC_NAMES, with_ids
from .xml_records import Element, xml_records

Node = Mapping[str, Any]

# Infons that hold database ids, in lower case and with only their letters.
_ID_KEY = re.compile(
    r".*identifiers?|(concept|normalized|db|gene)id"
    r"|(cui|mesh|omim|uniprot|(ncbi|entrez)gene|ncbitaxonomy)(id)?"
)
# A gap up to this long is filled, so that the input's offsets stay true.
_LONGEST_GAP = 100


def read_bioc_xml(stream: Stream, name: str) -> Iterator[Outcome]:
    for found in xml_records(stream, ["document"]):
        if isinstance(found, Failure):
            yield found
            continue
        line, element = found
        builder = DocumentBuilder(stream.path, line)
        source = {"source": element.xpath("string(../source)")}
        yield read_bioc_document(source | _node(element, builder.unused), f"{name}:{line}", builder)


def _node(element: Element, unused: Counter[str]) -> dict[str, Any]:
    def text(child: Element) -> str:
        if len(child):
            unused["XML entities, which are not expanded"] += len(child)
        return (child.text or "") + "".join(inner.tail or "" for inner in child)

    node: dict[str, Any] = {**element.attrib, "infons": {}}
    for child in element.iterchildren("*"):
        if child.tag == "infon":
            node["infons"][child.get("key", "")] = text(child)
        elif child.tag in ("id", "offset", "text"):
            node[child.tag] = text(child)
        else:
            node.setdefault(f"{child.tag}s", []).append(_node(child, unused))
    return node


def read_bioc_document(document: Node, name: str, builder: DocumentBuilder) -> Outcome:
    """`name` is for a document that has no id. Its `source` is that of its collection."""
    name = str(document.get("id") or "").strip() or name
    try:
        infons = _infons(document)
        version = (
            int(infons["version"]) if re.fullmatch(r"\d{1,9}", infons.get("version", "")) else None
        )
        if infons.get("deleted") == "true":
            return Deletion(name, version)
        name, cited = _identified(document, name)
        pieces = []
        for passage in _all(document, "passages"):
            if not _is_reference(passage):
                pieces += _add_passage(passage, builder)
            elif _infons(passage).get("type") != "title":
                builder.unused[REFERENCES] += 1
        _add_annotations(document, pieces, builder)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        cause = f"not BioC: {'it lacks ' * isinstance(error, KeyError)}{error}"
        return Failure(InputError(builder.path, cause, builder.line), name)
    dates = (infons.get("date") or document.get("date"), infons.get("revised"))
    found = (re.match(r"\d{4}(?:-\d\d){0,2}(?!\d)", str(date)) for date in dates)
    date, revised = ((each and iso_date(each[0])) or None for each in found)
    return builder.finish(name, replace(cited, version=version, date=date, revised=revised))


def _identified(document: Node, name: str) -> tuple[str, Citation]:
    """NCBI's full texts have the bare number of their PMCID for an id, which looks like a PMID."""
    front = _infons(next(iter(_all(document, "passages")), {}))
    citation = Citation()
    for fields in (document, _infons(document)):
        citation = with_ids(citation, *map(fields.get, ("pmid", "pmcid", "doi")))
    citation = with_ids(citation, *(front.get(f"article-id_{k}") for k in ("pmid", "pmc", "doi")))
    source = str(document.get("source") or "").strip().lower()
    if name != citation.pmid and (source in PMC_NAMES or name.startswith("PMC")):
        citation = with_ids(citation, pmcid=name)
    elif source in ("pubmed", "pubtator") and citation.pmcid != f"PMC{name}":
        citation = with_ids(citation, pmid=name)
    is_pmc_number = citation.pmcid == f"PMC{name}" and name != citation.pmid
    return f"PMC{name}" if is_pmc_number else name, citation


def _is_reference(passage: Node) -> bool:
    infons = _infons(passage)
    return (
        infons.get("section_type", "").upper() == "REF" or infons.get("type", "").lower() == "ref"
    )


def _all(node: Node, key: str) -> list[Node]:
    return node.get(key) or []


def _infons(node: Node) -> dict[str, str]:
    infons = node.get("infons") or {}
    return {key: str(value).strip() for key, value in infons.items() if value is not None}


# A passage or sentence: its offset in the input, and its start and end in our text.
Piece = tuple[int, int, int]


def _add_passage(passage: Node, builder: DocumentBuilder) -> list[Piece]:
    infons, sentences = _infons(passage), _all(passage, "sentences")
    parts = [passage] if passage.get("text") or not sentences else sentences
    text, pieces = "", []
    start = len(builder.text)
    for part in parts:
        offset, own = int(part.get("offset") or 0), part.get("text") or ""
        gap, before = offset - start - len(text), text or builder.text
        if not 0 < gap <= _LONGEST_GAP:
            gap = int(bool(own and before) and not before[-1].isspace())
        if text:
            text += " " * gap
        else:
            builder.text += "\n" * gap
            start += gap
        pieces.append((offset, start + len(text), start + len(text) + len(own)))
        text += own
    kind = infons.get("type", "").lower() or "body"
    builder.append(kind, text, infons.get("label") or infons.get("section_type"))
    for node in [passage, *sentences]:
        _add_annotations(node, pieces, builder)
    return pieces


def _add_annotations(node: Node, pieces: list[Piece], builder: DocumentBuilder) -> None:
    builder.unused["relations"] += len(_all(node, "relations"))
    for annotation in _all(node, "annotations"):
        infons = _infons(annotation)
        # Our own output has these beside its entities, and they are found anew.
        if infons.get("part_of_event"):
            continue
        ids = [
            each
            for key, value in infons.items()
            if _ID_KEY.fullmatch(re.sub(r"[\W_]", "", key).lower())
            for each in split_ids(value)
        ]
        kind = infons.get("given_type") or infons.get("type", "")
        mention = Entity(
            str(annotation.get("id") or ""), kind, *_place(annotation, pieces, builder)
        )
        builder.add_entity(mention, dict.fromkeys(ids))


def _place(annotation: Node, pieces: list[Piece], builder: DocumentBuilder) -> tuple[int, int]:
    """Tools count characters, bytes or UTF-16 units, and the quote tells which. Empty if none."""
    try:
        spans = [(int(each["offset"]), int(each["length"])) for each in annotation["locations"]]
        first, last = min(at for at, _ in spans), max(at + length for at, length in spans)
        offset, start, end = max(piece for piece in pieces if piece[0] <= first)
    except (KeyError, TypeError, ValueError):
        return 0, 0
    quote = annotation.get("text") if len(spans) == 1 else None
    builder.unused["gaps in discontinuous spans"] += len(spans) - 1
    for unit in Unit:
        found = Ruler(builder.text[start:end], Counting(unit)).places(first - offset, last - offset)
        if found and builder.fits(start + found[0], start + found[1], quote):
            return start + found[0], start + found[1]
    return 0, 0


HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
    "<collection>\n<source>spacy-joint-events</source>\n<date/>\n<key/>\n"
    f'<infon key="format_version">{FORMAT_VERSION}</infon>\n'
)
FOOTER = "</collection>\n"

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def format_document(document: Document | Deletion) -> str:
    """An event is a relation between its trigger and its arguments."""
    root = etree.Element("document")
    _add(root, "id", document.id)
    if isinstance(document, Deletion):
        _add_infons(root, {"version": document.version, "deleted": True})
        # The DTD wants a passage.
        _add(_add(root, "passage"), "offset", 0)
    else:
        model = {f"model_{key}": value for key, value in document.model.items()}
        _add_infons(root, vars(document.citation) | model)
        _add_content(root, document)
    return etree.tostring(root, encoding="unicode", pretty_print=True)


def _add_content(root: etree._Element, document: Document) -> None:
    parts = dict.fromkeys(document.entities) | dict.fromkeys(document.sites, "site")
    names = fresh_ids("T", [*(span.id for span in parts), *(e.id for e in document.events)])
    keys = dict.fromkeys((event.type, event.start, event.end) for event in document.events)
    triggers = {key: Entity(next(names), *key) for key in keys}
    _add_passages(root, document, parts | dict.fromkeys(triggers.values(), "trigger"))
    for event in document.events:
        relation = _add(root, "relation", id=event.id)
        infons = {key: getattr(event, key) for key in ("type", "negated", "speculated", "score")}
        _add_infons(relation, attribute_values(event.attributes) | infons)
        trigger = triggers[event.type, event.start, event.end]
        _add(relation, "node", refid=trigger.id, role="Trigger")
        _add_arguments(relation, event)
    for each in document.relations:
        relation = _add(root, "relation", id=each.id)
        _add_infons(relation, {"type": each.type, "score": each.score})
        _add_arguments(relation, each)


def _add_arguments(relation: etree._Element, item: Event | Relation) -> None:
    for argument in item.arguments:
        _add(relation, "node", refid=argument.target, role=argument.role)


def _add_passages(root: etree._Element, document: Document, spans: dict[Entity, Any]) -> None:
    """One from each section's start to the next, so that no text is lost between them.

    `spans` says of each what part of an event it is, if any.
    """
    text, sections = document.text, {each.start: each for each in document.sections}
    cuts = {at for at in sections if not any(span.start < at < span.end for span in spans)}
    for start, end in pairwise([*sorted({0, *cuts}), len(text)]):
        passage, own = _add(root, "passage"), [span for span in spans if start <= span.start < end]
        if section := sections.get(start):
            end = max([start + len(text[start:end].rstrip()), *(span.end for span in own)])
            _add_infons(passage, {"type": section.type, "label": section.label})
        _add(passage, "offset", start)
        _add(passage, "text", text[start:end])
        for span in own:
            annotation = _add(passage, "annotation", id=span.id)
            infons = {
                "type": span.type,
                "given_type": span.given_type or None,
                "part_of_event": spans[span],
                "identifier": ";".join(span.db_ids) or None,
                "name": span.name or None,
            }
            _add_infons(annotation, attribute_values(span.attributes) | present(infons))
            _add(annotation, "location", offset=str(span.start), length=str(span.end - span.start))
            _add(annotation, "text", document.quote(span))


def _add_infons(parent: etree._Element, infons: Mapping[str, Any]) -> None:
    for key, value in infons.items():
        if value is not None:
            _add(parent, "infon", str(value).lower() if isinstance(value, bool) else value, key=key)


def _add(
    parent: etree._Element, tag: str, text: object = None, **attributes: str
) -> etree._Element:
    # One character for one, so that offsets hold.
    attributes = {key: _NOT_IN_XML.sub(" ", value) for key, value in attributes.items()}
    element = etree.SubElement(parent, tag, attributes)
    element.text = None if text is None else _NOT_IN_XML.sub(" ", str(text))
    return element
