"""Picks, among facts of the right kind, those that a description's holder and circumstances are about.

A circumstance narrows only where the text draws that contrast. What is left out for a contrast is recorded, since
that is the evidence on which its number may later be set aside.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party
from wordstep.frames.schemas.finding.settings import are_plainly_two, is_the_setting_of_one, takes_in_all
from wordstep.frames.schemas.matching import covers, root_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

Pair = tuple[Fact, Fact]  # a fact, and the view of it that the verb matched
_DIRECTED = {"to": "from", "from": "to", "before": "after", "after": "before"}
_LOOSE_ROLES = {"manner", "after", "before", "apposition", "of", "ago", "hence"}


def select(model: Model, wanted: Fact, pairs: list[Pair]) -> list[Fact]:
    kept = {fact for fact, _ in pairs}
    constraints = [("subject", wanted.subject)] if wanted.subject else []
    manners = any(tag.role == "manner" for _, view in pairs for tag in view.tags)
    measured_again = (
        wanted.is_state and bool(wanted.kind.aspect) and wanted in model.facts
    )  # A height is one stock whenever it is told.
    constraints += [
        (tag.role, tag.party)
        for tag in wanted.tags
        if not (measured_again and tag.role == "time")
        if tag.role not in _LOOSE_ROLES
        or (tag.role == "manner" and manners)
        or (tag.role in ("after", "before") and not wanted.is_state)
    ]
    unsure: list[Fact] = []
    for role, party in constraints:
        if role == "elsewhere":
            return []
        if role == "aim" and party.head == "rest":
            continue
        if "pronoun" in party.traits or ("counted" in party.traits and role != "subject" and model.has_scope(party)):
            continue
        verdicts: dict[Fact, Party | bool | None] = {}
        for fact, view in pairs:
            if verdicts.get(fact) is not True:
                verdicts[fact] = _verdict(model, view, role, party, wanted) or verdicts.get(fact)
        if role == "subject":
            _prefer_the_very_one(party, verdicts)
        elif "plural" not in party.traits and any(fact.tag(role) == party for fact in verdicts):
            verdicts |= {
                fact: own
                for fact in verdicts
                if (own := fact.tag(role))
                and own.head != party.head
                and verdicts[fact] is True
                and not party.members
                and model.lexicon.is_a(own.head, party.head)
                and not model.lexicon.same_noun(own.head, party.head)
            }
        named = [fact for fact, verdict in verdicts.items() if verdict is True]
        rivals = {fact: verdict for fact, verdict in verdicts.items() if isinstance(verdict, Party)}
        silent = [fact for fact, verdict in verdicts.items() if verdict is None]
        if (
            not named
            and role == "time"
            and "day" in party.traits
            and wanted.is_state
            and any(tag.role == "time" for fact in model.facts for tag in fact.tags)
        ):
            model.doubts += [(fact, wanted) for fact in silent]
        if (
            not named
            and role != "subject"
            and party.modifiers
            and any(model.has_count_of(party, fact) for fact in silent)
        ):
            model.doubts += [(fact, wanted) for fact in silent]
        if not named and role == "manner" and rivals:
            return []
        if (
            not named
            and (len(verdicts) == 1 or len(set(rivals.values())) == 1)
            and is_the_setting_of_one(model, role, party, list(rivals.values()), wanted)
        ):
            continue
        if not named and takes_in_all(model, role, party, list(rivals.values()), wanted):
            continue
        for fact, rival in rivals.items():
            kept.discard(fact)
            model.pass_over(
                fact,
                "other_holder" if role == "subject" else "other_occasion",
                rival.text,
                party.text,
                sure=are_plainly_two(rival, party),
            )
            if (
                role == "subject"
                and "extra" in fact.cues
                and not any(f.step < fact.step and f.subject == fact.subject for f in model.facts)
            ):
                model.doubts += [(fact, wanted)] * (not are_plainly_two(rival, party))
        for fact in silent:
            if not named or _stands_apart(fact, role, named, wanted):
                kept.discard(fact)
                if named:
                    model.pass_over(
                        fact,
                        "other_occasion",
                        " ".join(tag.text for tag in fact.tags) or fact.verb,
                        party.text,
                        sure=False,
                    )
            elif role == "time" and any(other.base is fact for other in named):
                kept.discard(fact)  # What another time is compared with is not at that time.
            elif rivals or (role == "time" and (fact.cues & {"later", "extra"} or party.modifiers - {"this", "last"})):
                unsure.append(fact)
    for fact in unsure:
        if fact in kept and "total" not in fact.cues:
            model.doubts.append((fact, wanted))
        kept.discard(fact)
    return [fact for fact in dict.fromkeys(fact for fact, _ in pairs) if fact in kept]


def _prefer_the_very_one(party: Party, verdicts: dict[Fact, Party | bool | None]) -> None:
    """Where the text has "the garden hose" and "the truck's hose", neither is a short name for the other."""
    held = {
        fact: fact.subject
        for fact, verdict in verdicts.items()
        if verdict is True and fact.subject and fact.subject.head == party.head
    }
    marked = [fact for fact in held if party.modifiers & {tag.party.head for tag in fact.tags}]
    apart = (
        bool(party.modifiers)
        and "plural" not in party.traits
        and len({fact.tags for fact in held if fact.action == "cost"}) > 1
    )
    for fact in held if marked or apart else ():  # "the circus ticket" is the ticket to the circus.
        if fact not in marked and fact.tags and not party.modifiers & held[fact].modifiers:
            verdicts[fact] = fact.tags[0].party
    exact = [fact for fact, own in held.items() if (own.modifiers, own.owner) == (party.modifiers, party.owner)]
    if exact and (party.modifiers or party.owner) and "plural" not in party.traits:
        for fact, own in held.items():
            if (own.modifiers - party.modifiers and party.owner and not own.owner) or (
                party.modifiers - own.modifiers
                and not party.owner
                and (own.owner or "indefinite" in own.traits or "#2" in party.modifiers)
            ):
                verdicts[fact] = own


def _verdict(model: Model, view: Fact, role: str, party: Party, wanted: Fact) -> Party | bool | None:
    """True when the fact has this party; the rival party when it has another in that role; else None."""
    lexicon = model.lexicon
    holds = view.is_state or view.action == "cost" or not view.tags or "each_subject" in view.cues
    if role == "subject":
        if (
            view.subject is not None
            and view.subject.members
            and not party.members
            and covers(lexicon, view.subject, party)
            and "total" in view.cues
        ):
            return view.subject
        if view.subject is not None and (covers(lexicon, party, view.subject) or _is_within(party, view.subject)):
            return True
        places = [
            tag.party
            for tag in view.tags
            if tag.role in ("place", "group") or (tag.role in ("for", "object") and view.action != "pay")
        ]
        if (holds or view.subject is None) and any(
            covers(lexicon, party, place) or (view.subject is None and place.owner == party.head) for place in places
        ):
            return True
        if (
            view.subject is not None
            and view.is_state
            and view.subject.owner == party.head
            and not view.subject.traits & {"person", "animal", "name"}
            and not view.kind.aspect
        ):
            return True
        if (
            view.sources
            and view.subject is not None
            and view.subject.head == view.sources[1].kind.head
            and (
                ("person" in party.traits and "plural" not in party.traits)
                or (view.sources[1].subject is not None and covers(lexicon, party, view.sources[1].subject))
            )
        ):
            doer = view.sources[1].subject  # "Each cake takes an hour": whoever makes the cakes takes that long.
            return None if doer is None else covers(lexicon, party, doer) or doer
        if (
            view.subject is not None
            and "scoped" in view.cues
            and (
                "counted" in party.traits
                or (view.subject.owner == party.head and "person" not in view.subject.traits)
                or party.head == "it"
            )
        ):
            return True
        if (
            view.subject is None
            and view.is_state
            and not party.traits & {"person", "group", "pronoun"}
            and model.has_facts_about(party)
        ):
            return view.tag("place")
        return view.subject if view.subject is not None and "anyone" not in view.subject.traits else None
    tags = [tag for tag in view.tags if tag.role != _DIRECTED.get(role)]
    if role == "time" and (
        party.head == "time"
        or (
            party.head == "today"
            and any(
                tag.role == "time"
                and "this" in tag.party.modifiers
                and tag.party.head in ("morning", "afternoon", "evening")
                for tag in tags
            )
        )
    ):
        return True
    if (
        role == "time"
        and party.modifiers == {"#2"}
        and any(tag.party.head == party.head and tag.party.modifiers == {"next"} for tag in tags)
    ):
        return True
    if any(
        covers(lexicon, party, tag.party) and (tag.party.modifiers or not party.modifiers or not model.has_rival(party))
        for tag in tags
    ):
        return True
    if (role == "activity" or view.kind.dimension == "time") and view.verb.partition(" ")[0] in (
        party.head,
        *party.modifiers,
    ):
        return True
    if (
        view.subject is not None
        and role in ("place", "for", "object", "about", "aim")
        and covers(lexicon, party, view.subject)
    ):
        return True
    alike = {
        role,
        *(("for", "aim") if role in ("for", "aim") else ()),
        *(("to", "place") if role in ("to", "place") and view.action == "put" else ()),
    }
    rival = next(
        (
            tag.party
            for tag in view.tags
            if tag.role in alike or (role in ("after", "before", "time") and tag.role in ("after", "before", "time"))
        ),
        None,
    )
    if role in ("object", "aim", "for", "activity") and rival is None:
        family = (
            ("object", "aim", "for", "activity")
            if view.kind.dimension == "time"
            else ("object", "aim")
            if role != "activity"
            else ()
        )
        rival = next((tag.party for tag in view.tags if tag.role in family), None)
    if role == "time" and rival is not None:  # "at lunch" is no rival of "today"
        times = [tag.party for tag in view.tags if tag.role == "time"]
        rival = next(
            (time for time in times if _is_a_day(time) == _is_a_day(party) or time.head == party.head),
            None if _is_a_day(party) else rival,
        )
    if rival is None and role == "place" and view.is_state and view.subject and view.subject.head == party.head:
        return view.subject
    return rival


def _is_a_day(time: Party) -> bool:
    return "day" in time.traits or time.head == "day" or bool(time.modifiers & {"last", "next", "this"})


def _is_within(general: Party, party: Party) -> bool:
    """ "the girls", after "Noor and Ravi"; "the store", after "they"."""
    return (
        "plural" in general.traits
        and "person" in general.traits
        and "definite" in general.traits
        and (
            "name" in party.traits
            or (
                "person" in party.traits
                and "plural" not in party.traits
                and bool(party.owner)
                and "counted" not in party.traits
                and general.text.split()[1:2] in (["two"], ["three"])
            )
        )
        and general.head in ("boy", "girl", "child", "kid", "friend", "sibling", "brother", "sister", "person")
    )


def _stands_apart(fact: Fact, role: str, named: list[Fact], wanted: Fact) -> bool:
    """The fact lacks the role. Does a circumstance of its own set it apart from those that have it?"""
    theirs = {(tag.role, tag.party.head) for other in named for tag in other.tags}
    if (
        role != "subject"
        and fact.sources
        and all(other.sources and root_of(other).kind.head != root_of(fact).kind.head for other in named)
        and role != "time"
        and any(tag.party.head == root_of(named[0]).kind.head for tag in wanted.tags)
    ):
        return True  # "on the shirts" leaves out the jackets.
    if role == "subject":
        return fact.is_state and any(
            tag.role == "place" and (tag.role, tag.party.head) not in theirs for tag in fact.tags
        )
    if role == "place" and fact.is_state and fact.subject is not None:
        return all(other.subject is None or other.subject.head != fact.subject.head for other in named)
    if (any(other.sentence == fact.sentence for other in named) and role == "time") or (
        fact.value.form == "compare" and role == "object"
    ):
        return False
    if role in ("from", "to") and all(other.verb != fact.verb for other in named):
        return True  # What was found was not "got from" anyone.
    return role != "place" and any(
        tag.role not in ("manner", "place") and (tag.role, tag.party.head) not in theirs for tag in fact.tags
    )
