"""A whole and its parts, each with one amount: which of them a figure is, and parts that are compared."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import (
    GENERAL,
)
from wordstep.reader.compose.kinds import NUMBER, counted
from wordstep.reader.compose.phrases import (
    has,
    is_each,
    is_plural,
    noun,
)
from wordstep.reader.compose.topics.ratios import PARTS
from wordstep.reader.compose.topics.story_figures import Figure, said, said_by, whose
from wordstep.reader.compose.topics.tables.comparing import enter
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table


def amounts_besides(table: Table, taken: list[Figure]) -> list[Figure]:
    """The other two figures, of those that do more than count the rows."""
    figures = [figure for figure in table.figures if figure not in taken]
    return [figure for figure in figures if not table.counts_rows(figure)] if len(figures) > 2 else figures


def common_kind(table: Table, figures: list[Figure]) -> Kind:
    if units := [figure.unit for figure in figures if figure.unit]:
        need(all(figure.dimension in ("", units[0].dimension) or figure.is_asked for figure in figures))
        return units[0]
    named = [figure.phrase for figure in figures if figure.dimension == "count"]
    if len(set(map(noun, named))) == 1 and named[0].head:
        return counted(table.draft, replace(named[0], modifiers=(), of=None))
    return Kind() if named else NUMBER


def share(table: Table, row: Row, kind: Kind) -> int:
    """ "There are 12 girls", "Bo's share is $12", "the flour is 12 cups"."""
    is_several = row.words.endswith("s") and not row.words.istitle()
    if is_several and not kind.unit and kind is not PARTS and row.words.startswith("the "):
        return table.count_of(row)
    if not row.words.istitle():
        return table.amount(kind, row.words, "are" if is_several else "is")
    return table.amount(kind, *_of_someone(table, row.words, kind))


def _of_someone(table: Table, name: str, kind: Kind) -> tuple[str, str]:
    """The subject and the verb for a person's amount. It is a share only if the story has no plainer word."""
    told = [each.says for each in table.figures if each is not table.asked]
    verbs, is_past = {each.lemma for each in told}, any("past" in each.cues for each in told)
    if not kind.plural and any(token.norm in ("age", "ages") for token in table.draft.tokens):
        return f"{name}'s age", "is"
    if kind is PARTS or not (verbs and kind.plural) or not verbs <= {"be", "have"}:
        return f"{name}'s share", "is"
    if "have" in verbs and kind.dimension in ("count", "money"):
        return name, "had" if is_past else "has"
    return name, "was" if is_past else "is"


def place(table: Table, figure: Figure, whole: int) -> int | None:
    """Enters a figure as a part, some parts, their difference or the whole, and gives that cell."""
    rows, cells = _rows_named(table, figure), table.column("amount")
    if figure.is_asked and _asks_each(figure):
        table.ask_all(cells)
        return None
    if figure.own & GENERAL["difference"]:
        need(len(cells) == 2)
        return table.enter(
            table.relate("distance", "comparison", _like(table, whole, "the difference"), *cells), figure
        )
    if len(rows) == 1:
        return enter(table, rows[0].cells["amount"], figure, lambda phrase, _: _compared(table, rows[0], phrase))
    if 0 < len(rows) < len(cells):
        both = table.add(_like(table, whole, "their sum"), [row.cells["amount"] for row in rows])
        return table.enter(both, figure)
    need(rows or _may_be_whole(table, figure))
    return table.enter(whole, figure)


def _like(table: Table, cell: int, subject: str) -> int:
    return table.amount(table.draft.amounts[cell].kind, subject)


def _compared(table: Table, row: Row, phrase: Phrase) -> int:
    others = [each for each in table.matching(table.story.names(phrase)) if each is not row]
    return (only(others) if others else table.other(row)).cells["amount"]


def _rows_named(table: Table, figure: Figure) -> list[Row]:
    """By its own noun if that will do, and then by the rest of its clause."""
    story, says = table.story, figure.says
    if not figure.is_comparing and (picked := table.picked(figure.own | said(figure.doer))):
        return [picked]
    rows = table.matching(story.names(replace(figure.phrase, parts=()), figure.title))
    if rows or (figure.phrase.of is not None and len(table.beside(figure)) > 1):
        return rows
    return table.matching(story.names(says.subject, says.verb, *says.parts, *(aside.verb for aside in says.asides)))


def _asks_each(figure: Figure) -> bool:
    is_plural_asked = figure.phrase.amount is None and figure.title is not None and is_plural(figure.title)
    return is_each(figure.phrase.of) or is_each(figure.doer) or (is_plural_asked and not figure.own & GENERAL["total"])


def _may_be_whole(table: Table, figure: Figure) -> bool:
    """It is called a total, is shared, is a group's, or has a noun that covers the parts or opens the story."""
    is_of_a_group = figure.doer is not None and figure.is_of_all and figure.doer is not figure.phrase
    is_of_a_group = is_of_a_group and len(table.matching(table.story.names(figure.doer))) != 1  # "the Hawks"
    if is_of_a_group or figure.around & (GENERAL["total"] | GENERAL["sharing"]):
        return True
    lexicon, name = table.draft.lexicon, noun(figure.phrase.of if figure.unit else figure.phrase)
    is_wider = all(any(lexicon.may_be(each, name) for each in row.names) for row in table.rows)
    return is_wider or any(name in said_by(each) for each in table.story.sentences[0] if each is not figure.says)


def compared_parts(table: Table) -> None:
    """A whole, and how its parts compare with one another."""
    compared = [figure for figure in table.figures if figure.is_comparing]
    need(0 < len(compared) < len(PLACES) and table.asked not in compared and not table.of("percent"))
    table.rule = "compared parts"
    pairs = [_rows_compared(table, figure, len(compared) + 1) for figure in compared]
    rest = amounts_besides(table, compared)
    need(len(rest) == 2 and len(table.rows) == len(compared) + 1)
    need(_compares_sorts(compared[0]) or _is_of_them_all(table, rest[0]))
    kind = common_kind(table, [*compared, *rest])
    for row in table.rows:
        row.cells["amount"] = share(table, row, kind)
    whole = table.add(table.amount(kind, "the whole"), table.column("amount"))
    table.assume("listed_parts")
    for figure, (actor, other) in zip(compared, pairs, strict=True):
        enter(table, actor.cells["amount"], figure, other.cells["amount"])
    table.larger = table.larger if len(compared) == 1 else None
    need([place(table, figure, whole) == whole for figure in rest] == [True, False])


def _standard(figure: Figure) -> Phrase:
    than = figure.says.standard
    other = given((than.subject or next(iter(than.objects), None)) if than else figure.phrase.of)
    while other.of is not None and (other.amount is not None or noun(other) in GENERAL["empty"]):
        other = other.of
    need(not has(other, "time", "day", "coin"))
    return whose(other, than or figure.says)


def _compares_sorts(figure: Figure) -> bool:
    """ "More cats than dogs", and not "more cats than Bo"."""
    return is_plural(_standard(figure)) and figure.dimension == "count"


def _rows_compared(table: Table, figure: Figure, limit: int) -> tuple[Row, Row]:
    actor = replace(figure.phrase, amount=None) if _compares_sorts(figure) else given(figure.doer)
    rows = table.holder(actor, limit), table.holder(_standard(figure), limit)
    need(rows[0] is not rows[1])
    return rows


def _is_of_them_all(table: Table, figure: Figure) -> bool:
    """Whether a figure is told of a group, of one thing that is cut up, or of every row by name."""
    who, names = figure.doer, table.story.names(*figure.says.phrases)
    is_shared = who is not None and (is_plural(who) or has(who, "group") or who is figure.phrase or bool(who.size))
    is_called_so = bool(figure.around & (GENERAL["total"] | GENERAL["sharing"]))
    return is_shared or is_called_so or all(frozenset() < row.names <= names for row in table.rows)
