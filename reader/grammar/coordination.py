"""Lists: "shells and stones", "Noor and Ravi", "3 figs, 4 plums and a pear", "4, 8, 15"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.reader.grammar.features import (
    degree_of,
    first_member,
    has_trait,
    head_is,
    is_asked,
    is_bare,
    is_person,
    is_quantified,
    lacks_noun,
    lemma_is,
    number_of,
    numeral_of,
)
from wordstep.reader.grammar.fixed_phrases import titled_name
from wordstep.reader.grammar.nominals import Modifiers, nominal
from wordstep.reader.grammar.noun_phrases import named, with_determiner
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Nominals -> Nominal , Nominal")
@RULES.rule("Nominals -> Nominals , Nominal")
@RULES.rule("NPs -> NP , NP")
@RULES.rule("NPs -> NPs , NP")
def listed(before: Phrase | tuple[Phrase, ...], _comma: Word, last: Phrase) -> tuple[Phrase, ...]:
    return (*before, last) if isinstance(before, tuple) else (before, last)


@RULES.rule("NPs -> Counted|NPs Counted", mark=4, good=["3 figs 4 plums"], bad=["3 4 plums"])
def listed_without_comma(before: Phrase | tuple[Phrase, ...], last: Phrase) -> tuple[Phrase, ...] | None:
    members = (*before, last) if isinstance(before, tuple) else (before, last)
    return members if all(member.head and member.amount and member.amount.number for member in members) else None


@RULES.rule(
    "NPs -> Portion|NPs Portion", mark=3, good=["3 cups of rice 4 cups of oil"], bad=["3 of them 4 cups of oil"]
)
def portions_without_comma(before: Phrase | tuple[Phrase, ...], last: Phrase) -> tuple[Phrase, ...] | None:
    return listed_without_comma(before, last)


@RULES.rule("Portion -> Counted of Nominal")
def portion(measure: Phrase, _of: Word, stuff: Phrase) -> Phrase | None:
    return replace(measure, span=(measure.span[0], stuff.span[1]), of=stuff) if numeral_of(measure) else None


@RULES.rule("Nominals -> Noun Noun", mark=2, good=["nails screws"], bad=["nail screws"])
def listed_kinds_without_comma(first: Word, second: Word) -> tuple[Phrase, ...] | None:
    return (nominal(first), nominal(second)) if first.sense == second.sense == "plural" else None


@RULES.rule("Kinds -> Nominal|Nominals ,? and|or Nominal", good=["shells and stones"], bad=["hat and coats"])
def kinds(before: Phrase | tuple[Phrase, ...], comma: Word | None, word: Word, last: Phrase) -> Phrase | None:
    members = listed(before, word, last)
    if (comma and len(members) == 2) or {"singular", "plural"} <= set(map(number_of, members)):
        return None
    if has_trait(members[0], "unit") and not has_trait(last, "unit", "time"):
        return None  # "runs for 10 minutes and stops"
    return Phrase((members[0].span[0], last.span[1]), conjuncts=members, conjunction=word)


@RULES.rule("List -> both|either? NP|NPs ,? and|or|&|plus NP", good=["Noor and Ravi", "3 figs, 4 plums and a pear"])
def coordination(
    both: Word | None, before: Phrase | tuple[Phrase, ...], comma: Word | None, word: Word, last: Phrase
) -> Marked:
    members = listed(before, word, last)
    mark = 2 * bool(comma and len(members) == 2) + _unlikeness(members) + _better_joined_elsewhere(members[0], last)
    conjunction = replace(word, sense="or" if word.norm == "or" else "and")
    span = (both or members[0]).span[0], last.span[1]
    amount = Amount(quantifier=both) if both and both.norm == "both" else None
    return Marked(Phrase(span, amount=amount, conjuncts=members, conjunction=conjunction), mark)


@RULES.rule("List -> List ,? and NP", mark=3, good=["Noor and Ravi and their aunt"], bad=["Noor or Ravi and Ines"])
def longer_list(before: Phrase, _comma: Word | None, word: Word, last: Phrase) -> Marked | None:
    if before.conjunction is None or before.conjunction.sense != "and" or before.amount:
        return None
    return coordination(None, before.conjuncts, None, word, last)


def _unlikeness(members: tuple[Phrase, ...]) -> int:
    """The members of a list are mostly of one build."""
    first, last = members[0], members[-1]
    if len({(is_quantified(member), has_trait(first_member(member), "money")) for member in members}) > 1:
        return 1 + is_bare(last) if all(is_person(member) and member.head for member in members) else 4
    if _ends_in_a_verb(first, last) or (is_bare(first) and has_trait(last, "pronoun")):
        return 2
    if len(members) > 2 and first.determiner and not has_trait(first, "person") and has_trait(members[1], "name"):
        return 2  # "After the party, Noor and Ravi"
    return (1 + bool(first.amount)) * bool(first.determiner and (is_bare(last) or has_trait(last, "day")))


def _ends_in_a_verb(first: Phrase, last: Phrase) -> bool:
    """ "starts at 4:15 and ends", "walks with him and leaves"."""
    alone = is_bare(last) and not last.modifiers and last.of is None and has_trait(last, "also_verb")
    return alone and not (is_bare(first) and number_of(first) == number_of(last))


def _better_joined_elsewhere(first: Phrase, last: Phrase) -> int:
    mark = 3 * (is_asked(first) or is_asked(last) or head_is(last, "they"))
    if has_trait(first, "unit") and first.of is None and lemma_is(last, *NOUN_FRAMES["measures"]):
        mark += 2  # "bases of 6 m and 10 m and a height of 4 m"
    quantifier = first.amount.quantifier if first.amount else None
    if quantifier and lacks_noun(last) and numeral_of(last):
        mark += 2  # "to buy some toys and 7 to ..."
    if quantifier and quantifier.norm in ("both", "either") and first.of is None:
        mark += 2  # It opens the list.
    if is_quantified(first) and first.head and last.head is None and degree_of(last):
        mark += 3
    return mark + _shares_of(first, last)


def _shares_of(first: Phrase, last: Phrase) -> bool:
    """In "bags of figs and plums" and "the total cost of the hat and the scarf", the list lies under "of"."""
    if first.of is None or last.of is not None:
        return False
    totalled = any(word.norm in ("total", "combined") for word in first.modifiers)
    return totalled or (is_bare(first.of) and is_bare(last))


@RULES.rule("List -> NPs", mark=1, good=["4, 8, 15"], bad=["4, 8", "4 figs, 8, 15"])
def figures(members: tuple[Phrase, ...]) -> Phrase | None:
    """Data are often listed with no "and"."""
    alike = all(map(numeral_of, members)) and len({member.head and member.head.lemma for member in members[:-1]}) == 1
    return Phrase((members[0].span[0], members[-1].span[1]), conjuncts=members) if alike and len(members) > 2 else None


@RULES.rule(
    "List -> a|an|the Adjective and a|an|the Nominal",
    mark=2,
    good=["a small and a large bead"],
    bad=["a small and a bead"],
)
def shared_noun(article: Word, sort: Modifiers, word: Word, again: Word, last: Phrase) -> Phrase | None:
    if not last.modifiers or article.sense != again.sense:
        return None
    first = Phrase((article.span[0], sort[-1].span[1]), last.head, sort + last.modifiers[1:], article)
    return Phrase((first.span[0], last.span[1]), conjuncts=(first, with_determiner(again, last)), conjunction=word)


@RULES.rule("List -> TITLE .? and TITLE .? NAME", good=["Mr. and Mrs. Quill"])
def couple(first: Word, _stop: Word | None, word: Word, title: Word, stop: Word | None, name: Word) -> Phrase:
    members = tuple(named(titled_name(each, stop, name)) for each in (first, title))
    return Phrase((first.span[0], name.span[1]), conjuncts=members, conjunction=word)
