"""A story that gives an amount as a letter, and asks for the letter."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.drafts import Draft
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.sheet import Sheet


def _letter(draft: Draft) -> str:
    amount = draft.mention.phrase.amount
    return amount.quantifier.norm if amount and amount.quantifier and amount.quantifier.sense == "letter" else ""


def letters(sheet: Sheet) -> Answer | None:
    story = sheet.story
    named = {
        draft.lot.id for draft in story.drafts if _letter(draft) in story.script.asked and not draft.lot.has("question")
    }
    lots = [lot for lot in sheet.lots if lot.id in named]
    if not lots or story.script.asks({"how"}):
        return None
    sheet.lots = [lot for lot in sheet.lots if lot.term.used or not lot.has("question")]
    for other in lots[1:]:
        sheet.equations.equate(other.term, lots[0].term)
    sheet.update(lots[0].marked("asked"))
    relate(sheet)
    settle(sheet, lots[0].term)
    return measure(lots[0].term, lots[0].kind)
