"""The question's words hold of what the proof adds up."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.graph import Relation
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.units import conversion
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, is_ordinal
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import OF_PLAIN_STORIES, Term
from wordstep.solver.verifier.ledger.story import Story

_LOOSE_VERBS = GROUPS["stative"] | GROUPS["generic"]


def check_question(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    for mention in story.question.mentions:
        if _asks_a_margin(mention) and not proof.does(
            "subtraction", "division", "percent", "formula", "multiplication"
        ):
            yield unspent(mention.span, "not_a_total")
        if mention.phrase.head is not None and (doubt := _doubt(story, mention)):
            yield unspent(mention.phrase.head.span, doubt)
        elif _asks_a_price_in_goods(story, mention):
            yield unspent(mention.span, "asked_unit")
    yield from _check_alternatives(story)
    if not proof.computes:
        yield from _check_restated(story)
    elif not proof.does("formula"):
        yield from _check_sorts(story)
        yield from _check_predicate(story)
        yield from _check_conditions(story)
        yield from _check_total(story)
        yield from _check_use(story)
        yield from _check_settings(story)
        for relation, terms in proof.sums:
            yield from (unspent(mention.span, "other_term") for mention in _other_terms(story, relation, terms))


def _paid_by_others(story: Story, terms: list[Term]) -> list[Mention]:
    added = [story.terms[quantity] for sign, quantity in terms if sign > 0 and quantity in story.terms]
    return [each for each in added if _is_paid_by_another(story, each)]


def _misfits(story: Story, mentions: list[Mention]) -> list[Mention]:
    """The terms that are no piece of what is asked, where others are."""
    misfits = [each for each in mentions if _is_no_piece(story, each)]
    return misfits if len(misfits) < len(mentions) else []


def _other_terms(story: Story, relation: Relation, terms: list[Term]) -> Iterator[Mention]:
    mentions = [story.terms[term.quantity] for term in terms if term.quantity in story.terms]
    is_forward = relation.result not in story.proof.givens
    yield from _paid_by_others(story, terms) if is_forward else ()
    yield from _misfits(story, mentions) if relation.result == story.proof.graph.asked else ()
    if is_forward and all(term.sign > 0 for term in terms):
        is_whole = story.proof.does("division") and not any(each.has("name") for each in story.question.mentions)
        yield from () if is_whole else _strays(story, relation.schema == "parts", mentions)
        yield from _unlisted(story, mentions)
        return
    yield from (each for each in mentions if _is_anothers(story, each))
    if is_forward and relation.schema in ("change", "transfer"):
        held = [each for each in mentions if each.saying.is_state]
        yield from _strays(story, True, held) if len(held) > 1 else ()


def _asks_another_unit(story: Story, mention: Mention) -> bool:
    is_bare_in = mention.slot == "in" and not mention.phrase.amount and not mention.article
    if (mention.amount.asked or is_bare_in) and conversion(mention.noun, story.proof.asked.unit) not in (None, 1):
        return True
    if not mention.amount.asked:
        return False
    scale = mention.phrase.scale if story.proof.asked.dimension == "count" and not mention.noun else None
    if scale and scale.lemma not in story.told_words:
        return True
    return "dozen" in (mention.noun, *mention.modifiers) and not _counts_dozens(story)


def _asks_a_price_in_goods(story: Story, mention: Mention) -> bool:
    is_a_price = mention.amount.asked and not mention.noun and mention.saying.lemma in ("pay", "cost")
    return is_a_price and story.proof.asked.dimension in ("mass", "length", "volume", "area")


def _asks_a_margin(mention: Mention) -> bool:
    return mention.amount.asked and mention.slot == "by"


def _doubt(story: Story, mention: Mention) -> str:
    if _asks_another_unit(story, mention):
        return "asked_unit"
    if mention.amount.asked and mention.noun in GROUPS["sortals"] and mention.noun not in story.counted_lemmas:
        return "sorts"
    if mention.phrase.head and mention.phrase.head.sense == "weekday":
        return "other_term" * _is_other_day(story, mention)
    if mention.noun in story.told_words:
        return ""
    return "stranger" * _is_stranger(story, mention) or "not_a_total" * _is_no_total(story, mention)


def _counts_dozens(story: Story) -> bool:
    givens = story.proof.givens.values()
    return story.proof.asked.unit == "dozen" or any(each.source != "text" and each.value == 12 for each in givens)


def _is_other_day(story: Story, day: Mention) -> bool:
    """What was done "before Tuesday" leaves Tuesday out, and no sum of other days is Wednesday's."""
    if story.question.is_state or story.proof.does("subtraction", "multiplication"):
        return False
    if day.slot in ("before", "after"):
        return day.noun in story.counted_lemmas
    days = [each for saying in story.counted for each in saying.words if each.sense == "weekday"]
    return day.noun not in story.told_words and len(days) > 1 and story.proof.does("addition")


def _is_stranger(story: Story, mention: Mention) -> bool:
    """Someone whom only the question names."""
    if mention.slot not in ("subject", "owner", "with") or mention.phrase.head is None:
        return False
    if mention.has("name"):
        return bool(story.names) and story.told_words.isdisjoint(mention.noun.split())
    is_someones = mention.phrase.owner is not None or mention.article == "possessive"
    return is_someones and mention.has("person") and mention.phrase.head.sense == "singular"


def _is_no_total(story: Story, mention: Mention) -> bool:
    """No sum answers "What was her record?"."""
    saying, proof = mention.saying, story.proof
    is_asked = saying.lemma == "be" and "what" in saying.lemmas and mention.slot in ("subject", "object")
    only_adds = proof.does("addition") and not proof.does("subtraction", "multiplication", "formula")
    is_total = saying.is_total or "combined" in mention.modifiers or not GROUPS["totals"].isdisjoint(saying.lemmas)
    return is_asked and mention.is_definite and only_adds and not is_total and proof.graph.form is None


def _check_alternatives(story: Story) -> Iterator[WordUse]:
    """Where the rest are "blue or green", the text does not say how many are blue."""
    tokens, asked = story.text.tokens, story.question.lemmas
    for place in range(1, len(tokens) - 1):
        saying = story.owners[place]
        if tokens[place].norm == "or" and saying in story.counted and saying and not saying.asks:
            is_one_asked = (tokens[place - 1].norm in asked) != (tokens[place + 1].norm in asked)
            yield from [unspent(tokens[place].span, "alternative")] if is_one_asked else ()


def _check_restated(story: Story) -> Iterator[WordUse]:
    """With no arithmetic, the question must ask for just what a clause tells."""
    lexicon, told = story.lexicon, story.counted_lemmas
    alike = [group for group in (GROUPS["stative"], GROUPS["paying"]) if not group.isdisjoint(told)]
    known = told.union(GROUPS["asking"], *alike)
    for mention in story.used:
        if _is_of_more_kinds(story, mention):
            yield unspent(mention.span, "not_restated")
        if mention.place == "for" and mention.saying.is_state and story.question.is_state:
            yield unspent(mention.saying.span, "not_restated")  # To have room for 5 is not to have 5.
    phrases = [mention.phrase for mention in story.question.mentions if not mention.has("pronoun")]
    nouns = [word for phrase in phrases for word in (phrase.head, *phrase.modifiers)]
    for word in filter(None, (*(saying.verb for saying in story.question.sayings), *nouns)):
        lemma = word.lemma
        if lemma not in known and not any(lexicon.same_verb(lemma, each) or lexicon.is_a(each, lemma) for each in told):
            yield unspent(word.span, "not_restated")


def _check_sorts(story: Story) -> Iterator[WordUse]:
    """A sort that only the question names is what is left of a whole, or is not known."""
    is_split = any(each.saying.clause.negation or (each.slot == "subject" and each.phrase.of) for each in story.used)
    may_be_rest = is_split or story.proof.does("rest", "multiplication")
    for mention in story.question.mentions:
        if story.proof.does("comparison"):
            is_sorted = mention.slot == "subject" and mention.noun in story.told_words
        else:
            is_sorted = mention.amount.asked
        colours = [word for word in mention.phrase.modifiers if word.lemma in GROUPS["colours"]]
        for word in (colours if may_be_rest else mention.phrase.modifiers) if is_sorted else ():
            if (
                word.lemma in mention.sorts
                and not is_ordinal(word)
                and story.told_words.isdisjoint((word.lemma, word.norm))
            ):
                yield unspent(word.span, "sorts")


def _check_predicate(story: Story) -> Iterator[WordUse]:
    """What an event leaves of a whole need not have "danced", nor be "red"."""
    proof, question = story.proof, story.question
    only_subtracts = proof.does("subtraction") and not proof.does("multiplication", "shortfall", "comparison")
    if not only_subtracts or not question.sayings or question.is_denied or question.says("left", "still"):
        return
    asking = question.sayings[0]
    is_split = any(
        each.slot == "subject" and each.saying.lemma == "be" for each in story.used if each is not story.first_term
    )
    words = [] if is_split else [part.word for part in asking.parts if part.kind == "adjective"]
    for word in filter(None, (*words, None if _is_any_change(story, asking) else asking.verb)):
        is_told = word.lemma in story.told_words or any(
            story.lexicon.same_verb(word.lemma, v.lemma) for v in story.counted
        )
        if not is_told and word.lemma not in GROUPS["remainders"] and not word.lemma.startswith(("un", "non")):
            yield unspent(word.span, "not_told")


def _is_any_change(story: Story, asking: Saying) -> bool:
    """The verb says little, or asks what two counts differ by, or names a told deed in other words."""
    first, way = story.first_term, story.direction(asking)
    if first is None or story.last_outcome > first.span[0] or first.saying.says("left", "now") or first.saying.is_total:
        return True
    is_loose = asking.lemma in _LOOSE_VERBS - {"sell", "buy"} or asking.lemma in GROUPS["asking"] | GROUPS["phases"]
    return (
        is_loose
        or way == "held"
        or story.verb_class(asking) in ("remain", "cost")
        or any(story.direction(each) == way != "" for each in story.told)
    )


def _strays(story: Story, are_holdings: bool, mentions: list[Mention]) -> Iterator[Mention]:
    """Where the question picks some terms of a total by a word, those that have a rival word in its place."""
    asked, described = story.question.lemmas, [story.described[mention] for mention in mentions]
    sorts = {word for each in described for word in each.sort} & asked
    verbs = {saying.lemma for saying in story.question.sayings}
    deeds = {word for each in described for word in each.deed - _LOOSE_VERBS} & verbs
    is_of_all = not are_holdings or any(each.pronoun == "plural" for each in story.question.mentions)
    names = set() if is_of_all else asked & story.names
    for mention, own in zip(mentions, described, strict=True):
        holder = own.holder & story.names if mention.saying.is_state else set()
        rivals = [(sorts, own.sort), (deeds, own.deed - _LOOSE_VERBS), (names, holder)]
        if any(picked and mine and mine.isdisjoint(asked) and picked.isdisjoint(own.words) for picked, mine in rivals):
            yield mention


def _unlisted(story: Story, mentions: list[Mention]) -> Iterator[Mention]:
    """Where the question lists the things that it totals, a term that is told of some other thing."""
    for whole in story.question.mentions:
        listed = {each.head.lemma for each in whole.phrase.conjuncts if each.head and "name" not in each.head.traits}
        told = [story.described[each].occasion for each in mentions]
        if len(listed) > 1 and all(any(noun in each for each in told) for noun in listed):
            yield from (
                m for m, each in zip(mentions, told, strict=True) if each and each.isdisjoint(story.question.lemmas)
            )


def _is_no_piece(story: Story, mention: Mention) -> bool:
    """A carrot is no "piece of fruit"."""
    kinds = [each.kind for each in story.question.mentions if each.amount.asked and each.noun == "piece" != each.kind]
    is_named = bool(mention.kind) and mention.kind not in GROUPS["anything"]
    if kinds and mention.noun in ("pair", "set"):
        return True
    return is_named and any(not story.lexicon.may_be(mention.kind, k) and k not in mention.sorts for k in kinds)


def _is_anothers(story: Story, mention: Mention) -> bool:
    """What is spent of "Al's figs" or of "his own money" comes out of no stock but its owner's."""
    saying, holder = mention.saying, story.question.holder
    if holder and holder not in story.names and story.first_term:
        holder = story.first_term.saying.holder
    is_payment = story.verb_class(saying) in ("buy", "pay") and mention.dimension == "money"
    is_outlay = is_payment or story.direction(saying) == "out"
    return (
        story.question.is_state
        and holder in story.names
        and is_outlay
        and bool(_owners(mention, is_payment) - {holder})
    )


def _owners(spent: Mention, is_payment: bool) -> set[str]:
    saying = spent.saying
    things = [each for each in saying.mentions if each.top is spent.top or each.noun in GROUPS["money"]]
    owners = {each.phrase.owner.head.lemma for each in things if each.phrase.owner and each.phrase.owner.head}
    is_payer = is_payment and saying.subject is not None and saying.subject.has("person", "name")
    return owners | {saying.holder} if is_payer or any("own" in each.modifiers for each in things) else owners


def check_outcome(story: Story) -> Iterator[WordUse]:
    """A story of several steps in whole numbers is set to come out even, and to leave something."""
    proof = story.proof
    value = proof.values[proof.graph.asked]
    if (
        value is None
        or proof.graph.form
        or story.reading.is_directed
        or not proof.is_involved
        or not proof.names <= OF_PLAIN_STORIES
    ):
        return
    is_in_bits = value.denominator > 1 and (proof.asked.dimension != "money" or (value * 100).denominator > 1)
    is_measured_in_bits = any(given.value.denominator > 1 for given in proof.givens.values())
    if (is_in_bits and not is_measured_in_bits and proof.asked.dimension != "number") or (
        value == 0 and proof.does("division")
    ):
        yield unspent(proof.graph.question, "uneven")


def _told_in_its_place(story: Story, asked: Mention) -> list[str]:
    sayings = [member for each in story.used for member in each.saying.family if member.lemma == asked.saying.lemma]
    return [each.noun for saying in sayings for each in saying.mentions if each.slot == asked.slot and not each.numbers]


def _check_settings(story: Story) -> Iterator[WordUse]:
    """What was spent on soap is no part of what was spent on fruit, and none of it was spent on hats."""
    for asked in story.question.mentions:
        is_new = asked.noun not in story.told_words and not (asked.amount.asked or asked.numbers or asked.has("time"))
        if not (asked.noun and is_new and asked.slot in ("object", "on", "for") and _is_a_thing(story, asked.noun)):
            continue
        told = _told_in_its_place(story, asked)
        is_picked = any(story.lexicon.is_a(noun, asked.noun) for noun in told)
        if any((is_picked or _is_a_thing(story, noun)) and not story.lexicon.may_be(noun, asked.noun) for noun in told):
            yield unspent(asked.span, "other_term")


def _is_a_thing(story: Story, noun: str) -> bool:
    return any(story.lexicon.is_a(noun, kind) for kind in ("food", "item", "animal", "plant"))


def _is_of_more_kinds(story: Story, count: Mention) -> bool:
    """ "20 cats and dogs" does not say how many are cats."""
    whole = count.outer if count.slot == "conjunct" else count
    kinds = [each.head.lemma for each in whole.phrase.conjuncts if each.head] if whole else []
    is_one_count = whole is not None and sum(each.amount is not None for each in whole.phrase.conjuncts) < 2
    return is_one_count and len({each in story.question.lemmas for each in kinds}) > 1


def _is_paid_by_another(story: Story, term: Mention) -> bool:
    """What Al's firm pays is no part of what Al pays."""
    question, payer = story.question, term.saying.subject
    asking = question.sayings[0] if question.sayings else None
    if (
        asking is None
        or payer is None
        or asking.subject is None
        or not asking.lemma == term.saying.lemma in GROUPS["paying"] - {"cost"}
    ):
        return False
    is_one = asking.subject.has("name") or asking.subject.pronoun in ("male", "female")
    return (
        is_one
        and bool(payer.noun)
        and payer.noun != question.holder != ""
        and not story.proof.does("comparison")
        and not payer.phrase.conjuncts
    )


def _check_conditions(story: Story) -> Iterator[WordUse]:
    """The "awake" of "how long is the cat awake", where the text tells only how long it sleeps."""
    question = story.question
    if not question.sayings or question.is_denied or story.proof.does("subtraction", "division", "comparison"):
        return
    asking = question.sayings[0]
    said = [part.word for part in asking.parts if part.kind == "adjective" and part.word and asking.lemma == "be"]
    for word in said:
        if word.lemma in GROUPS["complements"] and word.lemma not in story.told_words:
            yield unspent(word.span, "not_told")


def _check_total(story: Story) -> Iterator[WordUse]:
    """A bare sum of what was spelt does not say what was "missed", nor one of shapes which "have corners"."""
    proof, question = story.proof, story.question
    if not question.sayings or not proof.names <= {"sum", "same", "parts", "identity", "addition", "change"}:
        return
    asking = question.sayings[0]
    is_new = asking.lemma not in story.told_words and not question.says("total")
    if asking.verb and is_new and _is_no_sum_of_the_told(story, asking):
        yield unspent(asking.verb.span, "not_told")
    if asking.lemma == "have" and asking.subject is not None and asking.subject.amount.asked:
        named = [each for each in asking.objects if each.noun and not each.amount.asked]
        yield from (unspent(each.span, "not_told") for each in named if each.noun not in story.told_words)


def _is_no_sum_of_the_told(story: Story, asking: Saying) -> bool:
    """Its verb tells what fell short, or the terms are one state at two times, as in "knew 230, and then knew 415"."""
    times = {each.slot for saying in story.counted for each in saying.mentions}
    is_one_state = {"before", "after"} <= times and all(each.lemma in GROUPS["compatible"] for each in story.counted)
    return asking.lemma in GROUPS["falling_short"] or is_one_state


def _check_use(story: Story) -> Iterator[WordUse]:
    """What things were made "with" is what was used, and is no stock that the use came out of."""
    asking = story.question.sayings[0] if story.question.sayings else None
    is_made_with = any(each.slot == "with" and story.verb_class(each.saying) == "make" for each in story.used)
    if asking and asking.verb and asking.lemma == "use" and is_made_with and story.proof.does("change"):
        yield unspent(asking.verb.span, "not_told")
