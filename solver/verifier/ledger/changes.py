"""Where the question is how a stock stands, each change to it is one that the words plainly make."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story
from wordstep.solver.verifier.ledger.terms import leaves

_LOSSES = frozenset(
    {"give", "sell", "pay", "consume", "remove", "leave", "take", "buy", "fall", "share", "cost", "get"}
)
_WHERE = ("in", "on", "at")
_GAINS = frozenset({"get", "make", "buy", "bring", "arrive", "put", "rise", "give", "pay", "sell", "take"})


def check_changes(story: Story) -> Iterator[WordUse]:
    question, proof = story.question, story.proof
    yield from _outcomes(story)
    yield from _unpaid_prices(story)
    yield from _moved_again(story)
    yield from _wages_or_costs(story)
    if not question.is_state or question.is_of_the_past or proof.does("multiplication", "comparison", "shortfall"):
        return
    changes = Changes(story)
    for relation, terms in proof.sums:
        told = [(sign, story.terms[quantity]) for sign, quantity in terms if quantity in story.terms]
        if relation.result not in proof.givens and len(told) == len(terms):
            first = min((mention for _, mention in told), key=lambda mention: mention.span)
            unclear = [each for sign, each in told if not changes.is_plain(first, each, sign)]
            yield from (unspent(each.saying.span, "unclear_change") for each in unclear)


class Changes:
    def __init__(self, story: Story) -> None:
        self.story, question = story, story.question
        asking = question.sayings[0]
        self._is_measured = story.proof.asked.dimension in ("length", "temperature")
        self.asks_left = question.says("left", "still") or not question.lemmas.isdisjoint(
            ("remain", "remaining", "leftover")
        )
        # It asks for those of which something else is true: "are not ripe", "are empty", "are on the shelf".
        conditions = {part.word.lemma for part in asking.parts if part.kind == "adjective" and part.word}
        is_another = bool(conditions - (story.first_term.saying.lemmas if story.first_term else set()))
        self.asks_others = question.is_denied or is_another or len(question.sayings) > 1
        self.asks_others |= any(
            each.sorts or (each.slot == "object" and not each.amount.asked) for each in question.mentions
        )

    def is_plain(self, first: Mention, change: Mention, sign: int) -> bool:
        saying = change.saying
        if self._is_of_another_place(change, sign):
            return False
        if saying is first.saying or self._is_out_of_time(first.saying, saying):
            return saying is first.saying
        is_all_but = change.amount.quantifier is not None and change.amount.quantifier.sense == "all_but"
        if (sign > 0 and self._is_only_sought(change)) or self._changes_a_capacity(first.saying, saying, sign):
            return False
        if saying.is_state or is_all_but or saying.lemma == "keep" or not first.saying.is_state:
            return True
        if self._is_measured or self.story.verb_class(saying) in ("rise", "fall"):
            return True
        if self._is_an_outsiders(first.saying, change, sign) or (sign < 0 and self._takes_nothing(saying)):
            return False
        return self._is_a_gain(first.saying, change) if sign > 0 else self._is_a_loss(change)

    def _changes_a_capacity(self, count: Saying, change: Saying, sign: int) -> bool:
        """That a bus "can carry 10" does not put 10 on it, and it can carry no fewer when some get off."""
        question = self.story.question
        asks_for_room = self.asks_left or any(each.amount.degree for each in question.mentions)
        asks_the_same = _is_able(question.sayings[0]) and not asks_for_room
        is_a_deed = not (_is_able(change) or change.is_state or change.link == "gap")
        return _is_able(count) and is_a_deed and (sign > 0 or asks_the_same)

    def _is_only_sought(self, change: Mention) -> bool:
        """To look "for 4 more", or to admire them, is not to have them."""
        saying = change.saying
        is_for = (
            change.place == "for"
            and not saying.numbered[1:]
            and saying.lemma not in GROUPS["swapping"] | GROUPS["paying"]
        )
        is_looked_at = saying.lemma in GROUPS["looking"] and "have" in self.story.question.lemmas
        return (is_for and change.amount.degree is not None) or is_looked_at

    def _takes_nothing(self, saying: Saying) -> bool:
        """That a hat costs $8 takes nothing from one who does not buy it, and a plant that is watered is not gone."""
        story = self.story
        if saying.lemma in ("pay", "spend") and saying.subject and saying.subject.pronoun == "someone":
            return True
        if saying.lemma == "cost":
            is_bought = any(story.verb_class(each) in ("buy", "pay", "get") for each in story.sayings)
            return not (is_bought or self.asks_left or story.question.says("now"))
        is_a_task = sum(saying.lemma in each.lemmas for each in story.sayings) > 1 or self.asks_others
        return (
            saying.lemma in GROUPS["tending"]
            and not saying.particle
            and not is_a_task
            and "have" in story.question.lemmas
        )

    def _is_an_outsiders(self, count: Saying, change: Mention, sign: int) -> bool:
        """Someone else does it, and nothing ties it to the stock: people earn, lose and spend what is their own."""
        saying = change.saying
        doer = next((each for each in saying.mentions if each.slot == "by" and not each.numbers), saying.subject)
        if doer is None or not doer.noun or doer.numbers or doer.noun in count.lemmas or _is_tied(count, change):
            return False
        if count.holder not in self.story.names | {
            each.noun for each in self.story.question.mentions if each.has("name")
        }:
            is_payer = saying.lemma in ("pay", "spend") and doer.article == "indefinite"
            return is_payer or (saying.lemma in GROUPS["conveying"] and doer.has("person") and len(saying.mentions) < 3)
        if sign > 0:
            return self.story.verb_class(saying) in ("get", "take") and self.story.question.holder == count.holder
        return saying.lemma in ("lose", "pay", "spend", "sell") or any(each.slot == "from" for each in saying.mentions)

    def _is_out_of_time(self, count: Saying, change: Saying) -> bool:
        """It came before a count of how things now are, or is only supposed, or comes after the time asked about."""
        question = self.story.question
        is_present = count.is_state and count.clause.form in ("s", "present") and not change.is_state
        is_current = count.says("now") or (is_present and not self.asks_left)
        is_earlier = is_current and (change.says("earlier", "start", "already") or "yesterday" in change.lemmas)
        is_earlier = is_earlier or _may_have_left_it(count, change)
        is_supposed = any(word.norm == "would" for word in change.clause.auxiliaries) and "modal" not in question.forms
        is_later = "tomorrow" in change.lemmas and "today" in question.lemmas
        return is_earlier or is_supposed or is_later

    def _is_of_another_place(self, change: Mention, sign: int) -> bool:
        """It happens on "a different tram", or is a loss that goes into the asked place or to one's own other."""
        saying, asked = change.saying, self.story.question.mentions
        places = [each for each in saying.mentions if each.noun and not each.top.numbers and each.slot != "subject"]
        nouns = {each.noun for each in asked if each.slot in _WHERE}
        if any(each.noun in nouns and each.modifiers & {"different", "separate"} for each in places):
            return True
        if self._is_asked_of_its_origin(change, nouns):
            return True
        goals = [each for each in places if each.slot in ("onto", "into", "to", "for") and sign < 0]
        is_only_moved = not nouns and not self.asks_left and _moves_to_own(saying, goals)
        return is_only_moved or any(each.noun in nouns and not each.sorts and each.slot != "to" for each in goals)

    def _goes_the_other_way(self, change: Saying) -> bool:
        """Those who "come inside" are no more of those who are outside."""
        ways = [part.word.norm for part in change.parts if part.word and not part.phrase]
        return any(self.story.lexicon.complements(way, asked) for way in ways for asked in self.story.question.lemmas)

    def _is_asked_of_its_origin(self, change: Mention, places: set[str]) -> bool:
        """Those "at the stop" who get on the bus do not make the bus's count the stop's."""
        count = (self.story.first_term or change).saying
        origins = {each.noun for each in change.saying.mentions if each.outer is change and each.slot in _WHERE}
        return bool(origins & places - count.lemmas) and any(each.slot in _WHERE for each in count.mentions)

    def _is_a_loss(self, change: Mention) -> bool:
        saying, name = change.saying, self.story.verb_class(change.saying)
        if self.asks_others:
            return True
        if "own" in self.story.question.lemmas:
            return name in ("give", "sell", "consume", "pay") and saying.lemma not in ("lend", "loan", "use")
        if change.place == "subject" and not saying.clause.passive and saying.link != "gap":
            return (
                self.asks_left
                or name in ("leave", "fall")
                or "home" in saying.lemmas
                or (name == "travel" and bool(saying.parts))
            )
        if saying.clause.passive and saying.particle in ("out", "away"):
            return True
        return (
            name in _LOSSES
            or saying.lemma == "drop"
            or self.asks_left
            or (name == "put" and self.story.question.says("still"))
        )

    def _is_a_gain(self, count: Saying, change: Mention) -> bool:
        saying, name = change.saying, self.story.verb_class(change.saying)
        goes_elsewhere = _is_put_elsewhere(count, change) or self._goes_the_other_way(saying)
        if goes_elsewhere or self._is_had_already(count, change) or _is_taken_away(count, change):
            return False
        if name == "get" and saying.subject is not None and _is_a_namesake(count, saying.subject):
            return False
        is_more = change.amount.degree is not None or not change.modifiers.isdisjoint(GROUPS["further"])
        if self.story.question.sayings[0].has_part("adjective") and saying.particle in ("up", "down", "out"):
            return is_more  # Those who "come up" may be joining those "underwater", or leaving them.
        classes = {self.story.lexicon.verb_class(each.lemma, "", False) for each in (saying, *saying.dependents)}
        comes = "arrive" in classes or saying.particle == "back"
        return name in _GAINS or comes or is_more or saying.says("also") or self.story.question.says("total")

    def _is_had_already(self, count: Saying, change: Mention) -> bool:
        saying = change.saying
        is_some_of_them = (change.phrase.of is not None and not change.noun) or change.is_definite
        is_regained = saying.particle == "back" or (saying.lemma == "find" and "lose" in self.story.told_words)
        return is_some_of_them and not (saying.is_total or is_regained) and self._have_one_holder(count, saying)

    def _have_one_holder(self, count: Saying, change: Saying) -> bool:
        return count.holder == change.holder != "" and count.holder == self.story.question.holder


def _is_a_namesake(count: Saying, subject: Mention) -> bool:
    """After "Al's class", "the class next door" is another one."""
    holder = count.subject
    is_marked = bool(subject.sorts or subject.phrase.parts or subject.phrase.owner)
    return (
        holder is not None
        and is_marked
        and holder.noun in subject.sorts | {subject.noun}
        and subject.phrase.modifiers != holder.phrase.modifiers
    )


def _outcomes(story: Story) -> Iterator[WordUse]:
    """What a stock "grows to" is the stock, and is not added to what it was."""
    for _, terms in story.proof.sums:
        told = [(sign, story.terms[quantity]) for sign, quantity in terms if quantity in story.terms]
        for sign, mention in told:
            if _is_swapped(story, mention.saying) if sign < 0 else _takes_the_place(story, mention, told):
                yield unspent(mention.span, "unclear_change")
            if _is_fetched_for_a_thing(story, mention) and _has_a_cost(story, sign, told):
                yield unspent(mention.span, "direction")
            fellows = (each for term in terms if term.sign == sign for each in leaves(story, term))
            if _is_an_outcome(story, mention) and any(each.span < mention.span for each in fellows):
                yield unspent(mention.span, "unclear_change")


def _is_an_outcome(story: Story, amount: Mention) -> bool:
    is_reached = amount.slot == "to" and story.verb_class(amount.saying) in ("rise", "fall")
    return is_reached or (amount.saying.lemma == "become" and amount.slot == "object")


def _moved_again(story: Story) -> Iterator[WordUse]:
    """The "all 5" of "lent 5 and got all 5 back" is the same number, but it is a second change."""
    proof = story.proof
    if not story.question.is_state or not proof.does("change", "transfer"):
        return
    numbers = {number.span: each for each in story.numbered for number in each.numbers}
    first: dict[int, Saying] = {}
    for given in (each for each in proof.graph.givens if each.quantity in proof.quantities and each.spans):
        if (mention := numbers.get(given.spans[0])) is None or len(proof.uses[given.quantity]) > 1:
            continue
        saying = mention.saying
        is_a_move = story.direction(saying) in ("in", "out") and mention.top.slot == "object"
        if first.setdefault(given.quantity, saying).lemma != saying.lemma and is_a_move:
            yield unspent(saying.span, "uncounted_event")


def _is_fetched_for_a_thing(story: Story, money: Mention) -> bool:
    """What someone gets for selling or trading in a thing of their own."""
    saying = money.saying
    is_own = any(each.article == "possessive" for each in saying.mentions if each is not saying.subject)
    is_parted_with = story.verb_class(saying) == "sell" or saying.lemma in GROUPS["swapping"]
    return money.dimension == "money" and money.slot == "for" and is_own and is_parted_with


def _has_a_cost(story: Story, sign: int, told: list[tuple[int, Mention]]) -> bool:
    costs = [each.saying for other, each in told if other == sign]
    return any(each.lemma == "cost" or story.verb_class(each) in ("buy", "pay") for each in costs)


def _unpaid_prices(story: Story) -> Iterator[WordUse]:
    """What a thing costs or is worth comes out of someone's money only if it is bought, and not found, won or lost."""
    if story.proof.asked.dimension != "money" or not story.proof.does("change") or not story.question.is_state:
        return
    for price in (each for each in story.told if each in story.counted and _tells_a_price(each)):
        deeds = [price.host] if price.link == "relative" and price.host else _deeds_to(story, price.holder)
        if deeds and not any(_may_be_a_purchase(story, deed) for deed in deeds):
            yield unspent(price.span, "unclear_change")
    for tag in (each for each in story.used if _is_a_price_tag(each)):
        if not (_may_be_a_purchase(story, tag.saying) or story.verb_class(tag.saying) == "sell"):
            yield unspent(tag.span, "unclear_change")


def _is_a_price_tag(money: Mention) -> bool:
    """As in "a $3 pen", but not "a $5 bill"."""
    is_size = money.slot == "size" and money.dimension == "money"
    return is_size and money.top.slot == "object" and money.top.noun not in GROUPS["tender"] | GROUPS["money"]


def _wages_or_costs(story: Story) -> Iterator[WordUse]:
    """What Al does "at $2 a day" he may be paid for, unless the verb is one of buying."""
    if story.proof.asked.dimension != "money" or not story.question.is_state:
        return
    taken = (each for _, terms in story.proof.sums for term in terms if term.sign < 0 for each in leaves(story, term))
    for money in (each for each in taken if each.dimension == "money" and each.slot in ("at", "for")):
        saying = money.saying
        is_a_chore = saying.lemma in GROUPS["tending"] and saying.holder == story.question.holder
        yield from [unspent(money.span, "unclear_change")] if is_a_chore else ()


def _tells_a_price(saying: Saying) -> bool:
    return saying.lemma == "cost" or (saying.is_state and any(each.dimension == "money" for each in saying.numbered))


def _deeds_to(story: Story, thing: str) -> list[Saying]:
    events = [each for each in story.sayings if not each.is_state]
    return [each for each in events if thing and any(thing in (one.noun, one.kind) for one in each.objects)]


def _may_be_a_purchase(story: Story, deed: Saying) -> bool:
    if story.verb_class(deed) in ("buy", "pay") or deed.is_state:
        return True
    roles = {each.noun for saying in (deed, *deed.dependents) for each in saying.mentions if each.slot == "as"}
    is_bought_later = any(story.verb_class(each) in ("buy", "pay") for each in story.sayings if not each.numbered)
    return is_bought_later or (deed.lemma in GROUPS["shopping"] and GROUPS["gifts"].isdisjoint(roles))


def _moves_to_own(saying: Saying, goals: list[Mention]) -> bool:
    is_kept = any(each.article == "possessive" and not each.has("person", "animal") for each in goals)
    return is_kept and saying.lemma in GROUPS["moving"]


def _is_swapped(story: Story, saying: Saying) -> bool:
    is_given_up = saying.particle in ("away", "in") or any(each.slot in ("to", "for") for each in saying.mentions)
    is_asked_about = not story.question.lemmas.isdisjoint((saying.lemma, "need"))
    return saying.lemma in GROUPS["swapping"] and not is_given_up and not is_asked_about


def _takes_the_place(story: Story, gain: Mention, told: list[tuple[int, Mention]]) -> bool:
    """The 10 of "ordered 12 but received 10" are not on top of the 12."""
    saying = gain.saying
    if "but" not in saying.joiners or gain.amount.degree or saying.says("also"):
        return False
    before = [
        each.saying
        for sign, each in told
        if sign > 0 and each.saying.sentence == saying.sentence and each.span < gain.span
    ]
    return any(
        each.holder == saying.holder and each.lemma != saying.lemma and not story.direction(each) for each in before
    )


def _is_tied(count: Saying, change: Mention) -> bool:
    """It is "of them" or "more", or its clause speaks of the stock's holder or place."""
    others = [each for each in change.saying.mentions if each.place not in ("subject", "by") and not each.numbers]
    is_named = any(each.pronoun or each.noun in count.lemmas - {change.kind} for each in others)
    is_owned = any(each.article == "possessive" and each.slot == "from" for each in others)
    return is_named or is_owned or (change.phrase.of is not None and not change.noun) or bool(change.amount.degree)


def _is_taken_away(count: Saying, change: Mention) -> bool:
    """One who takes things "to school" does not get them, and what Bo takes of what "there is" adds nothing to it."""
    saying = change.saying
    if saying.lemma != "take":
        return False
    if saying.holder == count.holder:
        return bool({each.noun for each in saying.mentions if each.slot == "to"} - count.lemmas)
    return not count.holder and not any(each.slot == "from" for each in saying.mentions)


def _is_able(saying: Saying) -> bool:
    return any(word.sense == "able" for word in saying.clause.auxiliaries)


def _may_have_left_it(count: Saying, change: Saying) -> bool:
    """After "Bo has 10 left", that "he ate 3" may be why."""
    is_present = count.says("left") and count.clause.form in ("s", "present")
    return is_present and change.clause.form == "past" and not change.says("later")


def _is_put_elsewhere(count: Saying, change: Mention) -> bool:
    """It goes into "the empty jug", whose count was only of what it can hold, or is "placed" with no word of where."""
    saying = change.saying
    is_bare = len(saying.mentions) < 3 and not (change.noun or change.amount.degree or saying.particle)
    is_empty = any(each.noun == count.holder and "empty" in each.modifiers for each in saying.mentions)
    return is_empty or (is_bare and saying.lemma in GROUPS["laying"])
