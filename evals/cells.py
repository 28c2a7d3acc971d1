"""A gold or a claim as a spreadsheet or a data frame stores it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from wordstep.evals.case import CaseError
from wordstep.evals.matching import exact

_AMOUNT = re.compile(r"([-+(]?\s?(?:[$£€]|USD|EUR|GBP)?\s?-?)([0-9][0-9.,'’\s]*?)([.,]--?)?(\s?[^0-9.,'’/:]*)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:(['’\s])[0-9]{3}(?:\1[0-9]{3})*)(?:[.,][0-9]+)?")
_GROUPED_BY_DOTS = re.compile(r"[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+,[0-9]+|(?:\.[0-9]{3}){2,})")
_GROUPED_IN_LAKHS = re.compile(r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}(?:\.[0-9]+)?")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,]([0-9]+))?[Ee]\+?([0-9]{1,2})")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?i)[0-9]{{1,2}}[-./] ?{_MONTH}(?:[-./][0-9]+)?|{_MONTH}[-./][0-9]+"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ T].*)?"
)
_ERROR = re.compile(r"#[A-ZÄÖÜ][A-Z/0-9_ÄÖÜ]*[!?]?|#{2,}|Err:[0-9]+|=.+")
_MISSING = frozenset({"n/a", "na", "n.a.", "nan", "null", "<na>", "nat", "inf", "infinity", "-", "--", "—", "?", "tbd"})


def plain_cell(written: object) -> str | None:
    """The cell in English notation; None when it is empty. Raises CaseError for a structure."""
    if isinstance(written, list | tuple) and written:
        return ", ".join(plain_cell(item) or "" for item in written)
    if isinstance(written, dict | list):
        raise CaseError("is neither a number nor text")
    if written is None:
        return None
    text = str(written).strip()
    bare = text.removeprefix("'").replace("\u2212", "-")  # An apostrophe keeps a spreadsheet from converting a cell.
    if len(bare) < 40 and _SCIENTIFIC.fullmatch(bare):
        return bare.replace(",", ".")
    if len(bare) < 80 and (parts := _AMOUNT.fullmatch(bare)):
        return f"{parts[1]}{_english(parts[2])}{parts[4]}"
    return str(written) if text else None  # Blank lines count in a working.


def _english(digits: str) -> str:
    if _GROUPED.fullmatch(digits):
        return re.sub(r"['’\s]", "", digits).replace(",", ".")
    if _GROUPED_IN_LAKHS.fullmatch(digits):
        return digits.replace(",", "")
    if _GROUPED_BY_DOTS.fullmatch(digits) or (_DECIMAL_COMMA.fullmatch(digits) and not _EITHER_WAY.fullmatch(digits)):
        return digits.replace(".", "").replace(",", ".")
    return digits


def damage_in(text: str) -> str | None:
    """What a spreadsheet has left in place of a value."""
    if _ERROR.fullmatch(text):
        return "a formula" if text.startswith("=") else "a spreadsheet's error"
    if _DATE.fullmatch(text):
        return "a date"
    return "the mark of a missing value" if text.casefold() in _MISSING else None


def may_leave_doubt(written: object, next_cell: str | None) -> bool:
    return any(_other_readings(written, next_cell))


def doubt_about(written: object, next_cell: str | None, answer: str | None) -> str | None:
    """How a cell that does not match the answer may yet have been meant as it."""
    value = exact(answer or "")
    for reading, margin, how in _other_readings(written, next_cell):
        if reading is not None and value is not None and abs(abs(reading) - abs(value)) <= margin:
            return f"may mean {answer}, {how}"
    return None


def _other_readings(written: object, next_cell: str | None) -> Iterator[tuple[Fraction | None, Fraction, str]]:
    """Each with its margin and its reason. Only typed text has any."""
    text = written.strip() if isinstance(written, str) and len(written) < 80 else ""
    if scientific := _SCIENTIFIC.fullmatch(text):
        margin = Fraction(10) ** (int(scientific[2]) - len(scientific[1] or "")) / 2
        yield exact(text.replace(",", ".")), margin, "shown with fewer digits"
    if (parts := _AMOUNT.fullmatch(text)) is None:
        return
    digits = parts[2]
    if _EITHER_WAY.fullmatch(digits):
        margin = Fraction(1, 2000) if "," in digits else Fraction(0)
        yield exact(digits.replace(".", "").replace(",", ".")), margin, "where a comma marks the decimals"
    if parts[1].startswith("("):
        yield exact(_english(digits).replace(",", "")), Fraction(0), "as accountants write a loss"
    if next_cell and len(next_cell) < 80 and not parts[4] and (spilt := _AMOUNT.fullmatch(next_cell)):
        for joined in (f"{digits}{spilt[2]}", f"{digits}.{spilt[2]}"):
            yield exact(joined), Fraction(0), "cut in two at a comma"
