"""Perimeters, areas and volumes of the school shapes, solved for any part."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted, factor
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.scenes import head_of, is_counted
from wordstep.solver.verifier.second_reading.script import Figure, Script, forms_of, outside, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asked_kind,
    asks_count,
    asks_whether,
    declines,
    joined,
    measuring,
    product,
    rated,
    reply,
    set_aside,
    several,
    summed,
    withdraw,
    without,
)
from wordstep.solver.verifier.second_reading.topics.contrasts import Contrast, contrasts, uncompared
from wordstep.solver.verifier.second_reading.topics.cues import cue, ordered, roles
from wordstep.solver.verifier.second_reading.topics.formulas import Body
from wordstep.solver.verifier.second_reading.topics.polygons import polygon, side_count

_POWERS = {"area": "square", "surface": "square", "floor": "square", "volume": "cubic"}
_EXTENTS = ("length", "width", "height", "base", "side", "")
_LINES = ("side", "hypotenuse", "radius", "diameter", "leg")
_ROUND = ("circle", "cylinder", "cone", "sphere", "semicircle")


class Measure(NamedTuple):
    aspect: str  # empty when the text does not say which edge it is
    figures: list[Figure]


def _is_pi(figure: Figure, script: Script) -> bool:
    return not figure.kind.dimension and figure.value != 3 and 30 < 10 * figure.value < 32 and script.has(cue("pi"))


def _aspect(figure: Figure) -> str | None:
    """None for a figure that measures no shape."""
    aspect, dimension = role_in(figure.called, roles("aspect")), figure.kind.dimension
    if figure.per is not None and figure.per.noun not in ("", "side", "edge") and not aspect:
        return None
    if dimension == "area":
        return "surface" if figure.is_near({"surface"}) else "area"
    if dimension == "volume":
        return "volume"
    if dimension == "length":
        return aspect or role_in(figure.near, roles("outline"))
    is_plain = not dimension and figure.kind.noun not in ("side", "edge", "face") and figure.key != "subject"
    return aspect if is_plain and (aspect or figure.kind.noun == "unit") else None


def measures_of(figures: list[Figure]) -> list[Measure]:
    """ "1 liter is 1,000 cubic centimeters" measures nothing."""
    conversions = [each.passage for each in measuring(figures, "volume") if each.key == "subject" and each.value == 1]
    amounts = joined([each for each in figures if each.passage not in conversions])
    return [Measure(aspect, each) for each in amounts if (aspect := _aspect(each[-1])) is not None]


def _only_measures(figure: Figure) -> bool:
    """ "12-foot sides", "a width of 5"."""
    head = figure.outers[-1].head if figure.outers else None
    is_aspect = head and head.lemma in roles("aspect") and figure.key not in ("subject", "asked")
    return bool(is_aspect)


def _aspects_named(script: Script) -> list[str]:
    """By the question, but for the words that go with its figures."""
    told = [(each.outers[-1] if _only_measures(each) else each.phrase).span for each in script.figures]
    told += [each.outers[0].span for each in script.figures if each.is_listed]
    told += [(each.phrase.span[1], each.phrase.span[1] + 2) for each in script.figures]  # "5 feet wide"
    spots = (spot for spot in outside(script.asking, told) if spot.key != "around")
    return [roles("aspect")[word] for word in forms_of(spots) if word in roles("aspect")]


def _asked_aspect(script: Script) -> str:
    """The measure that the question names."""
    if "surface" in script.asked:
        return "surface"
    if (units := script.units_asked()) and units[0].dimension in ("area", "volume"):
        return "surface" if units[0].dimension == "area" and _is_wrapped(script) else units[0].dimension
    first, second, *_ = *_aspects_named(script), "", ""
    if asked_kind(script).dimension == "money" or script.asks({"cost"}) or asks_whether(script):
        return ""
    if first == "length" and script.asks(cue("around")) and not script.asks({"perimeter"}):
        return "perimeter"
    return second if first == "length" and second in _LINES else first


def _is_wrapped(script: Script) -> bool:
    is_solid = script.has(roles("solid").keys() - {"rectangular", "triangular", "cubic"}) or script.has({"box"})
    return is_solid and script.has(cue("covering")) and not script.has({"floor", "bottom", "top", "base"})


def _needed_aspect(script: Script, measures: list[Measure]) -> str:
    """The measure that a price, a supply or a verb calls for."""
    told = [figure.per or figure.kind for figure in script.figures]
    if dimension := next((kind.dimension for kind in told if kind.noun.split()[:1] in (["square"], ["cubic"])), ""):
        return "perimeter" if script.asks(cue("around")) else dimension
    if script.has(cue("around")):
        return "perimeter"
    if script.has(cue("filling")) and (len(measures) > 2 or script.has({"cube"})) and not script.has(cue("covering")):
        return "volume"
    return "surface" if _is_wrapped(script) else "area" if script.has(cue("covering")) else ""


def _named_shapes(script: Script, table: str) -> list[str]:
    return [shape for word, shape in roles(table).items() if word in script.words]


def _solid(script: Script, aspects: set[str], edges: int) -> str:
    shape = next(iter(_named_shapes(script, "solid")), "box")
    if aspects & {"radius", "diameter"} and shape not in _ROUND:
        return "cylinder" if edges or "height" in aspects else "sphere"
    if shape in ("box", "wedge") and "area" in aspects:
        return "prism"
    return "square_pyramid" if shape == "pyramid" and edges == 2 else "box" if shape == "cube" and edges > 2 else shape


def _has_a_slope(script: Script) -> bool:
    """A ladder or a wire, from the ground to a height."""
    is_leaning = (
        script.has(cue("leaning")) and script.has(cue("upright")) and script.has({"base", "bottom", "ground", "away"})
    )
    return is_leaning or script.has({"hypotenuse", "diagonal", "diagonally"})


def _shape(script: Script, measures: list[Measure], aspect: str) -> str:
    aspects = {aspect, *(each.aspect for each in measures)}
    edges = [each.figures[0].value for each in measures if each.aspect in _EXTENTS]
    if aspects & {"volume", "surface"}:
        return _solid(script, aspects, len(edges))
    shape = next(iter(_named_shapes(script, "flat")), "rectangle")
    if aspects & {"radius", "diameter"} and shape not in _ROUND:
        return "circle"
    if _has_a_slope(script):
        return "right_triangle"
    return "rectangle" if shape == "square" and len(set(edges)) > 1 else shape


def _side_unit(measures: list[Measure]) -> Kind:
    nouns = (each.figures[-1].kind.noun.split()[-1] for each in measures if each.figures[-1].kind.dimension)
    units = (unit for noun in nouns if (unit := unit_of(noun)) and unit.dimension == "length")
    return next((Kind(unit.name, "length") for unit in units), Kind("", "length"))


def _kind(aspect: str, unit: Kind) -> Kind:
    if aspect not in _POWERS:
        return unit
    return Kind(f"{_POWERS[aspect]} {unit.noun}" if unit.noun else "", "volume" if aspect == "volume" else "area")


def _placed(shape: str, aspects: list[str], asked: str) -> dict[str, str]:
    """The edge of the shape that each word stands for: a poster's height is a rectangle's length."""
    edges = ordered(shape)
    free = [edge for edge in edges if edge not in (*aspects, asked)]
    strays = dict.fromkeys(each for each in (*aspects, asked) if each in _EXTENTS and each and each not in edges)
    if len(edges) == 1:
        return dict.fromkeys(strays, edges[0])
    return dict(zip(strays, free, strict=False))


def _unsided(shape: str, measures: list[Measure]) -> list[Measure]:
    """ "One side" of a rectangle is either of its edges."""
    is_vague = shape in ("rectangle", "box")
    return [each._replace(aspect="") if is_vague and each.aspect == "side" else each for each in measures]


def body_of(sheet: Sheet, shape: str, measures: list[Measure], asked: str, related: list[Contrast]) -> Term:
    """The asked measure, in the power of the unit of the first side."""
    script, body, unit = sheet.story.script, Body(sheet, shape), _side_unit(measures)
    measures = _unsided(shape, measures)
    pairs = [(role_in(each.own, roles("aspect")), role_in(each.other, roles("aspect"))) for each in related]
    names = _placed(shape, [*(each.aspect for each in measures), *(name for pair in pairs for name in pair)], asked)
    asked = names.get(asked, asked)
    for contrast, (own, other) in zip(related, pairs, strict=True):
        if not own or not other or own == other:
            raise Stuck
        body.tell(names.get(own, own), contrast.applied(body[names.get(other, other)], unit))
    told = [names.get(each.aspect, each.aspect) for each in measures]
    free = [edge for edge in ordered(shape) if edge not in (*told, asked)]
    for index, (aspect, each) in enumerate(zip(told, measures, strict=True)):
        if not aspect or aspect in told[:index]:
            if not free:
                raise Stuck
            aspect = free.pop(0)
        body.tell(aspect, summed(each.figures, _kind(aspect, unit)))
    for figure in script.figures:
        if _is_pi(figure, script) and shape in _ROUND:
            body.tell("pi", figure.term)
    return body.solved(asked)


def _bodies(shape: str, measures: list[Measure]) -> list[list[Measure]]:
    """The measures of each thing, when the story tells of several with all their edges."""
    room, groups = len(ordered(shape)), [measures[:0]]
    if len(measures) <= room or any(each.aspect not in _EXTENTS for each in measures):
        return [measures]
    for each in measures:
        last = groups[-1]
        is_even_sided = (
            len(last) == 1 and last[0].aspect in ("side", "") and last[0].figures[0].is_near(cue("even_sided"))
        )
        if len(last) >= room or is_even_sided:
            groups.append([])
        groups[-1].append(each)
    return groups


def _several(sheet: Sheet, shape: str, groups: list[list[Measure]], aspect: str) -> Answer:
    script, kind = sheet.story.script, _kind(aspect, _side_unit(groups[0]))
    even = {"box": "cube", "rectangle": "square"}.get(shape, shape)
    sizes = [
        converted(body_of(sheet, shape if each[1:] else even, each, aspect, []), _kind(aspect, _side_unit(each)), kind)
        for each in groups
    ]
    if script.asks(cue("in_all")) and not script.asks(cue("less")):
        return reply(sheet, total(sizes), kind)
    if len(sizes) == 2 and asks_count(script):
        return Answer(apply("max", *sizes) / apply("min", *sizes))
    if len(sizes) == 2 and (script.asks(cue("less")) or script.has(cue("inset"))):
        return reply(sheet, apply("abs", sizes[0] - sizes[1]), kind)
    raise Stuck


def geometry(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not any(map(script.has, (roles("aspect"), *map(cue, ("geometry", "around", "covering", "filling"))))):
        return None
    related = [each for each in contrasts(script) if role_in(each.other, roles("aspect"))]
    figures = [figure for figure in uncompared(script, related) if not _is_pi(figure, script)]
    measures, named = measures_of(figures) or _counted_out(script, figures), _asked_aspect(script)
    aspect = named or _needed_aspect(script, measures)
    measures = measures if named else _without_supplies(measures, aspect)
    if not (aspect and measures and _is_about_a_shape(script, measures, aspect)) or declines(sheet, "shape"):
        return None
    rest = without(figures, *(each.figures for each in measures))
    withdraw(sheet, without(script.figures, rest))
    return _solved(sheet, measures, aspect, related, rest)


def _solved(
    sheet: Sheet, measures: list[Measure], aspect: str, related: list[Contrast], rest: list[Figure]
) -> Answer | None:
    script = sheet.story.script
    shape, unit = _shape(script, measures, aspect), _side_unit(measures)
    if shape == "right_triangle":
        measures, aspect = _sloped(script, measures, aspect)
    if shape == "box" and len(measures) == 4 and measures[3].aspect == "height" and script.has({"fill"}):
        set_aside(sheet, measures[2].figures)  # the walls are higher than what fills them
        measures = [*measures[:2], measures[3]]
    if len(groups := _bodies(shape, measures)) > 1 and not _is_only_sides(script, shape, measures, aspect):
        return _several(sheet, shape, groups, aspect)
    terms = [_measured(sheet, shape, measures, each, related) for each in (aspect, *_also_asked(script, aspect))]
    if terms[1:]:
        return several(terms, unit)
    return _concluded(sheet, terms[0], _kind(aspect, unit), rest, bool(_asked_aspect(script)))


def _also_asked(script: Script, aspect: str) -> list[str]:
    """ "Find the length and the width." """
    lists = (
        (one for _, one in script.question.phrases if one.conjuncts and not is_counted(one)) if script.question else ()
    )
    aspects = [roles("aspect").get(head_of(each), "") for one in lists for each in one.conjuncts]
    return aspects[1:] if aspects[:1] == [aspect] and all(aspects) else []


def _sloped(script: Script, measures: list[Measure], aspect: str) -> tuple[list[Measure], str]:
    """The length of the wire itself is the hypotenuse, and any other that says "long" or "from" is a leg."""
    if not script.has(cue("leaning")):
        return measures, aspect
    is_slope = [each.figures[0].is_called(cue("leaning")) for each in measures]
    aspects = ["hypotenuse" if slope else "" for slope in is_slope]
    asked = "leg" if any(is_slope) else "hypotenuse"
    return [each._replace(aspect=name) for each, name in zip(measures, aspects, strict=True)], asked


def _measured(sheet: Sheet, shape: str, measures: list[Measure], aspect: str, related: list[Contrast]) -> Term:
    if not _is_only_sides(sheet.story.script, shape, measures, aspect):
        return body_of(sheet, shape, measures, aspect, related)
    unit = _side_unit(measures)
    return polygon(
        sheet, [(each.aspect, summed(each.figures, unit), each.figures[0]) for each in measures], aspect, unit
    )


def _counted_out(script: Script, figures: list[Figure]) -> list[Measure]:
    """ "49 chairs in a square": the one count is the area or the volume."""
    shapes = {roles(table).get(word) for word in script.words for table in ("flat", "solid")}
    if len(figures) != 1 or not shapes & {"square", "cube"} or _asked_aspect(script) not in _EXTENTS[:-1]:
        return []
    return [Measure("volume" if "cube" in shapes else "area", figures)]


def _without_supplies(measures: list[Measure], aspect: str) -> list[Measure]:
    """ "45 feet of fencing" is no measure of the garden that it may go around."""
    edges = [each for each in measures if each.aspect != aspect]
    return [each for each in edges if each.aspect or not each.figures[0].phrase.of]


def _is_about_a_shape(script: Script, measures: list[Measure], aspect: str) -> bool:
    """Some lengths and a verb such as "cover" are not enough: the story names a shape, or measures one two ways."""
    told = {each.aspect for each in measures}
    if _has_a_slope(script) or {aspect, *told} <= {*_EXTENTS}:
        return _has_a_slope(script)
    if told == {aspect}:
        return False
    if script.has(roles("flat")) or script.has(roles("solid")) or script.has({"polygon"}) or side_count(script):
        return True
    if "volume" in (aspect, *told):
        return (len(measures) > 2 and len(told - {"", "volume"}) > 1) or bool(told & {"radius", "diameter", "area"})
    is_named = script.has({"perimeter", "area", "circumference"})
    return is_named or len(told - {""}) > 1 or bool(told & {"radius", "diameter", "side"})


def _is_only_sides(script: Script, shape: str, measures: list[Measure], aspect: str) -> bool:
    aspects = {aspect, *(each.aspect for each in measures)}
    if "perimeter" not in aspects or not aspects <= {*_EXTENTS, "perimeter"} or shape in _ROUND:
        return False
    is_named = script.has(word for word, name in roles("flat").items() if name == shape)
    if shape in ("rectangle", "square", "parallelogram") and is_named and side_count(script) in (4, None):
        return len(measures) > 3
    return side_count(script) is not None or len(measures) > 2 or script.has({"polygon"})


def _multipliers(script: Script, rest: list[Figure]) -> dict[Figure, Term]:
    """ "3 times around", "half full", "a quarter is torn off"."""
    loose = without(rest, rated(rest), measuring(rest, "money"))
    shares = {each: ONE - each.term if script.asks(cue("less")) else each.term for each in loose if each.value < 1}
    copies = [
        each for each in loose if each.key == "subject" and not each.kind.dimension and script.asks(cue("in_all"))
    ]
    rounds = [each for each in loose if each.kind.noun in cue("rounds")]
    return {each: each.term for each in (*rounds, *copies) if not each.is_called(cue("boundaries"))} | shares


def _concluded(sheet: Sheet, term: Term, kind: Kind, rest: list[Figure], is_named: bool) -> Answer | None:
    script = sheet.story.script
    multipliers, counts = _multipliers(script, rest), [each for each in rest if each.is_called(cue("boundaries"))]
    set_aside(sheet, counts)
    term, others = product([term, *multipliers.values()]), without(rest, multipliers, counts)
    if is_named and kind.dimension == "volume":
        term, kind = _poured(sheet, term, kind, others)
    if is_named or not (others or asks_count(script) or asks_whether(script)):
        return reply(sheet, term, kind)
    withdraw(sheet, multipliers)
    _enter_need(sheet, term, kind)
    return None


def _enter_need(sheet: Sheet, term: Term, kind: Kind) -> None:
    """The general rules go on from here, to a cost or a number of cans."""
    asked = sheet.story.asked
    sheet.lots = [lot for lot in sheet.lots if not lot.has("implied", "vague") or lot.kind.dimension == "time"]
    verb, act = (asked.lot.verb, asked.lot.act) if asked and asked.lot.kind.dimension != "money" else ("need", "need")
    marks = frozenset({"need"} if act == "need" else ())
    sheet.add(Lot(sheet.story.notes.new_id(), 0, 0, kind, term, verb=verb, act=act, marks=marks))


def _poured(sheet: Sheet, term: Term, kind: Kind, others: list[Figure]) -> tuple[Term, Kind]:
    """A volume in liters or gallons, by the factor that the text gives if the lexicon has none."""
    unit = next(iter(sheet.story.script.units_asked()), kind)
    if factor(kind, unit) is not None:
        set_aside(sheet, (each for each in others if each.kind.dimension == "volume"))
        return term, kind
    own = [each for each in others if each.kind.noun == unit.noun]
    cubic = [each for each in others if each.kind.noun == kind.noun]
    if not own and not cubic:
        raise Stuck
    return term * product(each.term for each in own) / product(each.term for each in cubic), unit
