"""Arithmetic as something done: "subtract 4 from 9", "then double it", "5 is added to a number"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.literal import Term
from wordstep.frames.syntax import Word
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import is_percentage, made
from wordstep.reader.grammar.operations import Operands, changed, factor_of, may_be_a_share
from wordstep.reader.grammar.unknowns import left_out
from wordstep.reader.rules import Family

RULES = Family()


def _is_named_by(verb: Word, term: Term) -> bool:
    """In "Add 3 + 4" the verb only names what the sign does."""
    return (term.op, term.name) == (verb.sense, "sign")


@RULES.rule("Deed -> ADD Whole to|with|onto Whole", good=["add 3 to 4"])
def add_to(verb: Word, change: Term, _to: Word, base: Term) -> Term | None:
    return changed("add", "deed", base, change, verb)


@RULES.rule("Deed -> ADD up|together? Operands together|up?", good=["add 3 and 4 together"])
@RULES.rule("Deed -> CHANGE together? Operands together?", good=["multiply 3 and 4"], bad=["divide 8 and 4"])
def combine(verb: Word, _up: Word | None, operands: Operands, together: Word | None) -> Term | None:
    if not verb.norm.startswith(("add", "multipl")) or (verb.sense == "add" and any(map(is_percentage, operands))):
        return None
    return made(verb.sense, "deed", operands, verb, together)


@RULES.rule("Deed -> ADD Formula more?", good=["add 7 more"])
def add_more(verb: Word, change: Term, more: Word | None) -> Term | None:
    if may_be_a_share(change) or _is_named_by(verb, change):
        return None
    return changed("add", "deed", left_out(verb.span[0]), change, verb, more)


@RULES.rule("Deed -> SUBTRACT away? Whole away? from Whole", good=["subtract 4 from 9", "take 4 away from it"])
def subtract_from(
    verb: Word, _away: Word | None, change: Term, _off: Word | None, _from: Word, base: Term
) -> Term | None:
    return changed("subtract", "deed", base, change, verb)


@RULES.rule("Deed -> SUBTRACT away? Formula away?", good=["subtract 4", "take away 2"], bad=["take 2 away away"])
def subtract(verb: Word, before: Word | None, change: Term, after: Word | None) -> Term | None:
    if (
        (not verb.norm.startswith("subtract") and not (before or after))
        or may_be_a_share(change)
        or _is_named_by(verb, change)
    ):
        return None
    return changed("subtract", "deed", left_out(verb.span[0]), change, verb, after)


@RULES.rule("Deed -> ADD to Formula", mark=1, good=["added to 17"])
@RULES.rule("Deed -> SUBTRACT from Formula", mark=1, good=["subtracted from 20"])
def applied_to(verb: Word, _to: Word, base: Term) -> Term | None:
    return changed(verb.sense, "deed", base, left_out(verb.span[0]), verb)


@RULES.rule("Deed -> CHANGE Whole? by Formula", good=["multiply it by 3", "divide by 2"], bad=["increase it by half"])
def change_by(verb: Word, base: Term | None, _by: Word, change: Term) -> Term | None:
    if verb.sense in ("add", "subtract") and may_be_a_share(change):
        return None
    return changed(verb.sense, "deed", base or left_out(verb.span[0]), change, verb)


@RULES.rule("Deed -> SCALE|RAISE Multiplicand", mark=-1, good=["double it", "square 7", "halve the result"])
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
