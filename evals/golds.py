"""The gold of a row, as our own files and the public sets write it, and corrections to golds."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

import msgspec

from wordstep.evals.case import Case, CaseError
from wordstep.evals.claims import find_claims
from wordstep.evals.matching import exact
from wordstep.lexicon.numbers import format_number

GOLD_NAMES = ("gold", "answer", "lsolutions")


def gold_of(fields: Mapping[str, object], column: str | None = None) -> str | None:
    """`fields` has its names in lower case. A null or an empty cell says that the problem has no answer."""
    for name in (column,) if column else GOLD_NAMES:
        if name in fields:
            return plain_gold(fields[name])
    wanted = f'"{column}"' if column else "gold or answer"
    raise CaseError(f"No field is named {wanted}. Name the one that holds the right answer with --gold-column.")


def plain_gold(written: object) -> str | None:
    """The bare answer in "9 (apples)", "... #### 1,200", "$2.50" or ["26"]. Its decimal places are kept."""
    if isinstance(written, list) and written:
        return ", ".join(plain_gold(item) or "" for item in written)
    if isinstance(written, bool):
        return "yes" if written else "no"
    if isinstance(written, dict | list):
        raise CaseError("The gold is neither a number nor text.")
    if written is None or not (gold := str(written).strip()):
        return None
    number, _, unit = gold.partition("(")
    if exact(number) is not None and ")" not in unit.removesuffix(")"):
        return number.strip()
    claims = find_claims(gold)
    if len(claims) != 1:
        return gold
    claim = claims[0]
    if claim.value is None:
        return claim.verdict or claim.text
    digits = claim.numeral[0].replace(",", "")
    return digits if exact(digits) == claim.value else format_number(claim.value)


def load_errata(stored: bytes) -> dict[str, str | None]:
    """Corrected golds by id, from JSON Lines of {"id", "gold", "why"}."""
    golds = {}
    for number, line in enumerate(stored.splitlines(), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line, parse_float=str)
            golds[str(entry["id"])] = plain_gold(entry["gold"])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise CaseError(f'line {number} is not a JSON object with "id" and "gold"') from None
    return golds


def amend(cases: Iterable[Case], errata: Mapping[str, str | None]) -> list[Case]:
    return [msgspec.structs.replace(case, gold=errata[case.id]) if case.id in errata else case for case in cases]
