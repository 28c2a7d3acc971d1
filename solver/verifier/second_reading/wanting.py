"""The asked lot, with the kind and the unit that the question leaves to the story."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount
from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier.second_reading.drafts import Draft
from wordstep.solver.verifier.second_reading.kinds import AGE, UNNAMED, Kind, size
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.nouns import with_guessed_kind
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.words import listed, measured_by

Options = list[tuple[Kind, int]]


def wanted(sheet: Sheet, asked: Draft) -> Lot:
    want = asked.lot
    told = [lot for lot in sheet.lots if not lot.has("implied") or lot.kind.dimension]
    kind = sheet.choose("asked kind", _kinds_meant(sheet, asked, told))
    if kind.dimension and not kind.noun:
        kind = _unit_meant(asked, kind, told)
    if want.kind.dimension == "speed" and not want.per:
        want = replace(want, per=(Per(_unit_meant(asked, Kind("", "time"), told)),), verb="", act="")
    if kind.dimension == "money" and want.kind == UNNAMED:
        want = replace(want, act={"make": "get", "sell": "get", "buy": "pay"}.get(want.act, want.act))
    if kind.dimension == "money" and want.verb == "be" and _is_bought(sheet, want):
        want = replace(want, verb="cost", act="cost")
    want = _as_what_is_left(sheet, _with_antecedent(sheet, asked, want))
    if want.has("still") and not want.has("need") and want.act in ("", "act", "travel") and not want.kind.dimension:
        want = replace(want, act="have")  # those that are "still parked" are still there
    want = _at_its_moment(want, told) if want.is_state else want
    if want.relation and want.relation.base:
        base = _as_kind(sheet, want.relation.base, kind, want.kind)
        want = replace(want, relation=replace(want.relation, base=base))
    return _as_kind(sheet, want, kind, want.kind)


def _with_antecedent(sheet: Sheet, asked: Draft, want: Lot) -> Lot:
    """A "she" in the question may be the first one named, though another came between."""
    names, who = sheet.story.notes.cast.names, want.labels.slot("who")
    if head_of(asked.scene.subject) not in ("he", "she") or not names or names[0] == who:
        return want
    is_first = sheet.prefer("protagonist", who not in names and not sheet.story.notes.cast.differ(who, names[0]), 2)
    return replace(want, labels=want.labels.without("who").adding("who", names[:1])) if is_first else want


def _as_kind(sheet: Sheet, lot: Lot, kind: Kind, asked: Kind) -> Lot:
    """ "How much flour" asks for cups, with flour as their sort."""
    if kind[:2] == asked[:2]:
        return replace(lot, kind=kind) if lot.kind == asked else lot
    if not lot.kind.dimension and any(lot.kind.noun in other.labels.words for other in sheet.lots):
        lot = replace(lot, labels=lot.labels.adding("sort", [frozenset({lot.kind.noun})]))
    return replace(lot, kind=kind)


def listed_kinds(asked: Draft, want: Lot) -> list[Lot]:
    """ "How many figs and plums" asks for each kind."""
    phrase = asked.mention.phrase
    kinds = [kind_of(each) for each in phrase.conjuncts or (phrase.of.conjuncts if phrase.of else ())]
    if len(set(kinds)) < 2 or want.kind.dimension or want.relation or asked.lot.kind != UNNAMED:
        return [want]
    labels = want.labels.without("sort")
    return [replace(want, id=want.id + 1000 * index, kind=kind, labels=labels) for index, kind in enumerate(kinds)]


def _kinds_meant(sheet: Sheet, asked: Draft, told: list[Lot]) -> Options:
    kind, phrase = asked.lot.kind, asked.mention.phrase
    kinds = [*(lot.kind for lot in told), *(per.kind for lot in told for per in lot.per)]
    is_many = head_of(phrase) == "number" or any(word.norm == "many" for word in (phrase.amount or Amount()).cues)
    if kind.dimension:
        return _dimension_meant(asked, kinds)
    if kind.noun:
        return _noun_meant(sheet, kind, told, kinds, is_many)
    dimension = "" if is_many else measured_by(asked.lot.verb) or "money"
    if dimension and any(_measures(each, dimension) for each in kinds):
        return [(Kind("", dimension), 0)]
    return _left_out(sheet, asked.lot, told)


def _measures(kind: Kind, dimension: str) -> bool:
    unit = unit_of(kind.noun)
    return kind.dimension == dimension or bool(dimension == "money" and unit and unit.coin)


def _left_out(sheet: Sheet, want: Lot, told: list[Lot]) -> Options:
    """ "How many can she make?" more likely asks for the things that a rate is of."""
    guess = with_guessed_kind(want, told, sheet.story.notes.plurals)
    uncounted = [per.kind for lot in told for per in lot.per if not sheet.told(per.kind) and not per.kind.dimension]
    uncounted = [kind for kind in uncounted if kind.noun in sheet.story.question_words] or uncounted
    is_capacity = bool(uncounted) and want.has("able")
    options = [(guess.kind, 2 * is_capacity), *((other, 1 + is_capacity) for other in guess.other_kinds)]
    return options + [(each, 1 - is_capacity) for each in uncounted[:2]]


def _dimension_meant(asked: Draft, kinds: list[Kind]) -> Options:
    kind, dimensions = asked.lot.kind, {each.dimension for each in kinds}
    scale = asked.mention.phrase.scale or asked.scene.degree
    if scale and scale.lemma in ("long", "short") and not kind.noun:
        is_time = "time" in dimensions and (asked.lot.verb != "be" or "length" not in dimensions)
        kind = Kind("", "time" if is_time else "length")
    if kind.noun == "year" and AGE in kinds:
        return [(AGE, 0), (kind, 1)]
    if kind.noun or kind.dimension in dimensions or kind.dimension == "money":
        return [(kind, 0)]
    if kind.dimension in ("area", "volume"):
        kinds = [each for each in kinds if each.dimension != "length"]
    return [(each, min(rank, 1)) for rank, each in enumerate(dict.fromkeys(kinds))]


def _noun_meant(sheet: Sheet, kind: Kind, told: list[Lot], kinds: list[Kind], is_many: bool) -> Options:
    same = [each for each in (kinds if is_many else (lot.kind for lot in told)) if each.noun == kind.noun]
    if same:
        return [(same[0] if not kind.stuff and len(set(same)) == 1 else kind, 0)]
    sorted_so = [lot for lot in told if kind.noun in lot.labels.slot("sort")]
    if not is_many:
        return _measures_of(sorted_so, told, kinds)
    others = dict.fromkeys(lot.kind for lot in sorted_so if not lot.has("named") and kind.noun != lot.kind.stuff)
    is_counted = any(sheet.fits(each, kind) for each in kinds)
    return [(kind, 0), *((each, int(is_counted)) for each in others if not each.dimension)]


def _measures_of(sorted_so: list[Lot], told: list[Lot], kinds: list[Kind]) -> Options:
    """ "How much flour" is in whatever the flour is measured in."""
    kinds = [*(lot.kind for lot in told if lot.per), *kinds]
    measures = [lot.kind for lot in sorted_so] or [each for each in kinds if each.dimension]
    found = sorted([each._replace(stuff="") for each in measures] or kinds, key=lambda each: not each.dimension)
    return [(each, min(rank, 1)) for rank, each in enumerate(dict.fromkeys(found))]


def _unit_meant(asked: Draft, kind: Kind, told: list[Lot]) -> Kind:
    for phrase in (phrase for scene in asked.scene.root.family() for phrase in scene.phrases("in")):
        if kind_of(phrase).dimension == kind.dimension and not phrase.amount and not phrase.determiner:
            return kind_of(phrase)
    own = [lot.kind for lot in told if lot.kind.dimension == kind.dimension and lot.kind.noun]
    units = own or [per.kind for lot in told for per in lot.per if per.kind.dimension == kind.dimension]
    if kind.dimension == "money":
        return max(units, key=size, default=Kind("dollar", "money"))
    return units[0]._replace(stuff="") if units else kind


def _as_what_is_left(sheet: Sheet, want: Lot) -> Lot:
    """The seats that are empty, or the pages that are unread, are those left, unless the story counts such ones."""
    words = {spot.word.norm for spot in sheet.story.script.asking if spot.key in ("adjective", "asked", "subject")}
    vacant = {word for word in words if word in listed("vacant") or (word.startswith("un") and word.endswith("ed"))}
    stems = vacant | {stem for stem in want.labels.slot("sort") if any(word.startswith(stem) for word in vacant)}
    if not vacant or want.has("not") or any(stems & lot.cues for lot in sheet.lots if not lot.has("question")):
        return want
    labels = want.labels.without("sort").adding("sort", [want.labels.slot("sort") - stems])
    return replace(want, labels=labels).marked("left", "vacant")


def _is_bought(sheet: Sheet, want: Lot) -> bool:
    """ "How much was the hat?" asks its price."""
    thing = want.labels.slot("who")
    return not want.per and any(lot.act == "buy" and lot.kind.noun in thing for lot in sheet.lots)


def _at_its_moment(want: Lot, told: list[Lot]) -> Lot:
    """What one "still has to do" is a rest, and what one really has comes before a change that is only supposed."""
    if want.has("still") and "doing" in want.labels.facets and not any(lot.has("need", "plan") for lot in told):
        return want.marked("left", "rest")
    return want.unmarked("now").marked("start") if any(lot.has("supposed") for lot in told) else want
