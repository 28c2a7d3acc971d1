"""Equations, in symbols or in words: "2x + 1 = 7", "you get 19", "two numbers differ by 6"."""

from __future__ import annotations

from wordstep.frames.literal import UNKNOWNS, Line, Term
from wordstep.frames.syntax import Word
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import made, ratio_like_a_time, span_of
from wordstep.reader.grammar.operations import Operands, changed
from wordstep.reader.grammar.unknowns import as_one_of_two, left_out
from wordstep.reader.rules import Family, Marked

RULES = Family()

Lines = tuple[Line, ...]


def line_of(kind: str, terms: Operands, *words: Word | None, name: str = "") -> Lines:
    return (Line(kind, span_of(*terms, *words), terms, name),)


@RULES.rule("Piece -> Deed")
def step(deed: Term) -> Lines:
    return line_of("step", (deed,))


RULES.alias("Equals -> EQUALS")
RULES.rule("Equals -> is|are equal|equivalent to")(fuse)
RULES.rule("Equals -> is the same as")(fuse)
RULES.rule("Equals -> results in")(fuse)
RULES.rule("Equals -> will|would be|equal")(fuse)


@RULES.rule("Equation -> Whole ,? Equals Whole", good=["2x + 1 = 7", "One is 4 more than the other"], bad=["what is 5"])
def equation(left: Term, comma: Word | None, verb: Word, right: Term) -> Lines | None:
    if any(term.name == "other" for term in right.walk()) or (right.op, verb.norm) == ("figure", "is"):
        left = as_one_of_two(left)
    if _is_asked_share(left) and right.name == "than":
        return None  # "What percent is 60 more than 50?" adds nothing.
    refers_back = any(term.name in ("it", "itself") for term in right.walk())
    is_talk = (left.op, left.name) == ("unknown", "what") and not refers_back
    is_talk = is_talk or ((left.op, left.name) == ("earlier", "it") and not right.has("unknown"))
    if (is_talk and verb.norm != "=") or (comma and verb.norm == "="):
        return None
    return line_of("equation", (left, right))


def _is_asked_share(term: Term) -> bool:
    return term.name == "what fraction" or (term.op == "percent" and term.operands[0].name == "what")


@RULES.rule("Equation -> is Formula equal to Formula", good=["is 4m - 7 equal to 21"], bad=["is 3 equal to 4"])
def inverted_equation(verb: Word, left: Term, _equal: Word, _to: Word, right: Term) -> Lines | None:
    return line_of("equation", (left, right), verb) if left.has(*UNKNOWNS) else None


@RULES.rule("Equation -> ? = Formula", good=["? = 7 + 2"])
def query_first(query: Word, _sign: Word, right: Term) -> Lines:
    return line_of("equation", (Term("blank", query.span), right))


@RULES.rule("Equation -> GET Whole", good=["get 19"])
@RULES.rule("Equation -> EndUp Whole", good=["end up with 19"])
def outcome(verb: Word, right: Term) -> Marked | None:
    is_talk = right.op in (*UNKNOWNS, "earlier")
    return (
        None
        if is_talk
        else Marked(line_of("equation", (left_out(verb.span[0]), right), verb), 2 * (verb.norm == "give"))
    )


RULES.rule("EndUp -> end|ends|ended up with")(fuse)


@RULES.rule("Piece -> Deed ,? Equals Whole", good=["adding 5 to a number is 12"])
def deed_gives(deed: Term, _comma: Word | None, verb: Word, right: Term) -> Lines:
    return (*step(deed), *line_of("equation", (left_out(verb.span[0]), right), verb))


@RULES.rule("Equation -> Formula exceeds Formula by Formula", good=["one number exceeds another by 5"])
def exceeds(left: Term, verb: Word, base: Term, _by: Word, change: Term) -> Lines | None:
    right = changed("add", "deed", base, change, verb)
    return line_of("equation", (as_one_of_two(left), right)) if right else None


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
    return line_of("equation", (left, right))


@RULES.rule("InRatio -> Constant :|to Constant")
def in_ratio(first: Term, _to: Word, second: Term) -> Term:
    return made("ratio", "sign", (first, second))


@RULES.rule("InRatio -> CLOCK")
def in_ratio_like_a_time(word: Word) -> Term | None:
    return ratio_like_a_time(word)


@RULES.rule("Equation -> are? in the|a ratio of? InRatio", good=["are in the ratio 3:5"])
def are_in_ratio(verb: Word | None, link: Word, _the: Word, name: Word, _of: Word | None, terms: Term) -> Lines:
    place = (verb or link).span[0]
    return line_of("equation", (made("ratio", "words", (Term("them", (place, place)),), name), terms))


@RULES.rule("Equation -> the ratio of|between Those is InRatio", good=["the ratio of two numbers is 2 to 7"])
def their_ratio(article: Word, _name: Word, _of: Word, them: Term, _is: Word, terms: Term) -> Lines:
    return line_of("equation", (made("ratio", "named", (them,), article), terms))


@RULES.rule("Equation -> Formula is InRatio", mark=-1, good=["the ratio of x to 12 is 3 to 4"], bad=["x + 1 is 3 to 4"])
def ratio_is(left: Term, _is: Word, right: Term) -> Lines | None:
    return line_of("equation", (left, right)) if left.op == "ratio" else None


@RULES.rule("Equation -> Atom is to Atom as Atom is to Atom", good=["3 is to 5 as x is to 40"])
def proportion(*pieces: Term | Word) -> Lines:
    a, b, c, d = (piece for piece in pieces if isinstance(piece, Term))
    return line_of("equation", (made("ratio", "words", (a, b)), made("ratio", "words", (c, d))))


@RULES.rule("Equation -> Deed SameAs Deed", good=["adding 4 to a number is the same as doubling the number"])
def same_outcome(left: Term, _same: Word, right: Term) -> Lines | None:
    return None if right.has("earlier") else line_of("equation", (left, right))


RULES.rule("SameAs -> is|gives the same result? as")(fuse)
RULES.alias("Piece -> Equation")


@RULES.rule("Piece -> $ Equation $", good=["$2x + 3 = 7$"])
def typeset_equation(_open: Word, lines: Lines, _close: Word) -> Lines:
    return lines
