"""A whole in parts that stand in a ratio or are compared."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.story_words import GENERAL
from wordstep.reader.compose.kinds import NUMBER, PERCENT, counted
from wordstep.reader.compose.phrases import has, is_each, is_plural, is_single, is_time, norm, noun, number
from wordstep.reader.compose.topics.ratios import terms_of
from wordstep.reader.compose.topics.story_figures import Figure, said, said_by, words_in
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table, doer, is_comparing, need, only

_PARTS = Kind(dimension="number", singular="part", plural="parts")


def ratio(table: Table) -> None:
    told = [figure for figure in table.figures if "ratio" in figure.own]
    told = told or [figure for figure in table.figures if noun(figure.phrase) == "part" and figure.value]
    told = told or next((table.beside(f) for f in table.figures if is_each(f.phrase) and f.word == "for"), [])
    need(len({figure.unit for figure in told}) == 1)
    need(told and table.asked not in told and len({figure.says for figure in told}) == 1)
    terms = [term for figure in told for term in terms_of(figure.phrase)]
    need(1 < len(terms) <= len(PLACES) and ("ratio" in told[0].own or len(terms) == len(told)))
    table.rule = "ratio"
    table.placed |= {figure.phrase.span for figure in told}
    for words, names in _sides(table, told, len(terms)):
        table.add_row(words, names)
    rest = _amounts(table, told)
    kind = _kind(table, rest)
    one, parts = table.amount(kind, "one part"), []
    for row, term in zip(table.rows, terms, strict=True):
        parts.append(table.state(_share(table, row, _PARTS), term, told[0]))
        row.cells["amount"] = _share(table, row, kind)
        table.relate("product", "formula", row.cells["amount"], parts[-1], one)
    ordered = sorted(zip(terms, table.rows, strict=True), key=lambda pair: pair[0].value)
    table.larger = (ordered[-1][1].cells["amount"], ordered[0][1].cells["amount"])
    whole = table.amount(kind, "the whole")
    count = table.add(table.amount(_PARTS, "there", "are", "in all"), parts)
    table.relate("product", "formula", whole, count, one)
    table.assume("listed_parts")
    if rest == [table.asked] and noun(table.asked.phrase) in ("fraction", "percent", "percentage"):
        return _share_of_parts(table, parts, count)
    need(len(rest) == 2)
    cells = [_enter(table, figure, whole) for figure in rest]
    need(cells[0] != cells[1] or any(map(is_comparing, rest)))


def _share_of_parts(table: Table, parts: list[int], count: int) -> None:
    """What fraction of the whole a side is needs no amounts, only the parts."""
    asked = table.asked
    row = only(
        table.matching(table.story.names(asked.says.verb, *(p for p in asked.says.parts if p is not asked.part)))
    )
    need(table.matching(table.story.names(asked.phrase.of)) == [])
    size = table.enter(table.amount(asked.unit or NUMBER, "the share"), asked)
    table.relate("percent" if asked.unit else "product", "fraction", parts[table.rows.index(row)], size, count)


def _share(table: Table, row: Row, kind: Kind) -> int:
    """ "There are 12 girls", "Bo's share is $12", "the flour is 12 cups"."""
    is_plural = row.words.endswith("s") and not row.words.istitle()
    if is_plural and not kind.unit and kind is not _PARTS and row.words.startswith("the "):
        things = row.words.removeprefix("the ")
        return table.amount(replace(kind, singular=things, plural=things), "there", "are")
    return table.amount(
        kind, f"{row.words}'s share" if row.words.istitle() else row.words, "are" if is_plural else "is"
    )


def _amounts(table: Table, besides: list[Figure]) -> list[Figure]:
    """The figures that do more than count the rows."""
    figures = [figure for figure in table.figures if figure not in besides]
    return [figure for figure in figures if not table.counts_rows(figure)] if len(figures) > 2 else figures


def _kind(table: Table, figures: list[Figure]) -> Kind:
    units = [figure.unit for figure in figures if figure.unit]
    nouns = {noun(figure.phrase) for figure in figures if figure.dimension == "count"}
    need(all(figure.dimension in ("", units[0].dimension) or figure.is_asked for figure in figures) if units else True)
    if len(nouns) != 1 or units:
        return units[0] if units else Kind() if nouns else NUMBER
    named = next(figure.phrase for figure in figures if figure.dimension == "count")
    return counted(table.draft, replace(named, modifiers=(), of=None)) if named.head else Kind()


def _sides(table: Table, told: list[Figure], count: int) -> list[tuple[str, frozenset[str]]]:
    story, says = table.story, told[0].says
    if "ratio" not in told[0].own:
        named = [figure.phrase.of or figure.phrase for figure in told]
        sorts = [[part for part in figure.after[:1] if part.kind == "adjective"] for figure in told]
        return [
            (f"the {norm(sort[0].word)}" if sort else story.called(each), story.names(figure.phrase, *sort))
            for figure, each, sort in zip(told, named, sorts, strict=True)
        ]
    earlier = story.predications[: story.predications.index(says) + 1]
    phrases = [phrase for each in reversed(earlier) for phrase in each.phrases]
    for phrase in (inner for outer in phrases for inner in (outer, outer.of, outer.owner) if inner):
        more = [
            part.phrase for each in phrase.conjuncts for part in each.parts if norm(part.word) == "to" and part.phrase
        ]
        sides = [*phrase.conjuncts, *more[: count - len(phrase.conjuncts)]]
        if len(sides) == count and not any(map(number, sides)):
            first, last = sides[0], sides[-1]
            shared = last.head if last.modifiers and not is_plural(first) else None  # "fiction to nonfiction books"
            return [
                (story.called(each), story.names(replace(each, parts=()), _verb_of(each), shared)) for each in sides
            ]
        for word in phrase.modifiers:
            sorts = [each for each in word.norm.replace(",", "").split() if each != "and"]
            if word.sense == "coordinated" and len(sorts) == count:
                return [(f"the {each} ones", story.names(replace(word, lemma=each, sense=""))) for each in sorts]
    return [(f"{place} share", frozenset()) for place in PLACES[:count]]


def _verb_of(phrase: Phrase) -> Phrase | None:
    clause = phrase.relative
    return Phrase(clause.span, clause.verb, parts=clause.parts) if clause else None


def _rows_named(table: Table, figure: Figure) -> list[Row]:
    """By its own noun if that will do, and then by the rest of its clause."""
    story, says = table.story, figure.says
    if picked := table.picked(figure.own | said(doer(figure))) if not is_comparing(figure) else None:
        return [picked]
    own = story.names(replace(figure.phrase, parts=()), figure.title)
    if figure.phrase.of is not None and len(table.beside(figure)) > 1:
        return table.matching(own)
    sentence = story.names(says.subject, says.verb, *says.parts, *(aside.verb for aside in says.asides))
    return table.matching(own) or table.matching(sentence)


def _enter(table: Table, figure: Figure, whole: int) -> int:
    rows = _rows_named(table, figure)
    if figure.is_asked and (is_each(figure.phrase.of) or is_each(doer(figure)) or _asks_both(figure)):
        table.ask_all([row.cells["amount"] for row in table.rows])
        return -1
    if figure.own & GENERAL["difference"]:
        need(len(table.rows) == 2)
        gap = table.draft.bare(whole, label=replace(table.draft.amounts[whole].label, subject="the difference"))
        table.relate("distance", "comparison", gap, *(row.cells["amount"] for row in table.rows))
        return table.enter(gap, figure)
    if 1 < len(rows) < len(table.rows) and not is_comparing(figure):
        both = table.draft.bare(whole, label=replace(table.draft.amounts[whole].label, subject="those together"))
        return table.enter(table.add(both, [row.cells["amount"] for row in rows]), figure)
    if len(rows) != 1:
        need(not is_comparing(figure))
        need(len(rows) in (0, len(table.rows)) and _may_be_whole(table, figure, bool(rows)))
        return table.enter(whole, figure)

    def refer(phrase: Phrase, _: object) -> int:
        others = [row for row in table.matching(table.story.names(phrase)) if row is not rows[0]]
        return (only(others) if others else table.other(rows[0])).cells["amount"]

    return table.enter(rows[0].cells["amount"], figure, refer)


def _asks_both(figure: Figure) -> bool:
    title = figure.title
    return figure.phrase.amount is None and title is not None and is_plural(title) and not figure.own & GENERAL["total"]


def _may_be_whole(table: Table, figure: Figure, names_all: bool) -> bool:
    """It is called a total, it is what is shared, or its noun covers the nouns of the parts."""
    if names_all or figure.around & (GENERAL["total"] | GENERAL["sharing"]):
        return True
    lexicon, name = table.draft.lexicon, noun(figure.phrase.of if figure.unit else figure.phrase)
    names = [row.names - {name} for row in table.rows]
    is_common = all(lexicon.canonical_noun(name) in row.names for row in table.rows)
    is_wider = all(any(lexicon.may_be(each, name) for each in own) for own in names)
    is_told_with = bool(name) and any(
        name in said_by(each) for each in table.story.sentences[0] if each is not figure.says
    )
    who = doer(figure)
    return is_common or is_wider or is_told_with or (who is not None and is_plural(who) and who is not figure.phrase)


def compared_parts(table: Table) -> None:
    """A whole, and how its parts compare with one another."""
    compared = [figure for figure in table.figures if is_comparing(figure)]
    need(0 < len(compared) < len(PLACES) and table.asked not in compared and not table.of("percent"))
    table.rule = "compared parts"
    pairs = [[table.holder(side, len(compared) + 1) for side in _compared_sides(figure)] for figure in compared]
    rest = _amounts(table, compared)
    need(len(rest) == 2 and len(table.rows) == len(compared) + 1 and all(one is not other for one, other in pairs))
    need(len({figure.says.lemma for figure in (*compared, table.asked)} - {"be", "have"}) < 2)
    need(len({figure.period for figure in table.figures} - {""}) < 2 and _is_all_of_them(table, rest[0], compared[0]))
    kind = _kind(table, [*compared, *rest])
    for row in table.rows:
        row.cells["amount"] = _share(table, row, kind)
    whole = table.add(table.amount(kind, "the whole"), [row.cells["amount"] for row in table.rows])
    table.assume("listed_parts")
    for figure, (actor, other) in zip(compared, pairs, strict=True):
        table.enter(actor.cells["amount"], figure, partial(_amount_of, other))
    table.larger = table.larger if len(compared) == 1 else None
    need([_enter(table, figure, whole) == whole for figure in rest] == [True, False])


def _amount_of(row: Row, *_: object) -> int:
    return row.cells["amount"]


def _compares_sorts(figure: Figure) -> bool:
    """ "More cats than dogs", and not "more cats than Bo"."""
    other = _standard(figure)
    return is_plural(other) and figure.dimension == "count" and figure.unit is None


def _standard(figure: Figure) -> Phrase:
    standard = figure.says.standard
    other = (standard.subject or next(iter(standard.objects), None)) if standard else figure.phrase.of
    while other is not None and other.of and (other.amount is not None or noun(other) in GENERAL["empty"]):
        other = other.of
    need(other is not None and not has(other, "time", "day", "coin") and (is_single(other) or not number(other)))
    assert other is not None
    return other


def _compared_sides(figure: Figure) -> tuple[Phrase, Phrase]:
    actor = replace(figure.phrase, amount=None) if _compares_sorts(figure) else doer(figure)
    need(actor is not None)
    assert actor is not None
    return actor, _standard(figure)


def _is_all_of_them(table: Table, figure: Figure, compared: Figure) -> bool:
    """Whether a figure is told of a group, of one thing that is cut up, or of every row by name."""
    who, names = doer(figure), table.story.names(*figure.says.phrases)
    is_shared = who is not None and (is_plural(who) or has(who, "group") or who is figure.phrase or bool(who.size))
    is_called_so = figure.around & (GENERAL["total"] | GENERAL["sharing"])
    return bool(is_shared or is_called_so or _compares_sorts(compared)) or all(
        frozenset() < row.names <= names for row in table.rows
    )


def portion(table: Table) -> None:
    """A part, its whole, and the share that it is: "18 out of 24", "45 pages, which is 30% of the book"."""
    share = only(f for f in table.figures if f.dimension == "percent" or noun(f.phrase) == "fraction" or _is_of(f))
    others = _amounts(table, [share])
    need(len(others) == 2 and not any(map(is_comparing, others)))
    part, whole = others
    if share.is_asked:
        part, whole = (whole, part) if _is_drawn_from(part) or has(whole.phrase.of, "pronoun") else (part, whole)
        new = share.around - part.around - whole.around - GENERAL["scoring"]
        is_drawn = has(part.phrase.of, "pronoun") or (_is_drawn_from(whole) and part.says is whole.says)
        need(is_drawn and not table.story.names(*_among(share, new)))
    else:
        is_restated = share.says.link == "relative" or said(share.says.subject) <= {"this", "that", "which"}
        need(whole.is_asked and share.says.lemma in GENERAL["being"] and is_restated and share.phrase.of)
        is_of_it = table.story.names(share.phrase.of) & table.story.names(*whole.says.phrases)
        need((is_of_it or whole.around & GENERAL["total"]) and not whole.around & {"left", "more", "remain", "still"})
    table.rule = "share"
    kind = _kind(table, [part, whole])
    size = table.enter(table.amount(PERCENT if share.dimension == "percent" else NUMBER, "the share"), share)
    cells = [table.enter(table.amount(kind, name), each) for name, each in (("the part", part), ("the whole", whole))]
    table.relate("percent" if share.dimension == "percent" else "product", "fraction", cells[0], size, cells[1])


def _is_of(figure: Figure) -> bool:
    return figure.degree is None and is_comparing(figure)


def _among(figure: Figure, words: frozenset[str]) -> list[Word]:
    says = figure.says
    return [w for w in words_in(says.subject, says.verb, *says.parts) if w.lemma in words and "pronoun" not in w.traits]


def _is_drawn_from(figure: Figure) -> bool:
    is_setting = figure.is_size and figure.word in ("on", "in")  # "on a 50-question test"
    return (
        figure.word in ("of", "out of") or is_setting or (bool(figure.hosts) and figure.hosts[-1].of is figure.phrase)
    )
