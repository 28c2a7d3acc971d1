"""A question in other words than the story's. Each rule rewords it only where the story draws no contrast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Tag
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, covers, kind_fit, overlaps, words_of
from wordstep.frames.schemas.preparing import nouns

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_UNUSED = {"empty", "vacant", "blank", "unused", "unoccupied", "untouched", "unfilled", "loose"}
_STAYING = ("act", "travel", "")


_WAYS_OF_BEING_THERE = {"ride", "swim", "float", "grow", "graze", "rest", "nest", "travel"}


def reword_question(model: Model) -> None:
    question = model.question
    if any(fact.value.form == "rest" for fact in model.facts):
        for kept in filter(None, (*model.facts, question, question.base)):
            if "kept" in kept.cues and kept.value.form != "rest":  # "kept 15 and gave the rest away" sets 15 aside.
                kept.verb, kept.action, kept.cues = "keep", "remove", kept.cues - {"left"}
    if question.formula:
        return
    _doing_as_being_there(model)
    nouns.by_the_storys_noun(model, question)
    for wanted in filter(None, (question, question.base)):
        alike = [fact for fact in model.facts if overlaps(model.lexicon, fact.kind, wanted.kind)]
        nouns.name_the_stuff(model, wanted)
        nouns.drop_new(model, wanted)
        _as_what_is_unused(model, wanted)
        _as_presence(model, wanted, alike)
        _at_the_time_of_an_event(model, wanted, alike)
        _as_holding(model, wanted, alike)
        _as_left_to_do(wanted, alike)
    if question.verb == "stay" and question.is_state:
        question.cues |= {"left"}
    _as_count_after(model, question)
    _with_as_holder(question)
    _as_not_yet_done(model, question)
    _as_price_now(model, question)
    _as_change_between_counts(model, question)
    _as_first_stock(model, question)
    _as_points_held(model, question)
    _as_what_is_taken_home(model, question)
    _as_surplus(model, question)
    _as_goal_reached(model, question)
    _as_change_due(model, question)


def _as_presence(model: Model, wanted: Fact, alike: list[Fact]) -> None:
    """ "How many are still floating?" and "how many were resting before?" ask how many there are."""
    if wanted.negated or wanted.mode != "actual" or not alike or wanted.verb in ("miss", "lack"):
        return
    first, later = alike[0], [fact for fact in alike[1:] if fact.verb != wanted.verb or "extra" in fact.cues]
    if "theme" in wanted.cues and (wanted.action in _STAYING or wanted.is_state):
        goes_on = bool(wanted.cues & {"still", "left"}) or wanted.verb == "stay"
        doing = first.tag("activity")
        unheard = not any(fact.verb == wanted.verb for fact in alike[1:]) and (
            wanted.is_state or "ongoing" in wanted.cues
        )
        as_at_first = (
            ((first.verb == wanted.verb and "theme" in first.cues) or (doing is not None and doing.head == wanted.verb))
            and "ongoing" in wanted.cues
            and any(fact.action in ("arrive", "leave") for fact in later)
        )
        announced = (
            wanted.verb in model.story.words
            and all(fact.is_state for fact in alike if "mention" not in fact.cues)
            and not wanted.tags
        )
        place = wanted.tag("place", "object")
        located = (
            wanted.verb in _WAYS_OF_BEING_THERE
            and "ongoing" in wanted.cues
            and first.is_state
            and place is not None
            and place.head in words_of(first)
            and not any(fact.verb == wanted.verb for fact in alike)
        )
        if later and located and place is not None:
            wanted.tags = (Tag("place", place, f"in {place.text}"),)
        if (later and ((goes_on and unheard) or as_at_first or located)) or (announced and "ongoing" in wanted.cues):
            wanted.verb, wanted.action = "be", "have"
            wanted.cues |= {"left"} if goes_on else {"start"} if "earlier" in wanted.cues else set()


def _doing_as_being_there(model: Model) -> None:
    """ "44 were skating, some went home, and 29 are still skating" counts one group twice."""
    doing = [
        fact
        for fact in model.facts
        if {"theme", "ongoing"} <= fact.cues and fact.action in _STAYING and "mention" not in fact.cues
    ]
    moved = any(fact.action in ("arrive", "leave") for fact in model.facts)
    if (
        moved
        and len(doing) == 2
        and doing[0].verb == doing[1].verb
        and doing[1].cues & {"still", "now", "later"}
        and "extra" not in doing[1].cues
    ):
        for fact in [fact for fact in (*doing, model.question) if fact.verb == doing[0].verb]:
            fact.verb, fact.action = "be", "have"


def _at_the_time_of_an_event(model: Model, wanted: Fact, alike: list[Fact]) -> None:
    """ "rose 15 degrees by lunch ... at lunch": the stock once the last change, which has that time, is done."""
    time = wanted.tag("time")
    if time is None or not wanted.is_state or len(alike) < 2 or alike[-1].is_state:
        return
    timed = [
        fact
        for fact in alike
        if any(tag.role in ("time", "by") and covers(model.lexicon, time, tag.party) for tag in fact.tags)
    ]
    if timed == alike[-1:] and alike[0].is_state and (wanted.kind.aspect or "end" in wanted.cues):
        wanted.tags = tuple(tag for tag in wanted.tags if tag.party is not time)
        wanted.cues |= {"later"}


def _as_goal_reached(model: Model, question: Fact) -> None:
    """ "How many must she buy so that she will have 40?" asks for the change between two counts."""
    goals = [
        fact
        for fact in model.facts
        if fact.is_state and fact.sentence == question.sentence and fact.tense == "future" and fact.is_stated
    ]
    if (
        question.mode == "need"
        and question.action in GAINS | LOSSES
        and len(goals) == 1
        and overlaps(model.lexicon, goals[0].kind, question.kind)
    ):
        question.mode, question.cues = "actual", question.cues - {"extra"}
        goals[0].cues |= {"later"}


def _as_holding(model: Model, wanted: Fact, alike: list[Fact]) -> None:
    """ "How many is she carrying now?" and "how many does it show now?" are about what is held."""
    if (
        wanted.verb in ("carry", "keep", "display", "show", "owe")
        and "theme" not in wanted.cues
        and wanted.cues & {"now", "still", "left"}
        and not (wanted.verb == "owe" and any(fact.is_state or fact.action in GAINS for fact in alike))
    ):
        for fact in [fact for fact in (wanted, *alike) if fact.verb == wanted.verb]:
            fact.verb, fact.action = "have", "have"


def _as_surplus(model: Model, question: Fact) -> None:
    """ "She picked 9 and used 7. How many extra did she pick?" asks what is left."""
    asked = model.story.text[question.value.span[0] : question.value.span[1]].lower().split()
    alike = [
        fact
        for fact in model.facts
        if fact.is_stated and kind_fit(model.lexicon, fact.kind, question.kind) is not Fit.OUTSIDE
    ]
    if (
        "extra" in asked
        and question.mode == "actual"
        and question.base is None
        and len(alike) > 1
        and alike[-1].action in LOSSES
    ) and (question.is_state or question.verb == alike[0].verb):
        question.verb, question.action, question.cues = "have", "have", question.cues - {"extra"} | {"left"}


def _as_change_due(model: Model, question: Fact) -> None:
    """ "How much did she get back?", after she paid."""
    paid = any(fact.action in ("pay", "give") for fact in model.story.facts)
    if (
        question.verb == "get back"
        and question.kind.dimension == "money"
        and paid
        and not any(fact.action == "get" for fact in model.facts)
    ):
        question.kind = replace(question.kind, aspect="change")


def _as_what_is_unused(model: Model, wanted: Fact) -> None:
    """After some are taken, written on or marked, those that are "empty", "blank" or "unmarked" are those left."""
    alike = [fact for fact in model.facts if fact.kind.head == wanted.kind.head and "mention" not in fact.cues]
    doings = {model.lexicon.inflect(fact.verb.partition(" ")[0], "participle") for fact in alike[1:]}
    words = {
        word for word in wanted.kind.modifiers if word in _UNUSED or (word.startswith("un") and word[2:] in doings)
    }
    if (
        wanted.is_state
        and words
        and not wanted.negated
        and not any(fact.kind.modifiers & words or fact.whole for fact in alike)
        and not any(fact.is_state for fact in alike[1:] if not fact.sources)
    ):
        wanted.kind, wanted.whole = replace(wanted.kind, modifiers=wanted.kind.modifiers - words), None
        wanted.cues |= {"left", "unused"}


def _with_as_holder(question: Fact) -> None:
    """What is left "with" someone is what they have."""
    holder = question.tag("with")
    if (
        question.is_state
        and question.subject is None
        and holder is not None
        and "person" in holder.traits
        and "left" in question.cues
    ):
        question.subject, question.verb = holder, "have"
        question.tags = tuple(tag for tag in question.tags if tag.party is not holder)


def _as_what_is_taken_home(model: Model, question: Fact) -> None:
    """After some are used up, what she "brings home" or "gets to keep" is what is left."""
    said = model.story.text[question.span[0] : question.span[1]].lower().replace("?", " ").split()
    homeward = question.verb.partition(" ")[0] in ("bring", "take", "carry") and not {"home", "back"}.isdisjoint(said)
    alike = [fact for fact in model.facts if fact.is_stated and overlaps(model.lexicon, fact.kind, question.kind)]
    if (
        homeward
        and not any(fact.verb == question.verb for fact in model.facts[1:])
        and len(alike) > 1
        and any(fact.action in LOSSES for fact in alike[1:])
        and not question.tag("from")
    ):
        alike[0].verb, alike[0].action = (
            ("have", "have") if alike[0].action in ("bring", "take") else (alike[0].verb, alike[0].action)
        )
        question.verb, question.action, question.mode = "have", "have", "actual"
        question.cues |= {"left"}


def _as_left_to_do(wanted: Fact, alike: list[Fact]) -> None:
    """ "How many are left to eat?", where nothing was a task, asks how many are left."""
    if (
        wanted.mode == "need"
        and {"left", "theme"} <= wanted.cues
        and alike
        and not any(fact.mode != "actual" or fact.tag("activity") for fact in alike)
    ) and any(fact.action in LOSSES for fact in alike[1:]):
        wanted.verb, wanted.action, wanted.mode = "be", "have", "actual"


def _as_price_now(model: Model, question: Fact) -> None:
    """A price that rises or falls is a stock."""
    if question.action == "cost" and any(
        fact.action in ("rise", "fall") and fact.kind.dimension == "money" for fact in model.facts
    ):
        question.cues |= {"start"} if "earlier" in question.cues else set()
        for fact in [fact for fact in (*model.facts, question) if fact.action == "cost"]:
            fact.verb, fact.action = "be", "have"


def _as_change_between_counts(model: Model, question: Fact) -> None:
    """ "had 77 on Monday and 49 on Friday; how many were sold?": one stock, counted at two times."""
    alike = [
        fact
        for fact in model.facts
        if fact.is_stated and overlaps(model.lexicon, fact.kind, replace(question.kind, aspect=""))
    ]
    changes = question.action in LOSSES | {"rise"} or question.verb == "add"
    if (
        not changes
        or question.tag("time")
        or len(alike) != 2
        or not all(fact.is_state and fact.tag("time") for fact in alike)
    ):
        return
    if (
        alike[0].subject == alike[1].subject
        and alike[0].kind == alike[1].kind
        and alike[0].tag("place") == alike[1].tag("place")
        and alike[0].tense == "past"
    ):
        for fact in alike:
            fact.tags = tuple(tag for tag in fact.tags if tag.role != "time")
        alike[1].cues |= {"later"}


def _as_first_stock(model: Model, question: Fact) -> None:
    """She used some and has some left, so what she "bought" or "brought" is what she had at first."""
    alike = [
        fact
        for fact in (*model.facts, *model.rates)
        if fact.is_stated and overlaps(model.lexicon, fact.kind, question.kind)
    ]
    alike.sort(key=lambda fact: fact.step)
    sourced = (
        question.action in GAINS | {"bring"}
        and (question.verb != "take" or question.tag("to") is not None)
        and question.tense == "past"
        and question.mode == "actual"
        and not question.cues & {"extra", "later"}
        and question.base is None
        and question.per is None
    )
    if not sourced or len(alike) < 2 or not (alike[-1].is_state and alike[-1].cues & {"left", "still"}):
        return
    used = all(
        not fact.is_state and fact.verb != question.verb and (fact.action not in GAINS or fact.role == "with")
        for fact in alike[:-1]
    )
    own = all(
        fact.subject is None or question.subject is None or covers(model.lexicon, question.subject, fact.subject)
        for fact in alike[-1:]
    )
    if used and own and not any(fact.value.form == "vague" and "mention" not in fact.cues for fact in model.facts):
        model.facts = [
            fact
            for fact in model.facts
            if not (
                fact.verb == question.verb
                and "mention" in fact.cues
                and overlaps(model.lexicon, fact.kind, question.kind)
            )
        ]
        question.verb, question.action, question.tags, question.cues = "have", "have", (), frozenset({"start"})
        alike[-1].cues |= {"left"}
        alike[-1].tags = ()


def _as_points_held(model: Model, question: Fact) -> None:
    """A score is the points that are held, once some have been lost or were there at the start."""
    points = [fact for fact in model.facts if fact.kind.head == "point" and fact.is_stated]
    if question.verb == "score" and any(
        (fact.is_state and question.cues & {"now", "end"}) or (fact.action in LOSSES and not question.tags)
        for fact in points
    ):
        question.verb, question.action = "have", "have"


def _as_not_yet_done(model: Model, question: Fact) -> None:
    """After some are taped to the window or fitted, those "not on the window" or "not fitted" are those left."""
    alike = [fact for fact in (*model.facts, *model.rates) if fact.is_stated and fact.kind.head == question.kind.head]
    alike.sort(key=lambda fact: fact.step)
    done = alike[1:]
    if (
        not question.negated
        or not done
        or not (alike[0].is_state or alike[0].action in GAINS)
        or len({fact.verb for fact in done}) > 1
        or any(fact.is_state or fact.negated or fact.action in GAINS or "extra" in fact.cues for fact in done)
    ):
        return
    forms = {model.lexicon.inflect(done[0].verb.partition(" ")[0], form) for form in ("participle", "past")}
    participle = min(forms & question.kind.modifiers or forms)
    place = question.tag("place", "to")
    there = (
        place is not None
        and all(place.head in words_of(fact) - {fact.kind.head} for fact in done)
        and question.action in ("have", "put")
    )
    if (there and not question.kind.modifiers - alike[0].kind.modifiers) or (
        question.is_state and question.kind.modifiers - alike[0].kind.modifiers == {participle} and not question.tags
    ):
        question.kind, question.whole, question.negated, question.tags = (
            replace(question.kind, modifiers=question.kind.modifiers - {participle}),
            None,
            False,
            (),
        )
        question.verb, question.action, question.cues = "be", "have", question.cues | {"left", "unused"}


def _as_count_after(model: Model, question: Fact) -> None:
    """ "It has 40 members; 15 joined during the drive. How many before the drive?": the 40 are those of now."""
    moment = question.tag("before")
    alike = [fact for fact in model.facts if fact.is_stated and overlaps(model.lexicon, fact.kind, question.kind)]
    if (
        moment is None
        or not question.is_state
        or len(alike) < 2
        or not alike[0].is_state
        or alike[0].tense != "present"
    ):
        return
    if all(fact.tense == "past" and any(tag.party.head == moment.head for tag in fact.tags) for fact in alike[1:]):
        alike[0].cues |= {"now"}
