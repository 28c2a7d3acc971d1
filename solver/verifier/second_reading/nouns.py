"""What an amount counts, when its own noun does not say or is left out."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.kinds import AGE, PERCENT, UNNAMED, Kind
from wordstep.solver.verifier.second_reading.lots import Lot, is_one_list
from wordstep.solver.verifier.second_reading.mentions import Mention, is_a_company, is_priced_together, kind_of
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, is_counted
from wordstep.solver.verifier.second_reading.words import listed, measured_by


def scale_words(mention: Mention, scene: Scene) -> list[str]:
    """The words that may say what a number measures, the nearest first."""
    phrase, outer, subject = mention.phrase, mention.outer, scene.subject
    degree = phrase.amount and phrase.amount.degree
    words = [phrase.scale, None if scene.act == "need" else degree, *phrase.modifiers, outer and outer.head]
    words += [*scene.adjectives, scene.degree, phrase.head, subject and subject.head]
    words += [phrase.of.head] if phrase.of and phrase is scene.multiple else []
    words += [
        slot.phrase.head
        for slot in scene.slots
        if slot.key == "object" and not is_counted(slot.phrase) and scene.verb == "be"
    ]
    words += [slot.phrase.head for slot in scene.slots if slot.key == "in" and not slot.phrase.determiner]
    return [word.lemma for word in words if word]


def kind_meant(mention: Mention, scene: Scene) -> Kind:
    phrase = mention.phrase
    if head_of(phrase) in ("percent", "percentage"):
        return PERCENT
    if kind := _kind_understood(mention, scene):
        return kind
    dimension = next(filter(None, map(measured_by, scale_words(mention, scene))), "")
    if dimension == "age" and kind_of(phrase).noun in ("", "year", "age", "difference"):
        return _kind_of_an_age(mention, scene)
    kind = _kind_named(phrase, scene, dimension)
    if kind.noun == "age" or (kind == UNNAMED and (dimension == "age" or _is_a_bare_age(mention, scene))):
        return AGE
    return _kind_behind(kind, phrase, dimension)


def _kind_understood(mention: Mention, scene: Scene) -> Kind | None:
    """For a bare number: "dinner for two" counts people, and "a 12-pack" what is in it."""
    phrase, key = mention.phrase, mention.slot.key
    told = phrase.amount.number if phrase.amount else None
    if told is None or told.percent or phrase.head or phrase.of:
        return None
    if key == "for" and head_of(scene.subject) in listed("hours"):
        return Kind("person")
    if mention.role == "content" and mention.outer and is_a_company(mention.outer):
        return Kind("person")
    if scene.subject and is_priced_together(mention.slot, scene):
        return kind_of(scene.subject)
    return Kind("thing") if mention.role == "size" and head_of(mention.outer) == "pack" else None


def _kind_of_an_age(mention: Mention, scene: Scene) -> Kind:
    """An age that is told with months, or asked in them, is a time like any other."""
    units = [kind_of(each) for each in (*mention.slot.phrase.conjuncts, *scene.phrases("in")) if not each.determiner]
    finer = next((unit for unit in units if unit.noun in ("month", "week", "day")), None)
    if finer and mention.slot.phrase.conjuncts:
        return Kind("year", "time")
    return finer if finer and mention.slot.key == "asked" and not any(map(is_counted, scene.phrases("in"))) else AGE


def _kind_behind(kind: Kind, phrase: Phrase, dimension: str) -> Kind:
    """ "What population" counts its members, and "what weight" is a mass."""
    told = phrase.amount and phrase.amount.number
    if _is_a_collection(kind, phrase):
        return UNNAMED if phrase.amount and not told else kind
    is_how_many = phrase.amount and any(word.norm == "many" for word in phrase.amount.cues)
    is_numbered = phrase.head and (is_how_many or (told and told.value >= 1))
    if not kind.dimension and measured_by(kind.noun) and not is_numbered:
        return Kind("", measured_by(kind.noun))
    return Kind("", dimension) if kind == UNNAMED else kind


def _is_a_collection(kind: Kind, phrase: Phrase) -> bool:
    return kind.noun in listed("collections") and not phrase.of and bool(phrase.head and phrase.head.sense != "plural")


def _kind_named(phrase: Phrase, scene: Scene, dimension: str) -> Kind:
    """By its own noun; or in "the number of hens is twice that of the geese", by the subject's."""
    subject, kind = scene.subject, kind_of(phrase)
    kind = UNNAMED if kind.noun == "difference" else kind
    is_predicate = kind == UNNAMED or (phrase is scene.multiple and scene.verb == "be")
    if is_predicate and subject and head_of(subject) in listed("counting") and kind_of(subject) != UNNAMED:
        return kind_of(subject)
    if phrase is scene.multiple and head_of(phrase.of) not in listed("counting") and not kind.dimension:
        return kind if not dimension and phrase.of and phrase.of.head and phrase.of.head.sense == "plural" else UNNAMED
    return kind


def with_guessed_kind(lot: Lot, earlier: list[Lot], plurals: list[Kind], near: Sequence[Kind] = ()) -> Lot:
    """A left-out noun is that of an earlier amount, by preference a like one. `near` are its own clause's plurals."""
    told = _models(lot, earlier)
    if lot.has("rest") and len(told) > 1 and not told[0].has("part", "guessed"):
        told.insert(0, max(told[:4], key=lambda other: other.value.value if other.value else 0))
    beside = _contents(lot, earlier, near)
    if lot.has("of several", "content") and len(told) > 1 and not beside and _are_listed_kinds(*told[:2]):
        beside = [Kind("thing")]  # "they" are all of the list
    kinds = list(dict.fromkeys([*beside[-1:], *(other.kind for other in told), *reversed(plurals[-2:])]))
    if not kinds:
        return (
            replace(lot, kind=Kind("thing")) if lot.has("content") and lot.heads.isdisjoint(listed("counting")) else lot
        )
    labels = lot.labels
    if told and "sort" not in labels.facets and not told[0].has("part") and not lot.has("asked", "part", "content"):
        labels = labels.adding("sort", told[0].labels.facets.get("sort", ()))
    return replace(lot, kind=kinds[0], other_kinds=tuple(kinds[1:3]), labels=labels).marked("guessed")


def _contents(lot: Lot, earlier: list[Lot], near: Sequence[Kind]) -> list[Kind]:
    """What its own clause says is held: "figs in bags of 6", "5 tanks of eels with 6 in each"."""
    if lot.verb in ("seat", "sleep") and lot.has("as object"):
        alike = [other.kind for other in earlier if other.verb == lot.verb and other.has("as object")]
        return alike or [Kind("person")]
    named = [kind for kind in near if kind.noun not in lot.heads] if lot.has("content") else []
    holders = [other.kind for other in earlier[-1:] if other.clause == lot.clause and lot.has("as with")]
    return named + [Kind(kind.stuff) for kind in holders if kind.stuff and not kind.dimension]


def _models(lot: Lot, earlier: list[Lot]) -> list[Lot]:
    told = [other for other in reversed(earlier) if other.kind != UNNAMED and not other.has("implied", "asked")]
    told = [other for other in told if other.kind.noun not in lot.labels.slot("who") or not lot.has("as object")]
    given = [other.kind for other in told if other.has("question") and other.clause == lot.clause]
    if lot.act in ("sell", "buy") and not lot.has("as for", "as at"):
        told = _goods(told)
    return sorted(told, key=lambda other: _unlikeness(other, lot, given))


def _goods(told: list[Lot]) -> list[Lot]:
    """What can be bought: anything but money, and whatever has a price."""
    priced = [replace(each, kind=per.kind) for each in told if each.kind.dimension == "money" for per in each.per]
    return [other for other in (*told, *priced) if other.kind.dimension != "money"]


def _unlikeness(other: Lot, lot: Lot, given: list[Kind]) -> tuple[bool, ...]:
    return (
        other.clause == lot.clause or (lot.has("asked") and other.kind in given),
        lot.has("of them") and other.kind.dimension == "money",
        lot.act == "pay" and not other.kind.dimension and other.act == "buy",
        bool(other.kind.dimension) != (lot.act in ("pay", "cost")) and not other.has("as object", "as subject"),
        not (other.verb == lot.verb and lot.clause - other.clause <= 1),
        not other.has("as object", "as subject", "content"),
    )


def _is_a_bare_age(mention: Mention, scene: Scene) -> bool:
    """ "Zara is 13"."""
    head, phrase = scene.subject.head if scene.subject else None, mention.phrase
    is_somebody = head and head.sense != "plural" and (head.traits & {"name", "person"} or head.norm in ("he", "she"))
    told = phrase.amount.number if phrase.amount and not (phrase.amount.degree or phrase.of) else None
    is_whole = told and told.value.denominator == 1 and not told.percent
    return bool(
        is_somebody
        and is_whole
        and scene.verb == "be"
        and len(scene.slots) < 3
        and not (scene.adjectives or (scene.parallel and not scene.phrases("subject")))
    )


def _are_listed_kinds(one: Lot, other: Lot) -> bool:
    are_counts = not (one.kind.dimension or other.kind.dimension or one.is_rate or other.is_rate)
    return are_counts and one.kind != other.kind and is_one_list(other, one)


def with_its_stuff(lot: Lot, earlier: list[Lot]) -> Lot:
    """ "3 yards of silk for a coat and 2 yards for a skirt" are all of silk."""
    alike = [other for other in earlier if other.sentence == lot.sentence and other.kind[:2] == lot.kind[:2]]
    if not alike or not alike[-1].kind.stuff or lot.kind.stuff or "sort" in lot.labels.facets:
        return lot
    return replace(lot, kind=alike[-1].kind, labels=lot.labels.over(alike[-1].labels.only("sort")))
