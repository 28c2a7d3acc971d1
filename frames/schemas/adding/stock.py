"""One stock: whose it is, where it lies, and who else has such things."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from wordstep.frames.facts import Fact, Party
from wordstep.frames.schemas.matching import GAINS, LOSSES, covers

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

LIVING = {"person", "animal", "group"}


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
        return not party.traits & LIVING and not self.places and any(party.owner == owner.head for owner in self.owners)

    def is_rival(self, model: Model, party: Party | None) -> bool:
        model.spend_work(len(self.rivals) // 2)
        return party is not None and any(covers(model.lexicon, rival, party) for rival in self.rivals)
