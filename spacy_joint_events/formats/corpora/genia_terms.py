"""The terms of the GENIA event corpus (Kim, Ohta and Tsujii 2008), which nest in its XML."""

from pathlib import Path

from lxml import etree

from ...data.document import Document, Entity


def read_genia_terms(path: Path) -> Document:
    """A term's type is its class in GENIA's ontology. The title is the first line."""
    root = etree.parse(path, etree.XMLParser(resolve_entities=False, no_network=True))
    text, terms, starts = "", [], []
    for number, sentence in enumerate(root.iter("sentence")):
        text += ("", "\n", " ")[min(number, 2)]
        for action, element in etree.iterwalk(sentence, ("start", "end")):
            if action == "start":
                starts.append(len(text))
                text += element.text or ""
                continue
            start = starts.pop()
            if element.get("sem") and start < len(text):
                terms.append(Entity(element.get("id", ""), element.get("sem"), start, len(text)))
            if element is not sentence:
                text += element.tail or ""
    return Document(text, terms, id=path.stem)
