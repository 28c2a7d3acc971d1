"""Once counting has begun, a clause with no number is harmless only on evidence."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.solver.verifier.ledger.clauses import DEPENDENT, Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story

_IDLE_CLASSES = ("act", "report", "want", "need", "remain")
_PRICED_CLASSES = ("buy", "sell", "pay", "cost", "give", "get")
_ANYONE = ("plural", "speaker", "hearer", "everyone")


class Scenes:
    def __init__(self, story: Story) -> None:
        self.story, self.does, self.question = story, story.proof.does, story.question
        self.begins = min((saying.span[0] for saying in story.counted), default=0)
        self.parties = {saying.holder for saying in story.live} - {""}
        self.deeds = {each.lemma for each in (*story.counted, *self.question.sayings) if not each.is_state} - {"do"}
        self.before = {this: last for last, this in pairwise(story.sayings) if last.sentence == this.sentence}
        # Each numberless clause, with its phrases that may stand for what is counted.
        self.touched = {
            saying: list(filter(story.may_be_counted, saying.mentions))
            for saying in story.told
            if saying not in story.counted and not saying.numbered
        }
        self.idle = set(filter(self._is_idle, self.touched))  # in these no word can matter

    def spend(self) -> Iterator[WordUse]:
        for saying, touched in self.touched.items():
            leads_to_number = any(each.numbered or each in self.story.counted for each in saying.dependents)
            if self._is_open_comparison(saying) or self._opens_a_list(saying, touched):
                yield unspent(saying.span, "uncounted_event")
            if saying.span[0] < self.begins or leads_to_number:
                continue
            if not self._is_harmless(saying, touched) or self._is_doubtful(saying):
                yield unspent(saying.span, "uncounted_event")

    def _opens_a_list(self, saying: Saying, touched: list[Mention]) -> bool:
        """As "a plank for the seat" does before "and 5 planks for the back", and "her parents" before "and 3 aunts"."""
        gaps = [each for each in saying.dependents if each.link == "gap" and each in self.story.counted]
        counts_people = any(each.has("person") and each.slot == "object" for gap in gaps for each in gap.numbered)
        if counts_people and saying.mentions[-1].has("person") and saying.mentions[-1] is not saying.subject:
            return True
        return bool(gaps) and any(each.article == "indefinite" and each.slot == "object" for each in touched)

    def _is_open_comparison(self, saying: Saying) -> bool:
        """Wherever it stands, "Al is taller than Bo" denies that Al's height is Bo's."""
        if (
            any(each.vague and each.noun == "time" for each in saying.mentions)
            and saying.objects
            and saying.span[0] > self.begins
        ):
            return any(each.amount.degree or each.phrase.scale for each in saying.objects)  # "many times as long"
        if saying.has_part("degree") and saying.says("now") and saying.span[0] > self.begins:
            return not self.does("comparison")
        is_asked_of = saying.holder in self.question.lemmas or any(
            each.pronoun == "plural" for each in self.question.mentions
        )
        compares = saying.has_part("degree") and (bool(saying.standards) or saying.lemma == "have") and is_asked_of
        return compares and not self.does("comparison", "subtraction", "which", "compared", "rate")

    def _is_doubtful(self, saying: Saying) -> bool:
        proof = self.story.proof
        if proof.computes:
            return proof.is_involved and self._may_tell_more(saying)
        # An answer with no arithmetic has most likely missed some, if the story goes on about its times or things.
        is_beside = any(each.sentence == saying.sentence for each in self.story.counted) and saying.link != "to"
        is_about_them = any(each.is_placed or each.has("day") for each in saying.mentions)
        return (is_beside and saying not in self.story.live) or is_about_them

    def _may_tell_more(self, saying: Saying) -> bool:
        """In an involved problem, a statement about the story is seldom idle, whatever its verb."""
        story, touched = self.story, self.touched[saying]
        if saying.link in (*DEPENDENT, "gap") or saying.sentence in self.question.sentences:
            return False
        if saying.link == "whenever" or (saying.is_state and saying.link == "when"):
            return False
        name = story.verb_class(saying)
        if not touched and (name == "act" or saying.has_part("adjective") or not self._is_of_story(saying)):
            return False
        is_sharing = self.does("division") and (name in ("share", "put") or saying.says("equally"))
        return not is_sharing and not self._is_asked_about(saying)

    def _is_idle(self, saying: Saying) -> bool:
        if saying in self.story.live or self.touched[saying] or saying.lemma in GROUPS["scaling"]:
            return False
        if saying.sentence in self.question.sentences:
            return False
        is_party = self._is_party(saying)
        if is_party and saying.span[0] >= self.begins and saying.lemma != "be":
            return False
        return not (is_party or _is_by_someone(saying)) or GROUPS["far_reaching"].isdisjoint(saying.lemmas)

    def _is_party(self, saying: Saying) -> bool:
        """Whether its subject is one that a counted clause tells of."""
        subject = saying.subject
        is_anyone = subject is not None and (subject.pronoun in _ANYONE or bool(subject.numbers))
        is_shared = subject is not None and subject.pronoun == "thing" and subject.saying in self.story.counted
        return is_anyone or is_shared or saying.holder in self.parties

    def _is_of_story(self, saying: Saying) -> bool:
        return self._is_party(saying) or saying.holder in self.story.counted_lemmas

    def _is_harmless(self, saying: Saying, touched: list[Mention]) -> bool:
        if _repeats_an_event(saying) or self._takes_back(saying) or self._makes_an_exception(saying):
            return False
        if _says_equal(saying):
            is_rate = bool(saying.bases) and self.does("multiplication")  # "the same number in each"
            return is_rate or self.does("division")
        if saying.link == "gap" and not any(each.vague for each in touched):
            return self._is_idle_gap(saying)
        if saying.link in DEPENDENT and not self._is_an_event(saying, touched):
            return True
        if any(each.vague or (each.noun in ("part", "portion") and not each.article) for each in touched):
            return self._is_solved_or_superseded(saying)
        if saying.is_state or saying.lemma == "bear" or (saying.has_part("adjective") and not saying.objects):
            return self._is_plain_state(saying, touched)
        return self._is_plain_event(saying, touched)

    def _is_idle_gap(self, gap: Saying) -> bool:
        """After a number, "and to Bo" repeats it, and "and a bat" adds to what is spent."""
        is_bought = self.story.verb_class(gap) == "buy" and self.story.proof.asked.dimension == "money"
        return (bool(gap.objects) and not is_bought) or self.before.get(gap) not in self.story.counted

    def _takes_back(self, saying: Saying) -> bool:
        """A change may not stand with a "but", an "if" or a ", which was cancelled" after it."""
        if self.before.get(saying) not in self.story.changes or saying.dependents:
            return False
        if saying.link == "relative":
            is_added = "," in self.story.text.text[self.before[saying].span[1] : saying.span[0]]
            is_undone = (is_added and saying.clause.passive) or saying.clause.negation is not None
            is_anothers_bill = saying.lemma == "pay" and saying.holder != self.before[saying].holder
            is_returned = (saying.particle == "back" or saying.lemma == "return") and bool(self.touched[saying])
            return is_undone or is_anothers_bill or is_returned
        is_condition = saying.link in ("if", "or") and saying.sentence not in self.question.sentences
        return is_condition or not saying.joiners.isdisjoint(("but", "yet"))

    def _makes_an_exception(self, saying: Saying) -> bool:
        """It singles out one of those that a rate is taken for: "the first hour is on the house"."""
        bases = self.story.proof.bases | ({"one"} if self.does("each") else set())
        return any(each.is_placed and each.noun in bases for each in saying.mentions if each.noun)

    def _is_an_event(self, dependent: Saying, touched: list[Mention]) -> bool:
        """To decide to add a foot is one, where "to add a foot" is only a purpose and "that he built" a name."""
        host = dependent.host
        if dependent in self.story.live or host is None:
            return dependent.link == "ing" and any(each.sorts and not each.noun for each in touched)
        if host.lemma in ("like", "love", "enjoy", "hate"):
            return False
        is_carried_out = host.lemma in ("decide", "manage") and not host.objects
        return dependent.link not in ("to", "than") or (
            is_carried_out and any(each.article == "indefinite" for each in touched)
        )

    def _is_solved_or_superseded(self, vague: Saying) -> bool:
        first, start = self.story.first_term, vague.span[0]
        is_solved = self._is_asked_about(vague) and self.story.last_outcome > start
        return is_solved or (first is not None and start < first.span[0])

    def _is_plain_state(self, saying: Saying, touched: list[Mention]) -> bool:
        """Most are. But "the price is higher", "there is also a fee" and "they are empty" tell an amount."""
        if saying.sentence in self.question.sentences:
            return saying.link != "when" or "old" not in self.question.lemmas
        if self._relates_the_counted(saying, touched):
            return False
        if touched or self._is_of_story(saying):
            # Equal shares may well be full, but none of them is the largest.
            if self.does("division"):
                return not any(map(self.story.is_superlative, saying.words))
            if not GROUPS["amount_states"].isdisjoint(saying.lemmas):
                return False
        is_new_cost = any(each.noun in GROUPS["charges"] and not each.is_definite for each in touched)
        return not is_new_cost and GROUPS["unreal"].isdisjoint(saying.lemmas)

    def _relates_the_counted(self, saying: Saying, touched: list[Mention]) -> bool:
        """As "the last tray is short" and "all the swimmers are runners" do."""
        is_one_of_them = any(each.slot == "subject" and each.is_placed for each in touched)
        are_two_kinds = len({each.noun for each in touched if each.noun}) > 1 and not self.does("subtraction")
        return is_one_of_them or are_two_kinds or (bool(touched) and saying.has_part("degree"))

    def _is_plain_event(self, saying: Saying, touched: list[Mention]) -> bool:
        story, before = self.story, self.before.get(saying)
        if saying.clause.negation or ("nothing" in saying.lemmas and not touched):
            # "He wanted 3, but did not buy them" denies what the proof leaves out anyway.
            denies_aside = before is not None and bool(before.numbered) and before not in story.counted
            return denies_aside or not saying.clause.negation or saying.lemma not in GROUPS["completing"]
        is_in_the_proof = self._is_asked_about, self._only_says_when, self._is_told_by_the_proof, self._is_paid_for
        if any(holds(saying) for holds in is_in_the_proof):
            return True
        if self._moves_the_counted(saying, touched) or self._does_more_of_it(saying):
            return False
        if touched and story.verb_class(saying) in ("rise", "fall"):
            return False
        if saying.lemma in HARMLESS["scene_verbs"] or story.verb_class(saying) in _IDLE_CLASSES:
            return True
        if not story.proof.computes and self._is_party(saying):
            return False  # An answer with no arithmetic has most likely missed some.
        return self._only_rearranges(saying) if touched else self._is_about_other_things(saying)

    def _is_paid_for(self, saying: Saying) -> bool:
        """As "she buys a ring" does, where the proof takes off what "the ring costs"."""
        wares = [each.subject for each in self.story.changes if each.lemma == "cost" and not each.bases]
        priced = [(each.noun, each.sorts) for each in wares if each]
        are_priced = [each.article == "indefinite" and (each.noun, each.sorts) in priced for each in saying.objects]
        is_own = saying.holder == self.question.holder and len(saying.mentions) == 2
        return saying.lemma == "buy" and is_own and are_priced == [True]

    def _is_told_by_the_proof(self, saying: Saying) -> bool:
        """No one does it, or it makes "as many as she can", or it ends a counted move: "4 woke up and left"."""
        subject, story = saying.subject, self.story
        if subject is None or subject.phrase.head is None or subject.phrase.head.norm not in ("nobody", "no one"):
            is_greedy = any(each.amount.degree for each in saying.objects) and self.does("remainder", "floor")
            return is_greedy or (subject in story.used and self._ends_a_move(saying))
        return True

    def _ends_a_move(self, saying: Saying) -> bool:
        story, before = self.story, self.before.get(saying)
        is_exit = saying.link == "and" and not saying.objects and story.verb_class(saying) == "leave"
        return is_exit and before is not None and before in story.changes and not story.direction(before)

    def _is_asked_about(self, saying: Saying) -> bool:
        """The question asks for the amount of this very event, which the proof works back to."""
        story = self.story
        is_unequal = any(each.vague and each.vague.norm == "most" for each in saying.mentions)
        is_unequal = is_unequal or (saying.has_part("degree") and self.does("division"))
        if is_unequal or not self.does("subtraction", "division"):
            return False
        is_purchase = story.verb_class(saying) in ("buy", "pay") and story.proof.asked.dimension == "money"
        asks_rest = self.question.says("left", "now") or (
            "have" in self.question.lemmas and not self.question.is_of_the_past
        )
        if is_purchase and not asks_rest and saying.particle != "back":
            return True
        way, events = story.direction(saying), [each for each in self.question.sayings if not each.is_state]
        return any(each.lemma == saying.lemma or story.direction(each) == way != "" for each in events)

    def _only_says_when(self, saying: Saying) -> bool:
        """As "after he buys the game" does, of an event that is told elsewhere."""
        is_more = saying.says("also") or any(each.noun in GROUPS["portions"] for each in saying.mentions)
        links = {saying.link, *(word.sense for word in saying.clause.joiners)}
        is_known = saying.sentence in self.question.sentences or saying.lemma in self.deeds
        if "whenever" in links:  # "each time he walks the dog"
            return "time" in self.story.proof.bases
        return is_known and not is_more and not links.isdisjoint(("after", "before", "when"))

    def _moves_the_counted(self, saying: Saying, touched: list[Mention]) -> bool:
        """As "they come back" does, where they are what is counted, and "she takes them back"."""
        story, subject = self.story, saying.subject
        is_return = saying.particle == "back" or saying.lemma == "return"
        if is_return and self._is_party(saying) and not story.dimensions.isdisjoint(("length", "time")):
            return True
        if subject and not saying.objects and self.question.is_state and story.changes and self._is_counted(subject):
            return is_return or story.verb_class(saying) in ("arrive", "leave")
        return (is_return and bool(touched)) or any(each.slot == "with" and not each.noun for each in touched)

    def _is_counted(self, subject: Mention) -> bool:
        return (
            subject.phrase.head is None or subject.noun in self.story.kinds or subject.pronoun in ("plural", "everyone")
        )

    def _does_more_of_it(self, saying: Saying) -> bool:
        """It has a counted clause's verb and nothing else to do it to, as in "and drives home", or "the same" one."""
        if "same" in saying.lemmas and self._is_party(saying) and not self.does("multiplication"):
            return True
        is_other = any(each.noun and not self.story.may_be_counted(each) for each in saying.objects)
        is_condition = saying.sentence in self.question.sentences or saying.link in DEPENDENT
        return saying.lemma in self.deeds and not is_other and not is_condition

    def _only_rearranges(self, saying: Saying) -> bool:
        """To put the things somewhere changes nothing, if no other stock is set aside that they could join."""
        name, story = self.story.verb_class(saying), self.story
        is_moved = name in ("put", "bring") or (name == "share" and self.does("division"))
        return is_moved and len(story.used) == len(story.numbered)

    def _is_about_other_things(self, saying: Saying) -> bool:
        """A thing that the text speaks of as known may be what is counted, by another name: "returned the gift"."""
        name, plain, is_deed = self.story.verb_class(saying), HARMLESS["scene_objects"], _is_by_someone(saying)
        if saying.clause.passive and saying.subject and saying.subject.is_definite:
            return is_deed or saying.holder in plain
        if is_deed and name in _PRICED_CLASSES and "money" in self.story.dimensions:
            return name == "get" and all(each.noun in plain for each in saying.objects)
        if not is_deed and self._is_of_story(saying) and not (name and saying.objects):
            return False  # "The bus empties."
        known = [each for each in saying.objects if each.is_definite or each.pronoun]
        return not (is_deed or name) or all(each.noun in plain for each in known)


def _is_by_someone(saying: Saying) -> bool:
    subject = saying.subject
    if subject is None or subject.phrase.head is None or saying.lemma in ("happen", "occur"):
        return True
    return subject.pronoun not in ("", "thing") or subject.has("person", "name", "animal")


def _repeats_an_event(saying: Saying) -> bool:
    """As "so did Bo", "Bo did another" and "Bo followed suit" do."""
    if saying.lemma == "do" and not saying.clause.negation and saying.link not in DEPENDENT:
        return all(not each.noun or each.has("person", "name") for each in saying.objects)
    return saying.lemma == "follow" and "suit" in saying.lemmas


def _says_equal(saying: Saying) -> bool:
    return any(each.noun in GROUPS["measures"] and each.modifiers & {"same", "equal"} for each in saying.mentions)
