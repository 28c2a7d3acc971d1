"""Parts that stand in a ratio, and one part as a share of its whole."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Number, Part, Phrase, Word
from wordstep.lexicon.story_words import (
    GENERAL,
)
from wordstep.reader.compose.kinds import NUMBER, PERCENT
from wordstep.reader.compose.phrases import (
    has,
    is_each,
    is_plural,
    norm,
    noun,
    number,
)
from wordstep.reader.compose.referents import concept_of
from wordstep.reader.compose.topics.ratios import PARTS, terms_of
from wordstep.reader.compose.topics.story_figures import Figure, said, words_in
from wordstep.reader.compose.topics.tables.parts import amounts_besides, common_kind, place, share
from wordstep.reader.compose.topics.tables.story import Story, given, need, only, sorts_in
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table


def ratio(table: Table) -> None:
    told = _told_ratio(table)
    terms = [term for figure in told for term in terms_of(figure.phrase)]
    is_named_so = "ratio" in told[0].own
    need(1 < len(terms) <= len(PLACES) and (is_named_so or len(terms) == len(told)))
    table.rule = "ratio"
    table.placed |= {figure.phrase.span for figure in told}
    table.rows = _listed_sides(table, told[0], len(terms)) if is_named_so else [_side(table, each) for each in told]
    rest = amounts_besides(table, told)
    whole, count = _enter_parts(table, terms, told[0], common_kind(table, rest))
    if rest == [table.asked] and _is_share(table.asked):
        return _ask_share(table, count)
    need(len(rest) == 2)
    one, other = (place(table, figure, whole) for figure in rest)
    need(one != other or any(figure.is_comparing for figure in rest))


def _told_ratio(table: Table) -> list[Figure]:
    """ "The ratio is 2:3", "2 parts sand to 3 parts lime", "2 cats for every 3 dogs"."""
    told = [figure for figure in table.figures if "ratio" in figure.own]
    told = told or [figure for figure in table.figures if noun(figure.phrase) == "part" and figure.value]
    told = told or next((table.beside(f) for f in table.figures if is_each(f.phrase) and f.word == "for"), [])
    need(len({(figure.unit, figure.says) for figure in told}) == 1 and table.asked not in told)
    return told


def _enter_parts(table: Table, terms: list[Number], told: Figure, kind: Kind) -> tuple[int, int]:
    """Each side is so many equal parts. Gives the whole, and its number of parts."""
    # A part is of no one side, so it is "20", and not "20 girls".
    one = table.amount(replace(kind, singular="", plural="") if kind.dimension == "count" else kind, "one part")
    for row, term in zip(table.rows, terms, strict=True):
        row.cells["parts"] = table.state(share(table, row, PARTS), term, told)
        row.cells["amount"] = table.times(share(table, row, kind), row.cells["parts"], one)
    ordered = sorted(table.rows, key=lambda row: given(table.draft.value(row.cells["parts"])))
    table.larger = (ordered[-1].cells["amount"], ordered[0].cells["amount"])
    count = table.add(table.amount(PARTS, "there", "are", "in all"), table.column("parts"))
    whole = table.times(table.amount(kind, "the whole"), count, one)
    table.assume("listed_parts")
    return whole, count


def _ask_share(table: Table, count: int) -> None:
    """What fraction of the whole a side is needs no amounts, only the parts."""
    asked, names = table.asked, table.story.names
    need(not table.matching(names(asked.phrase.of)))
    row = only(table.matching(names(asked.says.verb, *(part for part in asked.says.parts if part is not asked.part))))
    table.times(row.cells["parts"], table.entered(asked, asked.unit or NUMBER, "the share"), count, "fraction")


def _side(table: Table, term: Figure) -> Row:
    sorts = [part.word for part in term.after[:1] if part.kind == "adjective"]
    words = f"the {norm(sorts[0])}" if sorts else table.story.called(term.phrase.of or term.phrase)
    return Row(words, table.story.names(term.phrase, *sorts))


def _listed_sides(table: Table, told: Figure, count: int) -> list[Row]:
    """The nearest list of as many things as there are terms, or else nameless shares."""
    story = table.story
    earlier = story.predications[: story.predications.index(told.says) + 1]
    phrases = [inner for each in earlier[::-1] for outer in each.phrases for inner in (outer, outer.of, outer.owner)]
    for phrase in filter(None, phrases):
        if len(rows := _listed_nouns(story, phrase, count) or _listed_sorts(story, phrase)) == count:
            return rows
    return [Row(f"{place} share", frozenset()) for place in PLACES[:count]]


def _listed_nouns(story: Story, phrase: Phrase, count: int) -> list[Row]:
    more = [part.phrase for each in phrase.conjuncts for part in each.parts if norm(part.word) == "to" and part.phrase]
    sides = [*phrase.conjuncts, *more[: max(count - len(phrase.conjuncts), 0)]]
    if not sides or any(map(number, sides)):
        return []
    shared = sides[-1].head if sides[-1].modifiers and not is_plural(sides[0]) else None  # "new to used cars"
    return [Row(story.called(each), story.names(replace(each, parts=()), shared, *_deed(each))) for each in sides]


def _deed(phrase: Phrase) -> list[Word | Part | None]:
    return [phrase.relative.verb, *phrase.relative.parts] if phrase.relative else []


def _listed_sorts(story: Story, phrase: Phrase) -> list[Row]:
    sorts = [each for word in phrase.modifiers if word.sense == "coordinated" for each in sorts_in(word)]
    return [Row(f"the {each} ones", frozenset({concept_of(story.draft, each)})) for each in sorts]


def _is_share(figure: Figure) -> bool:
    return figure.dimension == "percent" or noun(figure.phrase) == "fraction" or figure.is_fraction


def portion(table: Table) -> None:
    """A part, its whole, and the share that it is: "18 out of 24", "45 pages, which is 30% of the book"."""
    size = only(filter(_is_share, table.figures))
    others = amounts_besides(table, [size])
    need(len(others) == 2 and size.degree is None)
    part, whole = _drawn(table, *others) if size.is_asked else _restated(table, size, *others)
    table.rule, kind = "share", common_kind(table, others)
    factor = table.entered(size, PERCENT if size.dimension == "percent" else NUMBER, "the share")
    table.times(table.entered(part, kind, "the part"), factor, table.entered(whole, kind, "the whole"), "fraction")


def _drawn(table: Table, first: Figure, second: Figure) -> tuple[Figure, Figure]:
    """The part and the whole, where the question says no more of the part than the text does."""
    is_whole_first = _is_drawn_from(first) or has(second.phrase.of, "pronoun")
    part, whole = (second, first) if is_whole_first else (first, second)
    need(has(part.phrase.of, "pronoun") or (_is_drawn_from(whole) and part.says is whole.says))
    asks, new = table.asked.says, table.asked.around - part.around - whole.around - GENERAL["scoring"]
    words = words_in(asks.subject, asks.verb, *asks.parts)
    need(not table.story.names(*(word for word in words if word.lemma in new and "pronoun" not in word.traits)))
    return part, whole


def _is_drawn_from(figure: Figure) -> bool:
    is_setting = figure.is_size and figure.word in ("on", "in")  # "on a 50-question test"
    return figure.word in ("of", "out of") or is_setting or any(host.of is figure.phrase for host in figure.hosts[-1:])


def _restated(table: Table, size: Figure, part: Figure, whole: Figure) -> tuple[Figure, Figure]:
    says, names = size.says, table.story.names
    need(says.link == "relative" or said(says.subject) <= {"this", "that", "which"})
    need(whole.is_asked and says.lemma in GENERAL["being"] and not whole.around & GENERAL["remaining"])
    need(names(given(size.phrase.of)) & names(*whole.says.phrases) or whole.around & GENERAL["total"])
    return part, whole
