"""The sorts of a blend, each with its rate: told in the text, or known to everyone."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import (
    BLENDS,
    GENERAL,
)
from wordstep.lexicon.units import constant
from wordstep.reader.compose.kinds import PERCENT, counted, plain_kind, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_definite,
    is_each,
    is_indefinite,
    is_named,
    is_person,
    is_plural,
    norm,
    noun,
    sense,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import Row, Table


class Sorts(NamedTuple):
    worth: Kind  # what the rates give
    told: dict[Figure, Row]
    known: dict[Row, str]  # the constants that are the rates of the other rows
    mixture: Row | None = None


def sorts_of(table: Table) -> Sorts:
    """Adds a row for each sort."""
    rates = [figure for figure in table.figures if _is_rate(table, figure)]
    values = [(figure.value, figure.unit) for figure in rates]
    rates += [
        each for each in table.figures if each.is_size and each not in rates and (each.value, each.unit) in values
    ]
    dimensions = sorted((figure.dimension for figure in rates if figure.dimension), key="percent".__ne__)
    rates = [figure for figure in rates if figure.dimension in (*dimensions[:1], "")]
    need(len({figure.period for figure in rates} - {"year"}) < 2 or dimensions[0] == "percent")
    return _told(table, rates) if rates else _known(table)


def _told(table: Table, rates: list[Figure]) -> Sorts:
    """A mixture's own rate is a mean of the others, so it is the one in the middle."""
    need(len(rates) > 1)
    rows: dict[Fraction, Row] = {}
    for figure in rates:
        row = rows[given(figure.value)] = rows.get(given(figure.value)) or table.add_row(_called(table, figure))
        row.names |= _names(table, figure)
    sorts = Sorts(table.kind_of(rates[0]), {figure: rows[given(figure.value)] for figure in rates}, {})
    if sorts.worth is PERCENT and len(rows) == 2 and table.words & (BLENDS["pure"] | BLENDS["water"]):
        name, strength = ("water", 0) if table.words & BLENDS["water"] else ("pure", 100)
        rows[Fraction(strength)] = row = table.add_row("the pure part" if strength else "the water", BLENDS[name])
        sorts.known[row] = f"number/{strength}"
    if len(rows) != 3 or not (sorts.worth is PERCENT or table.words & BLENDS["mixing"]):
        return sorts
    need(len({figure.unit for figure in rates}) == 1)
    table.rows.remove(mixture := rows[sorted(rows)[1]])
    return sorts._replace(mixture=mixture)


def _known(table: Table) -> Sorts:
    """Coins are worth what they are called, and everyone knows how many legs a cow has."""
    lexicon = table.draft.lexicon
    nouns = [word for word in table.story.all_words if word.sense in ("plural", "both")]
    coins = [word for word in nouns if "coin" in word.traits]
    wholes = list(dict.fromkeys(word.lemma for word in coins or nouns))
    parts = {"cent"} if coins else set(map(part_counted, table.figures))
    part = only(each for each in parts if sum(constant(f"{whole}/{each}") is not None for whole in wholes) > 1)
    known = {
        table.add_row(f"the {lexicon.plural(whole)}", frozenset({lexicon.canonical_noun(whole)})): f"{whole}/{part}"
        for whole in wholes
        if constant(f"{whole}/{part}") is not None
    }
    return Sorts(unit_kind("cent") if coins else plain_kind(table.draft, part), {}, known)


def part_counted(figure: Figure) -> str:
    return "leg" if noun(figure.phrase) in BLENDS["legs"] else noun(figure.phrase)


def _is_rate(table: Table, figure: Figure) -> bool:
    if figure.value is None or figure.is_comparing or figure.dimension == "time":
        return False
    if figure.dimension == "percent":
        return figure.phrase.of is None or not is_definite(figure.phrase.of)
    if figure.per or figure.period or "each" in said(*figure.after):
        return True
    if figure.is_size:
        return is_plural(figure.hosts[-1])
    return len(table.beside(figure)) == 1 and _is_said_of_any(figure)


def _is_said_of_any(figure: Figure) -> bool:
    """ "Some at $6", "each van seats 7", "adult tickets cost $5", "entry is $3 for children"."""
    if (figure.word == "at" or "worth" in figure.around) and figure.around & BLENDS["some"]:
        return True
    if figure.doer is None or figure.around & GENERAL["total"]:
        return False
    buyers = [part.phrase for part in figure.after if norm(part.word) == "for" and part.phrase]
    is_sort = _is_any(figure.doer) or (any(map(_is_any, buyers)) and not is_person(figure.doer))
    is_priced = figure.says.lemma in BLENDS["paying"] and figure.part is not None
    is_priced = is_priced and (figure.unit is not None or (figure.says.lemma, figure.dimension) == ("be", "count"))
    return is_each(figure.doer) or (is_sort and is_priced)


def _is_any(phrase: Phrase) -> bool:
    is_bare = is_plural(phrase) and phrase.determiner is None and not phrase.conjuncts
    return is_named(phrase) and not has(phrase, "group") and (is_bare or is_indefinite(phrase))


def _thing(table: Table, figure: Figure) -> Phrase | None:
    """What a rate is for: what it is the size of, whom or what it is for, or else the last thing named."""
    hosts = [member for each in figure.says.phrases for member in (each, *each.conjuncts)]
    named = [
        *(figure.hosts[-1:] if figure.is_size else ()),
        *(part.phrase for part in figure.after if norm(part.word) == "for"),
        *(host for host in hosts if figure.part in host.parts),
        figure.per,
        *_named_before(table, figure),
    ]
    return next((each for each in named if is_named(each) and not has(each, "unit", "name")), None)


def _named_before(table: Table, figure: Figure) -> list[Phrase]:
    clauses = [each for host in table.story.sentence_of(figure.says) for each in (host, *host.asides)]
    taken = [part.phrase for each in table.figures if each.period for part in each.after]
    members = [
        member for says in clauses for each in says.phrases if each not in taken for member in (each, *each.conjuncts)
    ]
    earlier = [
        each.of or each if has(each, "unit") else each for each in members if each.span[1] <= figure.phrase.span[0]
    ]
    return sorted(earlier, key=lambda each: -each.span[0])


def _names(table: Table, figure: Figure) -> frozenset[str]:
    thing, deeds = _thing(table, figure), [figure.says.verb, *(aside.verb for aside in figure.says.asides)]
    places = [part for part in figure.after if figure.period and sense(part.word) == "place"]
    return table.story.names(thing and replace(thing, parts=()), *deeds, *places) | {str(figure.value)}


def _called(table: Table, figure: Figure) -> str:
    thing, size = _thing(table, figure), table.story.draft.words(figure.phrase.span)
    if thing is None or thing.head is None or ((figure.dimension == "percent" or figure.period) and not figure.is_size):
        return f"the part at {size}"
    return (
        f"the {size} {thing.head.norm}"
        if figure.is_size
        else f"the {counted(table.draft, replace(thing, of=None)).plural}"
    )
