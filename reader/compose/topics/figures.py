"""The measures of a figure, wherever a sentence puts them: "a 5 m by 3 m rug", "sides that are 9 cm long"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.statements import Amount, Cue, Kind, Mark, Referent
from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.meanings import MODIFIERS, SCALES, VERBS, Scale
from wordstep.lexicon.shapes import DERIVED, DIMENSIONS, EDGES, PART_NOUNS, REGULAR, power_of, side_unit
from wordstep.lexicon.signs import shows
from wordstep.reader import labels
from wordstep.reader.compose import word_order
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, in_use, unit_kind
from wordstep.reader.compose.phrases import (
    asks_with,
    has,
    is_asked,
    is_each,
    is_named,
    is_single,
    modifiers,
    norm,
    noun,
    number,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import resolve
from wordstep.reader.compose.topics.wordings import (
    Path,
    asked_phrase,
    asked_unit,
    has_degree,
    parts_of,
    paths,
    with_asides,
    within,
    words_of,
)

_PI = ("pi", "π")
_ACROSS = {"around": "perimeter", "across": "diameter"}


class Measure(NamedTuple):
    part: str
    path: Path
    predication: Predication
    named: Phrase | None  # the noun that says which part it is


def measures(draft: Draft, predications: Sequence[Predication]) -> None:
    """Tells the measures of figures, and takes them out of the predications, which keep whatever else they say."""
    ordered = sorted(predications, key=lambda each: each.span)
    for each in ordered:
        _pi(draft, each)
    if any(_is_by(each) or _is_a_circuit(draft, each) for each in within(*ordered)) or _has_two_aspects(ordered):
        draft.signs |= {"measured"}
    if "measured" not in draft.signs and not shows(draft.signs, "figure"):
        return
    asking = next((each for each in ordered if _asked_part(draft, each)), None)
    found = _found(ordered, asking)
    taken = {each.path[0].span for each in found}
    for measure in found:
        _tell(draft, measure, found, taken)
    if asking is not None:
        _ask(draft, asking, taken)
    for each in ordered:
        _side_count(draft, each, taken)
        if _says_sides_are_equal(each):
            draft.signs |= REGULAR
        _take_out(each, taken)


def _pi(draft: Draft, predication: Predication) -> None:
    if words_of(predication).isdisjoint(_PI):
        return
    values = [phrase for phrase in within(predication) if number(phrase)]
    if len(values) == 1 and any(norm(phrase.head) in _PI for phrase in within(predication)):
        label, cues = labels.named("pi", NUMBER), frozenset[Cue]({"weak"})
        amount = Amount(replace(NUMBER, aspect="pi"), label, predication.span, "figure", "bare", cues=cues)
        give(draft, draft.add(amount), values[0])
        predication.rule = "taken over"


def _is_by(phrase: Phrase) -> bool:
    return norm(phrase.scale) in ("by", "x", "×")


def _is_a_circuit(draft: Draft, phrase: Phrase) -> bool:
    """ "A 400-meter track", where laps are run."""
    return phrase.size is not None and shows(frozenset({noun(phrase)}), "track") and shows(draft.signs, "boundary")


def _has_two_aspects(predications: Sequence[Predication]) -> bool:
    if not any(map(_may_name_an_aspect, predications)):
        return False
    aspects = {_aspect(each, path) for each in predications for phrase in each.phrases for path in paths(phrase)}
    return len(aspects - {""}) > 1


def _part_named(phrase: Phrase | None) -> str:
    """ "The length of one of its sides" is a side, and "the area of the base" a base area."""
    if phrase is None or has(phrase, "name"):
        return ""
    own = PART_NOUNS.get(noun(phrase), "")
    inner = {_part_named(phrase.of), *(PART_NOUNS.get(word, word) for word in modifiers(phrase))}
    if own == "area":
        return next((f"{word} area" for word in ("surface", "base") if word in inner), own)
    if noun(phrase) == "distance":
        return next((_ACROSS[word] for part in phrase.parts if (word := norm(part.word)) in _ACROSS), "")
    if own == "length" or not is_named(phrase):
        return min(inner & (EDGES | DERIVED), default=own)
    return own


def _power(phrase: Phrase) -> int:
    """1 for a unit of length, 2 of area and 3 of volume; 0 for anything else."""
    if noun(phrase) == "unit":
        return 2 if "square" in modifiers(phrase) else 3 if "cubic" in modifiers(phrase) else 1
    return next((power for power, name in enumerate(DIMENSIONS) if power and has(phrase, name)), 0)


def _may_name_an_aspect(predication: Predication) -> bool:
    words = [each.scale for each in within(predication)] + [part.word for part in parts_of(predication)]
    return any(word.sense == "aspect" or word.norm in SCALES or word.norm in _ACROSS for word in filter(None, words))


def _aspect(predication: Predication, path: Path) -> str:
    """What "wide" or "by" says of a measure."""
    if not (_power(path[0]) == 1 or is_asked(path[0]) or (number(path[0]) and path[0].head is None)):
        return ""
    after = [part for part in (*path[0].parts, *predication.parts) if part.span[0] >= path[-1].span[1]]
    after = [*path[0].parts, *after[:1]] if not is_asked(path[0]) else [*parts_of(predication)]
    is_own = all(each.head is None for each in path[1:])
    words: list[Word | None] = [
        *(each.scale for each in path[:2]),
        *(part.word for part in after if is_own and not part.phrase),
    ]
    for word in (each for each in words if each is not None):
        if aspect := word.lemma if word.sense == "aspect" else SCALES.get(word.norm, Scale()).aspect:
            return aspect
        if word.norm in _ACROSS:
            return _ACROSS[word.norm]
    return ""


def _is_plain_size(predication: Predication, path: Path) -> bool:
    """A number that says how large something is, and not by how much it differs or changes."""
    phrase, said = path[0], path[0].amount
    if said is None or said.number is None or said.number.percent or said.degree or said.factor or phrase.size:
        return False
    if not (_power(phrase) or not (phrase.head or phrase.of)):
        return False
    if any(each.head for each in path[1:]) or _is_by(phrase):
        return predication.standard is None or path[-1] is predication.subject
    is_compared = any(part.kind == "degree" for part in parts_of(predication))
    return (
        predication.lemma in VERBS["sizing"] | VERBS["asking"]
        and not is_compared
        and path[-1] is not predication.subject
    )


def _found(predications: Sequence[Predication], asking: Predication | None) -> list[Measure]:
    found: dict[Span, Measure] = {}
    nouns: list[Phrase] = []
    for each in predications:
        here = [path for phrase in each.phrases for path in paths(phrase)]
        own = [path[0] for path in here if _is_free_noun(path) and each is not asking]
        nouns = own or [last.named for last in [*found.values()][-1:] if last.named and last.part == "side"] or nouns
        for path in here:
            if _is_plain_size(each, path) and (measure := _measure(each, path, nouns)):
                found.setdefault(path[0].span, measure)
    return list(found.values())


def _is_free_noun(path: Path) -> bool:
    """A noun for a part that has no measure inside it, and so may name one beside it."""
    is_outermost = not any(map(_part_named, path[1:]))
    is_valued = any(_power(inner[0]) or (number(inner[0]) and inner[0].head is None and not inner[0].of)
                    for phrase in (path[0].of, path[0].size) for inner in paths(phrase))  # fmt: skip
    is_sized_holder = path[0].of is not None and path[0].of.size is not None
    return bool(_part_named(path[0])) and is_outermost and (not is_valued or is_sized_holder)


def _measure(predication: Predication, path: Path, nouns: Sequence[Phrase]) -> Measure | None:
    power, named_within = _power(path[0]), [each for each in path[1:] if _part_named(each)]
    around = min(named_within, key=lambda each: _part_named(each) == "length", default=None)  # "a side of length 5"
    part = _aspect(predication, path) or _part_named(around)
    if _is_by(path[0]) or part not in ("", "length", "area"):
        return Measure(part, path, predication, around)
    for named in nouns:
        if other := _part_beside(_part_named(named), part, power):
            return Measure(other, path, predication, named)
    part = _part_implied(predication, path, part, around is not None)
    return Measure(part, path, predication, around) if part and power in (0, power_of(part)) else None


def _part_beside(named: str, own: str, power: int) -> str:
    """In "each side is 5 m long" the length is a side, and in "the base has an area of" the area is the base's."""
    if named == "base" and power == 2:
        return "base area"
    return named if power in (0, power_of(named)) and (not own or named in EDGES | {"radius", "diameter"}) else ""


def _part_implied(predication: Predication, path: Path, own: str, is_named: bool) -> str:
    """A list of lengths is of sides, as is the size of "a 2-inch cube"; and square feet are an area."""
    outer, power = path[1] if path[1:] else path[0], _power(path[0])
    if power == 1 and outer.size is path[0] and shows(frozenset({noun(outer)}), "track"):
        return "perimeter"
    is_even = outer.size is path[0] and shows(frozenset({noun(outer), *modifiers(outer)}), "even_shape")
    if power == 1 and (is_even or (own == "length" and is_named and outer.conjuncts)):
        return "side"
    return own or (DIMENSIONS[power] if power > 1 and side_unit(noun(path[0])) and not _is_rate(predication) else "")


def _is_rate(predication: Predication) -> bool:
    return is_each(predication.subject) or has(predication.subject, "volume", "area") or predication.lemma == "cover"


def _is_thing(phrase: Phrase | None) -> bool:
    is_unit = phrase is not None and has(phrase, "unit") and (phrase.amount or not (phrase.determiner or phrase.owner))
    is_someone = has(phrase, "person", "animal", "male", "female") and not shows(frozenset({noun(phrase)}), "figure")
    is_one = phrase is not None and is_named(phrase) and not phrase.conjuncts and noun(phrase) != "unit"
    return is_one and not (_part_named(phrase) or is_unit or is_someone)


def _holder(predication: Predication, path: Path, named: Phrase | None) -> Phrase | None:
    """What a measure is of. With none, it is of the figure last measured."""
    before = [phrase for phrase in within(predication) if phrase.span[1] <= path[0].span[0] and _is_thing(phrase)]
    is_with = any(norm(part.word) in ("with", "of") and part.phrase in path for part in predication.parts)
    owners = [each[0] for each in paths(named) if all(map(_part_named, each[1:]))]
    things = (*(each for each in path[1:] if each.head), *owners, *before[-1:] * is_with, predication.subject)
    return next(filter(_is_thing, things), None)


def _is_one_of_several(subject: Phrase | None) -> bool:
    """ "One is 8 m by 5 m, and the other is 4 m by 3 m." """
    return subject is not None and not is_named(subject) and (is_single(subject) or bool(subject.modifiers))


def _referent(draft: Draft, holder: Phrase, taken: set[Span]) -> Referent | None:
    if _is_one_of_several(holder):
        words = draft.words(holder.span).lower()
        return Referent(words, words, concepts=frozenset({words}))
    return resolve(draft, replace(holder, size=None, parts=(), of=_without(holder.of, taken)))


def _amount(draft: Draft, measure: Measure, kind: Kind | None, taken: set[Span]) -> Amount:
    predication = measure.predication
    holder = _holder(predication, measure.path, measure.named)
    if holder is None and measure.named is None and _is_one_of_several(predication.subject):
        holder = predication.subject
    if holder is None and not any(each.kind.aspect for _, each in draft.recent()):
        holder = predication.subject if has(predication.subject, "pronoun") else None
    referent = _referent(draft, holder, taken) if holder else None
    kind = replace(kind or Kind(dimension=DIMENSIONS[power_of(measure.part)]), aspect=measure.part)
    said = within(predication) if measure.named is None else [*within(predication), *next(paths(measure.named))]
    is_every = any(map(is_each, said)) or not words_of(predication).isdisjoint({"each", "all"} | MODIFIERS["equal"])
    cues: set[Cue] = {"total"} if not words_of(predication).isdisjoint(MODIFIERS["total"]) else set()
    name = "circumference" if "circumference" in words_of(predication) and measure.part == "perimeter" else measure.part
    return Amount(
        kind, labels.part(name, kind, referent, is_every), predication.span, "figure", "told", draft.event + 1, "be",
        "measures", marks=(Mark("agent", referent),) if referent else (),
        cues=frozenset(cues | {"equal"} if is_every else cues),
    )  # fmt: skip


def _tell(draft: Draft, measure: Measure, found: Sequence[Measure], taken: set[Span]) -> None:
    """A list's last unit is the unit of all, and "two sides are 5 m" counts the one length twice."""
    phrase, named = measure.path[0], measure.named
    row = measure.path[1].conjuncts if measure.path[1:] else ()
    unit = next((noun(each) for each in (phrase, *row[::-1]) if has(each, "unit")), "")
    amount = _amount(draft, measure, unit_kind(unit) if unit else None, taken)
    if named is not None:
        taken.add(named.span)
        count = number(named)
        if count is not None and count.value > 1 and sum(each.named == named for each in found) == 1:
            amount = replace(amount, over=draft.state(draft.operand(NUMBER, named.span, "figure"), count))
    elif (subject := measure.predication.subject) and _is_one_of_several(subject):
        taken.add(subject.span)
    give(draft, draft.add(amount), phrase)


def _asked_part(draft: Draft, predication: Predication) -> Measure | None:
    plain = word_order.command(predication) or predication
    asked = asked_phrase(plain)
    if asked is None or not plain.question or has_degree(plain):
        return None
    named, thing = _asked_about(plain, asked)
    part = _part_named(named) or _aspect(plain, (asked,))
    if (part == "area" or _power(asked) == 2) and _is_of_what_is_left(plain):
        return Measure("", (asked,), plain, None)
    if "measured" in draft.signs and asks_with(asked, "much") and shows(frozenset({plain.lemma}), "filling"):
        return Measure("volume", (asked,), plain.but(subject=thing), None)
    is_measure = not is_named(asked) or _power(asked) or noun(asked) == noun(named)
    is_worked_out = shows(draft.signs, "derived") or not DERIVED.isdisjoint(
        {part, *(each.kind.aspect for each in draft.amounts)}
    )
    if part and is_measure and is_worked_out and plain.lemma in ("be", "measure", "have"):
        return Measure(part, (asked,), plain.but(subject=thing), named)
    return None


def _is_of_what_is_left(question: Predication) -> bool:
    return any(each.denied or shows(words_of(each), "remaining") for each in with_asides(question))


def _asked_about(question: Predication, asked: Phrase) -> tuple[Phrase | None, Phrase | None]:
    """The noun for the part, and the figure."""
    across = tuple(part for part in question.adjuncts if norm(part.word) in _ACROSS)
    placed = [part.phrase for part in question.adjuncts if norm(part.word) in ("in", "on")]
    tops = [*filter(None, (question.subject, *question.objects, *placed))]
    named = next(filter(_part_named, (replace(each, parts=each.parts + across) for each in tops)), None)
    return named, next(
        (each for each in (*tops, *(p.phrase for p in across)) if each is not asked and _is_thing(each)), None
    )


def _ask(draft: Draft, predication: Predication, taken: set[Span]) -> None:
    """With no part, it asks for the area that is left."""
    measure = _asked_part(draft, predication)
    assert measure is not None
    unit = asked_unit(measure.predication)
    if measure.part:
        amount = _amount(draft, measure, unit, taken)
    else:
        kind, cues = unit or replace(in_use(draft, Scale("area")), aspect=""), frozenset[Cue]({"left"})
        amount = Amount(kind, labels.remaining(kind), predication.span, "figure", event=draft.event + 2, cues=cues)
    draft.ask(draft.add(replace(amount, status="referred")), predication.span)
    predication.rule = "taken over"


def _side_count(draft: Draft, predication: Predication, taken: set[Span]) -> None:
    """ "Has 7 sides" and "a 7-sided figure", where no lengths go with them."""
    for phrase in within(predication):
        count = number(phrase)
        is_sides = noun(phrase) in ("side", "sided") or "sided" in modifiers(phrase) | {norm(phrase.scale)}
        if count is not None and phrase.head is None and _part_named(phrase) == "side":
            taken.add(phrase.span)  # "8 of its sides" is no length.
        if count is not None and count.value > 2 and is_sides and phrase.span not in taken:
            kind = Kind("side", aspect="sides", singular="side", plural="sides")
            cues: set[Cue] = {"weak"} if modifiers(phrase).isdisjoint(MODIFIERS["equal"]) else {"weak", "equal"}
            amount = Amount(kind, labels.nouns(kind), phrase.span, "figure", "bare", cues=frozenset(cues))
            draft.state(draft.add(amount), count)


def _says_sides_are_equal(predication: Predication) -> bool:
    sides = [phrase for phrase in predication.phrases if _part_named(phrase) == "side"]
    is_equal = not words_of(predication).isdisjoint(MODIFIERS["equal"]) and not predication.denied
    return is_equal and bool(sides) and not any(map(number, within(predication))) and not predication.question


def _without(phrase: Phrase | None, taken: set[Span]) -> Phrase | None:
    if phrase is None or phrase.span in taken:
        return None
    members = tuple(filter(None, (_without(each, taken) for each in phrase.conjuncts)))
    if phrase.conjuncts and len(members) < 2:
        return members[0] if members else None
    size, of, parts = _without(phrase.size, taken), _without(phrase.of, taken), _kept(phrase.parts, taken)
    return replace(phrase, size=size, of=of, conjuncts=members, parts=tuple(parts))


def _kept(parts: Sequence[Part], taken: set[Span]) -> list[Part]:
    kept = [(part, _without(part.phrase, taken)) for part in parts]
    return [replace(part, phrase=phrase) for part, phrase in kept if phrase or not part.phrase]


def _take_out(predication: Predication, taken: set[Span]) -> None:
    if any(phrase.span in taken for phrase in within(predication)):
        predication.restate(_without(predication.subject, taken), _kept(predication.parts, taken))
        if not predication.is_measured and not predication.question and predication.lemma in VERBS["sizing"]:
            predication.rule = "taken over"
