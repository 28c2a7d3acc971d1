"""Problems from XML in the ASDiv layout: `<Problem ID=...>` holding `<Body>`, `<Question>` and `<Answer>`."""

from __future__ import annotations

import codecs
from xml.parsers import expat

from wordstep.evals.case import CaseError

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def looks_like_xml(content: bytes) -> bool:
    head = content[:200]
    for mark in _BYTE_ORDER_MARKS:
        head = head.removeprefix(mark)
    return head.replace(b"\0", b"").lstrip().startswith((b"<?xml", b"<Machine-Reading", b"<ProblemSet"))


def xml_problems(content: bytes) -> list[tuple[int, dict[str, str]]]:
    """Each problem's line, with its attributes and the text of its children under lower-case names."""
    problems: list[tuple[int, dict[str, str]]] = []
    path: list[str] = []
    parser = expat.ParserCreate()

    def open_element(tag: str, attributes: dict[str, str]) -> None:
        path.append(tag.casefold())
        if path[-1] == "problem":
            problems.append((parser.CurrentLineNumber, {name.casefold(): text for name, text in attributes.items()}))

    def add_text(text: str) -> None:
        if "problem" in path[:-1]:
            fields, name = problems[-1][1], path[path.index("problem") + 1]
            fields[name] = fields.get(name, "") + text

    def refuse_entities(*declaration: object) -> None:
        raise CaseError("It declares XML entities, which can expand without limit. Save it without them.")

    parser.StartElementHandler = open_element
    parser.EndElementHandler = lambda tag: path.pop()
    parser.CharacterDataHandler = add_text
    parser.EntityDeclHandler = refuse_entities
    try:
        parser.Parse(content, True)
    except CaseError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as fault:
        raise CaseError(f"It is not well-formed XML: {fault}.") from None
    if not problems:
        raise CaseError("It is XML with no <Problem> elements.")
    return [(line, {name: text.strip() for name, text in fields.items()}) for line, fields in problems]
