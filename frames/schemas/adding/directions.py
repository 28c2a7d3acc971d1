"""Which way an event moves things, for a stock that someone owns and for one that lies in a place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.adding.stock import LIVING, Stock
from wordstep.frames.schemas.matching import GAINS, LOSSES, covers

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

INTO_A_PLACE = {"put", "arrive", "bring", "make", "rise"}


OUT_OF_A_PLACE = {*LOSSES, "take"}


_PUTTING_AWAY = {
    "pack",
    "pack up",
    "pack away",
    "put away",
    "put aside",
    "set aside",
    "store away",
    "stash",
    "stash away",
    "shelve",
    "stow",
    "stow away",
    "bury",
}


_CUSTOMERS = {"customer", "shopper", "person", "child", "kid", "student", "visitor", "guest", "tourist", "parent"}


_HANDING_ON = {"feed", "pass", "pass down", "serve", "move", "transfer", "trade", "rent", "offer"}


def on_an_owner(model: Model, event: Fact, stock: Stock, action: str) -> int | None:
    to, source = event.tag("to"), event.tag("from", "of")
    if (
        action in GAINS
        and (beneficiary := event.tag("for"))
        and "person" in beneficiary.traits
        and not stock.is_owner(model, event.subject)
    ):
        to = to or beneficiary
    if (
        action == "give"
        and all("anyone" in owner.traits for owner in stock.owners)
        and to is not None
        and {"plural", "definite"} <= to.traits
        and event.subject is not None
        and "plural" not in event.subject.traits
    ):
        return None if "left" in stock.wanted.cues else 1  # "They" are those who were given it.
    if stock.is_owner(model, event.subject):
        if action in GAINS or action == "rise":
            if action == "take" and (source is None or to is not None or stock.is_here(model, source)):
                return (
                    -1
                    if (stock.draining or "left" in stock.wanted.cues) and not stock.is_rival(model, source)
                    else None
                )
            if source is not None and stock.is_owner(model, source):
                return (
                    0
                    if len(stock.owners) > 1
                    and "plural" in (stock.wanted.subject.traits if stock.wanted.subject else ())
                    else None
                )
            if (event.value.form in ("share", "rest") and not event.sources) or (
                event.verb == "save" and stock.draining and event.kind.dimension != "money"
            ):
                return None
            if (
                "partitive" in event.cues
                and "extra" not in event.cues
                and event.verb in ("pick", "collect", "harvest", "save")
                and source is None
            ):
                return None
            return (
                0 if to is not None and not stock.is_owner(model, to) and to.traits & LIVING and action == "buy" else 1
            )
        if (
            action == "remove"
            and source is not None
            and "indefinite" in source.traits
            and any(f.is_state and f.step < event.step and f.is_stated for f in model.facts)
        ):
            return None  # What she pulls out of a hat may be hers from then on.
        if action in LOSSES or action == "share":
            inside = (
                to is not None
                and stock.is_owner(model, to)
                and event.subject is not None
                and to.head != event.subject.head
            )
            return 0 if inside else None if action == "share" and not event.is_stated else -1
        if action == "put":
            place = to or event.tag("place")
            if (place is not None and any(covers(model.lexicon, known, place) for known in stock.places)) or (
                event.verb == "add" and (place is None or stock.is_here(model, place))
            ):
                return 1
            if event.value.form == "share" and event.value.factor is None and not stock.draining:
                return None
            if event.verb == "add" and "extra" in event.cues:
                return 1
            return (
                1
                if "extra" in event.cues and not stock.draining and "left" not in stock.wanted.cues
                else -1
                if stock.draining or "left" in stock.wanted.cues
                else None
            )
        return 1 if "extra" in event.cues and action == "bring" else _unclassed(model, event, stock)
    if stock.is_here(model, to) or (action in ("put", "arrive") and stock.is_here(model, event.tag("place"))):
        return 1 if action in ("give", "sell", "pay", "bring", "put", "arrive", "share", *GAINS) else None
    if stock.is_here(model, source):
        return -1 if action in GAINS | LOSSES or (action == "" and to is None) else None
    if (
        to is None
        and event.verb in ("give back", "return", "pay back", "bring back")
        and any(fact.tag("to") == event.subject for fact in model.facts if fact.step < event.step)
    ):
        return 1  # What was lent comes back.
    if stock.is_rival(model, event.subject) or stock.is_rival(model, to or source):
        return 0
    if (
        (action == "bring" or event.verb in ("deliver", "hand in", "turn in"))
        and to is None
        and (event.cues & {"extra"} or "new" in event.kind.modifiers)
    ):
        return 1
    if event.subject is None:
        return None if stock.rivals else _by_direction(event, stock, action)
    if (
        action in GAINS
        and action != "take"
        and not _is_served(event, stock)
        and not (
            "partitive" in event.cues
            and "extra" not in event.cues
            and (action == "buy" or "drawn" in event.cues or stock.wanted.cues & {"left", "still"})
        )
    ):
        stranger = "partitive" in event.cues and "name" not in event.subject.traits and "plural" in event.subject.traits
        return (
            0
            if ("left" not in stock.wanted.cues or action != "buy") and event.verb != "borrow" and not stranger
            else None
        )
    if action in ("give", "sell", "pay") and to is not None:
        return 0
    if (
        event.subject is not None
        and "name" in event.subject.traits
        and "partitive" not in event.cues
        and (action in ("give", "sell", "pay") or event.verb == "lose")
    ):
        return 0  # One can lose or spend only one's own.
    drawn = bool(
        event.cues & {"drawn" if action == "get" else "partitive", "but"} or stock.wanted.cues & {"left", "still"}
    ) or action in ("take", "remove")
    if action in ("consume", "take", "remove", "buy", "get") and drawn and not stock.rivals and source is None:
        return -1
    return None


def _unclassed(model: Model, event: Fact, stock: Stock) -> int | None:
    """ "Left" says that something was taken away. If no other event can have done it, this one did."""
    goal = event.tag("to")
    sent_off = event.verb in ("throw", "toss") or (
        goal is not None and event.verb in _HANDING_ON and not stock.is_here(model, goal)
    )
    if sent_off and stock.is_owner(model, event.subject) and not event.cues & {"extra", "mention"}:
        return -1
    if (
        "left" in stock.wanted.cues
        and "extra" not in event.cues
        and (stock.lone or stock.draining)
        and not event.tag("from")
    ):
        return -1 if "mention" not in event.cues or stock.wanted in model.observations else None
    return None


def _by_direction(event: Fact, stock: Stock, action: str) -> int | None:
    if event.verb == "return" and not event.tag("to"):
        return 1 if stock.places and not stock.founder else -1 if stock.founder.endswith(" out") else None
    if (
        action == "make"
        and event.subject is not None
        and "partitive" in event.cues
        and "extra" not in event.cues
        and not stock.founder
        and event.verb == "make"
    ):
        return None  # "The route has 42 stops, and he has made 23."
    if (
        event.verb in ("unload", "offload", "dump")
        and not event.tag("from")
        and event.subject is not None
        and "vehicle" in event.subject.traits
        and not any(owner.head == event.subject.head for owner in stock.owners)
        and "left" not in stock.wanted.cues
    ):
        return None
    moved_off = event.verb in ("go", "move", "transfer") and event.tag("to") is not None and event.subject is None
    if _is_served(event, stock) or (
        moved_off and "partitive" in event.cues and "extra" not in event.cues and stock.wanted.cues & {"left", "still"}
    ):
        return -1
    if action in INTO_A_PLACE:
        if (
            action == "put"
            and "extra" not in event.cues
            and event.verb != "add"
            and (event.tag("to", "place") or event.verb in _PUTTING_AWAY or event.verb in ("pour", "put"))
        ):
            return -1 if stock.draining or "left" in stock.wanted.cues else None
        return 1
    if action in OUT_OF_A_PLACE:
        from_elsewhere = event.tag("from") is not None and "left" not in stock.wanted.cues and "drawn" not in event.cues
        return None if from_elsewhere and (action == "take" or ("extra" in event.cues and event.tag("to"))) else -1
    if event.verb == "borrow" and stock.places and not event.tag("from"):
        return -1
    if (
        event.verb in ("adopt", "claim")
        and event.subject is None
        and not any(owner.traits & LIVING for owner in stock.owners)
    ):
        return -1  # From a shelter.
    if action in ("get", "buy"):
        return (
            1 if "extra" in event.cues or "new" in event.kind.modifiers else -1 if "left" in stock.wanted.cues else None
        )
    if (
        stock.draining
        and event.is_stated
        and "extra" not in event.cues
        and ("partitive" in event.cues or "left" in stock.wanted.cues)
    ):
        return -1
    return (
        1
        if "extra" in event.cues and "theme" in event.cues and action == "" and "left" not in stock.wanted.cues
        else None
    )


def on_a_place(model: Model, event: Fact, stock: Stock, action: str) -> int | None:
    to, source = event.tag("to"), event.tag("from", "of")
    places = [tag.party for tag in event.tags if tag.role == "place"]
    place = next((party for party in places if stock.is_here(model, party)), event.tag("place"))
    if source is not None and action == "remove" and any(owner.head in source.modifiers for owner in stock.owners):
        return -1  # "off the end of the board"
    if stock.is_here(model, source):
        return None if action in ("put", "arrive") and to is None else -1
    if stock.draining and stock.wanted.kind.dimension == "length" and action in ("pay", "travel", "need"):
        return None
    if action in ("rise", "fall") and not stock.rivals and stock.wanted.kind.dimension != "count":
        return 1 if action == "rise" else -1
    if stock.is_here(model, to):
        return 1 if action not in ("consume", "remove") else None
    if stock.is_here(model, place):
        return (
            1
            if action in INTO_A_PLACE
            else -1
            if action in OUT_OF_A_PLACE or event.verb in ("pick", "harvest", "catch")
            else _by_direction(event, stock, action)
        )
    if any(stock.is_rival(model, party) for party in (to, source, place)):
        brought = (
            event.value.form == "vague"
            and "extra" in event.cues
            and to is None
            and stock.wanted in model.observations
            and stock.is_rival(model, source)
        )
        return 1 if brought else 0  # "picked some more from the garden", between two counts of the vase
    if stock.rivals and not (stock.is_rival(model, event.subject) and action in INTO_A_PLACE):
        return 0 if stock.is_rival(model, event.subject) and action in LOSSES else None
    if action in INTO_A_PLACE and (to or place) is not None and stock.places and "left" not in stock.wanted.cues:
        return 1 if action == "arrive" and ("extra" in event.cues or to is None) else None
    if (
        source is not None
        and stock.places
        and action in ("", "get", "remove", "take")
        and stock.wanted in model.observations
        and event.value.form == "vague"
    ):
        return 1  # Taken from elsewhere, between two counts of this place.
    if (
        action == "give"
        and to is None
        and event.subject is not None
        and "left" not in stock.wanted.cues
        and "drawn" not in event.cues
        and (event.cues & {"extra"} or event.verb in ("donate", "contribute", "hand in", "turn in"))
    ):
        return 1 if "extra" in event.cues and event.verb in ("donate", "hand in", "turn in") else None
    if event.verb in ("pick", "harvest", "catch") and "extra" not in event.cues and stock.places:
        return -1
    return _by_direction(event, stock, action) or (_unclassed(model, event, stock) if action == "" else None)


def _is_served(event: Fact, stock: Stock) -> bool:
    """What customers buy, borrow or pick up from a shop, a shelf or a machine leaves it."""
    doer = event.subject or (event.sources[0].per if event.sources else None)
    shop = not any(owner.traits & LIVING or "name" in owner.traits for owner in stock.owners) and bool(
        stock.owners or stock.places
    )
    return (
        shop
        and doer is not None
        and doer.head in _CUSTOMERS
        and (event.action == "buy" or event.verb in ("pick up", "borrow"))
        and not (stock.founder or event.tag("to", "for", "from"))
        and "new" not in event.kind.modifiers
    )
