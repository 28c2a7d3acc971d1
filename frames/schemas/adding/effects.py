"""What one event does to one stock: adds to it, takes from it, leaves it alone, or nobody can tell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.adding.directions import INTO_A_PLACE, OUT_OF_A_PLACE, on_a_place, on_an_owner
from wordstep.frames.schemas.adding.stock import LIVING, Stock
from wordstep.frames.schemas.matching import GAINS, LOSSES

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_HARMLESS = {"act", "travel", "cost", "need", "want", "report", "have", "remain"}


# Acts that may change how a thing is described, or where it lies: a washed plate is no longer a dirty one.
_TREATMENTS = {
    "wash",
    "rinse",
    "scrub",
    "polish",
    "iron",
    "sharpen",
    "label",
    "decorate",
    "color",
    "frost",
    "grade",
    "solve",
    "answer",
    "mow",
    "water",
}


def effect(model: Model, event: Fact, stock: Stock) -> int | None:
    wanted, action = stock.wanted, event.action
    doers = event.subject.members if event.subject is not None and action in GAINS | LOSSES else ()
    if 0 < sum(stock.is_owner(model, doer) for doer in doers) < len(doers) and "total" in event.cues:
        return None  # Only a part of it is theirs.
    if "extra" in event.cues and not stock.founder and (first := _done_before(model, event)) is not None:
        return effect(model, first, stock)  # "picked 25, and then 20 more"
    if event.negated and "theme" in event.cues and event.is_stated and wanted.tense == "future" and not stock.draining:
        return -1 if event.verb in ("come", "go", "attend") else None  # Those who cannot come will not be there.
    if stock.draining and stock.wanted.formula == event.verb and "partitive" in event.cues:
        return -1  # "243 came early and the rest came late"
    if (
        stock.draining
        and stock.founding_mode == "need"
        and event.mode == "actual"
        and event.is_stated
        and not event.negated
    ):
        done = event.subject is not None and "extra" not in event.cues
        return (
            -1 if done and ("already" in event.cues or "partitive" in event.cues) else None
        )  # What is done is no longer to do.
    if event.negated:
        if "theme" in event.cues and event.is_stated and stock.founder:
            return -1 if stock.draining else None  # Those who did not are there too.
        return (-1 if event.is_stated else None) if stock.draining else 0
    if (
        stock.draining
        and event.value.form == "share"
        and event.value.factor is None
        and not event.sources
        and event.action not in ("give", "sell")
    ):
        return 0  # All of them are what is being shared out.
    if (
        stock.draining
        and event.action == "act"
        and stock.founder == event.verb
        and event.mode == "actual"
        and "ongoing" not in event.cues
        and any("ongoing" in f.cues and f.verb == event.verb and f.sources for f in model.facts)
    ):
        return -1  # "is reading a 120-page book, and read 12 pages"
    if stock.draining and "mention" in event.cues and "equally" in event.cues:
        return 0  # It tells how they are shared out.
    if "untold" in event.cues or (
        "habit" in event.cues and not event.sources and action not in _HARMLESS and not stock.draining
    ):
        return None
    if (
        "introduced" in event.cues
        and wanted in model.observations
        and not stock.is_owner(model, event.subject)
        and not event.tag("to", "from")
    ):
        # The question names the one change between two counts, so it is a change of this stock.
        if (
            stock.owners
            and event.subject is not None
            and action in ("give", "pay", "sell", "buy", "get")
            and any("name" in owner.traits for owner in stock.owners)
        ):
            return None if "left" in wanted.cues else 0
        return (
            1
            if action in INTO_A_PLACE
            else -1
            if action in OUT_OF_A_PLACE | {"get", "buy"} or "left" in wanted.cues
            else None
        )
    if (
        "mention" in event.cues
        and "definite" in event.cues
        and action in ("put", "bring", "travel")
        and not stock.places
        and "left" not in wanted.cues
        and not event.tag("from")
    ):
        return 0  # Their things are still theirs, wherever they put them.
    made_from = (
        bool(event.sources)
        and event.sources[0].role == "with"
        and wanted in model.observations
        and "left" in wanted.cues
        and stock.lone
    )
    if (
        stock.founder
        and event.verb == stock.founder
        and not made_from
        and not (event.tag("from") and not stock.draining and event.action not in GAINS)
        and event.mode == stock.founding_mode
        and (stock.draining or action not in {"get", "buy", "make", "arrive"})
    ):
        return _founding(model, event, stock)
    had_to = (
        event.mode == "need" and event.tense == "past" and action in LOSSES and bool(event.cues & {"theme", "later"})
    )
    if any(tag.party.head == "change" for tag in event.tags) or event.kind.aspect == "change":
        return None  # What comes back in change is no new money.
    if (
        event.sources
        and (event.sources[0].role == "with" or (action == "make" and event.sources[0].is_state and not stock.founder))
        and action in ("make", "")
        and wanted.cues & {"left", "still"}
        and stock.lone
        and event.mode == "actual"
    ):
        return -1  # What goes into the things that are made is used up.
    if (
        action == "cost"
        and event.mode == "actual"
        and wanted.cues & {"left", "now", "later"}
        and _is_paid(model, event, stock)
    ):
        return -1
    if (
        event.mode != "actual"
        and not had_to
        and not stock.draining
        and not (wanted.tense == "future" and action not in _HARMLESS)
    ):
        idle = (
            event.mode == "wish"
            or action == "need"
            or (event.mode == "need" and event.tense == "present" and "later" not in event.cues)
        )
        return 0 if idle and wanted.tense != "future" and not wanted.cues & {"left", "end"} else None
    if event.tense == "future" and wanted.tense != "future" and not stock.draining and "left" not in wanted.cues:
        return 0 if "now" in wanted.cues or wanted.tense == "past" else None
    if (
        action in ("act", "travel", "")
        and "theme" in event.cues
        and event.cues & {"extra"}
        and event.verb == wanted.verb
    ):
        return 1  # "5 were swimming, and 3 more swam"
    if action in ("act", "travel") and "theme" in event.cues and event.is_stated and not stock.draining:
        if "extra" in event.cues or "total" in wanted.cues or (action == "travel" and "left" not in wanted.cues):
            return None  # They may have come or gone.
        return (
            -1
            if "left" in wanted.cues and action == "travel" and stock.lone
            else None
            if wanted.cues & {"left", "still"}
            else 0
        )
    if action in _HARMLESS:
        if stock.draining and event.is_stated:
            return -1 if "left" in wanted.cues else None
        if (
            "left" in wanted.cues
            and action in ("act", "travel")
            and event.is_stated
            and not any(owner.traits & LIVING for owner in stock.owners)
            and event.subject
        ):
            return -1  # What is left of a trail or a book is what has not been walked or read.
        alters = (
            action == "act"
            and "drawn" in event.cues
            and (bool(wanted.kind.modifiers) or bool(wanted.tag("place")))
            and event.verb in _TREATMENTS
        )
        return (
            None if ("left" in wanted.cues and action in ("act", "travel", "need") and event.is_stated) or alters else 0
        )
    if (
        event.verb == "save"
        and "left" in wanted.cues
        and any(f.is_state and f.step < event.step and f.kind.dimension == event.kind.dimension for f in model.facts)
    ):
        return None  # "Has $20, saves $5": the $5 may be set aside, or be new.
    if action == "" and _is_one_more(model, event, stock):
        return 1
    if (
        stock.founder
        and action in GAINS
        and "extra" not in event.cues
        and stock.founding_action in ("", "act", "travel", "want", "need")
        and (stock.draining or event.verb == "win")
    ):
        return None  # The games that were won are among those played.
    people = [owner for owner in stock.owners if owner.traits & LIVING or "name" in owner.traits]
    if (
        event.kind.dimension == "money"
        and action == "put"
        and not event.tag("to", "place")
        and stock.is_owner(model, event.subject)
    ):
        action = "get" if event.verb == "add" else action
    acts_itself = stock.is_owner(model, event.subject)
    if (people and not wanted.tag("place")) or (
        acts_itself and not (stock.places and event.tag("to", "from", "place"))
    ):
        return on_an_owner(model, event, stock, action)
    return on_a_place(model, event, stock, action)


def _founding(model: Model, event: Fact, stock: Stock) -> int | None:
    """ "She drew 5 cards ... how many does she have?": what the story starts with is what there is."""
    if stock.draining and "partitive" in event.cues and event.value.form in ("share", "rest"):
        return -1
    if not stock.draining and (
        event.action in ("give", "sell", "consume", "pay")
        or (event.action == "share" and any(p.is_stated for p in event.partners))
    ):
        return None
    if not stock.draining and event.action in ("act", "travel", "need", "want", "cost") and "theme" not in event.cues:
        if event.verb in ("count", "see") and any(
            "extra" in fact.cues and fact.action in GAINS for fact in model.facts
        ):
            return 1
        counted = event.action == "act" and stock.wanted.subject is None and not stock.wanted.tag("time")
        return 1 if counted and "left" not in stock.wanted.cues else None
    if event.subject is not None and stock.wanted.subject is not None and not stock.is_owner(model, event.subject):
        return 0 if event.action != "put" and (event.action != "bring" or not event.tag("to")) else None
    if (
        not stock.draining
        and stock.wanted.tag("place")
        and (place := event.tag("to", "place"))
        and not stock.is_here(model, place)
    ):
        return 0 if any(known.head == place.head for known in stock.places) else None
    return 1


def _is_one_more(model: Model, event: Fact, stock: Stock) -> bool:
    """ "5 more", or "5 new ones", when all that came before was there or was gained, are added whatever the verb."""
    if (
        not ("extra" in event.cues or "new" in event.kind.modifiers)
        or not event.is_stated
        or stock.rivals
        or stock.draining
    ):
        return False
    if (
        event.tag("from")
        or (event.tag("to") and not stock.is_here(model, event.tag("to")))
        or "left" in stock.wanted.cues
    ):
        return False
    earlier = [
        fact
        for fact in model.facts
        if fact.step < event.step and fact.kind.head == event.kind.head and "mention" not in fact.cues
    ]
    elsewhere = (
        event.subject is not None
        and "name" in event.subject.traits
        and stock.owners
        and not stock.is_owner(model, event.subject)
    )
    return (
        bool(earlier)
        and not elsewhere
        and all(
            fact.is_state or fact.action in GAINS or ("theme" in fact.cues and fact is earlier[0]) for fact in earlier
        )
    )


def _is_paid(model: Model, cost: Fact, stock: Stock) -> bool:
    """ "went on 8 rides that cost $3 each", "the train cost $40": what it cost was paid, if no payment is told."""
    user = cost.sources[1] if cost.sources else None
    used = (
        user is not None
        and not user.is_state
        and user.tense == "past"
        and not user.negated
        and stock.is_owner(model, user.subject)
    )
    told = any(
        fact.action in ("pay", "buy", "sell", "want", "need") or fact.mode == "wish" for fact in model.story.facts
    )
    return (
        cost.kind.dimension == "money"
        and not told
        and not stock.founder
        and not stock.rivals
        and (used or (user is None and cost.tense == "past" and cost.is_stated and "left" in stock.wanted.cues))
    )


def _done_before(model: Model, event: Fact) -> Fact | None:
    if event.subject is None or event.verb not in ("pick", "harvest", "catch", "take") or event.tag("to", "from"):
        return None
    doing = event.verb, event.subject, event.kind
    earlier = (
        fact for fact in model.facts if fact.step < event.step and "drawn" in fact.cues and "extra" not in fact.cues
    )
    return next((fact for fact in earlier if (fact.verb, fact.subject, fact.kind) == doing), None)
