"""What one event does to one stock: adds to it, takes from it, leaves it alone, or nobody can tell."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from wordstep.frames.facts import Fact, Party
from wordstep.frames.schemas.matching import GAINS, LOSSES, covers

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_HARMLESS = {"act", "travel", "cost", "need", "want", "report", "have", "remain"}
_INTO_A_PLACE = {"put", "arrive", "bring", "make", "rise"}
_OUT_OF_A_PLACE = {*LOSSES, "take"}
_LIVING = {"person", "animal", "group"}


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
}


_CUSTOMERS = {"customer", "shopper", "person", "child", "kid", "student", "visitor", "guest", "tourist", "parent"}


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


_HANDING_ON = {"feed", "pass", "pass down", "serve", "move", "transfer", "trade", "rent", "offer"}


class Stock(NamedTuple):
    wanted: Fact
    owners: tuple[Party, ...]  # none for things that are just somewhere
    places: tuple[Party, ...]
    rivals: tuple[Party, ...]  # who else holds such things, and where else they are
    founder: str  # with no state, the verb that first brought the things into the story
    founding_mode: str
    founding_action: str
    lone: bool  # no event of a known class takes anything away
    draining: bool  # whatever is done with some of the things uses them up: they are being shared out
    name: str

    @staticmethod
    def of(
        model: Model, wanted: Fact, states: list[Fact], all_states: list[Fact], events: list[Fact], draining: bool
    ) -> Stock:
        subject = wanted.subject
        holders = [fact.subject for fact in states if fact.subject is not None]
        gainers = [
            fact.subject
            for fact in events
            if fact.subject is not None and fact.action in GAINS and not fact.cues & {"mention"}
        ]
        told = [event for event in events if "mention" not in event.cues]
        founder = (
            told[0].verb
            if told
            and not all_states
            and (
                draining or told[0].action not in LOSSES | {"take"} or (told[0].action == "take" and told[0].tag("to"))
            )
            else ""
        )
        if (
            subject is None
            or "anyone" in subject.traits
            or (states and not any(covers(model.lexicon, subject, h) for h in holders) and holders)
        ):
            gainers = gainers if not told or told[0].action in GAINS or states else []
            owners = holders + (
                []
                if states and subject is None
                else gainers or [e.subject for e in told if e.subject and e.verb == founder]
            )
            owners += [subject] if subject is not None and "anyone" not in subject.traits else []
        else:
            owners = [subject, *holders]
        places = [tag.party for fact in (wanted, *states) for tag in fact.tags if tag.role == "place"]
        others = [fact for fact in all_states if fact not in states]
        rivals = [party for fact in others for party in (fact.subject or fact.tag("place"),) if party is not None]
        name = owners[0].text if owners else places[0].text if places else "the things asked about"
        return Stock(
            wanted,
            tuple(owners),
            tuple(places),
            tuple(rivals),
            founder,
            told[0].mode if told else "",
            told[0].action if told else "",
            not any(e.action in LOSSES and e.is_stated for e in events),
            draining,
            name,
        )

    def is_owner(self, model: Model, party: Party | None) -> bool:
        if party is None:
            return False
        if "anyone" in party.traits:
            return bool(self.owners) and not self.rivals
        lexicon = model.lexicon
        return any(
            (covers(lexicon, owner, party) and "anyone" not in owner.traits) or "anyone" in owner.traits
            for owner in self.owners
        )

    def is_here(self, model: Model, party: Party | None) -> bool:
        if party is None:
            return False
        if party.modifiers & {"new", "#2"} and not any(
            party.modifiers <= known.modifiers for known in (*self.owners, *self.places)
        ):
            return False
        if (
            party.head == "it"
            or self.is_owner(model, party)
            or any(covers(model.lexicon, place, party) for place in self.places)
        ):
            return True
        return (
            not party.traits & _LIVING and not self.places and any(party.owner == owner.head for owner in self.owners)
        )

    def is_rival(self, model: Model, party: Party | None) -> bool:
        model.spend_work(len(self.rivals) // 4)
        return party is not None and any(covers(model.lexicon, rival, party) for rival in self.rivals)


def effect(model: Model, event: Fact, stock: Stock) -> int | None:
    wanted, action = stock.wanted, event.action
    doers = event.subject.members if event.subject is not None and action in GAINS | LOSSES else ()
    if 0 < sum(stock.is_owner(model, doer) for doer in doers) < len(doers) and "total" in event.cues:
        return None  # Only a part of it is theirs.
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
            if action in _INTO_A_PLACE
            else -1
            if action in _OUT_OF_A_PLACE | {"get", "buy"} or "left" in wanted.cues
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
        and event.sources[0].role == "with"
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
            and not any(owner.traits & _LIVING for owner in stock.owners)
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
    people = [owner for owner in stock.owners if owner.traits & _LIVING or "name" in owner.traits]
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
        return _on_an_owner(model, event, stock, action)
    return _on_a_place(model, event, stock, action)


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


def _on_an_owner(model: Model, event: Fact, stock: Stock, action: str) -> int | None:
    to, source = event.tag("to"), event.tag("from", "of")
    if (
        action in GAINS
        and (beneficiary := event.tag("for"))
        and "person" in beneficiary.traits
        and not stock.is_owner(model, event.subject)
    ):
        to = to or beneficiary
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
                0 if to is not None and not stock.is_owner(model, to) and to.traits & _LIVING and action == "buy" else 1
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
    if _is_served(event, stock):
        return -1
    if action in _INTO_A_PLACE:
        if (
            action == "put"
            and "extra" not in event.cues
            and event.verb != "add"
            and (event.tag("to", "place") or event.verb in _PUTTING_AWAY or event.verb in ("pour", "put"))
        ):
            return -1 if stock.draining or "left" in stock.wanted.cues else None
        return 1
    if action in _OUT_OF_A_PLACE:
        from_elsewhere = event.tag("from") is not None and "left" not in stock.wanted.cues and "drawn" not in event.cues
        return None if from_elsewhere and (action == "take" or ("extra" in event.cues and event.tag("to"))) else -1
    if event.verb == "borrow" and stock.places and not event.tag("from"):
        return -1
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


def _on_a_place(model: Model, event: Fact, stock: Stock, action: str) -> int | None:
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
            if action in _INTO_A_PLACE
            else -1
            if action in _OUT_OF_A_PLACE or event.verb in ("pick", "harvest", "catch")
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
    if stock.rivals and not (stock.is_rival(model, event.subject) and action in _INTO_A_PLACE):
        return 0 if stock.is_rival(model, event.subject) and action in LOSSES else None
    if action in _INTO_A_PLACE and (to or place) is not None and stock.places and "left" not in stock.wanted.cues:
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
    shop = not any(owner.traits & _LIVING or "name" in owner.traits for owner in stock.owners) and bool(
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
