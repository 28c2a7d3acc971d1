"""Accounts for every word of a logic problem. Punctuation and labels need no entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.frames.logic import Spend
from wordstep.frames.refusal import refuse
from wordstep.lexicon.logic_words import FRAME_WORDS
from wordstep.reader.logic import statements as said
from wordstep.reader.logic.drafts import Draft
from wordstep.reader.logic.slots import span_of


def ledger_of(drafts: Sequence[Draft]) -> tuple[Spend, ...]:
    ledger = []
    for draft in drafts:
        spends = [Spend(mention.span, "description", f"{mention.slot}:{mention.id}") for mention in draft.mentions]
        spends += _named_spends(draft)
        spends += [Spend(token.span, "function_word") for token in draft.piece.joiners if token.kind == "word"]
        for token in draft.piece.tokens:
            if any(spend.span[0] <= token.span[0] < spend.span[1] for spend in spends):
                continue
            if token.norm in FRAME_WORDS:
                ledger.append(Spend(token.span, "cue", "logic"))
            elif token.kind not in ("punct", "label", "option"):
                raise refuse("unspent_word", f'I found no use for "{token.text}". Reword the sentence.', token.span)
        ledger += spends
    return tuple(sorted(dict.fromkeys(ledger), key=lambda spend: spend.span))


def _named_spends(draft: Draft) -> Iterator[Spend]:
    statement = draft.statement
    clause: object = statement
    if isinstance(statement, said.Premise | said.Conclusion | said.Whether):
        clause = statement.clause
    elif isinstance(statement, said.Option):
        clause = statement.content
    if isinstance(clause, said.Compares | said.Places | said.Which):
        words = clause.degree if isinstance(clause, said.Compares) else ()
        words += clause.rank if isinstance(clause, said.Places) else ()
        words += clause.wording if isinstance(clause, said.Which) else ()
        yield from (Spend(word.span, "cue", "scale") for word in (clause.verb, *words))
    if isinstance(statement, said.Which) and statement.noun is not None:
        yield Spend(statement.noun.span, "scene", "listed_things")
    elif isinstance(statement, said.Sort):
        yield from (Spend(word.span, "cue", "scale") for word in statement.direction)
    elif isinstance(statement, said.Roster):
        yield Spend(span_of((*statement.before, statement.count, *statement.after)), "scene", "roster")
    elif isinstance(statement, said.Preamble):
        yield Spend(draft.span, "scene", "preamble")
