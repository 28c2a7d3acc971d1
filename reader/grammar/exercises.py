"""A sentence of bare arithmetic is a row of pieces: equations, instructions, terms, and talk about the task.

Each word of talk is marked, so that the arithmetic takes all the words that it can.
"""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.forms import Criterion, Direction, Exercise
from wordstep.frames.literal import UNKNOWNS, Line, Term
from wordstep.frames.syntax import Word
from wordstep.reader.grammar.equations import Lines, line_of
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import first_of, made, span_of
from wordstep.reader.grammar.operations import Operands
from wordstep.reader.rules import Family, Marked

RULES = Family()

_CLAIMS = {"factor": "factor", "divisor": "factor", "multiple": "multiple", "divisible": "multiple"}


def _talk(word: Word) -> Line:
    return Line("talk", word.span, name=word.norm)


# Terms, lists and claims


@RULES.rule("Piece -> Whole|Those", good=["3 + 4", "x", "the numbers"], bad=["the result", "what"])
def bare(term: Term) -> Marked | None:
    is_one_word = term.span[1] - term.span[0] == len(term.name)
    if term.op == "earlier" or (is_one_word and term.name in ("what", "itself", "one")):
        return None
    return Marked(line_of("bare", (term,)), 2 * (term.op == "letter" and term.name in ("a", "A", "I")))


@RULES.rule("Piece -> Formula =", mark=1, good=["7 + 2 ="])
def left_open(term: Term, sign: Word) -> Lines:
    return line_of("equation", (term, Term("blank", (sign.span[1], sign.span[1]))))


@RULES.rule("Piece -> $ Formula $", good=["$2 + 3$"])
def typeset(_open: Word, term: Term, _close: Word) -> Lines:
    return line_of("bare", (term,))


@RULES.rule("Piece -> Converted")
def asking(term: Term) -> Lines:
    return line_of("ask", (term,))


@RULES.rule("Piece -> the|their|its? StatisticName", mark=1, good=["the median"])
@RULES.rule("Piece -> the|their|its? SIZE", mark=1, good=["greater"])
def statistic_of_them(article: Word | None, name: Word) -> Lines:
    place = (article or name).span[0]
    return line_of("bare", (made(name.sense, "words", (Term("them", (place, place)),), article, name),))


@RULES.rule("Piece -> Operands", good=["4, 8, 9"], bad=["x and y"])
def listed(operands: Operands) -> Lines | None:
    is_closed = not any(term.has(*UNKNOWNS, "them", "earlier") or term.name == "named" for term in operands)
    return line_of("list", operands) if is_closed else None


@RULES.rule("Piece -> Commas ,? or Formula", mark=-1, good=["3/4 or 2/3"])
def alternatives(operands: Operands, _comma: Word | None, _or: Word, last: Term) -> Lines | None:
    lines = listed((*operands, last))
    return lines and (replace(lines[0], name="or"),)


@RULES.rule("Piece -> Formula _ Formula", good=["10 _ 8"])
def signless(left: Term, _blank: Word, right: Term) -> Lines:
    return line_of("claim", (left, right), name="sign")


RULES.rule("Stands -> BEYOND than")(lambda word, than: fuse(word, than, sense=">" if word.sense == "add" else "<"))
RULES.rule("Stands -> equal|equivalent to")(lambda *words: fuse(*words, sense="="))
RULES.rule("Stands -> the same as")(lambda *words: fuse(*words, sense="="))
RULES.rule("Stands -> a? factor|divisor|multiple of")(lambda a, noun, of: fuse(a, noun, of, sense=_CLAIMS[noun.norm]))
RULES.rule("Stands -> evenly? divisible by")(lambda *words: fuse(*words, sense="multiple"))
RULES.rule("Stands -> <|>|=")(lambda sign: replace(sign, sense=sign.norm))


@RULES.rule("Piece -> is Formula Stands Formula", mark=-1, good=["is 91 divisible by 7", "is 3/4 greater than 2/3"])
def claim(verb: Word, left: Term, stands: Word, right: Term) -> Lines | None:
    return (
        None if left.has(*UNKNOWNS) and stands.norm == "=" else line_of("claim", (left, right), verb, name=stands.sense)
    )


@RULES.rule("Piece -> does Formula equal|= Formula", mark=-1, good=["does 3 + 4 equal 7"])
def does_equal(verb: Word, left: Term, _equal: Word, right: Term) -> Lines:
    return line_of("claim", (left, right), verb, name="=")


@RULES.rule("Piece -> are the? ratios|fractions? Operands equal|equivalent", mark=-1, good=["are 1/2 and 2/4 equal"])
def are_equal(verb: Word, _the: Word | None, _sort: Word | None, operands: Operands, word: Word) -> Lines | None:
    return line_of("claim", operands, verb, word, name="=") if len(operands) == 2 else None


@RULES.rule("Piece -> is Formula a|an? even|odd|prime number?", good=["is 14 even"])
def is_even(verb: Word, term: Term, _an: Word | None, word: Word, noun: Word | None) -> Lines:
    return line_of("claim", (term,), verb, word, noun, name=word.norm)


@RULES.rule(
    "Piece -> is Equation a|the solution of|to|for TheEquation? Equation", good=["is x = 3 a solution of 2x = 6"]
)
def is_solution(
    _is: Word, tried: Lines, _a: Word, noun: Word, _of: Word, _the: Word | None, lines: Lines
) -> Lines | None:
    if tried[0].terms[0].op != "letter":
        return None
    return (*tried, *line_of("claim", lines[0].terms, noun, name="="))


@RULES.rule("Piece -> is Constant a|the solution of|to|for TheEquation? Equation", good=["is 3 a solution of 2x = 6"])
def is_bare_solution(
    verb: Word, tried: Term, article: Word, noun: Word, of: Word, the: Word | None, lines: Lines
) -> Lines | None:
    letters = {term.name for term in lines[0].walk() if term.op == "letter"}
    if len(letters) != 1:
        return None
    letter = Term("letter", (tried.span[0], tried.span[0]), name=letters.pop())
    return is_solution(verb, line_of("equation", (letter, tried)), article, noun, of, the, lines)


RULES.rule("TheEquation -> the equation")(fuse)


# The row


@RULES.rule("Pieces -> Pieces? TALK", mark=1, good=["the result of 3 + 4"], bad=["multiply 2 by the result of"])
def one_word_of_talk(before: Exercise | None, word: Word) -> Exercise | None:
    last = before.lines[-1] if before and before.lines and word.norm == "of" else None
    is_inside_a_term = last is not None and any(
        term.op == "earlier" and term.span[1] == last.span[1] for term in last.walk()
    )
    return None if is_inside_a_term else with_talk(before, word)


def with_talk(before: Exercise | None, word: Word) -> Exercise:
    return replace(before, lines=(*before.lines, _talk(word))) if before else Exercise((_talk(word),))


@RULES.rule("Pieces -> Pieces? how much", mark=1)
def with_how_much(before: Exercise | None, how: Word, much: Word) -> Exercise:
    return with_talk(before, replace(fuse(how, much), norm="much"))


@RULES.rule("Pieces -> Pieces? two|three fractions|decimals|equations|expressions|values")
def with_count(before: Exercise | None, _count: Word, noun: Word) -> Exercise:
    return with_talk(before, noun)


@RULES.rule("Pieces -> Pieces? Piece")
def with_piece(before: Exercise | None, lines: Lines) -> Marked | None:
    if before is None:
        return Marked(Exercise(lines), 0)
    last = before.lines[-1] if before.lines else None
    if _runs_on_from_a_direction(before) or (last and last.kind != "talk" and not _follows_on(last, lines[0])):
        return None
    if lines[0].kind in ("bare", "list") and _ends_in_a_list(before.lines):
        return None
    if last and lines[-1].kind == "claim" and lines[-1].name != "sign" and last.name not in (",", ":"):
        return None  # A question for yes or no opens its clause.
    # "a" before a piece is no article.
    is_dangling = last is not None and last.name == "a"
    return Marked(replace(before, lines=(*before.lines, *lines)), 3 * is_dangling)


def _ends_in_a_list(lines: Lines) -> bool:
    """After "3, 4," a number goes on with the list, and starts no piece of its own."""
    if len(lines) < 2 or lines[-1].name != "," or lines[-2].kind not in ("bare", "list"):
        return False
    last = lines[-2].terms[-1]
    return last.op == "figure" or (last.name == "named" and last.operands[-1].op == "figure")


def _runs_on_from_a_direction(before: Exercise) -> bool:
    """A direction closes its clause: "What number rounded to the nearest ten is 50?" rounds no 50."""
    if not before.directions:
        return False
    return not any(
        line.name in (",", ":", ";") and line.span[0] >= before.directions[-1].span[1] for line in before.lines
    )


def _follows_on(last: Line, line: Line) -> bool:
    """Whether an equation may come with no word between: "two numbers whose sum is 10", "x is 2x equal to 8"."""
    if line.kind != "equation" or last.kind != "bare":
        return False
    is_inverted = line.span[0] < line.terms[0].span[0] < line.terms[0].span[1]
    return last.terms[0].op == "letter" if is_inverted else last.terms[0].op == first_of(line.terms[0]).op == "them"


@RULES.rule(
    "Pieces -> Pieces not? Stands Formula", good=["which is not a factor of 48"], bad=["5 is not a factor of 9"]
)
def with_criterion(before: Exercise, denial: Word | None, stands: Word, term: Term) -> Exercise | None:
    is_question = all(line.kind == "talk" or line.terms[0].op in ("unknown", "them") for line in before.lines)
    opening = before.lines[0] if is_question and before.lines else None
    if opening is None or (opening.name != "which" and not any(term.name == "what" for term in opening.terms)):
        return None
    if before.lines[-1].name != "is" or not stands.norm[0].isalpha() or (stands.sense == "=" and not denial):
        return None
    criterion = Criterion(span_of(denial, stands), stands.sense, denial is not None)
    return Exercise((*before.lines, *line_of("bare", (term,))), (*before.directions, criterion))


@RULES.rule("Pieces -> Pieces? Direction")
def with_direction(before: Exercise | None, direction: Direction) -> Exercise:
    return replace(before, directions=(*before.directions, direction)) if before else Exercise((), (direction,))


@RULES.rule("Exercise -> ( Pieces . )", good=["(Round to the nearest tenth.)"])
def bracketed_exercise(_open: Word, pieces: Exercise, stop: Word, _close: Word) -> Marked | None:
    return exercise(pieces, stop)


@RULES.rule("Exercise -> Pieces .|??", good=["What is 15% of 80?", "Solve for a: 3a = 6"], bad=["What is 5!"])
def exercise(pieces: Exercise, stop: Word | None) -> Marked | None:
    if stop and "!" in stop.text:
        return None  # It may be a factorial.
    lines = pieces.lines
    dangling = sum(
        line.name == "a" and (after is None or after.name in (":", ",", "in", "if", "and", "when"))
        for line, after in zip(lines, (*lines[1:], None), strict=False)
    )
    return Marked(pieces, 3 * dangling)
