"""Once counting has begun, a clause with no number is harmless only on evidence."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.solver.verifier.ledger.clauses import DEPENDENT, Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story

_IDLE_CLASSES = ("act", "report", "want", "need", "remain")
_PRICED = ("buy", "sell", "pay", "cost", "give", "get")
_ANYONE = ("plural", "speaker", "hearer", "everyone")
_MOVING = ("share", "put", "bring")


class Scenes:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.begins = min((saying.span[0] for saying in story.counted), default=0)
        self.parties = {saying.holder for saying in story.live} - {""}
        self.deeds = {saying.lemma for saying in (*story.counted, *story.question)} - GROUPS["stative"] - {"do"}
        self.question_sentences = {saying.sentence for saying in story.question}
        self.previous = dict(zip(story.sayings[1:], story.sayings, strict=False))
        self.sayings = [
            each for each in story.sayings if each not in story.counted and not each.asks and not each.numbered
        ]
        self.idle = set(filter(self._is_idle, self.sayings))  # in these no word can matter

    def spend(self) -> Iterator[WordUse]:
        for saying in self.sayings:
            leads_to_number = any(each.numbered or each in self.story.counted for each in saying.dependents)
            if saying.span[0] >= self.begins and not leads_to_number and not self._is_harmless(saying):
                yield unspent(saying.span, "uncounted_event")

    def _is_idle(self, saying: Saying) -> bool:
        if saying in self.story.live or self._touched(saying) or saying.lemma in GROUPS["scaling"]:
            return False
        is_party = self._is_party(saying)
        if is_party and saying.span[0] >= self.begins and saying.lemma != "be":
            return False
        return not (is_party or _is_by_someone(saying)) or GROUPS["far_reaching"].isdisjoint(saying.lemmas)

    def _is_party(self, saying: Saying) -> bool:
        """Whether its subject is one that a counted clause tells of."""
        subject = saying.subject
        head = subject.head if subject else None
        is_anyone = head is not None and "pronoun" in head.traits and head.sense in _ANYONE
        return is_anyone or saying.holder in self.parties or bool(subject and subject.amount and subject.amount.number)

    def _touched(self, saying: Saying) -> list[Mention]:
        return [each for each in saying.mentions if self.story.may_be_counted(each)]

    def _is_harmless(self, saying: Saying) -> bool:
        story, touched = self.story, self._touched(saying)
        if _stands_for_an_event(saying):
            return "multiplication" in story.proof.names and saying.lemma not in ("do", "follow", "return")
        if self._takes_back(saying):
            return False
        if saying.link == "gap":
            return bool(saying.objects) or not self._follows_a_number(saying)
        if saying.link in DEPENDENT and not self._is_an_event(saying, touched):
            return True
        if any(each.vague for each in touched):
            is_solved_for = self._is_asked_about(saying) and story.last_outcome > saying.span[0]
            return is_solved_for or self._is_counted_afresh(saying)
        if saying.lemma in (*GROUPS["stative"], "bear") or any(part.kind == "adjective" for part in saying.parts):
            return self._is_plain_state(saying, touched)
        if "nothing" in saying.lemmas and not touched:
            return True
        if saying.clause.negation:
            return saying.lemma not in GROUPS["completing"] or self._follows_an_aside(saying)
        return self._is_asked_about(saying) or self._retells(saying) or self._changes_nothing(saying, touched)

    def _follows_a_number(self, saying: Saying) -> bool:
        before = self.previous.get(saying)
        return before is not None and before.sentence == saying.sentence and before in self.story.counted

    def _follows_an_aside(self, saying: Saying) -> bool:
        """ "He wanted 3, but did not buy them" denies what the proof leaves out anyway."""
        before = self.previous.get(saying)
        is_near = before is not None and before.sentence == saying.sentence and bool(before.numbered)
        return is_near and before not in self.story.counted

    def _takes_back(self, saying: Saying) -> bool:
        """A change with a "but" or an "if" after it may not stand."""
        before = self.previous.get(saying)
        is_conditional = saying.link in ("if", "or") and saying.sentence not in self.question_sentences
        is_adverse = is_conditional or any(word.norm in ("but", "yet") for word in saying.clause.joiners)
        return is_adverse and before in self.story.changes and self._follows_a_number(saying) and not saying.dependents

    def _is_an_event(self, saying: Saying, touched: list[Mention]) -> bool:
        """ "Decides to add a foot" is one, where "to add a foot" is only a purpose and "that he built" a name."""
        host = saying.host
        if saying in self.story.live or host is None:
            is_undone = saying.link == "relative" and (
                self._is_undone(saying) or (saying.particle == "back" and bool(touched))
            )
            return is_undone or (saying.link == "ing" and any(not each.noun and each.sorts for each in touched))
        if saying.link != "to":
            return True
        is_amount = any(each.phrase.determiner and each.phrase.determiner.sense == "indefinite" for each in touched)
        return host.lemma in ("decide", "manage") and not host.objects and is_amount

    def _is_undone(self, relative: Saying) -> bool:
        """ ", which were disallowed" tells what became of a change, where "that were torn" only says which."""
        text = self.story.text
        before = text.tokens[text.within(relative.span)[0] - 1].norm
        is_added = "," in (before, text.tokens[text.within(relative.span)[0]].norm)
        return is_added and relative.clause.passive and relative.host in self.story.changes

    def _is_counted_afresh(self, saying: Saying) -> bool:
        first = self.story.first_term
        return first is not None and saying.span[0] < first.phrase.span[0]

    def _is_plain_state(self, saying: Saying, touched: list[Mention]) -> bool:
        """But "the price is higher", "there is also a fee" and "they are empty" are more than scenery."""
        if saying.sentence in self.question_sentences:
            return saying.link != "when" or "old" not in self.story.asked_lemmas
        if touched and any(part.kind == "degree" for part in saying.parts):
            return False
        is_about_story = bool(touched) or self._is_party(saying) or saying.holder in self.story.counted_lemmas
        if len({each.noun for each in touched if each.noun}) > 1 or any(
            each.is_placed for each in touched if each.slot == "subject"
        ):
            return (
                not saying.clause.subject
                or "subtraction" in self.story.proof.names
                and not any(each.is_placed for each in touched)
            )
        is_ranked = any(self.story.is_superlative(word) for word in saying.words)
        if is_about_story and is_ranked and "division" in self.story.proof.names:
            return False
        if is_about_story and not GROUPS["amount_states"].isdisjoint(saying.lemmas):
            return "division" in self.story.proof.names
        is_new_cost = any(each.noun in GROUPS["charges"] and not each.is_definite for each in touched)
        return not is_new_cost and GROUPS["unreal"].isdisjoint(saying.lemmas)

    def _changes_nothing(self, saying: Saying, touched: list[Mention]) -> bool:
        story, name = self.story, self.story.verb_class(saying)
        if self._moves_the_counted(saying, touched) or self._does_more_of_it(saying):
            return False
        if "same" in saying.lemmas and self._is_party(saying) and "multiplication" not in story.proof.names:
            return False
        if saying.lemma in HARMLESS["scene_verbs"] or name in _IDLE_CLASSES:
            return True
        if not story.proof.computes and self._is_party(saying):
            return False  # An answer with no arithmetic has most likely missed some.
        if saying.clause.passive and not touched and saying.subject and saying.mentions[0].is_definite:
            return saying.holder in HARMLESS["scene_objects"] or _is_by_someone(saying)
        if touched:
            is_moved = name in _MOVING and (name != "share" or "division" in story.proof.names)
            return is_moved and not story.leaves_out
        if name in _PRICED and "money" in story.dimensions and _is_by_someone(saying):
            return all(each.noun in HARMLESS["scene_objects"] for each in saying.objects) and name == "get"
        if not _is_by_someone(saying) and not name:
            return not (self._is_party(saying) or saying.holder in story.counted_lemmas)
        # A thing that the text speaks of as known may be the counted thing by another name: "returned the gift".
        known = [each for each in saying.objects if each.is_definite or "pronoun" in each.traits]
        is_vessel = not _is_by_someone(saying) and saying.holder in story.counted_lemmas and not saying.objects
        return not is_vessel and all(each.noun in HARMLESS["scene_objects"] for each in known)

    def _does_more_of_it(self, saying: Saying) -> bool:
        """It has the verb of a counted clause, and nothing else for that verb to be done to: "and drives home"."""
        is_other = any(each.noun and not self.story.may_be_counted(each) for each in saying.objects)
        is_condition = saying.sentence in self.question_sentences or saying.link in DEPENDENT
        return saying.lemma in self.deeds and not is_other and not is_condition

    def _moves_the_counted(self, saying: Saying, touched: list[Mention]) -> bool:
        """ "They come back", where they are what is counted, or "she takes them back"."""
        story, is_return = self.story, saying.particle == "back" or saying.lemma == "return"
        if is_return and self._is_party(saying) and not story.dimensions.isdisjoint(("length", "time")):
            return True
        if self._is_of_the_counted(saying) and not saying.objects and story.asks_state and story.changes:
            return is_return or story.verb_class(saying) in ("arrive", "leave")
        return (is_return and bool(touched)) or any(each.slot == "with" and not each.noun for each in touched)

    def _is_of_the_counted(self, saying: Saying) -> bool:
        head = saying.subject.head if saying.subject else None
        if head is None:
            return saying.subject is not None
        return head.lemma in self.story.kinds or ("pronoun" in head.traits and head.sense in ("plural", "everyone"))

    def _is_asked_about(self, saying: Saying) -> bool:
        """The question asks for the amount of this very event, which the proof works back to."""
        story = self.story
        is_unequal = any(each.vague and each.vague.norm == "most" for each in saying.mentions)
        if is_unequal or story.proof.names.isdisjoint(("subtraction", "division")):
            return False
        is_purchase = story.verb_class(saying) in ("buy", "pay") and story.proof.asked.dimension == "money"
        if is_purchase and not any(each.says("left", "now") for each in story.question):
            return True
        events = [each for each in story.question if each.lemma not in GROUPS["stative"]]
        return any(
            each.lemma == saying.lemma or story.direction(each) == story.direction(saying) != "" for each in events
        )

    def _retells(self, saying: Saying) -> bool:
        """ "After he buys the game" only says when, of an event that is told elsewhere."""
        if saying.says("also") or any(each.noun in GROUPS["portions"] for each in saying.mentions):
            return False
        joiners = {saying.link, *(word.sense for word in saying.clause.joiners)}
        is_known = saying.sentence in self.question_sentences or saying.lemma in self.deeds
        return is_known and not joiners.isdisjoint(("after", "before", "when"))


def _is_by_someone(saying: Saying) -> bool:
    head = saying.subject.head if saying.subject else None
    if head is None or saying.lemma in ("happen", "occur"):
        return True
    is_pronoun = "pronoun" in head.traits and head.sense != "thing"
    return is_pronoun or not head.traits.isdisjoint(("person", "name", "animal"))


def _stands_for_an_event(saying: Saying) -> bool:
    """ "So did Bo", "Bo followed suit" and "the same amount" repeat a number that they do not say."""
    if saying.lemma == "follow" and "suit" in saying.lemmas:
        return True
    if saying.lemma == "do" and not saying.clause.negation and saying.link not in DEPENDENT:
        return all(not each.noun or not each.traits.isdisjoint(("person", "name")) for each in saying.objects)
    return any(
        each.noun in GROUPS["measures"] and any(word.lemma in ("same", "equal") for word in each.phrase.modifiers)
        for each in saying.mentions
    )
