"""Whether a fact falls under a description: by kind, by party and by verb. Doubt is an answer of its own."""

from __future__ import annotations

from enum import Enum

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Party, Tag
from wordstep.frames.schemas.meanings import Meanings


class Fit(Enum):
    INSIDE = "inside"
    WIDER = "wider"  # the fact says less: "marbles" against "red marbles"
    MAYBE = "maybe"
    OUTSIDE = "outside"


GAINS = frozenset({"get", "take", "buy", "make"})
LOSSES = frozenset({"give", "sell", "consume", "pay", "remove", "leave", "fall"})

# A general verb also names every event of these classes.
_GENERAL = {
    **dict.fromkeys(("get", "receive", "obtain", "acquire", "gain"), ("get", "buy", "take", "rise")),
    **dict.fromkeys(("collect", "gather", "earn", "raise", "harvest"), ("get",)),
    **dict.fromkeys(("spend", "pay"), ("pay",)),
    **dict.fromkeys(("make", "produce", "create"), ("make",)),
    **dict.fromkeys(("travel", "go", "cover", "move"), ("travel",)),
    **dict.fromkeys(("put", "add", "place", "put in", "store"), ("put",)),
    **dict.fromkeys(("give", "give away", "give out"), ("give", "share")),
    **dict.fromkeys(("leave", "go away"), ("leave",)),
    **dict.fromkeys(("come", "arrive", "join"), ("arrive",)),
    **dict.fromkeys(("remove", "take", "take out", "take away"), ("remove", "take")),
    **dict.fromkeys(("cost", "charge"), ("cost",)),
    "use": ("put", "need"),
    "need": ("need",),
    "require": ("need",),
    "consume": ("consume",),
}
_SAME_ASPECT = {"distance": "length", "breadth": "width", "mass": "weight", "time": "duration", "side": "length"}


def kind_fit(lexicon: Meanings, kind: Kind, wanted: Kind) -> Fit:
    if kind is wanted:
        return Fit.INSIDE
    fit = lexicon.fits.get((kind, wanted))
    if not isinstance(fit, Fit):
        fit = lexicon.fits[kind, wanted] = _kind_fit(lexicon, kind, wanted)
    return fit


def _kind_fit(lexicon: Meanings, kind: Kind, wanted: Kind) -> Fit:
    if kind.members and not kind.head:
        fits = {kind_fit(lexicon, member, wanted) for member in kind.members}
        return fits.pop() if len(fits) == 1 else Fit.WIDER if Fit.INSIDE in fits else Fit.MAYBE
    if wanted.members and not wanted.head:
        fits = {
            kind_fit(
                lexicon, kind, replace(member, dimension=wanted.dimension, unit=wanted.unit) if wanted.unit else member
            )
            for member in wanted.members
        }
        return next(fit for fit in Fit if fit in fits)
    if kind.dimension != wanted.dimension and "any" not in (kind.dimension, wanted.dimension):
        return Fit.OUTSIDE
    if kind.dimension == "count" and not wanted.head:
        return Fit.OUTSIDE
    if (
        kind.aspect
        and wanted.aspect
        and _SAME_ASPECT.get(kind.aspect, kind.aspect) != _SAME_ASPECT.get(wanted.aspect, wanted.aspect)
    ):
        return Fit.OUTSIDE
    if wanted.aspect in ("perimeter", "speed") and kind.aspect != wanted.aspect:
        return Fit.OUTSIDE
    if wanted.dimension == "any" and not wanted.head and kind.dimension == "money":
        return Fit.OUTSIDE
    fit = (
        Fit.OUTSIDE
        if "piece" in (kind.head, wanted.head) and kind.head != wanted.head and wanted.head
        else _head_fit(lexicon, kind, wanted)
    )
    if fit is Fit.OUTSIDE:
        return _content_fit(lexicon, kind, wanted)
    if wanted.content is not None and kind.head == wanted.head:
        inner = Fit.WIDER if kind.content is None else kind_fit(lexicon, kind.content, wanted.content)
        if inner is not Fit.INSIDE:
            return Fit.OUTSIDE if _modifier_fit(kind, wanted) is Fit.OUTSIDE else inner
    modifiers = _modifier_fit(kind, wanted)
    return (
        fit
        if modifiers is Fit.INSIDE
        else Fit.OUTSIDE
        if modifiers is Fit.OUTSIDE
        else Fit.WIDER
        if fit is not Fit.MAYBE
        else fit
    )


def _head_fit(lexicon: Meanings, kind: Kind, wanted: Kind) -> Fit:
    head, general = kind.head, wanted.head
    if head == general or not general or lexicon.same_noun(head, general) or lexicon.is_a(head, general):
        return Fit.INSIDE
    if not head or lexicon.is_a(general, head):
        return Fit.WIDER
    if general in kind.modifiers and "person" in lexicon.noun_classes(general):  # "girl students" are girls
        return Fit.INSIDE
    if kind.head == "person" and any(lexicon.same_noun(member.head, general) for member in kind.members):
        return Fit.INSIDE
    return Fit.MAYBE if lexicon.may_be(head, general) else Fit.OUTSIDE


def _content_fit(lexicon: Meanings, kind: Kind, wanted: Kind) -> Fit:
    """ "Pieces of gum" are gum, and so are "packs of gum" when the question is how much."""
    if kind.content is not None and (
        wanted.dimension == "any"
        or (kind.head == "piece" and (_is_stuff(lexicon, kind.content) or kind.content.head != wanted.head))
    ):
        return kind_fit(lexicon, kind.content, wanted)
    if (
        wanted.content is not None
        and wanted.head == "piece"
        and (_is_stuff(lexicon, wanted.content) or wanted.content.head != kind.head)
    ):
        return kind_fit(lexicon, kind, wanted.content)
    return Fit.OUTSIDE


def _is_stuff(lexicon: Meanings, kind: Kind) -> bool:
    return "mass" in lexicon.noun_classes(kind.head) and kind.head not in (
        "cake",
        "pizza",
        "pie",
        "bread",
        "rope",
        "ribbon",
        "string",
        "wire",
    )


def _modifier_fit(kind: Kind, wanted: Kind) -> Fit:
    missing = wanted.modifiers - kind.modifiers - {kind.head}
    if not missing:
        return Fit.INSIDE
    return Fit.OUTSIDE if kind.modifiers - wanted.modifiers else Fit.WIDER


def same_kind(lexicon: Meanings, one: Kind, other: Kind) -> bool:
    return kind_fit(lexicon, one, other) is Fit.INSIDE and kind_fit(lexicon, other, one) is Fit.INSIDE


def overlaps(lexicon: Meanings, kind: Kind, wanted: Kind) -> bool:
    """Inside, or the same things with less said about them."""
    return kind_fit(lexicon, kind, wanted) in (Fit.INSIDE, Fit.WIDER)


def covers(lexicon: Meanings, wanted: Party, party: Party) -> bool:
    """Is `party` the one that `wanted` names, or among them?"""
    if "anyone" in wanted.traits:
        return True
    if "we" in (wanted.head, party.head) and any(p.owner == "we" and "group" in p.traits for p in (wanted, party)):
        return True
    if party.members:
        return all(covers(lexicon, wanted, member) for member in party.members)
    if wanted.members:
        return any(covers(lexicon, member, party) for member in wanted.members)
    if wanted.owner and party.owner and wanted.owner != party.owner:
        return False
    if (
        wanted.head != party.head
        and wanted.modifiers
        and not party.modifiers
        and not lexicon.same_noun(wanted.head, party.head)
        and party.head
        and wanted.head
        and "name" not in wanted.traits | party.traits
        and not (wanted.members or party.members)
    ):
        return False  # A sunflower is a plant, but no "tomato plant".
    if not (wanted.modifiers <= party.modifiers or not party.modifiers):
        return False
    if wanted.head == party.head or not wanted.head or not party.head:
        return bool(wanted.head or wanted.modifiers & party.modifiers) and bool(
            party.head or wanted.modifiers & party.modifiers
        )
    if "name" in wanted.traits and "name" in party.traits:
        short, long = sorted((wanted.head.split(), party.head.split()), key=len)
        return len(short) == 1 < len(long) and short[0] in long
    if "name" in party.traits and wanted.head in party.head.split()[1:]:  # "the lake", after "Green Lake"
        return True
    if "name" in wanted.traits:
        return party.head in wanted.head.split()[1:]
    if "definite" in wanted.traits and "plural" not in wanted.traits and not wanted.traits & {"person", "time"}:
        if (
            len(wanted.head) > 2
            and not wanted.owner
            and party.head.endswith(wanted.head)
            and lexicon.is_word(party.head.removesuffix(wanted.head))
        ):
            return True  # "the tub", after "a bathtub"
        if "classifier" in party.traits and wanted.head in party.modifiers:
            return True  # "the wire", after "a roll of wire"
    return lexicon.same_noun(wanted.head, party.head) or lexicon.is_a(party.head, wanted.head)


def party_of(kind: Kind) -> Party:
    if kind.members and not kind.head:
        return Party("", kind.plural, members=tuple(map(party_of, kind.members)), traits=frozenset({"plural"}))
    modifiers = kind.modifiers | ({kind.content.head, *kind.content.modifiers} if kind.content else set())
    return Party(kind.head or kind.unit, f"the {kind.plural}", modifiers, traits=frozenset({"plural", "definite"}))


def views_of(fact: Fact) -> list[Fact]:
    """The fact, and the same event as the other side would tell it."""
    views = [fact, *fact.views]
    action, giver = fact.action, fact.subject
    if action in ("give", "sell", "pay", "bring", "share") and (receiver := fact.tag("to")):
        views.append(_turned(fact, receiver, "to", "from", giver, "buy" if action == "sell" else "get"))
    elif action in GAINS and (source := fact.tag("from", "of")) and "person" in source.traits:
        views.append(_turned(fact, source, "from", "to", giver, "sell" if action == "buy" else "give"))
    if fact.kind.dimension == "money" and action == "pay":
        goods = fact.tag("for")
        payer = (Tag("to", giver, ""),) if giver else ()
        views.append(
            fact.but(
                verb="cost",
                action="cost",
                subject=goods,
                tags=(*(t for t in fact.tags if t.party is not goods), *payer),
            )
        )
    elif action == "cost":
        bought = (Tag("for", giver, f"for {giver.text}"),) if giver else ()
        views.append(fact.but(verb="pay", action="pay", subject=None, tags=(*bought, *fact.tags)))
        provider = fact.sources[1] if fact.sources else None
        if (
            provider is not None
            and provider.subject is not None
            and provider.action in ("give", "act", "make")
            and provider.verb not in ("see", "watch", "visit", "attend")
        ):
            views.append(fact.but(verb="earn", action="get", subject=provider.subject))  # "gave 13 haircuts at $10"
    return views


def _turned(fact: Fact, subject: Party, old: str, new: str, other: Party | None, verb: str) -> Fact:
    tags = tuple(tag for tag in fact.tags if tag.role != old)
    return fact.but(
        subject=subject,
        verb=verb,
        action=verb,
        tags=tags + ((Tag(new, other, f"{new} {other.text}"),) if other else ()),
    )


def verb_fits(lexicon: Meanings, view: Fact, wanted: Fact) -> bool:
    if view.negated != wanted.negated:
        return False
    if view.verb == wanted.verb or lexicon.same_verb(view.verb, wanted.verb):
        return True
    if view.verb.partition(" ")[0] == wanted.verb.partition(" ")[0] and view.action == wanted.action:
        return True
    if view.kind.dimension == "money" and wanted.action == view.action == "get" and wanted.verb in ("make", "earn"):
        return True
    if view.kind.dimension == "time" and wanted.verb in ("take", "spend", "be", "last"):
        return True
    activity = view.tag("activity")
    if view.sources and view.kind.dimension == "length" and wanted.action == "travel" and view.action == "get":
        return True  # A car that "gets" 20 miles per gallon travels them.
    return view.action in _GENERAL.get(wanted.verb, ()) or (
        activity is not None and activity.head == wanted.verb and view.kind.dimension == "time"
    )


def words_of(fact: Fact) -> set[str]:
    """Every word by which the fact could be told from another like it."""
    parties = [party for party in (fact.subject, *(tag.party for tag in fact.tags)) if party is not None]
    parties += [member for party in parties for member in party.members]
    kinds = [kind for kind in (fact.kind, fact.kind.content, fact.per) if kind is not None]
    kinds += [member for kind in kinds for member in kind.members]
    names = [(party.owner, party.head, *party.modifiers) for party in parties] + [
        (kind.head, *kind.modifiers) for kind in kinds
    ]
    return {word for name in names for word in name if word}


def root_of(fact: Fact) -> Fact:
    """The groups that a chain of rates was applied to."""
    return root_of(fact.sources[1]) if fact.sources else fact
