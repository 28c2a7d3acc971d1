"""The gold of a row, as our own files and the public sets write it, and corrections to golds."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal

import msgspec

from wordstep.evals.case import Case, CaseError
from wordstep.evals.cells import damage_in, plain_cell
from wordstep.evals.claims.amounts import Claim
from wordstep.evals.claims.finding import find_claims
from wordstep.evals.matching import exact
from wordstep.lexicon.numbers import format_number

GOLD_NAMES = ("gold", "answer", "lsolutions", "target")


def plain_gold(written: object) -> str | None:
    """The bare answer in "9 (apples)", "... #### 1,200", "$2.50" or ["26"]. Its decimal places are kept.

    None says that the problem has no answer. Raises CaseError, with words to follow the field's name.
    """
    if isinstance(written, list) and written:
        return ", ".join(plain_gold(item) or "" for item in written) or None
    gold = (plain_cell(written) or "").strip()
    if not gold or gold.casefold() == "none":
        return None
    if damage := damage_in(gold):
        raise CaseError(f'holds "{gold[:40]}", which is {damage}')
    number, _, unit = gold.partition("(")
    if exact(number) is not None and ")" not in unit.removesuffix(")"):
        return number.strip()
    claims = find_claims(gold)
    return _bare(claims[0]) if len(claims) == 1 else gold


def _bare(claim: Claim) -> str:
    if claim.value is None:
        return claim.verdict or claim.text
    digits = claim.numeral[0].replace(",", "")
    number = digits if exact(digits) == claim.value else format_number(claim.value)
    return f"{number}%" if claim.unit_words[:1] in (("%",), ("percent",)) else number


def load_errata(stored: bytes) -> dict[str, str | None]:
    """Corrected golds by id, from JSON Lines of {"id", "gold", "why"}."""
    golds = {}
    for number, line in enumerate(stored.splitlines(), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line, parse_float=Decimal)
            golds[str(entry["id"])] = plain_gold(entry["gold"])
        except (ValueError, KeyError, TypeError, ArithmeticError, RecursionError):
            raise CaseError(f'line {number} is not a JSON object with "id" and "gold"') from None
    return golds


def amend(cases: Sequence[Case], errata: Mapping[str, str | None]) -> list[Case]:
    """Raises CaseError when a corrected id is that of different problems."""
    named: dict[str, Case] = {}
    for case in cases:
        if case.id in errata and (first := named.setdefault(case.id, case)).text != case.text:
            raise CaseError(
                f'The errata correct the id "{case.id}", which a problem of {first.set} and another of {case.set} '
                "both have. Give each its own id, or score the files one at a time"
            )
    return [msgspec.structs.replace(case, gold=errata[case.id]) if case.id in errata else case for case in cases]
