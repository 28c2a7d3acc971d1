"""Yes or no: two amounts are found, and the answer is whether one stands to the other as the question has it."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.graph import Compared
from wordstep.frames.statements import Amount, Kind, Mark, Referent, Stated
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.signs import BOUNDS, shows
from wordstep.reader import labels
from wordstep.reader.compose import rewording
from wordstep.reader.compose.comparisons import told_beside
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, kind_of
from wordstep.reader.compose.marks import marks_of
from wordstep.reader.compose.mentions import mention
from wordstep.reader.compose.phrases import POINTED, is_asked, is_measured, is_named, norm, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of
from wordstep.reader.compose.spots import spots_of
from wordstep.reader.compose.standards import standard_of
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.rivals import degree_in, pointing
from wordstep.reader.compose.topics.wordings import equate, known, numbers_told, within, words_of, worked


def _bound(phrase: Phrase) -> str:
    return BOUNDS.get(norm(phrase.amount.hedge), "") if phrase.amount and number(phrase) else ""


def limits(draft: Draft, predication: Predication) -> bool:
    """Notes the number of "at least 48 inches". It fixes no amount, but a question of what is enough needs no more."""
    for phrase in within(predication) if not predication.question else ():
        if _bound(phrase) in ("<=", ">=") and (size := number(phrase)):
            wordings.excuse(draft, draft.state(worked(draft, "", NUMBER, phrase.span, f"limit {_bound(phrase)}"), size))
    return False


def verdict(draft: Draft, predication: Predication) -> bool:
    if not predication.question or predication.denied:
        return False
    if any(is_asked(each) or wordings.is_wh(each) for each in within(predication)):
        return False
    for construction in (_bounded, _compared, _divisible, _claimed, _enough):
        if (form := construction(draft, predication)) is not None:
            draft.form = form
            draft.ask(form.quantities[0], predication.span)
            return True
    return False


def _bounded(draft: Draft, predication: Predication) -> Compared | None:
    """ "Did she read more than 25 pages?" """
    phrase = next(filter(_bound, predication.objects), None)
    if phrase is None or phrase.amount is None or "able" in predication.cues:
        return None
    plain = rewording.RULES.apply(
        predication.swapped(phrase, replace(phrase, amount=replace(phrase.amount, hedge=None)))
    )
    valued = next(each for each in plain.phrases if number(each) == number(phrase))
    index = tell(draft, plain.swapped(valued, replace(valued, amount=POINTED)).but(question=False))[0]
    limit = give(draft, worked(draft, "", draft.amounts[index].kind, phrase.span), valued)
    return Compared((index, limit), _bound(phrase))  # type: ignore[arg-type]


def _compared(draft: Draft, predication: Predication) -> Compared | None:
    """ "Is Bo taller than Al?" """
    degree = degree_in(draft, predication)
    if predication.standard is None or degree is None or any(map(number, within(predication, predication.standard))):
        return None
    plain = pointing(predication, degree)
    spots = spots_of(plain)
    if not spots:
        return None
    actor = tell(draft, plain)[0]
    reference = told_beside(draft, actor, standard_of(plain, spots[0], predication.standard), tell)
    return Compared((actor, reference), "<" if degree.is_less else ">")


def _divisible(draft: Draft, predication: Predication) -> Compared | None:
    """ "Can 24 figs be shared equally among 6?" """
    span, own = predication.span, [each for each in within(*wordings.with_asides(predication)) if number(each)]
    if not _asks_if_even(draft, predication) or len(numbers_told(draft)) + len(own) != 2:
        return None
    ids = [each.id for each in numbers_told(draft)] + [
        give(draft, worked(draft, "", NUMBER, span), each) for each in own
    ]
    is_in_order = "divisible" in draft.said
    whole, part = ids if is_in_order else sorted(ids, key=lambda each: draft.value(each) or 0, reverse=True)
    rest = equate(draft, "remainder", worked(draft, "the remainder", NUMBER, span), (whole, part), "whole groups")
    return Compared((rest, known(draft, "number/0", span)), "=")


def _asks_if_even(draft: Draft, question: Predication) -> bool:
    words = words_of(question)
    is_none_left = "none" in words and shows(words, "remaining") and shows(draft.signs, "evenness")
    return "divisible" in words or is_none_left or (shows(draft.said, "evenness") and "able" in question.cues)


def _claimed(draft: Draft, predication: Predication) -> Compared | None:
    """ "She says that she has 24. Is she right?" The last number is no fact, but is set beside what the facts give."""
    told = numbers_told(draft)
    if predication.lemma != "be" or not shows(words_of(predication), "correct"):
        return None
    if len(told) < 2 or told[-1].amount.status != "told" or told[-1].amount.event == told[-2].amount.event:
        return None
    claim = told[-1].amount
    draft.revise(told[-1].id, status="bare", label=wordings.label("the claim", claim.kind))
    return Compared((draft.add(replace(claim, status="referred")), told[-1].id), "=")


def _enough(draft: Draft, predication: Predication) -> Compared | None:
    """What there is and what is called for, which are found among the story's amounts."""
    words = words_of(*wordings.with_asides(predication))
    goals = {each.key for amount in draft.amounts if amount.mode == "needed" for each in amount.marked("deed")}
    if not (
        "able" in predication.cues or predication.lemma in goals or shows(frozenset(" ".join(words).split()), "enough")
    ):
        return None
    _take_limits(draft)
    kind, plain = _without_enough(draft, predication)
    told = tell(draft, plain)
    mention(draft, plain, bool(told))
    offered = tuple(told[:1]) if is_measured(plain.subject) and not shows(words, "fitting") else ()
    holders = tuple(mark for mark in marks_of(draft, plain, None) if mark.slot in ("agent", "place"))
    named = Mark("thing", Referent("", "", concepts=frozenset(concept_of(draft, word) for word in words)))
    supply = Amount(kind, labels.BARE, plain.span, "supply", "referred", draft.event, marks=holders, whole=offered)
    return Compared((draft.add(supply), draft.add(replace(supply, rule="demand", marks=(named,), whole=()))), ">=")


def _without_enough(draft: Draft, predication: Predication) -> tuple[Kind, Predication]:
    """What there may be enough of, and the rest of the question."""
    enough = [each for each in predication.phrases if each.amount and norm(each.amount.quantifier) == "enough"]
    kind = kind_of(draft, replace(enough[0], amount=None)) if enough and is_named(enough[0]) else Kind()
    subject = None if predication.subject in enough else predication.subject
    parts = [part for part in predication.parts if part.phrase not in enough]
    return kind, predication.but(subject=subject, parts=parts, question=False)


def _take_limits(draft: Draft) -> None:
    for limit in (each for each in numbers_told(draft, excused=True) if each.amount.rule.startswith("limit")):
        for index, amount in enumerate(draft.amounts):
            if amount.vague is not None and amount.vague[1] == limit.span[1]:
                is_most = limit.amount.rule == "limit <="  # A most is room to be used, and a least is a need.
                draft.revise(index, vague=None, cues=amount.cues | {"able"} if is_most else amount.cues)
                draft.statements.append(Stated(index, limit.value, (limit.span,)))
