"""Several sorts, each with its own rate: tickets, coins, legs, mixtures and investments."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import BLENDS, GENERAL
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
    number,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.table import Row, Table, doer, is_comparing, need, only


def blend(table: Table) -> None:
    need(len(table.figures) > 2)
    _Blend(table).read()


class _Blend:
    def __init__(self, table: Table) -> None:
        self.table, self.story = table, table.story
        self.rates = [figure for figure in table.figures if _is_rate(table, figure)]
        values = [(figure.value, figure.unit) for figure in self.rates]
        self.rates += [f for f in table.figures if f.is_size and f not in self.rates and (f.value, f.unit) in values]
        is_yield = any(figure.dimension == "percent" for figure in self.rates)
        self.rates = [figure for figure in self.rates if figure.dimension == "percent" or not is_yield]
        named = [figure.dimension for figure in self.rates if figure.dimension]
        self.rates = [figure for figure in self.rates if figure.dimension in (*named[:1], "")]
        self.rest = [figure for figure in table.figures if figure not in self.rates]
        self.row_of: dict[Figure, Row] = {}
        self.whole = Row("the mixture" if table.words & BLENDS["mixing"] else "the total", frozenset())
        self.known: dict[Row, str] = {}

    def read(self) -> None:
        table = self.table
        self.worth = self._told_rates() if self.rates else self._known_rates()
        need(len(table.rows) > 1 and len({figure.period for figure in self.rates} - {"year"}) < 2)
        self.is_share = self.worth is PERCENT
        self.is_invested = self.is_share and any(figure.dimension == "money" for figure in self.rest)
        table.rule = "two investments" if self.is_invested else "mixture" if self.is_share else "sorts and values"
        units = [f.unit for f in self.rest if f.unit and (self.is_share or self._column(f) == "count")]
        self.counted = next((unit for unit in units if unit.dimension != "time" or not self.is_share), Kind())
        for row in (*table.rows, self.whole):
            self._fill(row)
        for figure, row in self.row_of.items():
            table.enter(row.cells["rate"], figure)
        for figure in self.rest:
            self._place(figure)
        is_mixed = self.whole in self.row_of.values() or table.draft.asked == self.whole.cells["rate"]
        need(is_mixed or sum(table.draft.value(row.cells["count"]) is None for row in table.rows) > 1)
        for name in ("count", "value"):
            table.add(self.whole.cells[name], [row.cells[name] for row in table.rows])
            table.assume("listed_parts")
        for row in (*table.rows, self.whole) if is_mixed else table.rows:
            operation = "percent" if self.is_share else "product"
            schema = "formula" if self.is_share else "rate"
            table.relate(operation, schema, row.cells["value"], row.cells["rate"], row.cells["count"])

    def _told_rates(self) -> Kind:
        """A row for each rate. A mixture's own rate is a mean of the others, so it is the one in the middle."""
        table, by_value = self.table, dict[object, Row]()
        for figure in self.rates:
            names = _sort_of(table, figure)
            if (key := (figure.value, figure.unit)) not in by_value:
                by_value[key] = table.add_row(_called(table, figure), names)
            row = self.row_of[figure] = by_value[key]
            row.names |= names
        first = self.rates[0]
        if first.dimension == "percent" and len(table.rows) == 2 and table.words & (BLENDS["pure"] | BLENDS["water"]):
            is_pure = bool(table.words & BLENDS["pure"]) and not table.words & BLENDS["water"]
            row = table.add_row("the pure part" if is_pure else "the water", BLENDS["pure" if is_pure else "water"])
            self.known[row] = "number/100" if is_pure else "number/0"
            by_value[constant(self.known[row]), PERCENT] = row
        is_mixed = first.dimension == "percent" or table.words & BLENDS["mixing"]
        if is_mixed and len(table.rows) == 3:
            need(len({unit for _, unit in by_value}) == 1)
            self.whole = by_value[sorted(by_value)[1]]
            self.whole.words = "the mixture"
            table.rows.remove(self.whole)
        return table.kind_of(first)

    def _known_rates(self) -> Kind:
        """Coins are worth what they are called, and everyone knows how many legs a cow has."""
        table, lexicon = self.table, self.table.draft.lexicon
        nouns = [word for word in self.story.all_words if word.sense in ("plural", "both")]
        lemmas = list(dict.fromkeys(word.lemma for word in nouns))
        coins = [word.lemma for word in nouns if "coin" in word.traits]
        parts = [_part(figure) for figure in table.figures] if not coins else ["cent"]
        part = only({each for each in parts if sum(constant(f"{whole}/{each}") is not None for whole in lemmas) > 1})
        for whole in lemmas:
            if constant(f"{whole}/{part}") is not None and (not coins or whole in coins):
                row = table.add_row(f"the {lexicon.plural(whole)}", frozenset({lexicon.canonical_noun(whole)}))
                self.known[row] = f"{whole}/{part}"
        return unit_kind("cent") if coins else plain_kind(table.draft, part)

    def _fill(self, row: Row) -> None:
        table, things, is_whole = self.table, row.words.removeprefix("the "), row is self.whole
        if self.counted.unit or is_whole:
            count = table.amount(self.counted, row.words if self.counted.unit else "the total number")
        else:
            count = table.amount(Kind(singular=things, plural=things), "there", "are")
        if self.is_invested:
            rate, value = table.unsaid(PERCENT), table.amount(self.counted, f"the interest on {row.words}")
        elif self.is_share:
            rate = table.amount(PERCENT, "the strength of the mixture") if is_whole else table.unsaid(PERCENT)
            value = table.amount(self.counted, f"the pure part of {row.words}")
        else:
            verb = "have" if self.worth.dimension == "count" else "are worth" if row.words[-1] == "s" else "is worth"
            per = self.counted if self.counted.unit else Kind(singular="one")
            rate = table.amount(self.worth, row.words, verb, "" if self.counted.unit else "each", per)
            value = table.amount(self.worth, *((row.words, "is") if row.words == "the total" else (row.words, verb)))
        if row in self.known:
            table.known(rate, self.known[row])
        row.cells = {"count": count, "rate": rate, "value": value}

    def _column(self, figure: Figure) -> str:
        if figure.is_asked and (
            has(figure.per, "unit") or figure.dimension == "percent" or figure.own & BLENDS["strength"]
        ):
            return "rate"
        if self.is_invested:
            return "value" if figure.near & BLENDS["earned"] or figure.says.lemma in BLENDS["earned"] else "count"
        if self.worth.dimension == "count":
            return "value" if self.table.draft.lexicon.same_noun(_part(figure), self.worth.noun) else "count"
        return "value" if not self.is_share and figure.dimension == self.worth.dimension else "count"

    def _place(self, figure: Figure) -> None:
        table, name = self.table, self._column(figure)
        if self.is_share and figure.dimension == "time":
            need(figure.value == 1 and noun(figure.phrase) == "year")
            table.placed.add(figure.phrase.span)
        elif figure.is_asked and _asks_each(figure):
            table.ask_all([row.cells[name] for row in table.rows])
        elif _part(figure) != noun(figure.phrase) and name == "value" and (count := number(figure.phrase)):
            table.state(self.whole.cells[name], count, figure)  # These feet are no length.
        elif not self._only_counts_rows(figure):
            need(not figure.period or (self.is_invested and figure.period == "year"))
            row = self._row(figure, name)
            need(row is not self.whole or not figure.is_asked or self.whole.words == "the mixture")
            table.enter(row.cells[name], figure, lambda phrase, _: self._compared(row, phrase).cells[name])

    def _only_counts_rows(self, figure: Figure) -> bool:
        is_small = figure.value in (1, len(self.table.rows)) and not is_comparing(figure)
        return is_small and figure.unit is None and (bool(self.counted.unit) or figure.phrase.head is None)

    def _row(self, figure: Figure, name: str) -> Row:
        """The row whose rate it is told with, or that it names; else it is of the whole."""
        beside = [rate for rate in self.rates if rate.says is figure.says or rate.says.host is figure.says]
        inner = [rate for rate in beside if figure.phrase in rate.hosts]
        between = [f for f in self.table.figures if f.says is figure.says and f.phrase.span > figure.phrase.span]
        following = [rate for rate in between[:1] or beside[:1] if rate in beside and rate.word in ("at", "in", "")]
        if name == "count" and (inner or following) and not _is_split(figure):
            return self.row_of[(inner or following)[0]]
        own = None if is_comparing(figure) and figure.phrase.head is None else replace(figure.phrase, parts=())
        rows = self.table.matching(self.story.names(own, figure.title))
        if name == "count" and len(beside) == 1 and figure.is_asked and not rows:
            return self.row_of[beside[0]]
        if not rows and (figure.is_asked or is_comparing(figure)):
            rows = self.table.matching(self.story.names(figure.says.subject, figure.says.verb, *figure.says.parts))
        need(len(rows) in (0, 1, len(self.table.rows)))
        return rows[0] if len(rows) == 1 else self.whole

    def _compared(self, row: Row, phrase: Phrase) -> Row:
        self.table.placed |= {f.phrase.span for f in self.table.figures if f.is_size}
        rows = [each for each in self.table.matching(self.story.names(phrase)) if each is not row]
        return only(rows) if rows else self.table.other(row)


def _part(figure: Figure) -> str:
    return "leg" if noun(figure.phrase) in BLENDS["legs"] else noun(figure.phrase)


def _is_split(figure: Figure) -> bool:
    """ "$900, part at 4%"."""
    is_shared = figure.says.lemma in GENERAL["sharing"]
    return is_shared or bool(said(*figure.after, *(host.head for host in figure.hosts)) & BLENDS["some"])


def _asks_each(figure: Figure) -> bool:
    return is_each(figure.phrase.of) or any(is_each(part.phrase) for part in figure.says.parts if part.kind != "object")


def _is_rate(table: Table, figure: Figure) -> bool:
    if figure.value is None or is_comparing(figure) or figure.dimension == "time":
        return False
    if figure.dimension == "percent":
        return figure.phrase.of is None or not is_definite(figure.phrase.of)
    if figure.per or figure.period or "each" in said(*figure.after):
        return True
    if figure.is_size:
        return is_plural(figure.hosts[-1])
    says, who = figure.says, doer(figure)
    if figure.word in ("at", "worth") and figure.around & BLENDS["some"] and len(table.beside(figure)) == 1:
        return True
    is_alone = sum(each.says is says for each in table.figures) == 1
    if who is None or not is_alone or figure.around & GENERAL["total"]:
        return False
    buyers = [part.phrase for part in figure.after if norm(part.word) == "for" and part.phrase]
    is_sort = _is_any(who) or (any(map(_is_any, buyers)) and not is_person(who))
    return is_each(who) or (is_sort and says.lemma in BLENDS["paying"] and figure.dimension != "" and bool(figure.part))


def _is_any(phrase: Phrase) -> bool:
    """ "Adults" and "a ticket" stand for any of their sort."""
    is_bare = is_plural(phrase) and phrase.determiner is None and not phrase.conjuncts
    return is_named(phrase) and (is_bare or is_indefinite(phrase))


def _things(table: Table, figure: Figure) -> list[Phrase]:
    """The phrases that could name the sort that a rate is for, the likeliest first."""
    says = figure.says
    clauses = [each for host in table.story.sentence_of(says) for each in (host, *host.asides)]
    taken = [part.phrase for each in table.figures if each.period for part in each.after]
    phrases = [phrase for each in clauses for phrase in each.phrases if phrase not in taken and not has(phrase, "name")]
    earlier = [p for each in phrases for p in (each, *each.conjuncts) if p.span[1] <= figure.phrase.span[0]]
    named = [
        *(figure.hosts[-1:] if figure.is_size else ()),
        *(part.phrase for part in figure.after if norm(part.word) == "for"),
        *(p for each in says.phrases for p in (each, *each.conjuncts) if figure.part in p.parts),
        figure.per if not has(figure.per, "unit") else None,
        *sorted((each.of or each if has(each, "unit") else each for each in earlier), key=lambda p: -p.span[0]),
    ]
    return [each for each in named if each is not None and is_named(each) and not has(each, "unit")]


def _sort_of(table: Table, figure: Figure) -> frozenset[str]:
    things = _things(table, figure)[:1]
    deeds = [figure.says.verb, *(aside.verb for aside in figure.says.asides)]
    places = [
        part for part in figure.after if part.phrase is not figure.per and part.word and part.word.sense == "place"
    ]
    places = places if figure.period else []
    return table.story.names(*(replace(each, parts=()) for each in things), *deeds, *places) | {str(figure.value)}


def _called(table: Table, figure: Figure) -> str:
    things, size = _things(table, figure), table.story.draft.words(figure.phrase.span)
    if figure.is_size:
        return f"the {size} {things[0].head.norm if things and things[0].head else 'part'}"
    if figure.dimension == "percent" or figure.period or not things or things[0].head is None:
        return f"the part at {size}"
    return f"the {counted(table.draft, replace(things[0], of=None)).plural}"
