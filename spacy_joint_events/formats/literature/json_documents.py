"""A document as a JSON object: a text with any entities, our own record, or PubAnnotation's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...data.codec import check_record_version, present, read_attributes
from ...data.document import Citation, Deletion, Entity, Failure, Outcome, Section
from ...errors import InputError, JointEventsError
from ..files import encodable
from .abstracts import date_in, from_inverted_index, unmarked
from .bioc import read_bioc_document
from .builder import DocumentBuilder
from .paper_ids import PMC_NAMES, with_ids

Node = Mapping[str, Any]

SITE_TYPE = "Entity"
_ID_KEYS = ("id", "pmid", "doc_id", "sourceid", "_id")
_ENTITY_KEYS = ("entities", "spans", "ents", "denotations")
# Beside `start_char`, `start` counts tokens.
_STARTS, _ENDS = ("start_char", "start_offset", "start", "begin"), ("end_char", "end_offset", "end")
_DB_ID_KEYS = ("db_ids", "db_id", "kb_id", "identifier", "cui")
# Those of Europe PMC, OpenAlex and Semantic Scholar.
_PUBLISHED = (
    "firstpublicationdate",
    "publication_date",
    "publicationdate",
    "pubyear",
    "publication_year",
)
_HEADLINE = {
    "title": ("title", "headline"),
    "url": ("url", "link"),
    "source": ("source", "publisher"),
}
_FOR_LINKING = (
    "id",
    "predicates",
    "arguments",
    "model",
    "sentences",
    "entities",
    "events",
    "relations",
    "inexact",
)


def read_record(record: Any, name: str, builder: DocumentBuilder) -> Outcome:
    """`name` is for a record that has no id."""
    if not isinstance(record, Mapping):
        return Failure(InputError(builder.path, "not a JSON object", builder.line))
    if "passages" in record:
        return read_bioc_document(record, name, builder)
    record = {str(key).lower(): value for key, value in record.items() if value is not None}
    name = _first(record, _ID_KEYS, name)
    name = encodable(name if isinstance(name, str) else _spelled(name))
    cited = _paper_ids(record)
    if name.isdecimal() and name != cited.pmid:
        if cited.pmcid == f"PMC{name}":
            name = cited.pmcid
        elif record.get("source") in ("AGR", "CBA", "CTX", "ETH", "HIR"):
            # Europe PMC's other sources have numbers of their own.
            name = f"{record['source']}:{name}"
    if "divid" in record:
        # PubAnnotation's parts of one paper are not versions of each other.
        name += f"-{encodable(_spelled(record['divid']))}"
    try:
        return _read(_with_abstract(record), name, cited, builder)
    except JointEventsError as error:
        return Failure(InputError(builder.path, str(error), builder.line), name)


def _paper_ids(record: Node) -> Citation:
    citation = Citation()
    for fields in (record, record.get("ids"), record.get("externalids")):
        if isinstance(fields, Mapping):
            own = {str(key).lower(): value for key, value in fields.items()}
            keys = ("pmid", "pubmed"), ("pmcid", "pmc", "pubmedcentral"), ("doi",)
            citation = with_ids(citation, *(_first(own, each) for each in keys))
    database, number = str(record.get("sourcedb", "")).lower(), record.get("sourceid")
    return with_ids(citation, database == "pubmed" and number, database in PMC_NAMES and number)


def _with_abstract(record: Node) -> Node:
    """With a title and an abstract under those names, whatever a service calls them."""
    if "text" in record:
        return record
    index = record.get("abstract_inverted_index")
    found = {
        "title": record.get("display_name"),
        "abstract": from_inverted_index(index)
        if isinstance(index, Mapping)
        else _first(record, ("abstracttext", "abstract_text", "abstractnote")),
    }
    # Crossref has a list of titles.
    titles = record.get("title")
    is_listed = isinstance(titles, list) and all(isinstance(each, str) for each in titles)
    return {**present(found), **record, **({"title": " ".join(titles or ())} if is_listed else {})}


def _first(record: Node, keys: tuple[str, ...], default: Any = None) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "")), default)


def _field(record: Node, key: str, kind: type | tuple[type, ...], owner: str) -> Any:
    if key not in record:
        raise JointEventsError(f'{owner} should be an object with "{key}"')
    if not isinstance(record[key], kind):
        raise JointEventsError(f'{owner} has a wrong kind of "{key}": {record[key]!r:.40}')
    return record[key]


def _read(record: Node, name: str, cited: Citation, builder: DocumentBuilder) -> Outcome:
    check_record_version(record)
    version = record.get("version")
    version = version if type(version) is int and 0 <= version < 2**31 else None
    if record.get("deleted") is True:
        return Deletion(name, version)
    key = _entity_key(record)
    if "text" in record or not {"title", "abstract"} & record.keys():
        builder.text = encodable(_field(record, "text", str, "the record"))
        _add_sections(record.get("sections", ()), builder)
        for kind in ("title", "abstract"):
            builder.unused[f"{kind}s beside a text"] += (
                str(record.get(kind, "")) not in builder.text
            )
    else:
        has_offsets = any(record.get(each) for each in (key or "", "predicates", "arguments"))
        for kind in (kind for kind in ("title", "abstract") if kind in record):
            marked = _field(record, kind, str, "the record")
            for label, text in [(None, marked)] if has_offsets else unmarked(marked):
                # As in PubTator, offsets count one character between the two.
                builder.text += "\n" if builder.text else ""
                builder.append(kind, text, label)
    if key in ("denotations", "tracks"):
        entities = _denotations(record, builder)
    else:
        entities = _entities(record, key) if key else ()
    for entity in entities:
        _add_entity(entity, builder)
    if key != "annotations" and isinstance(record.get("annotations"), list):
        builder.unused["annotations that are not understood"] += len(record["annotations"])
    for other in ("relations", "events"):
        if isinstance(record.get(other), list):
            builder.unused[other] += len(record[other])
    dates = (
        record.get("date") or date_in(str(_first(record, _PUBLISHED, ""))),
        record.get("revised"),
    )
    date, revised = (encodable(str(each)) if each else None for each in dates)
    citation = replace(cited, version=version, date=date, revised=revised)
    builder.fields = {own: record[own] for own in _FOR_LINKING if own in record}
    builder.fields |= _headline(record)
    return builder.finish(name, citation, given=key is not None)


def _headline(record: Node) -> dict[str, str]:
    """News services have other names for these, and often an object for the source."""
    found = {name: _first(record, keys) for name, keys in _HEADLINE.items()}
    if isinstance(source := found["source"], Mapping):
        found["source"] = _first(source, ("name", "title"))
    return {name: value for name, value in found.items() if isinstance(value, str)}


def _add_sections(sections: Any, builder: DocumentBuilder) -> None:
    for section in sections if isinstance(sections, list | tuple) else [sections]:
        match section:
            case {"start": int(start), "end": int(end)} if builder.fits(start, end, None):
                kind, label = (encodable(str(section.get(k) or "")) for k in ("type", "label"))
                builder.sections.append(Section(kind or "body", start, end, label or None))
            case _:
                builder.unused["sections with no offsets that fit"] += 1


def _entity_key(record: Node) -> str | None:
    """Many tools have `annotations`, and only some have spans there, as BERN2 does."""
    match record:
        case _ if key := next((key for key in _ENTITY_KEYS if key in record), None):
            return key
        case {"tracks": [_, *_]}:
            return "tracks"
        case {"annotations": [{**first}, *_]} if first.keys() & {"span", *_STARTS}:
            return "annotations"
    return None


def _entities(record: Node, key: str) -> Iterable[Any]:
    for entity in _listed(record, key):
        match entity:
            case [start, end, kind]:
                yield {"start": start, "end": end, "type": kind}
            case {"span": {"begin": start, "end": end}, "obj": kind}:
                # BERN2's ids are those of databases.
                ids = "db_ids" if isinstance(entity.get("id"), list) else "id"
                quote = {"text": entity.get("mention"), ids: entity.get("id")}
                yield {"start": start, "end": end, "type": kind, **quote}
            case {"type": kind} if kind == SITE_TYPE and "events" in record:
                # A site goes with its event, and is found anew.
                continue
            case _:
                yield entity


def _denotations(record: Node, builder: DocumentBuilder) -> Iterable[Any]:
    """PubAnnotation has a track for each project. What two of them both mark counts once."""
    tracks = _field(record, "tracks", list, "the record") if "tracks" in record else []
    found: list[Any] = []
    known: dict[str, Any] = {}
    for track in [record, *tracks]:
        if not isinstance(track, Mapping) or "denotations" not in track:
            continue
        if track is not record and isinstance(track.get("relations"), list):
            builder.unused["relations"] += len(track["relations"])
        db_ids, earlier = _db_ids(track), dict(known)
        for entity in _field(track, "denotations", (list, tuple), "the record"):
            if place := _denoted(entity, builder):
                name = str(entity.get("id") or "")
                if same := earlier.get(str(place)):
                    same["db_ids"] += [e for e in db_ids[name] if e not in same["db_ids"]]
                    continue
                entity = known[str(place)] = {"id": name, **place, "db_ids": [*db_ids[name]]}
            found.append(entity)
    return found


def _denoted(entity: Any, builder: DocumentBuilder) -> Node | None:
    match entity:
        case {"span": {"begin": start, "end": end}, "obj": kind}:
            return {"start": start, "end": end, "type": kind}
        case {"span": [_, *_] as bag, "obj": kind}:
            offsets = [
                each.get(key) if isinstance(each, Mapping) else None
                for each in bag
                for key in ("begin", "end")
            ]
            if numbers := [int(n) for n in map(_spelled, offsets) if n.isdecimal()]:
                builder.unused["gaps in discontinuous spans"] += len(bag) - 1
                return {"start": min(numbers), "end": max(numbers), "type": kind}
    return None


def _db_ids(track: Node) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = defaultdict(list)
    for attribute in track["attributes"] if isinstance(track.get("attributes"), list) else ():
        match attribute:
            case {"subj": str(subject), "pred": str(pred), "obj": value}:
                found[subject] += [value] if pred.strip().lower() in _DB_ID_KEYS else []
    return found


def _listed(record: Node, key: str) -> Iterable[Any]:
    match record:
        case {"spans": {**groups}} if key == "spans":
            # From spaCy's Doc.to_json, where a span may be in several groups and an entity too.
            lists: dict[Any, Any] = {"doc.ents": record.get("ents", ()), **groups}
            spans = [s for name in lists for s in _field(lists, name, (list, tuple), '"spans"')]
            return {str(_place_and_label(span)): span for span in spans}.values()
    return _field(record, key, (list, tuple), "the record")


def _place_and_label(span: Any) -> Any:
    return [span.get(k) for k in ("start", "end", "label")] if isinstance(span, Mapping) else span


def _add_entity(entity: Any, builder: DocumentBuilder) -> None:
    fields = entity if isinstance(entity, Mapping) else {}
    start, end, kind = (
        _spelled(_first(fields, keys, ""))
        for keys in [_STARTS, _ENDS, ("given_type", "type", "label")]
    )
    if kind and start.isdecimal() and end.isdecimal():
        ids = _first(fields, _DB_ID_KEYS, [])
        ids = ids if isinstance(ids, list | tuple) else [ids]
        mention = Entity(_spelled(_first(fields, ("id",), "")), kind, int(start), int(end))
        if isinstance(values := fields.get("attributes"), Mapping):
            mention = replace(mention, attributes=tuple(map(encodable, read_attributes(values))))
        builder.add_entity(mention, map(_spelled, filter(None, ids)), str(fields.get("text") or ""))
    else:
        builder.unused["entities with no start, end or type"] += 1


def _spelled(value: Any) -> str:
    """A table's export may write 12 as 12.0 or "12"."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
