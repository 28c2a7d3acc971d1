"""Checks that each mention of an unknown number means the one that its words pick out."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.literal import Stated, Term
from wordstep.lexicon.numbers import read_number
from wordstep.solver.verifier import literal_cues as cues
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.literal_words import Page

Values = Sequence[Fraction | None]


def check_numbers(page: Page, stated: Stated, values: Values) -> None:
    listed = [term.quantity for line in stated.of_kind("list") for term in line.terms]
    members = listed or list(stated.numbers.members)
    amounts = [value for member in members if (value := values[member]) is not None]
    traits: set[str] = set()
    multiple = Fraction(1)
    for term in stated.walk():
        if term.op not in ("unknown", "them"):
            continue
        own = page.own(term.span, term.operands)
        own = own[2:] if own[1:2] == ["'s"] else own
        traits.update(cues.TRAITS[word] for word in own if word in cues.TRAITS)
        picking = [
            word for word in own if word not in cues.TRAITS and (word not in cues.MENTIONS or word in cues.POSITIONS)
        ]
        if term.op == "them":
            multiple = (term.operands[0].value or multiple) if term.operands else multiple
            is_right = not picking or read_number(picking) == len(members)
        else:
            is_right = _is_picked(term, picking, members, amounts, values)
        if not is_right:
            raise page.unsaid(term.span, "which number it is")
    _check_letters(stated)
    _check_traits(stated, amounts, traits, multiple, values)


def _is_picked(term: Term, picking: list[str], members: Sequence[int], amounts: list[Fraction], values: Values) -> bool:
    word = picking[0] if picking else "one"
    if picking[1:] not in ([], ["one"]) or not amounts:
        return False
    if word in cues.POSITIONS:
        return term.quantity in members[cues.POSITIONS[word] :][:1]
    ordered = sorted(amounts)
    by_size = {"middle": ordered[len(ordered) // 2]}
    by_size |= dict.fromkeys(cues.WORDINGS["largest"].cues, ordered[-1])
    by_size |= dict.fromkeys(cues.WORDINGS["smallest"].cues, ordered[0])
    return word in by_size and values[term.quantity] == by_size[word]


def _check_letters(stated: Stated) -> None:
    pairs = {(term.name, term.quantity) for term in stated.walk() if term.op in ("letter", "blank")}
    quantities = {quantity for _, quantity in pairs}
    if not len(pairs) == len({name for name, _ in pairs}) == len(quantities - set(stated.numbers.members)):
        raise VerificationError("The letters do not each stand for one number.", stated.lines[0].span)


def _check_traits(
    stated: Stated, amounts: list[Fraction], traits: set[str], multiple: Fraction, values: Values
) -> None:
    step = multiple * (1 + bool(traits & {"even", "odd"})) if "consecutive" in traits else 0
    holds = {
        "consecutive": all(amount == amounts[0] + step * place for place, amount in enumerate(amounts))
        and all(amount % multiple == 0 for amount in amounts),
        "whole": all(amount.denominator == 1 for amount in amounts),
        "even": all(amount % 2 == 0 for amount in amounts),
        "odd": all(amount % 2 == 1 for amount in amounts),
        "positive": all(amount > 0 for amount in amounts),
        "negative": all(amount < 0 for amount in amounts),
    }
    ascending = [values[member] or 0 for member in stated.numbers.ascending]
    is_claimed_rightly = stated.numbers.step == step and (
        "positive" in traits or "positive" not in stated.numbers.traits
    )
    if not is_claimed_rightly or ascending != sorted(ascending) or not all(holds[trait] for trait in traits):
        raise VerificationError("The numbers are not of the sort that the text names.", stated.lines[0].span)
