"""A perimeter as the sum of its sides, and the angles that make up a known whole."""

from __future__ import annotations

from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import set_aside, value_of, without
from wordstep.solver.verifier.second_reading.topics.contrasts import Contrast, contrasts, uncompared
from wordstep.solver.verifier.second_reading.topics.cues import cue, known, roles
from wordstep.solver.verifier.second_reading.topics.ratios import ratio_figures

_MAX_SIDES = 40
_DEGREES = Kind("degree", "temperature")


def side_count(script: Script) -> int | None:
    told = [int(each.value) for each in script.figures if each.is_called({"sided"}) and each.value <= _MAX_SIDES]
    named = [count for word, count in known("sides").items() if word in script.words]
    return next(iter(told or named), None)


class _Parts:
    """Sides or angles, each known by the word that first picks it out."""

    def __init__(self, sheet: Sheet, count: int) -> None:
        self._sheet, self._count = sheet, count
        self._named: dict[str, Term] = {}
        self._unnamed: list[Term] = []

    def _name(self, words: tuple[str, ...]) -> str:
        labels = (word for word in words if word.startswith(("angle ", "side ")))
        return next(labels, "") or role_in(words, roles("rank"))

    def named(self, words: tuple[str, ...], default: str = "first") -> Term:
        name = self._name(words) or default
        if name not in self._named:
            self._named[name] = self._sheet.equations.unknown()
        return self._named[name]

    def tell(self, term: Term, words: tuple[str, ...] = ()) -> None:
        if self._name(words) in self._named:
            self._sheet.equations.equate(self.named(words), term)
        else:
            self._unnamed.append(term)

    def relate(self, related: list[Contrast], kind: Kind) -> None:
        for contrast in related:
            own = self.named(contrast.own, "first" if self._name(contrast.other) else "second")
            self._sheet.equations.equate(own, contrast.applied(self.named(contrast.other), kind))

    def completed(self, are_alike: bool) -> tuple[list[Term], Term | None]:
        """All the parts, and the one that nothing has told."""
        terms = [*self._named.values(), *self._unnamed]
        missing = self._count - len(terms)
        if missing < 0 or (missing > 1 and not are_alike):
            raise Stuck
        unknown = self._sheet.equations.unknown()
        return terms + [unknown] * missing, unknown if missing else None

    def asked(self, terms: list[Term], missing: Term | None) -> Term:
        words = self._sheet.story.script.asked
        name = self._name(words)
        if name in ("largest", "smallest") and (missing is None or self._named):
            return apply("max" if name == "largest" else "min", *terms)
        if name in self._named:
            return self._named[name]
        if missing is None and (name or "first" not in self._named):
            raise Stuck
        return missing or self._named["first"]


def _repeats(figure: Figure, script: Script) -> int:
    """ "Two sides are 5 cm each" tells two sides with one figure."""
    counts = [each for each in figure.passage.figures if each.kind.noun in ("side", "angle") and each.at < figure.at]
    peers = [each for each in figure.passage.figures if each.kind == figure.kind]
    if counts and not figure.is_listed and (len(peers) == 1 or len(counts) == len(peers)):
        return min(int(counts[-1].value), _MAX_SIDES)
    is_pair = script.has({"isosceles"}) and (figure.per is not None or figure.is_called({"equal", "legs"}))
    return 2 if is_pair and not figure.is_listed else 1


def _sides_told(script: Script, told: int, is_closed: bool) -> int:
    """From the shape's name, from "the tenth side", or from a count of sides."""
    counts = [int(each.value) for each in script.figures if each.kind.noun == "side" and each.value <= _MAX_SIDES]
    counts += [rank for word in script.asked if (rank := read_ordinal(word)) and rank <= _MAX_SIDES]
    counts.append(told if is_closed else told + 1)
    return side_count(script) or max(counts)


def polygon(sheet: Sheet, lengths: list[tuple[str, Term, Figure]], aspect: str, unit: Kind) -> Term:
    script = sheet.story.script
    sides = [(term, each) for name, term, each in lengths if name != "perimeter" for _ in range(_repeats(each, script))]
    around = [term for name, term, _ in lengths if name == "perimeter"]
    related = contrasts(script)
    count = _sides_told(script, len(sides) + len(related), aspect == "perimeter")
    is_even = script.has(cue("regular")) or any(figure.per is not None for _, figure in sides)
    if len(sides) == 1 and is_even and not related and not script.has({"isosceles"}):
        sides *= count
    parts = _Parts(sheet, count)
    parts.relate(related, unit)
    for term, figure in sides:
        parts.tell(term, figure.called)
    terms, missing = parts.completed(is_even or script.has({"isosceles"}) or script.asks({"each"}))
    if aspect == "perimeter":
        return total(terms)
    if len(around) != 1:
        raise Stuck
    sheet.equations.equate(total(terms), around[0])
    return parts.asked(terms, missing)


def _whole_angle(script: Script) -> tuple[int, int | None]:
    """The sum of the angles, and how many there are."""
    sides = side_count(script)
    if sides and not script.has({"exterior"}):
        return 180 * (sides - 2), sides
    for word, degrees in known("angle_sums").items():
        if word in script.words:
            return degrees, 2 if word.endswith(("ment", "mentary")) else None
    raise Stuck


def _is_about_angles(script: Script) -> bool:
    if not script.has(cue("angle")):
        return False
    has_whole = side_count(script) or script.has(known("angle_sums")) or "angles" in script.words
    is_asked = script.asks(cue("angle") | {"degree", "measure", "x"}) or script.asks(roles("rank"))
    is_in_degrees = all(each.kind.dimension in ("", "temperature") for each in script.figures)
    return bool(has_whole) and is_asked and is_in_degrees


def angles(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not _is_about_angles(script):
        return None
    related, shares = contrasts(script), ratio_figures(script)
    figures = without(uncompared(script, related), shares)
    told = [each for each in figures if each.kind.noun == "degree" or (not each.kind.noun and each.key != "subject")]
    set_aside(sheet, without(figures, told))
    whole, count = _whole_or_told(script, told)
    if script.asks({"sum", "total"}):
        return None if told or related or shares else Answer(whole, "degree")
    parts = _angles(sheet, [each for each in told if each.term is not whole], shares, related, count)
    everyone, missing = parts.completed(script.has(cue("regular") | {"isosceles"}))
    sheet.equations.equate(total(everyone), whole)
    if min(value_of(sheet, term) for term in everyone) <= 0:
        raise Stuck
    return Answer(parts.asked(everyone, missing), "degree")


def _angles(
    sheet: Sheet, told: list[Figure], shares: list[Figure], related: list[Contrast], count: int | None
) -> _Parts:
    script, unit = sheet.story.script, sheet.equations.unknown()
    gaps = [each for each in told if each.is_near({"difference", "differ"})]
    given = [(each.term, each.called) for each in without(told, gaps) for _ in range(_angle_repeats(each, script))]
    given += [(each.term * unit, ()) for each in shares]
    if script.has({"right"}) and side_count(script) and len(given) + len(related) < (count or 0) - 1:
        given.append((number(90), ()))
    parts = _Parts(sheet, count or len(given) + len(related) + (not shares))
    parts.relate(related, _DEGREES)
    for gap in gaps:
        sheet.equations.equate(parts.named(("first",)) - parts.named(("second",)), gap.term)
    for term, words in given:
        parts.tell(term, words)
    return parts


def _angle_repeats(figure: Figure, script: Script) -> int:
    return 2 if script.has({"isosceles"}) and figure.is_called({"base"}) else _repeats(figure, script)


def _whole_or_told(script: Script, told: list[Figure]) -> tuple[Term, int | None]:
    """An angle that is split, or that others add up to, is the whole."""
    if script.has(cue("splitting")) and told[1:] and not side_count(script):
        return max(told, key=lambda each: each.value).term, None
    degrees, count = _whole_angle(script)
    stated = (each.term for each in told if each.value == degrees and each.is_near(cue("splitting")))
    return next(stated, number(degrees)), count
