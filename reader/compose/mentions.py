"""What a predication adds where it gives no number: one thing, one period, or a kind to count by."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames import syntax
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Mark
from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.reader import labels
from wordstep.reader.compose.describing import describe
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import kind_of, unit_kind
from wordstep.reader.compose.marks import marks_of
from wordstep.reader.compose.phrases import (
    has,
    is_all,
    is_indefinite,
    is_measured,
    is_named,
    is_person,
    is_plural,
    is_time,
    norm,
    noun,
    one,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.shares import stock
from wordstep.reader.compose.spots import Spot


def mention(draft: Draft, predication: Predication, has_amounts: bool) -> None:
    if not has_amounts:
        marks_of(draft, predication, None)
    asides = [part for aside in predication.asides if predication.question for part in aside.parts]
    beyond = predication.standard.parts if predication.standard and predication.question else ()
    for part in (*predication.parts, *asides, *beyond):
        phrase = part.phrase
        if phrase is None or is_measured(phrase) or has(phrase, "name", "pronoun"):
            continue
        if is_time(phrase) and has(phrase, "unit"):
            if phrase.determiner and is_indefinite(phrase) and _says_how_long(draft, predication, part):
                _period(draft, phrase, phrase.determiner)
        elif part.kind == "object" and not has_amounts:
            _object(draft, predication, part, phrase)


def _period(draft: Draft, phrase: Phrase, article: Word) -> None:
    """ "In a week" is a count of one."""
    amount = Amount(unit_kind(noun(phrase)), labels.BARE, phrase.span, "period", event=draft.event, effect="none")
    draft.state(draft.add(replace(amount, cues=frozenset({"weak"}))), one(article))


def _object(draft: Draft, predication: Predication, part: Part, phrase: Phrase) -> None:
    article = phrase.determiner
    if is_all(phrase) and draft.amounts and not predication.question:
        _all(draft, predication, part, phrase)
    if article is None or phrase.head is None or not is_indefinite(phrase) or predication.denied:
        return
    spot = Spot(replace(phrase, amount=syntax.Amount(one(article)), determiner=None), phrase, part)
    amount = describe(draft, predication, spot, is_theme=True)
    is_counted = any(each.kind.noun == amount.kind.noun and "weak" not in each.cues for _, each in draft.recent())
    is_real = is_counted and amount.effect in ("gains", "loses", "puts", "removes")
    if is_real and any("listed" in each.classes for each in amount.marked("recipient")):
        raise refuse("unsupported", "I cannot tell whether this is one for each of them, or one in all.", phrase.span)
    draft.state(draft.add(amount if is_real else replace(amount, cues=amount.cues | {"weak"})), one(article))


def _all(draft: Draft, predication: Predication, part: Part, phrase: Phrase) -> None:
    """To give away all of something is to give what the stock has come to."""
    amount = describe(draft, predication, Spot(phrase, phrase, part), is_theme=True)
    if amount.effect in ("loses", "removes") and amount.mode == "actual" and not predication.denied:
        held = stock(amount, amount.kind, "now", *(Mark("agent", loser) for loser in [amount.flow.loser] if loser))
        whole = draft.add(held)
        draft.equate(
            "same", "identity", "all", draft.add(replace(amount, rule="rest", whole=(whole,))), (whole,), phrase.span
        )


def introduce(draft: Draft, predication: Predication) -> None:
    """Until something is counted, a left-out noun stands for the last plural object. So it does after an "if"."""
    if predication.link == "if" and not predication.is_measured:
        _bring_to_mind(draft, predication)
    elif all("weak" in amount.cues for amount in draft.amounts[:4]) and not _is_bare_count(predication.subject):
        for phrase in predication.objects:
            things = phrase.of if phrase.of is not None and not is_plural(phrase) else phrase
            if is_plural(things) and is_named(things) and not is_measured(phrase):
                draft.kinds.append(kind_of(draft, things))


def _bring_to_mind(draft: Draft, predication: Predication) -> None:
    """ "If the rolls are shared equally, how many does each get?" asks for rolls."""
    themes = [predication.subject] if predication.passive else predication.objects[-1:]
    told = {kind.noun for _, each in draft.recent() for kind in (each.kind, *each.unders)}
    for phrase in filter(None, themes):
        if is_plural(phrase) and is_named(phrase) and not is_person(phrase) and not phrase.conjuncts:
            kind = kind_of(draft, replace(phrase, amount=None))
            draft.kinds += [kind] if kind.noun in told - {""} or not draft.amounts else []


def _is_bare_count(subject: Phrase | None) -> bool:
    return subject is not None and is_measured(subject) and subject.head is None


def _says_how_long(draft: Draft, predication: Predication, period: Part) -> bool:
    """As "in a week" does in a question, and "for a week" beside so much a day."""
    if predication.question:
        return sense(period.word) != "per"
    paces = [each.per for each in draft.amounts[-1:] if each.event == draft.event]
    return norm(period.word) == "for" and any(under.dimension == "time" for per in paces for under in per)
