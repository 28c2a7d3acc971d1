"""Numbers that the text sets against those that the proof uses: Bo's against Al's, or limes against lemons."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from itertools import product

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.story import Story

Words = dict[str, set[str]]
"""The words that could tell one amount from another, under the excuse that a difference in them gives."""

_NEAREST = 12
"""How many used numbers are tried as the twin of an unused one."""


class Rivals:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.words = {mention: _words(mention) for mention in story.numbered}
        for mention, words in self.words.items():
            words["other_occasion"] |= _scene(story, mention.saying)
        self.used = sorted(story.used, key=lambda mention: mention.span)
        asked = [each for saying in story.question.sayings for each in saying.mentions]
        self.asked = {word for each in asked for word in _own_words(each)} | ({story.question.holder} - {""})
        self.asked |= {saying.lemma for saying in story.question.sayings}
        self.told = {word for each in self.used for word in _flat(self.words[each])} | self.asked

    def excuse(self, mention: Mention) -> str:
        """It has a word that the text sets against one that picks out a used number."""
        for rule, words in self.words[mention].items():
            if not words.isdisjoint(self._foreign[rule]) and self._stays_apart(rule, mention):
                return rule
        return "other_holder" * (self._is_anothers_stock(mention) or self._is_a_bystanders(mention))

    def set_apart(self, term: list[Mention], fellow: list[Mention]) -> Mention | None:
        """A number of the term that has a rival word, where its twin in a fellow term has one that picks it out."""
        own, other = ({word for each in side for word in _flat(self.words[each])} for side in (term, fellow))
        if (own - other).isdisjoint(self._named) and (found := self._by_sort(term, fellow, own, other)):
            return found
        pairs = [
            (mention, twin)
            for mention, twin in product(term, fellow)
            if mention is not twin and _are_twins(twin, mention)
        ]
        apart = set(term).symmetric_difference(fellow) if len(term) > 1 else set()
        return next((mention for mention, twin in pairs if self._is_passed_over(mention, twin, apart)), None)

    def _by_sort(self, term: list[Mention], fellow: list[Mention], own: set[str], other: set[str]) -> Mention | None:
        for mention, twin in product(term, fellow):
            are_changes = {mention.saying, twin.saying} <= self.story.changes
            if are_changes or _are_twins(twin, mention):
                picked, own_sorts = (_sorts(twin) - own) & self._named, _sorts(mention) - other
                if any(_noun_of(mention, word) == _noun_of(twin, each) for word in own_sorts for each in picked):
                    return mention
        return None

    def _is_passed_over(self, mention: Mention, twin: Mention, factors: set[Mention]) -> bool:
        """A later number is told of the twin by name, as in "3 miles of the north trail", and none is of this one."""
        own, other = self.words[mention], self.words[twin]
        later = [each for each in self.used if each.span > max(mention.span, twin.span) and each not in factors]
        later = [each for each in later if self._leads_to_question(each)]
        naming = {word for each in later for word in _flat(self.words[each]) | _owners(each)} | self._alternatives
        if not (_flat(own) - _flat(other)).isdisjoint(naming | self._named):
            return False
        rules = [rule for rule in own if own[rule] - _flat(other) and (other[rule] - _flat(own)) & naming]
        return any(not self._may_take_in_all(rule, mention) for rule in rules)

    def _leads_to_question(self, mention: Mention) -> bool:
        """It is told in the question's sentence, or just before it as a part of some one thing."""
        sentence, asked = mention.saying.sentence, min(self.story.question.sentences, default=0)
        return sentence == asked or (sentence == asked - 1 and bool(_owners(mention)))

    def _may_take_in_all(self, rule: str, mention: Mention) -> bool:
        """The question asks for a total, or names the things, their holders or their places by a word for all."""
        story, question = self.story, self.story.question
        is_pointed = any(each.phrase.determiner and each.phrase.determiner.norm == "that" for each in question.mentions)
        if question.says("total") or "total" in question.lemmas or story.proof.does("comparison"):
            return True
        if rule in ("other_kind", "other_sort") and story.proof.asked.dimension == "count":
            return (
                not self._alternatives
                and not is_pointed
                and bool(story.proof.asked.unit)
                and story.proof.asked.unit in self.asked
            )
        is_of_several = any(each.pronoun == "plural" and each.slot == "subject" for each in question.mentions)
        return (rule == "other_holder" and is_of_several) or (
            rule != "other_holder"
            and not is_pointed
            and not story.proof.does("multiplication")
            and not any(map(_owners, self.used))
        )

    @cached_property
    def _alternatives(self) -> set[str]:
        """The "red" and "yellow" of "how many chose red or yellow"."""
        text, sayings = self.story.text, self.story.question.sayings
        words = [text.tokens[place].norm for saying in sayings for place in text.within(saying.span)]
        return {words[place + step] for place in range(1, len(words) - 1) if words[place] == "or" for step in (-1, 1)}

    @cached_property
    def _named(self) -> set[str]:
        """The question's words, and those of the clauses with no number that lead up to it."""
        sayings = [
            each for each in self.story.told if each.sentence in self.story.question.sentences and not each.numbered
        ]
        return self.asked | {word for saying in sayings for each in saying.mentions for word in _own_words(each)}

    def is_dead_end(self, mention: Mention) -> bool:
        """A rate leads nowhere if nothing that the proof or the question speaks of is at one of its ends."""
        bases = {noun for _, noun in mention.saying.bases if noun} | _holders_of(mention)
        if mention.scales or not bases or any(map(dimension_of, bases)) or not self._counts_what_is_asked:
            return False
        is_new_kind = bool(mention.noun) and mention.kind not in self.told and not mention.dimension
        return bases.isdisjoint(self.told) or (is_new_kind and not self._is_covered(mention.kind))

    @cached_property
    def _counts_what_is_asked(self) -> bool:
        is_named = any(not self.asked.isdisjoint(self.words[each]["other_kind"]) for each in self.used)
        return is_named and self.story.proof.computes

    @cached_property
    def _picking(self) -> set[str]:
        """The question's words. Unless it asks for all, also those that tie two used numbers to one another."""
        question = self.story.question
        if question.says("total") or "total" in question.lemmas or self.story.proof.is_involved:
            return self.asked
        clauses: dict[Saying, set[str]] = {}
        for each in self.used:
            clauses.setdefault(each.saying, set()).update(
                self.words[each]["other_kind"], self.words[each]["other_holder"]
            )
        counts = Counter(word for words in clauses.values() for word in words)
        unasked = set() if self.asked & self.story.names else self.story.names
        return self.asked | {word for word, count in counts.items() if count > 1} - unasked

    @cached_property
    def _foreign(self) -> Words:
        found: Words = {rule: set() for rule in ("other_kind", "other_sort", "other_holder", "other_occasion")}
        for mention in (each for each in self.story.numbered if each not in self.story.used):
            own = self.words[mention]
            for twin in [each for each in self.used if _are_twins(each, mention)][:_NEAREST]:
                for rule, words in self.words[twin].items():
                    if not (words - _flat(own)).isdisjoint(self._picking):
                        found[rule] |= {word for word in own[rule] - self.told if not self._is_covered(word)}
        return found

    def _is_anothers_stock(self, mention: Mention) -> bool:
        """What Bo has is no part of what Al has, even where one gives to the other."""
        story, holder = self.story, mention.saying.holder
        subjects = [each for each in story.question.mentions if each.slot == "subject" and each.has("person")]
        is_of_one = story.question.holder in story.names or any(each.article == "possessive" for each in subjects)
        is_asked = story.question.is_state and is_of_one and story.proof.does("transfer")
        return _is_plain_measure(mention) and is_asked and holder in story.names - self.asked

    def _is_a_bystanders(self, mention: Mention) -> bool:
        """The proof compares the one who is asked about with another, and this is the plain measure of a third."""
        saying = mention.saying
        if saying.subject is None or not _is_plain_measure(mention) or not self._compares_the_asked:
            return False
        is_third = bool(_own_words(saying.subject) - self.story.counted_lemmas - self.asked)
        return is_third and any(_is_plain_measure(each) and mention.noun in ("", each.noun) for each in self.used)

    @cached_property
    def _compares_the_asked(self) -> bool:
        story = self.story
        is_of_several = any(each.pronoun == "plural" for saying in story.live for each in saying.mentions)
        compared = [each.saying.subject for each in self.used if not _is_plain_measure(each)]
        is_named = any(frozenset() < _own_words(each) <= self.asked for each in compared if each is not None)
        return is_named and story.proof.does("comparison") and not (is_of_several or story.question.says("total"))

    def is_a_strangers_measure(self, mention: Mention) -> bool:
        """ "His lesson costs $30", where nothing else speaks of lessons or of money."""
        saying = mention.saying
        is_foreign = bool(mention.dimension) and mention.dimension not in self.story.dimensions
        return is_foreign and saying.lemma in ("cost", "weigh") and not saying.bases and saying.holder not in self.told

    def _is_covered(self, word: str) -> bool:
        """Roses are among the flowers that are asked for, and boys may well be among the students."""
        lexicon, nouns = self.story.lexicon, self.asked | self.story.kinds
        is_of_any_role = word in GROUPS["sexes"] and any(
            lexicon.may_be(word, each) for each in self.story.kinds - GROUPS["sexes"]
        )
        return word in GROUPS["anything"] or is_of_any_role or any(lexicon.is_a(word, each) for each in nouns)

    def _stays_apart(self, rule: str, mention: Mention) -> bool:
        """Where there are two sorts or two places, a change that names neither may be to either."""
        story, saying = self.story, mention.saying
        alike = [each for each in self.used if each.kind in ("", mention.kind) and each.saying in story.changes]
        if rule == "other_sort":
            return all(self.words[each][rule] or not each.noun or each.is_definite for each in alike)
        if rule == "other_occasion":
            is_moved = not self.words[mention][rule].isdisjoint(self.asked - {""}) and not saying.is_state
            return not story.question.is_state or (all(self.words[each][rule] for each in alike) and not is_moved)
        return True


def _are_twins(used: Mention, unused: Mention) -> bool:
    """They are told in the same way."""
    one, other = used.saying, unused.saying
    are_alike = one.lemma == other.lemma or (one.is_state and other.is_state)
    are_commensurate = used.dimension == unused.dimension or not (used.noun and unused.noun)
    return are_alike and are_commensurate and (used.scales, bool(one.bases)) == (unused.scales, bool(other.bases))


def _flat(words: Words) -> set[str]:
    return set().union(*words.values())


def _own_words(mention: Mention) -> set[str]:
    """Its noun and its sorts. "This week" is told from last week by its determiner."""
    word = mention.phrase.determiner
    pointing = {"this"} if word is not None and word.norm == "this" and mention.has("time") else set()
    return ({mention.noun} | mention.sorts | pointing) - {""}


def _words(mention: Mention) -> Words:
    saying = mention.saying
    inside = [each for each in saying.mentions if each.top is mention.top]
    around = [each for member in saying.family for each in member.mentions if _is_setting(each, mention)]
    subjects = [each for each in around if each.place == "subject" and each.saying is saying]
    holder = {word for each in subjects for word in _own_words(each)}
    holder |= {each.noun for each in saying.standards if each.has("name")}
    return {
        "other_kind": {each.noun for each in inside if each.slot != "owner"} - GROUPS["counting"] - {""}
        | {mention.kind} - {""},
        "other_sort": {word for each in inside for word in each.sorts} | _predicates(saying),
        "other_holder": (holder | {saying.holder}) - {"", mention.noun} - HARMLESS["modifiers"],
        "other_occasion": {word for each in around if each not in subjects for word in _own_words(each)},
    }


def _is_setting(other: Mention, mention: Mention) -> bool:
    """It says who, where or when, and is no part of another number of the same list."""
    is_list_mate = other.top.slot == "conjunct" and other.place == mention.place
    is_host = other.saying is not mention.saying and other.place == "subject"
    return other.top is not mention.top and not (is_list_mate or is_host or other.phrase.conjuncts)


def _holders_of(mention: Mention) -> set[str]:
    """The "nets" of "nets of 8", and the "case" of "5 boxes in a case"."""
    if mention.slot == "of" and mention.outer is not None and not mention.outer.numbers:
        return {mention.outer.noun} if mention.outer.has("container", "group") or not mention.noun else set()
    places = [each for each in mention.saying.mentions if each.slot == "in" and each.article == "indefinite"]
    return {each.noun for each in places if each.has("container") and mention.saying.lemma == "be"}


def _sorts(mention: Mention) -> set[str]:
    """The adjectives of its own phrase and of its setting, where each is said of a noun that its twin may share."""
    saying = mention.saying
    return {
        word for each in saying.mentions if each.top is mention.top or _is_setting(each, mention) for word in each.sorts
    }


def _noun_of(mention: Mention, sort: str) -> str:
    return next(each.noun for each in mention.saying.mentions if sort in each.sorts)


def _owners(mention: Mention) -> set[str]:
    """The words of the one thing that it is a part of: "Tuesday's patients", "the north trail"."""
    whole = mention.phrase.of
    if whole is None or not (whole.owner or (whole.determiner and whole.modifiers)):
        return set()
    inside = [each for each in mention.saying.mentions if each.top is mention.top and each is not mention]
    return {word for each in inside for word in _own_words(each)}


def _predicates(saying: Saying) -> set[str]:
    return {part.word.lemma for part in saying.parts if part.kind == "adjective" and part.word and not saying.is_state}


def _scene(story: Story, saying: Saying) -> set[str]:
    """The place that opens a sentence holds of its later clauses too, unless they name one of their own."""
    opening = story.openings[saying.sentence]
    if (
        saying is opening
        or saying.clause.fronted
        or any(each.slot in ("at", "in") and not each.numbers for each in saying.mentions)
    ):
        return set()
    phrases = [part.phrase for part in opening.clause.fronted if part.word and part.word.norm in ("at", "in")]
    return {word for each in opening.mentions if each.phrase in phrases for word in _own_words(each)}


def _is_plain_measure(mention: Mention) -> bool:
    saying = mention.saying
    return saying.is_state and not (saying.standards or mention.scales or mention.amount.degree)
