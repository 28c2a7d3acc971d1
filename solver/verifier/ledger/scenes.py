"""Once counting has begun, a clause with no number is harmless only on evidence."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.solver.verifier.ledger.clauses import DEPENDENT, Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story

_IDLE_CLASSES = ("act", "report", "want", "need", "remain")
_PRICED = ("buy", "sell", "pay", "cost", "give")
_MOVING = ("share", "put", "bring")


class Scenes:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.begins = min((saying.span[0] for saying in story.counted), default=0)
        self.first_term = min((mention.phrase.span[0] for mention in story.terms.values()), default=0)
        self.parties = {saying.holder for saying in story.live} - {""}
        self.counted_verbs = {saying.lemma for saying in story.counted}
        self.question_sentences = {saying.sentence for saying in story.question}
        self.sayings = [
            each for each in story.sayings if each not in story.counted and not each.asks and not each.numbered
        ]
        self.previous = dict(zip(story.sayings[1:], story.sayings, strict=False))
        self.idle = set(filter(self._is_idle, self.sayings))  # in these no word can matter

    def spend(self) -> Iterator[WordUse]:
        for saying in self.sayings:
            leads_to_number = any(each.numbered or each in self.story.counted for each in saying.dependents)
            if saying.span[0] >= self.begins and not leads_to_number and not self._is_harmless(saying):
                yield unspent(saying.span, "uncounted_event")

    def _is_idle(self, saying: Saying) -> bool:
        if saying in self.story.live or self._touched(saying):
            return False
        if self._is_party(saying):
            is_early_or_still = saying.span[0] < self.begins or saying.lemma == "be"
            return is_early_or_still and GROUPS["far_reaching"].isdisjoint(saying.lemmas)
        return not _is_by_someone(saying) or GROUPS["far_reaching"].isdisjoint(saying.lemmas)

    def _is_party(self, saying: Saying) -> bool:
        head = saying.subject.head if saying.subject else None
        is_us = head is not None and "pronoun" in head.traits and head.sense in ("plural", "speaker", "hearer")
        return is_us or saying.holder in self.parties or (saying.subject is not None and bool(saying.subject.amount and saying.subject.amount.number))

    def _touched(self, saying: Saying) -> list[Mention]:
        return [each for each in saying.mentions if self._may_be_counted(each)]

    def _may_be_counted(self, mention: Mention) -> bool:
        head, story = mention.phrase.head, self.story
        if head is not None and "pronoun" in head.traits:
            is_free = head.sense == "nothing" and mention.slot == "for" and "money" in story.dimensions
            return is_free or (head.sense in ("thing", "plural", "something") and mention.place != "subject")
        if not mention.noun:
            return not mention.phrase.conjuncts
        if mention.noun in GROUPS["portions"] or (mention.noun in GROUPS["money"] and "money" in story.dimensions):
            return True
        return mention.noun in story.kinds and mention.slot != "time"

    def _is_harmless(self, saying: Saying) -> bool:
        story, touched = self.story, self._touched(saying)
        if _stands_for_an_event(saying):
            return "multiplication" in story.proof.names and saying.lemma not in ("do", "follow", "return")
        if saying.link == "gap":
            return not (saying.host in story.counted and saying.host and saying.host.numbered and not saying.objects)
        if saying.link in DEPENDENT and (saying in story.live or (saying.link == "to" and not _is_carried_out(saying))):
            return True
        if any(each.vague for each in touched):
            return self._is_asked_about(saying) or saying.span[0] < self.first_term
        if saying.lemma in GROUPS["stative"] or any(part.kind == "adjective" for part in saying.parts):
            return self._is_plain_state(saying, touched)
        if saying.clause.negation:
            return saying.lemma not in GROUPS["completing"] or self._follows_an_aside(saying)
        return self._changes_nothing(saying, touched)

    def _follows_an_aside(self, saying: Saying) -> bool:
        """ "He wanted 3, but did not buy them" denies what the proof leaves out anyway."""
        before = self.previous.get(saying)
        return before is not None and before.sentence == saying.sentence and bool(before.numbered) and before not in self.story.counted

    def _is_plain_state(self, saying: Saying, touched: list[Mention]) -> bool:
        """But "the price is higher", "there is also a fee" and "it was a dream" are more than scenery."""
        if touched and any(part.kind == "degree" for part in saying.parts):
            return saying.sentence in self.question_sentences
        is_new_cost = any(each.noun in GROUPS["charges"] and not each.is_definite for each in touched)
        return not is_new_cost and GROUPS["unreal"].isdisjoint(saying.lemmas)

    def _changes_nothing(self, saying: Saying, touched: list[Mention]) -> bool:
        story, name = self.story, self.story.verb_class(saying)
        if self._is_asked_about(saying) or self._retells(saying):
            return True
        if self._moves_the_counted(saying, touched):
            return False
        if saying.lemma in HARMLESS["scene_verbs"] or name in _IDLE_CLASSES:
            return True
        if touched:
            is_moved = name in _MOVING and (name != "share" or "division" in story.proof.names)
            return is_moved and not story.leaves_out
        if name in _PRICED and "money" in story.dimensions and self._is_party(saying):
            return False
        # A thing that the text speaks of as known may be the counted thing by another name: "returned the gift".
        known = [each for each in saying.objects if each.is_definite or "pronoun" in each.traits]
        return not _is_by_someone(saying) or all(each.noun in HARMLESS["scene_objects"] for each in known)

    def _moves_the_counted(self, saying: Saying, touched: list[Mention]) -> bool:
        """ "They come back", where they are what is counted, or "she takes them back"."""
        subject = saying.subject
        is_theirs = subject is not None and (subject.head is None or subject.head.lemma in self.story.kinds or "pronoun" in subject.head.traits) and (
            bool(subject.amount)
            or (subject.head is not None and subject.head.sense == "plural" and "pronoun" in subject.head.traits)
        )
        is_return = saying.particle == "back" or saying.lemma == "return"
        if is_return and self._is_party(saying) and not self.story.dimensions.isdisjoint(("length", "time")):
            return True
        if is_theirs and not saying.objects and self.story.asks_state and "change" in self.story.proof.names:
            return is_return or self.story.verb_class(saying) in ("arrive", "leave")
        return (is_return and bool(touched)) or any(each.slot == "with" for each in touched if not each.noun)

    def _is_asked_about(self, saying: Saying) -> bool:
        """The question asks for the amount of this very event, which the proof works back to."""
        story = self.story
        if story.proof.names.isdisjoint(("subtraction", "division")) or _is_of_some_only(story, saying):
            return False
        events = [each for each in story.question if each.lemma not in GROUPS["stative"]]
        is_purchase = story.verb_class(saying) in ("buy", "pay") and story.proof.asked.dimension == "money"
        is_price = is_purchase and not any(each.says("left", "now") for each in story.question)
        return is_price or any(
            each.lemma == saying.lemma or story.direction(each) == story.direction(saying) != "" for each in events
        )

    def _retells(self, saying: Saying) -> bool:
        """ "After he buys the game" only says when, of an event that is told elsewhere."""
        if saying.says("also") or any(each.noun in GROUPS["portions"] for each in saying.mentions):
            return False
        joiners = {saying.link, *(word.sense for word in saying.clause.joiners)}
        is_known = saying.sentence in self.question_sentences or saying.lemma in self.counted_verbs
        return is_known and not joiners.isdisjoint(("after", "before", "when"))


def _is_carried_out(saying: Saying) -> bool:
    """ "Decides to add a foot" is an event, and "to add a foot" only a purpose."""
    host = saying.host
    is_amount = any(each.phrase.determiner and each.phrase.determiner.sense == "indefinite" for each in saying.mentions)
    return host is not None and host.lemma in ("decide", "manage") and not host.objects and is_amount


def _is_by_someone(saying: Saying) -> bool:
    head = saying.subject.head if saying.subject else None
    if head is None or saying.lemma in ("happen", "occur"):
        return True
    return not head.traits.isdisjoint(("person", "name", "animal")) or (
        "pronoun" in head.traits and head.sense != "thing"
    )


def _is_of_some_only(story: Story, saying: Saying) -> bool:
    """ "The oldest gets the most" is not what each gets."""
    return any(each.vague is not None and each.vague.norm == "most" for each in saying.mentions)


def _stands_for_an_event(saying: Saying) -> bool:
    """ "So did Bo", "Bo did too" and "the same amount" repeat a number that they do not say."""
    if saying.lemma == "follow" and "suit" in saying.lemmas:
        return True
    if saying.lemma == "do" and not saying.clause.negation and saying.link not in DEPENDENT:
        return all(not each.noun or not each.traits.isdisjoint(("person", "name")) for each in saying.objects)
    return any(
        each.noun in GROUPS["measures"] and any(word.lemma in ("same", "equal") for word in each.phrase.modifiers)
        for each in saying.mentions
    )
