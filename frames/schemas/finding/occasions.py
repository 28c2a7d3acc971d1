"""Finds the events that a description is about, under its own verb or another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.adding import parts
from wordstep.frames.schemas.finding.kinds_meant import of_kind
from wordstep.frames.schemas.finding.selection import Pair, select
from wordstep.frames.schemas.matching import GAINS, LOSSES, overlaps, verb_fits, views_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


_HANDLING = ("get", "make", "put", "give", "need", "have", "take", "bring")  # Verbs that say little of their own.


def events(model: Model, wanted: Fact) -> list[Fact]:
    """The facts that an event description sums."""
    doubts = len(model.doubts)
    alike = parts.without_parts(model, of_kind(model, wanted, parts.candidates(model, wanted)))
    unsure = [fact for fact, _ in model.doubts[doubts:]]
    model.doubts[doubts:] = [
        (f, w) for f, w in model.doubts[doubts:] if any(verb_fits(model.lexicon, v, wanted) for v in views_of(f))
    ]
    pairs = [(fact, view) for fact in alike for view in views_of(fact) if verb_fits(model.lexicon, view, wanted)]
    if (
        wanted.action == "pay"
        and any(fact.action == "pay" and (fact.is_stated or fact.sources) for fact, _ in pairs)
        and any(f.action == "buy" for f in model.facts)
    ):
        for fact, _ in pairs:
            if (
                fact.action == "cost"
                and fact.subject
                and not fact.sources
                and "name" not in fact.subject.traits
                and any(
                    (r.action == "cost" and r.span == fact.span) or r.sentence == fact.sentence for r in model.rates
                )
            ):
                model.pass_over(fact, "other_kind", fact.subject.text, "what is bought")
                model.unbought.add(fact)
        pairs = [(fact, view) for fact, view in pairs if fact.action != "cost"]
    if wanted.kind.dimension == "time":  # The days of "30 minutes a day for 3 days" are not time spent.
        periods = [
            per
            for rate in model.rates
            for per in (rate.per, rate.outer)
            if per is not None
            and rate.kind.dimension == "time"
            and any(rate in f.sources or rate.outer for f, _ in pairs)
        ]
        pairs = [
            (fact, view)
            for fact, view in pairs
            if not any(fact.kind.unit == period.unit for period in periods)
            or (fact.sources and not any(fact in other.sources for other, _ in pairs))
        ]
    if wanted.role == "" and wanted.kind.dimension != "time" and any("aside" not in fact.cues for fact, _ in pairs):
        model.doubts += [
            (fact, wanted)
            for fact, _ in pairs
            if "aside" in fact.cues and fact.is_stated and fact.kind.dimension == "length"
        ]
        pairs = [
            (fact, view)
            for fact, view in pairs
            if "aside" not in fact.cues or (fact.role == "subject" and "theme" in wanted.cues)
        ]
    if (
        all("mention" in fact.cues for fact, _ in pairs)
        and any(fact.sources and fact.value.form != "vague" for fact in alike)
        and not any(f.is_state for f in alike if not f.sources)
    ) and all(mention.step <= min(fact.step for fact in alike) for mention, _ in pairs):
        pairs = []  # "She collected eggs and put 6 in each of 4 boxes": the mention only announces them.
    pairs = _in_mode(model, wanted, pairs) or _under_another_verb(model, wanted, alike)
    doubted = [fact for fact, _ in model.doubts[doubts:]]
    for fact in (
        *alike,
        *(
            fact
            for fact in unsure
            if fact not in doubted and fact.action and fact.action != wanted.action and model.question.base
        ),
    ):
        if pairs and not any(fact is paired for paired, _ in pairs):
            _pass_over_event(model, fact, wanted, pairs)
    return select(model, wanted, pairs)


def _pass_over_event(model: Model, fact: Fact, wanted: Fact, pairs: list[Pair]) -> None:
    """Another verb shows another event only where the text uses both, or the lexicon knows them apart."""
    known_apart = (
        (fact.action != wanted.action and bool(fact.action))
        or fact.mode != wanted.mode
        or fact.negated != wanted.negated
    )
    both_told = any(view.verb == wanted.verb and paired.is_stated for paired, view in pairs)
    if (
        fact.verb.partition(" ")[0] == wanted.verb.partition(" ")[0]
        and fact.mode == wanted.mode
        and fact.negated == wanted.negated
        and not {fact.action, wanted.action} & {"arrive", "leave", "remove"}
    ):
        return
    if fact.verb == wanted.verb and (fact.mode, wanted.mode) == ("actual", "need"):
        return  # What is done is no longer to do.
    if known_apart or (
        both_told and not _may_be_spent(fact, wanted) and ("total" not in wanted.cues or len(pairs) > 1)
    ):
        model.pass_over(
            fact, "other_event", _event_name(fact), _event_name(wanted), sure=known_apart and fact.action != "have"
        )


def _event_name(fact: Fact) -> str:
    mode = (
        {"wish": "wanting to ", "need": "needing to "}.get(fact.mode, "") if fact.action not in ("need", "want") else ""
    )
    return f'"{mode}{"not " * fact.negated}{fact.verb}"'


def _in_mode(model: Model, wanted: Fact, pairs: list[Pair]) -> list[Pair]:
    same = [pair for pair in pairs if pair[1].mode == wanted.mode]
    if wanted.mode == "actual" and wanted.tense == "past":
        return [pair for pair in same if pair[1].tense != "future"] or [
            pair for pair in pairs if pair[0].sources or pair[1].mode in ("need", "able")
        ]
    return pairs if wanted.tense == "future" or not same else same


def _under_another_verb(model: Model, wanted: Fact, alike: list[Fact]) -> list[Pair]:
    """The question may tell an event with another verb, when only one event can be meant."""
    alike = [fact for fact in alike if fact.negated == wanted.negated]
    vague = [fact for fact in alike if fact.value.form == "vague" and not fact.sources and not fact.is_state]
    if (
        len(vague) == 1
        and vague[0].action == wanted.action
        and wanted.action in ("put", "get", "make", "leave", "arrive", "remove", "take", "give")
    ):
        return [(vague[0], vague[0])]
    if any(fact.value.form != "vague" for fact in alike):
        alike = [fact for fact in alike if "mention" not in fact.cues]
    if not alike or (
        (
            len({fact.verb for fact in alike if "extra" not in fact.cues}) > 1
            and {fact.action for fact in alike} != {alike[0].action or None}
        )
        or len({fact.action for fact in alike if "extra" not in fact.cues}) > 1
    ):
        return []
    action = alike[0].action
    if wanted.verb == "save" and action in ("cost", "pay"):
        return []  # A saving is the difference of two prices.
    if any(fact.cues & {"now", "left", "later", "start"} and fact.is_state for fact in alike):
        return []
    opposed = (action in GAINS and wanted.action in LOSSES) or (action in LOSSES and wanted.action in GAINS)
    announced = any(
        (f.verb == wanted.verb or ((activity := f.tag("activity")) and activity.head == wanted.verb))
        and (
            overlaps(model.lexicon, wanted.kind, f.kind)
            or f.kind.head == alike[0].kind.head
            or any(s.kind.head == f.kind.head for s in alike[0].sources)
            or (alike[0].subject and alike[0].subject.head == f.kind.head)
        )
        for f in model.story.facts
    )
    contained = all(fact.sources and (fact.sources[0].is_state or fact.sources[0].action == "need") for fact in alike)
    kindred = action == wanted.action and action in ("get", "make", "travel", "put", "give", "arrive", "leave")
    needed = (wanted.action in ("need", "want") and action not in ("have", *GAINS)) or (
        action == "need" and wanted.action in ("consume", "put", "buy", "get", "pay")
    )
    one_rate = (
        all(fact.sources for fact in alike)
        and len({fact.sources[0] for fact in alike}) == 1
        and wanted.kind.dimension != "money"
    )
    yielded = (
        one_rate
        and action == "give"
        and not alike[0].tag("to")
        and alike[0].subject is not None
        and "person" not in model.lexicon.noun_classes(alike[0].subject.head)
        and "each_subject" in alike[0].sources[0].cues
    )  # "each hive gave 12 jars"
    if (
        one_rate
        and len({fact.verb for fact in alike}) == 1
        and (yielded or (not opposed and wanted is model.question))
        and not wanted.negated
        and wanted.action in _HANDLING
    ):
        return [
            (
                fact,
                fact.but(subject=wanted.subject)
                if fact.subject is None or "person" not in fact.subject.traits
                else fact,
            )
            for fact in alike
        ]
    if all("scoped" in fact.cues for fact in alike) and len({fact.sources[0] for fact in alike}) == 1 and not opposed:
        return [(fact, fact) for fact in alike]
    if announced and all(
        fact.is_state and fact.subject is not None and "person" not in fact.subject.traits for fact in alike
    ):
        return [(fact, fact.but(subject=None)) for fact in alike]  # "bought two melons; the first was 3 kilograms"
    if wanted.action == "arrive" and all(
        fact.is_state and fact.tag("time") and fact.kind.head in ("visitor", "customer", "guest", "caller", "shopper")
        for fact in alike
    ):
        return [(fact, fact) for fact in alike]  # "had 186 visitors in the morning"
    unheard = (
        wanted.verb.partition(" ")[0] not in model.story.words
        and wanted is model.question
        and (wanted.mode != "need" or (action == "need" and bool(alike[0].sources)))
    )
    vague_verb = (
        not wanted.action
        or not action
        or (wanted.action == "have")
        or {action, wanted.action} <= {"give", "put", "bring", "share"}
    )
    overlapping = (
        wanted.kind.dimension == "time" and len({fact.subject for fact in alike}) > 1 and "total" not in wanted.cues
    ) or len({fact.verb == "hold" for fact in alike}) > 1
    if (
        unheard
        and vague_verb
        and not opposed
        and not overlapping
        and (len(alike) > 1 or alike[0].sources)
        and len({f.is_state for f in alike}) == 1
        and all(f.whole is None and f not in model.observations and f.value.form != "rest" for f in alike)
    ):
        return [(fact, fact) for fact in alike]  # The text draws no contrast with a verb that it never uses.
    if (announced or contained or kindred or needed or wanted.verb == "do") and (not opposed or contained):
        return [(fact, fact) for fact in alike]
    return []


def _may_be_spent(fact: Fact, wanted: Fact) -> bool:
    """Money and time go by under any verb, unless both verbs name an activity of their own."""
    activities = fact.action == wanted.action == "act" and "total" not in wanted.cues
    return fact.kind.dimension == "money" or (fact.kind.dimension == "time" and not activities)
