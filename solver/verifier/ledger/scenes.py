"""Once counting has begun, a clause with no number is harmless only on evidence."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.solver.verifier.ledger.clauses import DEPENDENT, Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story

_IDLE_CLASSES = ("act", "report", "want", "need", "remain")
_PRICED = ("buy", "sell", "pay", "cost", "get", "give", "take")


class Scenes:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.first = min((saying.span[0] for saying in story.counted), default=0)
        self.holders = {saying.holder for saying in story.live} - {""}
        self.sayings = [
            each for each in story.sayings if each not in story.counted and not each.asks and not each.numbered
        ]

    def idle(self) -> set[Saying]:
        """The clauses that touch nothing that is counted, in which no word can matter."""
        story = self.story
        return {
            each
            for each in self.sayings
            if each not in story.live
            and not self._touches(each)
            and GROUPS["far_reaching"].isdisjoint(each.lemmas)
            and (each.span[0] < self.first or each.lemma == "be" or not self._is_party(each))
        }

    def spend(self) -> Iterator[WordUse]:
        for saying in self.sayings:
            is_host = any(each in self.story.counted for each in saying.family) or any(
                each.numbered for each in saying.dependents
            )
            if saying.span[0] >= self.first and not is_host and not self._evidence(saying):
                yield unspent(saying.span, "uncounted_event")

    def _is_party(self, saying: Saying) -> bool:
        subject = saying.subject.head if saying.subject else None
        return saying.holder in self.holders or (
            subject is not None and subject.sense in ("plural", "speaker", "hearer") and "pronoun" in subject.traits
        )

    def _is_counted(self, mention: Mention) -> bool:
        head, story = mention.phrase.head, self.story
        if head is not None and "pronoun" in head.traits:
            return head.sense in ("thing", "plural", "something") and mention.place != "subject"
        if not mention.noun:
            return not mention.phrase.conjuncts
        if mention.noun in GROUPS["portions"] or (mention.noun in GROUPS["money"] and "money" in story.dimensions):
            return True
        return mention.noun in story.kinds and mention.slot != "time"

    def _touches(self, saying: Saying) -> bool:
        return any(map(self._is_counted, saying.mentions))

    def _evidence(self, saying: Saying) -> str:
        story = self.story
        if _is_as_much(saying) and "multiplication" not in story.proof.names:
            return ""
        if saying.link == "to" or (saying.link in DEPENDENT and saying in story.live):
            return "description"
        touched = [each for each in saying.mentions if self._is_counted(each)]
        if any(each.vague for each in touched):
            return "asked_about" if self._is_asked_about(saying) or self._is_recounted(saying) else ""
        if saying.clause.negation or saying.lemma in GROUPS["stative"]:
            return "state"
        name = story.verb_class(saying)
        if saying.particle == "back" and touched:
            return ""
        if saying.lemma in HARMLESS["scene_verbs"] or name in _IDLE_CLASSES:
            return "idle_verb"
        if self._is_asked_about(saying) or self._retells(saying):
            return "asked_about"
        if touched:
            return "moved" if name in ("share", "put", "bring") and not story.leaves_out else ""
        if not self._is_party(saying):
            return "outsider"
        return "" if name in _PRICED and "money" in story.dimensions else "other_things"

    def _is_asked_about(self, saying: Saying) -> bool:
        """The question asks for the amount of this very event, which is what two counts differ by."""
        story = self.story
        if "subtraction" not in story.proof.names and "division" not in story.proof.names:
            return False
        events = [each for each in story.question if each.lemma not in GROUPS["stative"]]
        is_purchase = story.verb_class(saying) in ("buy", "pay") and story.proof.asked.dimension == "money"
        is_price = is_purchase and not any(each.says("left", "now") for each in story.question)
        return is_price or any(
            each.lemma == saying.lemma or story.direction(each) == story.direction(saying) != "" for each in events
        )

    def _is_recounted(self, saying: Saying) -> bool:
        return all(mention.phrase.span > saying.span for mention in self.story.terms.values())

    def _retells(self, saying: Saying) -> bool:
        """ "After he buys the game" only says when the question is asked."""
        is_in_question = any(each.sentence == saying.sentence for each in self.story.question)
        return is_in_question and saying.link in ("after", "before", "when") and not saying.says("also")


def _is_as_much(saying: Saying) -> bool:
    """ "The same amount" is a number, though it has no digits."""
    return any(
        each.noun in GROUPS["measures"] and any(word.lemma in ("same", "equal") for word in each.phrase.modifiers)
        for each in saying.mentions
    )
