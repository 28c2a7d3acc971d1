"""A sentence of bare arithmetic is a row of pieces: equations, instructions, terms, and talk about the task.

Each word of talk is marked, so that the arithmetic takes all the words that it can.
"""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.forms import Direction, Exercise
from wordstep.frames.literal import UNKNOWNS, Line, Term
from wordstep.frames.syntax import Word
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import first_of, is_percentage, made, span_of
from wordstep.reader.grammar.operations import Operands, changed, factor_of, may_be_a_share
from wordstep.reader.grammar.unknowns import as_one_of_two, left_out
from wordstep.reader.rules import Family, Marked

RULES = Family()

Lines = tuple[Line, ...]
_CLAIMS = {"factor": "factor", "divisor": "factor", "multiple": "multiple", "divisible": "multiple"}


def _line(kind: str, terms: Operands, *words: Word | None, name: str = "") -> Lines:
    return (Line(kind, span_of(*terms, *words), terms, name),)


def _talk(word: Word) -> Line:
    return Line("talk", word.span, name=word.norm)


# Instructions


@RULES.rule("Deed -> ADD Whole to|with|onto Whole", good=["add 3 to 4"])
def add_to(verb: Word, change: Term, _to: Word, base: Term) -> Term | None:
    return changed("add", "deed", base, change, verb)


@RULES.rule("Deed -> ADD up|together? Operands together|up?", good=["add 3 and 4 together"])
@RULES.rule("Deed -> CHANGE together? Operands together?", good=["multiply 3 and 4"], bad=["divide 8 and 4"])
def combine(verb: Word, _up: Word | None, operands: Operands, together: Word | None) -> Term | None:
    if not verb.norm.startswith(("add", "multipl")) or (verb.sense == "add" and any(map(is_percentage, operands))):
        return None
    return made(verb.sense, "deed", operands, verb, together)


@RULES.rule("Deed -> ADD Formula more?", mark=1, good=["add 7 more"])
def add_more(verb: Word, change: Term, more: Word | None) -> Term | None:
    return None if may_be_a_share(change) else changed("add", "deed", left_out(verb.span[0]), change, verb, more)


@RULES.rule("Deed -> SUBTRACT away? Whole away? from Whole", good=["subtract 4 from 9", "take 4 away from it"])
def subtract_from(
    verb: Word, _away: Word | None, change: Term, _off: Word | None, _from: Word, base: Term
) -> Term | None:
    return changed("subtract", "deed", base, change, verb)


@RULES.rule(
    "Deed -> SUBTRACT away? Formula away?", mark=1, good=["subtract 4", "take away 2"], bad=["take 2 away away"]
)
def subtract(verb: Word, before: Word | None, change: Term, after: Word | None) -> Term | None:
    if (not verb.norm.startswith("subtract") and not (before or after)) or may_be_a_share(change):
        return None
    return changed("subtract", "deed", left_out(verb.span[0]), change, verb, after)


@RULES.rule("Deed -> CHANGE Whole? by Formula", good=["multiply it by 3", "divide by 2"], bad=["increase it by half"])
def change_by(verb: Word, base: Term | None, _by: Word, change: Term) -> Term | None:
    if verb.sense in ("add", "subtract") and may_be_a_share(change):
        return None
    return changed(verb.sense, "deed", base or left_out(verb.span[0]), change, verb)


@RULES.rule("Deed -> SCALE|RAISE Multiplicand", good=["double it", "square 7", "halve the result"])
def scale(verb: Word, base: Term) -> Term | None:
    if verb.sense != "multiply":
        return made(verb.sense, "deed", (base,), verb)
    factor = factor_of(verb)
    return factor and made("multiply", "of", (factor, base))


@RULES.rule("Deed -> doubled|tripled|halved|squared|cubed", mark=1, good=["doubled"])
def scaled_again(verb: Word) -> Term | None:
    sense = verb.norm[:-1] if verb.norm in ("squared", "cubed") else "multiply"
    return scale(replace(verb, sense=sense), left_out(verb.span[0]))


@RULES.rule("Deed -> raise|raising Formula ToPower", good=["raise 2 to the 5th power"])
def raise_to(verb: Word, base: Term, power: tuple[Term, Word | None]) -> Term:
    return made("power", "deed", (base, power[0]), verb, power[1])


@RULES.rule("Deed -> START with|of? Formula", good=["start with 28", "think of a number"], bad=["think with 3"])
def start(verb: Word, link: Word | None, first: Term) -> Term | None:
    return made("group", "deed", (first,), verb) if verb.sense == (link.norm if link else "bare") else None


@RULES.rule("Deed -> NAME is? START of? Mystery", good=["Noor is thinking of a number"])
def someone_starts(name: Word, _is: Word | None, verb: Word, link: Word | None, first: Term) -> Term | None:
    return start(verb, link, first) and made("group", "deed", (first,), name)


RULES.alias("Becomes -> is|was|are")
RULES.rule("Becomes -> must|should|can be")(fuse)
RULES.rule("Becomes -> is then")(fuse)


@RULES.rule("Deed -> Whole Becomes added to|with Whole", good=["5 is added to a number"])
@RULES.rule("Deed -> Whole Becomes subtracted|taken from Whole", good=["5 is subtracted from a number"])
def is_added_to(change: Term, _is: Word, verb: Word, _to: Word, base: Term) -> Term | None:
    return changed("add" if verb.norm == "added" else "subtract", "deed", base, change)


@RULES.rule("Deed -> Formula Becomes added|subtracted", mark=1, good=["5 is added"])
def is_added(change: Term, _is: Word, verb: Word) -> Term | None:
    return changed("add" if verb.norm == "added" else "subtract", "deed", left_out(change.span[0]), change, verb)


@RULES.rule("Deed -> Whole Becomes CHANGED by Formula", good=["a number is increased by 7"])
def is_changed(base: Term, _is: Word, verb: Word, by: Word, change: Term) -> Term | None:
    return change_by(verb, base, by, change)


@RULES.rule("Deed -> Formula Becomes SCALE|RAISE", good=["a number is doubled"], bad=["a number is double"])
def is_scaled(base: Term, _is: Word, verb: Word) -> Term | None:
    deed = scale(verb, base) if verb.norm.endswith("ed") else None
    return deed and replace(deed, name="deed")


@RULES.rule("Deed -> Formula Becomes raised ToPower", good=["5 is raised to the power of 2"])
def is_raised(base: Term, _is: Word, verb: Word, power: tuple[Term, Word | None]) -> Term:
    return raise_to(verb, base, power)


@RULES.rule("Deed -> Operands are added|multiplied together?", good=["3 and 4 are added together"])
def are_combined(operands: Operands, _are: Word, verb: Word, together: Word | None) -> Term | None:
    return combine(replace(verb, sense="add" if verb.norm == "added" else "multiply"), None, operands, together)


@RULES.rule("Piece -> Deed")
def step(deed: Term) -> Lines:
    return _line("step", (deed,))


# Equations


RULES.alias("Equals -> EQUALS")
RULES.rule("Equals -> is|are equal|equivalent to")(fuse)
RULES.rule("Equals -> is the same as")(fuse)
RULES.rule("Equals -> results in")(fuse)
RULES.rule("Equals -> will|would be|equal")(fuse)


@RULES.rule("Equation -> Whole ,? Equals Whole", good=["2x + 1 = 7", "One is 4 more than the other"], bad=["what is 5"])
def equation(left: Term, comma: Word | None, verb: Word, right: Term) -> Lines | None:
    if any(term.name == "other" for term in right.walk()) or (right.op, verb.norm) == ("figure", "is"):
        left = as_one_of_two(left)
    refers_back = any(term.name in ("it", "itself") for term in right.walk())
    is_talk = (left.op, left.name) == ("unknown", "what") and not refers_back
    is_talk = is_talk or ((left.op, left.name) == ("earlier", "it") and not right.has("unknown"))
    if (is_talk and verb.norm != "=") or (comma and verb.norm == "="):
        return None
    return _line("equation", (left, right))


@RULES.rule("Equation -> Formula = ?", good=["7 + 2 = ?"])
def equation_with_a_query(left: Term, _sign: Word, query: Word) -> Lines:
    return _line("equation", (left, Term("blank", query.span)))


@RULES.rule("Equation -> ? = Formula", good=["? = 7 + 2"])
def query_first(query: Word, _sign: Word, right: Term) -> Lines:
    return _line("equation", (Term("blank", query.span), right))


@RULES.rule("Equation -> GET Whole", good=["get 19"])
@RULES.rule("Equation -> EndUp Whole", good=["end up with 19"])
def outcome(verb: Word, right: Term) -> Marked | None:
    is_talk = right.op in (*UNKNOWNS, "earlier")
    return (
        None if is_talk else Marked(_line("equation", (left_out(verb.span[0]), right), verb), 2 * (verb.norm == "give"))
    )


RULES.rule("EndUp -> end|ends|ended up with")(fuse)


@RULES.rule("Piece -> Deed ,? Equals Whole", good=["adding 5 to a number is 12"])
def deed_gives(deed: Term, _comma: Word | None, verb: Word, right: Term) -> Lines:
    return (*step(deed), *_line("equation", (left_out(verb.span[0]), right), verb))


@RULES.rule("Equation -> Formula exceeds Formula by Formula", good=["one number exceeds another by 5"])
def exceeds(left: Term, verb: Word, base: Term, _by: Word, change: Term) -> Lines | None:
    right = changed("add", "deed", base, change, verb)
    return _line("equation", (as_one_of_two(left), right)) if right else None


@RULES.rule("Jointly -> add|adds up? to", good=["add up to"])
@RULES.rule("Jointly -> sum|total|differ|multiply up? to|by?", good=["differ by", "total"], bad=["multiply by"])
def jointly(verb: Word, _up: Word | None, link: Word | None) -> Term | None:
    op = {"differ": "distance", "multiply": "multiply"}.get(verb.norm, "add")
    if (link.norm if link else "") not in {"distance": ("by",), "multiply": ("to",), "add": ("to", "")}[op]:
        return None
    return made(op, "words", (Term("them", (verb.span[0], verb.span[0])),), verb)


@RULES.rule("Jointly -> have|having|with? a|an OUTCOME|StatisticName of", good=["have a sum of"])
def having(verb: Word | None, article: Word, name: Word, _of: Word) -> Term | None:
    op, place = "distance" if name.sense == "subtract" else name.sense, (verb or article).span[0]
    return None if op == "divide" else made(op, "words", (Term("them", (place, place)),), name)


@RULES.rule("Equation -> Jointly Constant", good=["add up to 147"])
def joint_equation(left: Term, right: Term) -> Lines:
    return _line("equation", (left, right))


RULES.alias("Piece -> Equation")


@RULES.rule("Piece -> $ Equation $", good=["$2x + 3 = 7$"])
def typeset_equation(_open: Word, lines: Lines, _close: Word) -> Lines:
    return lines


# Terms, lists and claims


@RULES.rule("Piece -> Whole|Those", good=["3 + 4", "x", "the numbers"], bad=["the result", "what"])
def bare(term: Term) -> Marked | None:
    is_one_word = term.span[1] - term.span[0] == len(term.name)
    if term.op == "earlier" or (is_one_word and term.name in ("what", "itself", "one")):
        return None
    return Marked(_line("bare", (term,)), 2 * (term.op == "letter" and term.name in ("a", "A", "I")))


@RULES.rule("Piece -> Formula =", mark=1, good=["7 + 2 ="])
def left_open(term: Term, sign: Word) -> Lines:
    return _line("equation", (term, Term("blank", (sign.span[1], sign.span[1]))))


@RULES.rule("Piece -> $ Formula $", good=["$2 + 3$"])
def typeset(_open: Word, term: Term, _close: Word) -> Lines:
    return _line("bare", (term,))


@RULES.rule("Piece -> Converted")
def asking(term: Term) -> Lines:
    return _line("ask", (term,))


@RULES.rule("Piece -> the|their|its? StatisticName", mark=1, good=["the median"])
@RULES.rule("Piece -> the|their|its? SIZE", mark=1, good=["greater"])
def statistic_of_them(article: Word | None, name: Word) -> Lines:
    place = (article or name).span[0]
    return _line("bare", (made(name.sense, "words", (Term("them", (place, place)),), article, name),))


@RULES.rule("Piece -> Operands", good=["4, 8, 9"], bad=["x and y"])
def listed(operands: Operands) -> Lines | None:
    is_closed = not any(term.has(*UNKNOWNS, "them", "earlier") or term.name == "named" for term in operands)
    return _line("list", operands) if is_closed else None


@RULES.rule("Piece -> Commas ,? or Formula", mark=-1, good=["3/4 or 2/3"])
def alternatives(operands: Operands, _comma: Word | None, _or: Word, last: Term) -> Lines | None:
    lines = listed((*operands, last))
    return lines and (replace(lines[0], name="or"),)


@RULES.rule("Piece -> Formula _ Formula", good=["10 _ 8"])
def signless(left: Term, _blank: Word, right: Term) -> Lines:
    return _line("claim", (left, right), name="sign")


RULES.rule("Stands -> BEYOND than")(lambda word, than: fuse(word, than, sense=">" if word.sense == "add" else "<"))
RULES.rule("Stands -> equal|equivalent to")(lambda *words: fuse(*words, sense="="))
RULES.rule("Stands -> the same as")(lambda *words: fuse(*words, sense="="))
RULES.rule("Stands -> a? factor|divisor|multiple of")(lambda a, noun, of: fuse(a, noun, of, sense=_CLAIMS[noun.norm]))
RULES.rule("Stands -> evenly? divisible by")(lambda *words: fuse(*words, sense="multiple"))
RULES.rule("Stands -> <|>|=")(lambda sign: replace(sign, sense=sign.norm))


@RULES.rule("Piece -> is Formula Stands Formula", mark=-1, good=["is 91 divisible by 7", "is 3/4 greater than 2/3"])
def claim(verb: Word, left: Term, stands: Word, right: Term) -> Lines | None:
    return (
        None if left.has(*UNKNOWNS) and stands.norm == "=" else _line("claim", (left, right), verb, name=stands.sense)
    )


@RULES.rule("Piece -> does Formula equal|= Formula", mark=-1, good=["does 3 + 4 equal 7"])
def does_equal(verb: Word, left: Term, _equal: Word, right: Term) -> Lines:
    return _line("claim", (left, right), verb, name="=")


@RULES.rule("Piece -> are the? ratios|fractions? Operands equal|equivalent", mark=-1, good=["are 1/2 and 2/4 equal"])
def are_equal(verb: Word, _the: Word | None, _sort: Word | None, operands: Operands, word: Word) -> Lines | None:
    return _line("claim", operands, verb, word, name="=") if len(operands) == 2 else None


@RULES.rule("Piece -> is Formula an? even|odd number?", good=["is 14 even"])
def is_even(verb: Word, term: Term, _an: Word | None, word: Word, noun: Word | None) -> Lines:
    return _line("claim", (term,), verb, word, noun, name=word.norm)


@RULES.rule(
    "Piece -> is Equation a|the solution of|to|for TheEquation? Equation", good=["is x = 3 a solution of 2x = 6"]
)
def is_solution(
    _is: Word, tried: Lines, _a: Word, noun: Word, _of: Word, _the: Word | None, lines: Lines
) -> Lines | None:
    if tried[0].terms[0].op != "letter":
        return None
    return (*tried, *_line("claim", lines[0].terms, noun, name="="))


RULES.rule("TheEquation -> the equation")(fuse)


# The row


@RULES.rule("Pieces -> Pieces? TALK", mark=1)
def with_talk(before: Exercise | None, word: Word) -> Exercise:
    return replace(before, lines=(*before.lines, _talk(word))) if before else Exercise((_talk(word),))


@RULES.rule("Pieces -> Pieces? how much", mark=1)
def with_how_much(before: Exercise | None, how: Word, much: Word) -> Exercise:
    return with_talk(before, replace(fuse(how, much), norm="what"))


@RULES.rule("Pieces -> Pieces? two|three fractions|decimals|equations|expressions|values")
def with_count(before: Exercise | None, _count: Word, noun: Word) -> Exercise:
    return with_talk(before, noun)


@RULES.rule("Pieces -> Pieces? Piece")
def with_piece(before: Exercise | None, lines: Lines) -> Marked | None:
    if before is None:
        return Marked(Exercise(lines), 0)
    last = before.lines[-1] if before.lines else None
    is_after_direction = bool(before.directions) and (last is None or before.directions[-1].span[1] > last.span[1])
    if is_after_direction or (last and last.kind != "talk" and not _follows_on(last, lines[0])):
        return None
    if last and lines[-1].kind == "claim" and lines[-1].name != "sign" and last.name not in (",", ":"):
        return None  # A question for yes or no opens its clause.
    # "a" before a piece is no article.
    is_dangling = last is not None and last.name == "a"
    return Marked(replace(before, lines=(*before.lines, *lines)), 3 * is_dangling)


def _follows_on(last: Line, line: Line) -> bool:
    """Whether the next piece may come with no word between: "two numbers whose sum is 10"."""
    return (
        line.kind == "equation"
        and last.kind == "bare"
        and last.terms[0].op == "them"
        and first_of(line.terms[0]).op == "them"
    )


@RULES.rule("Pieces -> Pieces? Direction")
def with_direction(before: Exercise | None, direction: Direction) -> Exercise:
    return replace(before, directions=(*before.directions, direction)) if before else Exercise((), (direction,))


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
