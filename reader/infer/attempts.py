"""One way to take a story and its question, from the amounts to the equations."""

from __future__ import annotations

from typing import Literal, NamedTuple

from msgspec.structs import replace

from wordstep.frames.statements import STATES, Amount, Flow
from wordstep.reader import labels
from wordstep.reader.infer.asides import drop_unwanted_prices
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.closing import close
from wordstep.reader.infer.each import countless, multiply_out
from wordstep.reader.infer.finding import Found, candidates, find, in_other_words, the_one_meant, write
from wordstep.reader.infer.groups import equal_shares, left_over, net_counts, round_groups
from wordstep.reader.infer.reach import Reach
from wordstep.reader.infer.relate import LIKELY, closeness, is_grounded, select
from wordstep.reader.infer.samples import add_known_rates, take_samples
from wordstep.reader.infer.stocks import is_own_measure
from wordstep.reader.infer.sums import merge_retold_parts
from wordstep.reader.infer.topics import EXPANSIONS, FINDERS, SETTLERS
from wordstep.reader.infer.topics.running import is_settled_later


class Stance(NamedTuple):
    """What an attempt supposes.

    asked   the asked amount is `told` by the story, is `untold` and so takes its place in it, is what equal groups
            leave `over`, or is told in `other words`
    rates   are only those `stated`, or also have `open` counts, or are also given by `samples`
    """

    asked: Literal["told", "untold", "over", "other words"]
    rates: Literal["stated", "open", "samples"]

    @property
    def is_plain(self) -> bool:
        return self.rates == "stated" and self.asked in ("told", "untold")


def attempt(board: Board, stance: Stance) -> Reach | None:
    """Writes the equations of a stance on the board; None if the stance does not apply."""
    story = board.story
    assert story.asked is not None
    asked, wanted = story.asked, story.amounts[story.asked]
    if not _is_open_to(board, stance, asked) or not _lay_out(board, stance, asked):
        return None
    is_placed = asked in board.opened
    referred = [index for index in _referred(board) if not _is_found_by_topic(board, index, is_placed)]
    pointers = [index for index in referred if index != asked and not _becomes_lot(board, index, stance)]
    if stance.rates == "open" and not _open_counts(board):
        return None
    if _takes_two_liberties(stance):
        board.doubted.add(asked)
    for index in pointers:
        _point(board, index, stance)
    is_settled = [settle for settle in SETTLERS if settle(board)]
    if asked in referred and not (is_placed or is_settled or _point(board, asked, stance)):
        return None
    reach = close(board)
    return Reach(board.sheet) if round_groups(board, asked, wanted) else reach


def _is_open_to(board: Board, stance: Stance, asked: int) -> bool:
    """A question that a topic finds in its own way, or that a statement fixes, leaves nothing to suppose of it."""
    wanted = board.story.amounts[asked]
    if stance.asked == "told":
        return True
    if board.story.form is not None or is_settled_later(board, asked, wanted):
        return False
    return wanted.status == "referred" or stance.asked == "other words"


def _lay_out(board: Board, stance: Stance, asked: int) -> bool:
    """Puts on the board the lots that the story tells, and those that follow from them."""
    wanted = board.story.amounts[asked]
    board.lots = [board.lot(index) for index, amount in enumerate(board.story.amounts) if amount.status == "told"]
    merge_retold_parts(board)
    drop_unwanted_prices(board)
    if stance.rates == "samples" and not take_samples(board, wanted):
        return False
    if stance.asked == "other words" and _is_done_in_so_many_words(board, wanted):
        return False
    if stance.asked == "untold":
        if not _only_rest_is_told(board, wanted) and _is_told(board, wanted):
            return False
        board.opened.add(asked)
        untold = (
            replace(wanted, effect="holds", cues=wanted.cues | {"past"})
            if _only_rest_is_told(board, wanted)
            else wanted
        )
        board.lots.append(board.lot(asked)._replace(amount=_as_untold(untold)))
    add_known_rates(board, wanted)
    for expand in EXPANSIONS:
        expand(board)
    equal_shares(board)
    net_counts(board)
    multiply_out(board)
    return True


def _as_untold(wanted: Amount) -> Amount:
    """A stock that was had, and is not told, is the one that the story starts from."""
    if wanted.kind.dimension == "time" and wanted.effect == "measures":
        wanted = replace(wanted, typical=None)  # How long the candy lasts is not how long each piece does.
    if (
        wanted.effect in ("holds", "measures")
        and "past" in wanted.cues
        and wanted.cues.isdisjoint(("left", "now", "later"))
        and not wanted.per
    ):
        return replace(wanted, cues=wanted.cues - {"total"} | {"start"}, event=-1)
    if wanted.effect not in ("holds", "measures") and not wanted.per and "left" not in wanted.cues:
        return replace(
            wanted,
            cues=wanted.cues - {"total"} | {"untimed"},
            mode="actual" if wanted.effect != "none" else wanted.mode,
        )
    return replace(wanted, cues=wanted.cues - {"total"})


def _becomes_lot(board: Board, index: int, stance: Stance) -> bool:
    """An amount that is pointed at and never told is an unknown of the story."""
    amount = board.story.amounts[index]
    if find(board, amount, frozenset({index})) or amount.unlike is not None or the_one_meant(board, amount, index):
        return False
    if stance.asked == "other words" and not amount.firm and in_other_words(board, amount, frozenset({index})):
        return False
    board.opened.add(index)
    is_in_question = amount.event == board.story.events and amount.effect not in STATES
    board.lots.append(board.lot(index)._replace(amount=_as_untold(amount) if is_in_question else amount))
    multiply_out(board)
    return True


def _point(board: Board, index: int, stance: Stance) -> bool:
    amount = board.story.amounts[index]
    is_asked = index == board.story.asked
    if is_asked and "start" in _as_untold(amount).cues and _opens_vaguely(board, amount):
        amount = replace(amount, cues=amount.cues | {"start"})
    if is_asked and stance.asked == "over":
        return left_over(board, index, amount)
    found = _pointed_at(board, index, amount, stance)
    if found is None:
        return False
    sheet = board.sheet
    if found.schema == "identity" and not found.assumptions and not is_asked:
        sheet.identify(index, sheet.convert(found.terms[0][1].node, sheet.quantities[index].measure))
    else:
        write(board, index, amount, found)
    return True


def _pointed_at(board: Board, index: int, amount: Amount, stance: Stance) -> Found | None:
    is_asked = index == board.story.asked
    without = frozenset({index, *(part for part, each in enumerate(board.story.amounts) if index in each.whole)})
    if amount.event < board.story.events or amount.rule == "whole":
        without |= board.opened & {board.story.asked}  # What is asked comes after what the story points at.
    found = None if is_asked and stance.asked == "other words" else find(board, amount, without)
    if found is not None and len(found.terms) > 1 and not is_asked and not _takes_in_all(amount):
        found = find(board, amount, without | _dependents(board, index))
    found = found if is_asked or found is None else _as_told_so_far(board, amount, found)
    found = found or (None if is_asked else the_one_meant(board, amount, index))
    if found is None and stance.asked == "other words":
        return _reworded(board, amount, without)
    return found


def _reworded(board: Board, amount: Amount, without: frozenset[int]) -> Found | None:
    found = in_other_words(board, amount, without)
    is_one_side = found is not None and len(found.terms) > 1 and bool(amount.firm) and not _takes_in_all(amount)
    return None if is_one_side else found


def _open_counts(board: Board) -> bool:
    """Gives each rate that has no count an unknown one."""
    opened = False
    while pending := countless(board):
        rate, under = pending[0]
        for other, kind in pending:
            if closeness(board.lexicon, kind, under) <= LIKELY and kind.sorts > under.sorts:
                rate, under = other, kind
        count = Amount(under, labels.nouns(under), rate.amount.span, "each", event=rate.amount.event, flow=Flow())
        before = len(pending)
        board.lots.append(board.unknown(count))
        opened = True
        if len(countless(board)) >= before:
            break
    multiply_out(board)
    return opened


def _is_told(board: Board, wanted: Amount) -> bool:
    """Whether the story tells the asked amount in so many words, so that it cannot be taken as a new one."""
    if "start" in _as_untold(wanted).cues:
        return _opens_vaguely(board, wanted)
    multiply_out(board)
    unit = wanted.kind.unit
    if unit and any(under.unit == unit != rate.amount.kind.unit for rate, under in countless(board)):
        return False  # Beside "40 minutes a day", the days that are asked for are those of the rate.
    if wanted.per and select(
        board, wanted, [lot for lot in candidates(board, wanted, frozenset()) if len(lot.sources) > 1]
    ):
        return True
    found = find(board, wanted, frozenset())
    return found is not None and is_grounded(board, wanted, [lot for _, lot in found.terms])


def _is_found_by_topic(board: Board, index: int, is_placed: bool) -> bool:
    is_free = index != board.story.asked or not is_placed
    return is_free and any(finder(board, index, board.story.amounts[index]) for finder in FINDERS)


def _is_done_in_so_many_words(board: Board, wanted: Amount) -> bool:
    """ "How many did he sell" has no other sense, in a story that tells of his selling some."""
    is_stock = wanted.effect in STATES and not is_own_measure(wanted)
    if wanted.status != "referred" or is_stock or "left" in wanted.cues:
        return False
    found = find(board, wanted, frozenset())
    lots = [lot for _, lot in found.terms] if found else []
    is_alike = all(lot.amount.effect == wanted.effect or lot.amount.verb == wanted.verb for lot in lots)
    return bool(lots) and is_alike and is_grounded(board, wanted, lots)


def _referred(board: Board) -> list[int]:
    return [index for index, amount in enumerate(board.story.amounts) if amount.status == "referred"]


def _only_rest_is_told(board: Board, wanted: Amount) -> bool:
    """After "he has read 38 and has 25 left", how many there are is how many there were."""
    counts = [lot.amount for lot in candidates(board, wanted, frozenset()) if lot.amount.effect == "holds"]
    deeds = {lot.amount.effect for lot in board.lots if lot.node in board.stated}
    is_source = wanted.effect in ("gains", "unknown") and deeds.isdisjoint(("gains", "unknown")) and len(deeds) > 1
    is_plain = (wanted.effect == "holds" or is_source) and wanted.cues.isdisjoint(("left", "now")) and not wanted.per
    return is_plain and len(counts) == 1 and "left" in counts[0].cues and counts[0].event == board.lots[-1].amount.event


def _opens_vaguely(board: Board, wanted: Amount) -> bool:
    """After "Bo had some figs", how many he had is how many those were."""
    lots = candidates(board, wanted, frozenset())
    first = select(board, wanted, lots[:1])
    return bool(first) and first[0].amount.effect == "holds" and first[0].amount.vague is not None and len(lots) > 2


def _takes_in_all(amount: Amount) -> bool:
    return amount.rule == "whole" or (
        "total" in amount.cues and not any(mark.referent.members for mark in amount.marks)
    )


def _dependents(board: Board, index: int) -> frozenset[int]:
    """The amounts that are worked out from this one, and so are no part of it."""
    sheet = board.sheet
    board.budget.spend(len(sheet.relations) // 4)
    found = {sheet.leader(index)}
    for relation in sheet.relations:
        result, *operands = sheet.members(relation)
        if relation.schema in ("comparison", "fraction") and not found.isdisjoint(operands):
            found.add(result)
    return frozenset(each for each in range(len(board.story.amounts)) if sheet.leader(each) in found)


def _takes_two_liberties(stance: Stance) -> bool:
    return stance.asked != "told" and stance.rates != "stated" and stance != ("other words", "samples")


def _as_told_so_far(board: Board, pointer: Amount, found: Found) -> Found:
    """What a poodle takes to groom is the rate, and not the product with a count that the story has yet to tell."""
    (_, lot), *others = found.terms
    told = [each for each in board.lots if len(each.sources) == 1 and each.sources < lot.sources]
    rates = [each for each in told if each.amount.unders and each.amount.kind == lot.amount.kind]
    counts = [each for each in told if each not in rates]
    is_early = bool(counts) and all(each.amount.event > pointer.event for each in counts)
    is_general = pointer.firm and pointer.cues.isdisjoint({"past", "total"}) and not pointer.per
    is_of_one = (
        len(rates) == 1 and not others and rates[0].amount.event < min(each.amount.event for each in counts or told)
    )
    return found._replace(terms=[(1, rates[0])]) if is_early and is_general and is_of_one else found
