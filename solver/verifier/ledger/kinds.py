"""Kinds cancel as units do: a sum is of one kind, and only what adds up is shared out."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.graph import Relation
from wordstep.lexicon.harmless import GROUPS, WITNESSES
from wordstep.lexicon.units import rate_unit
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import OF_PLAIN_STORIES, is_plain_sum, members
from wordstep.solver.verifier.ledger.story import Story


def check_kinds(story: Story) -> Iterator[WordUse]:
    yield from (unspent(each.span, doubt) for each in story.terms.values() if (doubt := _doubt(story, each)))
    yield from _added_temperatures(story)
    yield from _pairs_taken_apart(story)
    yield from _packs_taken_apart(story)
    for relation in story.proof.relations:
        is_of_one_kind = is_plain_sum(relation) and not story.proof.does("remainder")  # A divisor is of two kinds.
        strays = [each for each in relation.operands if is_of_one_kind and not _fits(story, each, relation)]
        if relation.operation == "sum":
            strays += [each for each in relation.operands if _counts_the_cast(story, story.terms.get(each))]
            strays += _shares_taken_for_amounts(story, relation)
        if relation.rule == "each" and relation.operation == "product" and _does_not_add(story, relation):
            strays.append(relation.result)
        yield from (unspent(story.proof.span(each), "kinds_differ") for each in strays)


def _doubt(story: Story, term: Mention) -> str:
    """Why a number of the proof may not count what the proof takes it to."""
    if is_below_nothing(story, term):
        return "below_nothing"
    if _stands_for_one_of_its_kinds(story, term):
        return "sorts"
    return "kinds_differ" if _is_a_label(term) or _may_be_no_coins(story, term) else ""


def is_below_nothing(story: Story, mention: Mention) -> bool:
    """A negative number of something, in a text that speaks of nothing that goes below zero."""
    if mention.numbers[0].value >= 0 or not mention.noun or mention.dimension in ("temperature", "angle"):
        return False
    return all(word not in story.told_words and word not in story.question.lemmas for word in WITNESSES["signed"])


def _fits(story: Story, operand: int, relation: Relation) -> bool:
    quantities, may_be = story.proof.graph.quantities, story.lexicon.may_be
    part, whole = quantities[operand].measure, quantities[relation.result].measure
    mention = story.terms.get(operand)
    is_named = mention is not None and _names_things(mention)
    names = {part.unit} if mention is None else {mention.kind, *mention.sorts, mention.noun if is_named else part.unit}
    if is_named and mention is not None and part.dimension == "time" and not mention.has("time", "classifier"):
        return False  # "3 loads" are no minutes.
    if {part.dimension, whole.dimension} != {"count"} or "" in (part.unit, whole.unit):
        return True
    if (
        whole.unit in (*names, "population")
        or (mention is None and relation.rule == "rest")
        or not GROUPS["anything"].isdisjoint((part.unit, whole.unit))
    ):
        return True
    if mention is not None and mention.slot == "conjunct" and _is_of_another_class(story, mention.kind, whole.unit):
        return False
    return any(may_be(name, whole.unit) or may_be(whole.unit, name) for name in sorted(names - {""}))


def _shares_taken_for_amounts(story: Story, total: Relation) -> list[int]:
    """Beside 45 pupils or 20 miles, a fraction with no noun is a share of them, and no term of their sum."""
    told = {each: story.terms[each] for each in members(total) if each in story.terms}
    if not any(each.numbers[0].value.denominator == 1 and each.numbers[0].value > 1 for each in told.values()):
        return []
    return [quantity for quantity, each in told.items() if _is_a_bare_fraction(story, each)]


def _is_a_bare_fraction(story: Story, mention: Mention) -> bool:
    is_bare = not (mention.kind or mention.phrase.of or mention.slot == "conjunct")
    is_decimal = "." in story.reading.text[slice(*mention.numbers[0].span)]
    return is_bare and 0 < mention.numbers[0].value < 1 and not is_decimal


def _stands_for_one_of_its_kinds(story: Story, joint: Mention) -> bool:
    """ "24 apples and pears" does not say how many apples there are."""
    kinds = {each.head.lemma for each in joint.phrase.conjuncts if each.head}
    if len(kinds) < 2 or not story.proof.names <= OF_PLAIN_STORIES:
        return False
    named = kinds & {lemma for saying in story.live if saying is not joint.saying for lemma in saying.lemmas}
    asked = {each.kind for each in story.question.mentions if each.amount.asked} - {""}
    asks_of_all = all(story.lexicon.may_be(kind, wider) for kind in kinds for wider in asked)
    return bool(named) and named != kinds and not asks_of_all and not story.question.is_denied


def _may_be_no_coins(story: Story, mention: Mention) -> bool:
    """Where nothing else speaks of money or of coins, "three quarters" is as likely a share."""
    if mention.noun != "quarter" or story.reading.text[slice(*mention.numbers[0].span)] != "three":
        return False
    others = [each for saying in story.sayings for each in saying.mentions if each is not mention]
    return not any(each.has("money", "coin") or each.noun in GROUPS["money"] for each in others)


def _pairs_taken_apart(story: Story) -> Iterator[WordUse]:
    """A pair of jeans is one thing, and shoes at "$50 each" may be priced by the pair."""
    if all(given.constant != "pair" for given in story.proof.givens.values()):
        return
    is_priced_as_any = "money" in story.dimensions and any(
        not noun for saying in story.counted for _, noun in saying.bases
    )
    for pair in (each for each in story.used if each.noun == "pair" and each.phrase.of and each.phrase.of.head):
        if is_priced_as_any or story.reading.text[slice(*pair.span)].split()[-1] in GROUPS["one_piece"]:
            yield unspent(pair.span, "kinds_differ")


def _packs_taken_apart(story: Story) -> Iterator[WordUse]:
    """Where "a box of 6" has a price, whoever needs 8 must pay for two boxes."""
    if story.proof.asked.dimension != "money" or not story.proof.does("steady rate") or story.proof.does("ceiling"):
        return
    counts = [each for each in story.terms.values() if not each.dimension and each.numbers[0].value > 1]
    for size in (each for each in counts if each.slot == "of" and each.top.has("container", "group", "classifier")):
        wanted = [each for each in counts if each.kind == size.kind and each.numbers[0].value % size.numbers[0].value]
        yield from (unspent(each.span, "uneven") for each in wanted)


def _names_things(mention: Mention) -> bool:
    return bool(mention.noun) and mention.noun not in GROUPS["counting"] and not mention.has("unit")


def _does_not_add(story: Story, product: Relation) -> bool:
    """Each of several has their speed, temperature or age, and the time or the way that they spend together."""
    whole, count = story.terms.get(product.result), story.terms.get(product.operands[1])
    if count is not None and count.noun == "time" and story.question.is_state:
        return story.verb_class(count.saying) == "act"  # To count the figs 3 times makes no more of them.
    if count is None or count.has("unit"):
        return False
    if whole is None:
        return _is_multiplied_out(story, story.terms.get(product.operands[0]), count)
    is_speed = rate_unit(whole.noun) is not None or (whole.dimension == "length" and whole.slot == "at")
    is_crossed = any(each.pronoun == "thing" for each in count.saying.objects) and "long" in whole.saying.lemmas
    is_joint = whole.dimension in ("time", "length") and (whole.saying is count.saying or is_crossed)
    is_joint = is_joint and (not is_crossed or story.verb_class(story.question.sayings[0]) == "travel")
    is_shared = (is_joint and count.slot in ("subject", "with")) or "old" in whole.saying.lemmas & story.question.lemmas
    return is_speed or whole.dimension == "temperature" or (is_shared and not whole.saying.is_total)


def _is_multiplied_out(story: Story, rate: Mention | None, count: Mention) -> bool:
    """A temperature, a speed, or an age whose total is not asked for."""
    if rate is not None and (rate.dimension == "temperature" or (rate.noun == "degree" and rate.slot == "at")):
        return True
    asked = story.question.lemmas
    if rate is not None and rate.dimension == "time" and _goes_on_by_itself(rate.saying, count):
        return True
    is_summed = story.question.says("total") or not asked.isdisjoint(GROUPS["counting"])
    return count.slot == "subject" and ("fast" in asked or ("old" in asked and not is_summed))


def _counts_the_cast(story: Story, mention: Mention | None) -> bool:
    """ "The 3 of them" and "all three of them" are the people of the story."""
    of = mention.phrase.of if mention is not None and not mention.noun and mention.is_definite else None
    is_of_them = of is not None and of.head is not None and of.head.sense == "plural" and "pronoun" in of.head.traits
    return is_of_them and mention is not None and mention.numbers[0].value == len(story.names)


def _is_a_label(mention: Mention) -> bool:
    """The numbers of "in grades 2 and 3" name the grades."""
    before = [each for each in mention.saying.mentions if each.span[1] < mention.span[0] and each.outer is None]
    if mention.noun or mention.slot != "conjunct" or not mention.saying.asks or mention.saying.lemma != "be":
        return False
    return any(each.slot in ("in", "on", "of") and not (each.article or each.numbers) for each in before[-1:])


def _goes_on_by_itself(timed: Saying, count: Mention) -> bool:
    """Eggs hatch, and shirts dry, all in the same time."""
    is_of_one = timed.holder == count.noun and not count.has("person")
    return is_of_one and any(each.lemma in GROUPS["processes"] and not each.clause.passive for each in timed.family)


def _is_of_another_class(story: Story, kind: str, asked: str) -> bool:
    """A sock is no toy, a crab no fish, and a patient is not on the staff."""
    is_a = story.lexicon.is_a
    if kind in GROUPS.get(f"not_{asked}", ()):
        return True
    if is_a(kind, asked) or kind.endswith(asked):
        return False
    return asked in GROUPS["classes"] and any(is_a(kind, each) for each in GROUPS["classes"])


def _added_temperatures(story: Story) -> Iterator[WordUse]:
    for _, terms in story.proof.sums:
        added = [story.terms[each] for sign, each in terms if sign > 0 and each in story.terms]
        levels = [
            each for each in added if each.saying.lemma == "be" and each.noun == "degree" and not each.amount.degree
        ]
        if len(levels) > 1 and "temperature" in story.question.lemmas and not story.proof.does("division", "mean"):
            yield unspent(levels[1].span, "kinds_differ")
