"""XML files, with errors that name the line."""

from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError


def read_xml(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except OSError as error:
        raise InputError.unreadable(path, error) from None
    except ElementTree.ParseError as error:
        raise InputError(
            path, f"not XML: {str(error).partition(':')[0]}", error.position[0]
        ) from None
