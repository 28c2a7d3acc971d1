"""Picks, among facts of the right kind, those that a description's holder and circumstances are about.

A circumstance narrows only where the text draws that contrast. What is left out for a contrast is recorded, since
that is the evidence on which its number may later be set aside.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas.matching import Fit, covers, kind_fit, root_of
from wordstep.lexicon.units import unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

Pair = tuple[Fact, Fact]  # a fact, and the view of it that the verb matched
_DIRECTED = {"to": "from", "from": "to", "before": "after", "after": "before"}
_OCCASIONS = {"game", "match", "contest", "tournament", "race", "trip", "journey", "season", "event", "competition"}
_LOOSE_ROLES = {"manner", "after", "before", "apposition", "of", "ago", "hence"}


def unclear(fact: Fact, wanted: Fact) -> RefusalError:
    things = wanted.kind.plural or "amounts"
    message = f"The text does not say whether this counts among the {things} asked about. Use the same words for both."
    return refuse("ambiguous", message, fact.value.span)


def of_kind(model: Model, wanted: Fact, facts: list[Fact]) -> list[Fact]:
    """The facts whose kind is inside the description's. A kind that may or may not be refuses the problem."""
    model.spend_work(len(facts))
    inside, wider, doubtful = [], [], []
    for fact in facts:
        fit = kind_fit(model.lexicon, fact.kind, wanted.kind)
        if fit is Fit.INSIDE:
            inside.append(fact)
        elif fit is Fit.WIDER:
            wider.append(fact)
        elif fit is Fit.MAYBE and _comes_or_goes_as(model, fact, wanted):
            inside.append(fact)
        elif fit is Fit.MAYBE:
            doubtful.append(fact)
        else:
            model.pass_over(fact, "other_kind", fact.kind.plural, wanted.kind.plural)
    if wider and _has_one_meaning(model, wanted, inside, wider):
        inside = sorted(inside + wider, key=lambda fact: fact.step)
    elif wider:
        # A whole that has been split into parts says nothing more about one of them.
        split = [part.whole for part in inside if part.whole is not None]
        totals = [
            fact
            for fact in wider
            if inside
            and (
                "total" in fact.cues
                or (
                    any(kind_fit(model.lexicon, fact.kind, whole) is Fit.INSIDE for whole in split)
                    and fact.step < inside[0].step
                )
            )
        ]
        model.doubts += [
            (fact, wanted) for fact in wider if (fact.is_stated or not fact.is_state) and fact not in totals
        ]
    stated = [
        fact
        for fact in doubtful
        if (fact.is_stated or not fact.cues & {"mention", "single"}) and _could_be_meant(model, fact, wanted, inside)
    ]
    if wanted is not model.question and "introduced" not in wanted.cues and any(fact.whole for fact in wider + stated):
        stated = [fact for fact in stated if fact.whole is None]
    if (
        stated
        and all("mention" in fact.cues for fact in inside + wider)
        and _is_the_only_candidate(model, wanted, stated)
    ):
        return sorted(stated + inside, key=lambda fact: fact.step)
    model.doubts += [(fact, wanted) for fact in stated]
    return inside


def _comes_or_goes_as(model: Model, fact: Fact, wanted: Fact) -> bool:
    """Children who join a club are members, and those who get on a bus are passengers."""
    roles = (
        wanted.kind.head in ("member", "passenger", "rider", "customer", "guest", "visitor")
        and wanted.is_state
        and not wanted.kind.modifiers
    )
    counted = any(other.is_state and other.is_stated and other.kind.head == fact.kind.head for other in model.facts)
    return (
        roles
        and fact.action in ("arrive", "leave")
        and "person" in model.lexicon.noun_classes(fact.kind.head)
        and not counted
    )


def _could_be_meant(model: Model, fact: Fact, wanted: Fact, inside: list[Fact]) -> bool:
    """When the text counts the wanted things by name, another noun is other things, unless the name is a loose one."""
    lexicon, name = model.lexicon, wanted.kind.head
    if any(other.sources and (root_of(other) is root_of(fact)) for other in inside) and (
        not fact.sources or fact.kind.head in {rate.per.head for rate in model.rates if rate.per}
    ):
        return False  # It is what they are counted by.
    if not any(other.kind.head == name and other.value.form != "vague" for other in inside):
        return "aside" not in fact.cues or "person" in lexicon.noun_classes(fact.kind.head)
    people = "person" in lexicon.noun_classes(name) and "person" in lexicon.noun_classes(fact.kind.head)
    loose = lexicon.may_be("apple", name) and lexicon.may_be("hammer", name) and name not in ("point", "piece", "unit")
    loose = loose or (
        lexicon.may_be(fact.kind.head, "hammer") and lexicon.may_be(fact.kind.head, "apple")
    )  # "the spares", "the blue"
    return (loose and "aside" not in fact.cues) or (people and not fact.is_state and "aside" not in fact.cues)


def _has_one_meaning(model: Model, wanted: Fact, inside: list[Fact], wider: list[Fact]) -> bool:
    """A shorter description means the longer one when the text has no rival for it: "red pens ... the pens"."""
    lexicon = model.lexicon
    known = [
        fact
        for fact in model.story.facts
        if any(kind_fit(lexicon, fact.kind, short.kind) is Fit.INSIDE for short in wider)
    ]
    if any(kind_fit(lexicon, fact.kind, wanted.kind) is Fit.OUTSIDE or fact.whole for fact in known):
        return False
    if all(not fact.kind.head and not fact.kind.members for fact in wider):
        return not wanted.kind.head or wanted.kind.head in model.story.words
    named = [fact for fact in known if kind_fit(lexicon, fact.kind, wanted.kind) is Fit.INSIDE]
    if not named:
        kind = wanted.kind
        words = {kind.head, *kind.modifiers, *((kind.content.head, *kind.content.modifiers) if kind.content else ())}
        rivals = [f.base.kind for f in model.story.facts if f.base] + [f.kind for f in model.facts if f not in wider]
        same_head = all(fact.kind.head == kind.head or "mention" in fact.cues for fact in wider)
        return (
            not kind.members
            and words <= model.story.words
            and same_head
            and not any(k.head == kind.head and k.modifiers for k in rivals)
        )
    first = min(fact.step for fact in named)
    return all(
        (fact.step > first or "introduced" in fact.cues)
        and ("total" not in fact.cues or len(named) > 1 or "later" in fact.cues or "now" in fact.cues)
        for fact in wider
    )


def _is_the_only_candidate(model: Model, wanted: Fact, doubtful: list[Fact]) -> bool:
    """ "5 boys and 3 girls ... how many pupils?": a heading that may cover them all, and that nothing else is under."""
    classes = model.lexicon.noun_classes
    stated = [f for f in model.facts if f.is_stated and f.kind.dimension == doubtful[0].kind.dimension]
    several = len({(fact.kind.head, fact.kind.content) for fact in doubtful}) > 1
    if several and all(fact in doubtful for fact in stated) and wanted is model.question:
        return True
    return "person" in classes(wanted.kind.head) and all(
        fact.kind.head in ("boy", "girl", "man", "woman", "child", "kid", "person") or fact.kind.head.endswith("grader")
        for fact in doubtful
    )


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
            and _is_the_setting_of_one(model, role, party, list(rivals.values()), wanted)
        ):
            continue
        if not named and _takes_in_all(model, role, party, list(rivals.values()), wanted):
            continue
        for fact, rival in rivals.items():
            kept.discard(fact)
            model.pass_over(
                fact,
                "other_holder" if role == "subject" else "other_occasion",
                rival.text,
                party.text,
                sure=_are_plainly_two(rival, party),
            )
            if (
                role == "subject"
                and "extra" in fact.cues
                and not any(f.step < fact.step and f.subject == fact.subject for f in model.facts)
            ):
                model.doubts += [(fact, wanted)] * (not _are_plainly_two(rival, party))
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


def _are_plainly_two(one: Party, other: Party) -> bool:
    return (
        bool(one.traits & other.traits & {"name", "day"})
        or one.head == other.head
        or one.owner in (other.head, other.owner or None)
    )


def _prefer_the_very_one(party: Party, verdicts: dict[Fact, Party | bool | None]) -> None:
    """Where the text has "the garden hose" and "the truck's hose", neither is a short name for the other."""
    held = {
        fact: fact.subject
        for fact, verdict in verdicts.items()
        if verdict is True and fact.subject and fact.subject.head == party.head
    }
    exact = [fact for fact, own in held.items() if (own.modifiers, own.owner) == (party.modifiers, party.owner)]
    if exact and (party.modifiers or party.owner) and "plural" not in party.traits:
        for fact, own in held.items():
            if (own.modifiers - party.modifiers and party.owner and not own.owner) or (
                party.modifiers - own.modifiers
                and not party.owner
                and (own.owner or "indefinite" in own.traits or "#2" in party.modifiers)
            ):
                verdicts[fact] = own


def _is_the_setting_of_one(model: Model, role: str, party: Party, rivals: list[Party], wanted: Fact) -> bool:
    """One event fits, and the place or purpose that the question adds is one that the story has."""
    if wanted.is_state or role in ("subject", "time", "to", "from") or party.head not in model.story.words:
        return False
    return not any(
        _are_plainly_two(rival, party)
        or rival.traits & party.traits & {"person", "container"}
        or (wanted.action == "pay" and role == "place")
        for rival in rivals
    ) and role in ("place", "activity")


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
    return "day" in time.traits or time.head == "day" or bool(time.modifiers & {"last", "next"})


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


def _takes_in_all(model: Model, role: str, party: Party, rivals: list[Party], wanted: Fact) -> bool:
    """No fact has the party. Is it the setting of them all, rather than one more case that the text never tells?"""
    words = model.story.words
    if party.members:
        return not rivals and all(member.head in words for member in party.members)
    if role in ("after", "before") or party.head.startswith("not "):
        return False
    if not rivals:
        if role == "subject":
            return party.head in words or "name" not in party.traits or party.head in ("you", "we", "i")
        if "name" in party.traits or "day" in party.traits:
            return party.head in words or party.head in ("today", "tonight")
        if (
            role == "place"
            and wanted.is_state
            and party.head not in words
            and any(fact.is_state and fact.subject for fact in model.facts)
            and not party.owner
        ):
            return False
        return party.head in words or not any(word.startswith("#") for word in party.modifiers)
    if role == "subject":
        if (
            {"plural", "definite"} <= party.traits and (model.has_scope(party) or party.text.startswith("both"))
        ) or party.text.startswith("both"):
            return True  # "the two friends"
        if (
            "group" not in party.traits
            and any("plural" in rival.traits for rival in rivals)
            and not all(model.lexicon.may_be(r.head, party.head) for r in rivals)
        ):
            return False
        group = party.traits & {"group", "plural"} or (
            "person" not in party.traits
            and (not (wanted.kind.aspect or wanted.kind.dimension == "length") or "whole" in party.traits)
            and all("person" not in r.traits for r in rivals)
        )
        group = group and (
            party.traits & {"group", "whole"}
            or "total" in wanted.cues
            or all(model.lexicon.may_be(r.head, party.head) for r in rivals)
            or (not wanted.kind.aspect and "person" in party.traits)
        )
        return (
            bool(group)
            and "name" not in party.traits
            and party.head in words
            and not any(rival.head == party.head for rival in rivals)
            and not model.has_facts_about(party)
            and not (wanted.kind.aspect and any(rate.per and rate.per.head == party.head for rate in model.rates))
        )
    if ("name" in party.traits and party.head not in words) or ("day" in party.traits and party.head != "today"):
        return False
    if party.modifiers - {"this"} and any(rival.head == party.head for rival in rivals):
        return False
    if role in ("activity", "object", "aim", "about") and any(
        fact.value.form in ("vague", "rest") and "mention" not in fact.cues for fact in model.facts
    ):
        return False
    if role == "time":
        unit = unit_of(party.head)
        sizes = [u.size for rival in rivals if (u := unit_of(rival.head) or ("day" in rival.traits and unit_of("day")))]
        larger = unit is not None and all(
            size < unit.size or (size == unit.size and "plural" in party.traits) for size in sizes
        )
        if party.head == "today":
            return not sizes
        if unit is None and party.modifiers and all(party.modifiers <= rival.modifiers for rival in rivals):
            return True  # "the harvest season", after "the weeks of harvest"
        return (
            (larger or party.head == "weekend")
            and not party.modifiers & {"next", "last"}
            and not any(w.startswith("#") for w in party.modifiers)
        ) or (unit is None and "total" in wanted.cues)
    if any(rival.traits & {"name"} for rival in rivals) and "name" in party.traits:
        return False
    if party.head in _OCCASIONS and not party.modifiers and len(rivals) > 1:
        return all(rival.head != party.head for rival in rivals)  # "in the match", after its halves
    in_the_setting = party.head in words and set(party.head.split()) <= model.setting
    heading = (
        party.head in words or any(model.lexicon.may_be(rival.head, party.head) for rival in rivals) or role == "for"
    )
    return (
        ("total" in wanted.cues and (heading or role not in ("aim", "object")))
        or ("plural" in party.traits and len(rivals) > 1 and heading)
        or in_the_setting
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
