"""What became of each word: the ledger's verdict, with the amount and the rule that it belongs to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.graph import Relation
from wordstep.frames.logic import LogicGraph, Spend
from wordstep.frames.show_literal import show_line
from wordstep.frames.statements import Amount, Equal, Stated
from wordstep.lexicon.closed import FUNCTION_WORDS
from wordstep.lexicon.tokens import Token
from wordstep.solver.verifier.ledger import RULES, word_uses
from wordstep.solver.verifier.tokens import TokenizedText
from wordstep.tracing.meaning.inquiry import Inquiry
from wordstep.tracing.meaning.logic import name_of
from wordstep.tracing.meaning.statements import taken_as
from wordstep.tracing.meaning.working import Working

_SLOTS = {"agent": "who", "recipient": "to whom", "source": "from whom or what", "place": "where", "time": "when"}

_OF_AN_ANSWER = ("not_restated", "asked_unit")  # The ledger's doubts that mean nothing without one.
_TELLING = {"scene": 0, "aside": 0, "unspent": 2}
_UNUSED_ARTICLE = "It was read as 1 and is not used, but the ledger asks no account of an article."
_FORM = "cue", "form", "It sets a question apart, says how to give the answer, or offers one."


class Fate(NamedTuple):
    span: Span
    use: str  # one of the ledger's, "unread", or empty
    rule: str
    reason: str


def fates_of(inquiry: Inquiry) -> list[Fate]:
    """One for each token of the text's sentences."""
    tokens = [token for sentence in inquiry.sentences for token in sentence.tokens]
    if inquiry.is_past_a_limit:
        return [Fate(token.span, "unread", "", "Not read: the text is past a limit.") for token in tokens]
    text = TokenizedText(inquiry.text)
    found = _in_logic(text, inquiry.logic_graphs[0]) if inquiry.logic_graphs else []
    for working in inquiry.workings:
        own = TokenizedText(working.text)
        found += _in_literal(own, working) if working.lines else _Amounts(working, own).fates()
    # A word that several questions share is shown as the one that has most to say of it.
    fates = {fate.span: fate for fate in sorted(found, key=lambda fate: _TELLING.get(fate.use, 1))}
    for place, fault in inquiry.faults.items():
        for token in inquiry.sentences[place].tokens:
            lost = Fate(token.span, "unread", "", "Its sentence was not understood, so it has no part in the graph.")
            is_at_fault = fault.span[0] <= token.span[0] < fault.span[1]
            fates[token.span] = Fate(token.span, "unspent", fault.code, fault.message) if is_at_fault else lost
    apart = _FORM if inquiry.reading else ("unread", "", "It has no part in a graph.")
    return [fates.get(token.span) or Fate(token.span, *apart) for token in tokens]


def _in_literal(text: TokenizedText, working: Working) -> list[Fate]:
    fates = [Fate(token.span, "function_word", "talk", "It only sets the task.") for token in text.tokens]
    for line in working.lines:
        shown = f"“{show_line(line)}”"
        for place in text.within(line.span):
            fates[place] = Fate(
                fates[place].span, "cue", line.kind, f"Part of {shown}, which states its own operations."
            )
        for place in (place for term in line.walk() if term.op == "figure" for place in text.within(term.span)):
            fates[place] = Fate(fates[place].span, "number", "given", f"A number in {shown}.")
    return fates


def _is_function_word(token: Token) -> bool:
    return token.norm in FUNCTION_WORDS or token.kind in ("punct", "label")


class _Amounts:
    def __init__(self, working: Working, text: TokenizedText) -> None:
        self._working, self._text, self._story = working, text, working.story
        self._covering: dict[int, list[int]] = defaultdict(list)  # a token's place -> the amounts that it lies in
        self._valued: dict[int, int] = {}
        self._equated: dict[int, Equal] = {}
        for index, amount in enumerate(self._story.amounts):
            for place in text.within(amount.span) if amount.status != "bare" else ():
                self._covering[place].append(index)
        for each in self._story.statements:
            if isinstance(each, Equal):
                self._equated.update(dict.fromkeys(text.within(each.span), each))
            elif isinstance(each, Stated) and each.source == "text":
                self._valued.update((place, each.amount) for span in each.spans for place in text.within(span))
        self._uses: dict[object, Relation] = {}
        for graph in working.graphs[:1]:
            for relation in reversed(graph.relations):
                for member in (relation.result, *relation.operands):
                    self._uses[graph.quantities[member].spans[:1], graph.quantities[member].label] = relation

    def fates(self) -> list[Fate]:
        working = self._working
        if working.reading:
            uses = word_uses(working.reading, working.solution, working.lexicon)
            moot = () if working.solution else _OF_AN_ANSWER
            verdicts = [("description",) * 2 if each.rule in moot else (str(each.use), each.rule) for each in uses]
        else:
            verdicts = [self._as_told(place) for place in range(len(self._text.tokens))]
        return [self._fate(place, use, rule) for place, (use, rule) in enumerate(verdicts)]

    def _as_told(self, place: int) -> tuple[str, str]:
        """With no proof, the ledger has nothing to judge."""
        if place in self._valued:
            return "number", "given"
        if _is_function_word(self._text.tokens[place]) and self._role(place) is None:
            return "function_word", "function_word"
        return ("description", "description") if self._covering[place] or place in self._equated else ("", "")

    def _fate(self, place: int, use: str, rule: str) -> Fate:
        span, general = self._text.tokens[place].span, RULES.get(rule, "With no proof, the ledger has not judged it.")
        if place in self._valued:
            index = self._valued[place]
            if use == "function_word" and self._is_dropped(index):
                use, rule, general = "aside", "unused_article", _UNUSED_ARTICLE
            lead = "The number in" if use == "number" else f"{general} It is the number in"
            return Fate(span, use, rule, f"{lead} {self._quoted(index)}.{self._use_of(index)}")
        found = self._role(place)
        if found is not None and use in ("description", "scene", "function_word"):
            index, role = found
            is_used = use == "description" or bool(self._use_of(index))
            rule = self._story.amounts[index].rule
            idle = "" if is_used else " The working does not use that amount."
            return Fate(span, "description" if is_used else use, rule, f"{role}.{self._use_of(index)}{idle}")
        if use in ("function_word", "harmless") or not (self._covering[place] or place in self._equated):
            return Fate(span, use, rule, general)
        return self._part_of_an_amount(place, use, rule, general)

    def _is_dropped(self, index: int) -> bool:
        """Whether the story counts it as an amount, and a finished working does without it."""
        is_counted = "weak" not in self._story.amounts[index].cues
        return is_counted and self._working.solution is not None and not self._use_of(index)

    def _part_of_an_amount(self, place: int, use: str, rule: str, general: str) -> Fate:
        span = self._text.tokens[place].span
        if equal := self._equated.get(place):
            whole, own, working = self._working.told.equation(equal), equal.rule, self._use_of(equal.result)
        else:
            index = self._nearest(place, self._covering[place])
            whole, own, working = self._quoted(index), self._story.amounts[index].rule, self._use_of(index)
        if use == "description" or (use == "scene" and working):
            return Fate(span, "description", own, f"Part of {whole}, by the rule “{own}”.{working}")
        if use in ("unspent", "aside"):
            return Fate(span, use, rule, f"{general} It is part of {whole}.")
        return Fate(span, use, rule, f"{general} It is part of {whole}, by the rule “{own}”.{working}")

    def _role(self, place: int) -> tuple[int, str] | None:
        token = self._text.tokens[place]
        lemmas = {token.norm, *(each.lemma for each in self._working.lexicon.analyses(token.norm))}
        roles = {i: role for i in self._covering[place] for role in self._roles(i, token, lemmas)}
        if not roles:
            return None
        index = self._nearest(place, list(roles))
        return index, roles[index]

    def _roles(self, index: int, token: Token, lemmas: set[str]) -> Iterator[str]:
        """The most telling comes last."""
        amount: Amount = self._story.amounts[index]
        for slot, referent in amount.marks:
            is_mention = referent.span[0] <= token.span[0] < referent.span[1] and referent.span == token.span
            if slot in _SLOTS and (is_mention or not lemmas.isdisjoint(referent.concepts - FUNCTION_WORDS)):
                yield f"It says {_SLOTS[slot]} in {self._quoted(index)}: {referent.words}"
        if any(not lemmas.isdisjoint((kind.noun, kind.unit)) for kind in amount.per):
            yield f"It is what {self._quoted(index)} is a rate over"
        if not lemmas.isdisjoint((amount.kind.noun, amount.kind.unit, amount.kind.stuff, *amount.kind.sorts)):
            yield f"It says what is counted in {self._quoted(index)}"
        elif amount.verb.partition(" ")[0] in lemmas:
            yield f"The verb of {self._quoted(index)}, taken as {taken_as(amount)}"

    def _nearest(self, place: int, amounts: list[int]) -> int:
        """The narrowest; of those from one clause, the last whose number has been read by this word."""
        counted = {self._valued[at]: at for at in range(max(place - 8, 0), place) if at in self._valued}

        def farness(index: int) -> tuple[int, int]:
            start, end = self._story.amounts[index].span
            return end - start, -counted.get(index, -1)

        return min(amounts, key=farness)

    def _quoted(self, index: int) -> str:
        return f"“{self._working.told.clause(index)}”"

    def _use_of(self, index: int) -> str:
        amount = self._story.amounts[index]
        if (relation := self._uses.get(((amount.span,), amount.label))) is None:
            return ""
        return f" That amount is in {self._working.sayings[0].arithmetic(relation)}, by the rule “{relation.rule}”."


def _in_logic(text: TokenizedText, graph: LogicGraph) -> list[Fate]:
    spends: list[list[Spend]] = [[] for _ in text.tokens]
    for spend in graph.ledger:
        for place in text.within(spend.span):
            spends[place].append(spend)
    return [Fate(token.span, *_use_in_logic(token, own, graph)) for token, own in zip(text.tokens, spends, strict=True)]


def _use_in_logic(token: Token, spends: list[Spend], graph: LogicGraph) -> tuple[str, str, str]:
    """The most telling of the spends that cover the token."""
    names = {spend.use: spend.name for spend in reversed(spends)}
    if "cue" in names:
        return "cue", names["cue"], f"A cue: the rule “{name_of(names['cue'], graph)}” acted on it."
    slot, _, term = names.get("description", "").partition(":")
    if term:
        return "description", slot, f"It names the {'class' if slot == 'singular' else slot} “{name_of(term, graph)}”."
    if _is_function_word(token):
        return "function_word", "function_word", RULES["function_word"]
    if "scene" in names:
        return "scene", names["scene"], f"Scene: it states no premise, by the rule “{name_of(names['scene'], graph)}”."
    return "unspent", "", "The ledger has no entry for it."
