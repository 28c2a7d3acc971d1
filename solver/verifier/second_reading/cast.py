"""Who and what the phrases name: the words that describe each, with pronouns resolved."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Facet, Words
from wordstep.solver.verifier.second_reading.words import listed

_GENDERS = {"he": "male", "him": "male", "his": "male", "she": "female", "her": "female", "hers": "female"}
_SPEAKERS = {"i": "i", "me": "i", "my": "i", "we": "we", "us": "we", "our": "we", "you": "you", "your": "you"}
_REMEMBERED = 12


def _is_name(phrase: Phrase) -> bool:
    return bool(phrase.head and "name" in phrase.head.traits)


def _is_one(phrase: Phrase) -> bool:
    return bool(phrase.head and phrase.head.sense != "plural")


def _own_words(head: Word) -> Words:
    if head.norm in listed("empty") or head.lemma in listed("counting") or head.lemma in listed("sizes"):
        return NO_WORDS
    return frozenset(head.lemma.split() if "name" in head.traits else [head.lemma])


class Cast:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._recent: list[tuple[Words, str | None]] = []  # people, the likeliest antecedent last
        self._genders: dict[Words, str] = {}
        self._resolved: dict[tuple[int, int], Words] = {}
        self.people: set[Words] = set()
        self.names: list[Words] = []
        self._first_subject = NO_WORDS
        self._called: set[str] = set()  # common nouns that are names here
        self.party = 0  # how many the last list of people had
        self._subjects: set[Words] = set()
        self._thing = NO_WORDS
        self._aliases: dict[Words, Words] = {}  # "her brother", once he has a name

    def stem(self, word: Word) -> str:
        """One form for "broken", "breaks" and "break"."""
        if word.norm.endswith(("ed", "ing", "en")) or "participle" in word.traits:
            analyses = self._lexicon.analyses(word.norm)
            return next((found.lemma for found in analyses if found.pos == "verb"), word.lemma)
        return self._lexicon.singular(word.lemma) if word.sense == "plural" or word.norm[-1] == "s" else word.lemma

    def sorts(self, phrase: Phrase) -> Words:
        """The words that narrow its noun."""
        words = {self.stem(word) for word in phrase.modifiers if word.norm not in listed("idle")}
        return frozenset(words).union(*(self.describe(phrase.of) if phrase.of else ()))

    def describe(self, phrase: Phrase) -> Facet:
        head = phrase.head
        if head and (head.norm in _GENDERS or head.norm in _SPEAKERS):
            return (self.pronoun(head),)
        if head and head.span in self._resolved:
            return (self._resolved[head.span],)
        words = self.sorts(phrase)
        if phrase.conjuncts:
            return tuple(words | each for conjunct in phrase.conjuncts for each in self.describe(conjunct))
        words |= _own_words(head) if head else NO_WORDS
        self._note_appositions(phrase, words)
        return (self._aliases.get(words, words),) if words else ()

    def _note_appositions(self, phrase: Phrase, words: Words) -> None:
        for other in (part.phrase for part in phrase.parts if part.kind == "apposition" and part.phrase):
            for also in self.describe(other)[:1] if not other.amount else ():
                if _is_name(phrase):
                    self._aliases[also] = words
                elif _is_name(other):
                    self._aliases[words] = also

    def owner(self, phrase: Phrase) -> Facet:
        if phrase.owner:
            return self.describe(phrase.owner)
        if phrase.determiner and (phrase.determiner.norm in _GENDERS or phrase.determiner.norm in _SPEAKERS):
            return (self.pronoun(phrase.determiner),)
        return self.owner(phrase.of) if phrase.of else ()

    def is_person(self, phrase: Phrase) -> bool:
        if phrase.conjuncts:
            return any(map(self.is_person, phrase.conjuncts))
        head = phrase.head
        is_pronoun = head and (head.norm in _GENDERS or head.norm in _SPEAKERS)
        return bool(head and (is_pronoun or head.traits & {"name", "person"} or head.text in self._called))

    def take_as_name(self, subject: Phrase) -> None:
        """The bare, capitalised subject of a deed is somebody, though the lexicon knows "Wren" as a bird."""
        head = subject.head
        is_bare = not (subject.determiner or subject.amount or subject.modifiers or subject.owner or subject.of)
        if head and is_bare and head.sense == "singular" and head.text.istitle() and "unit" not in head.traits:
            self._called.add(head.text)

    def pronoun(self, word: Word) -> Words:
        if word.norm in _SPEAKERS:
            self.people.add(frozenset({_SPEAKERS[word.norm]}))
            return frozenset({_SPEAKERS[word.norm]})
        if word.span not in self._resolved:
            self._resolved[word.span] = self._antecedent(word, NO_WORDS)
        return self._resolved[word.span]

    def meet(self, subject: Phrase | None, others: list[Phrase]) -> None:
        """Resolves the pronouns of a clause, then remembers its people, the subject as the most prominent."""
        if subject:
            for phrase in others:
                if phrase.span < subject.span and phrase.owner:
                    self._remember(phrase.owner)
            self.owner(subject)
            self._remember(subject)
        actor = next(iter(self.describe(subject)), NO_WORDS) if subject else NO_WORDS
        self._subjects.add(actor)
        if subject and others and _is_one(subject) and not self._first_subject:
            self._first_subject = actor  # a "he" with nobody named is the dragon, or the hat maker
        for phrase in others:
            if phrase.head and phrase.head.norm in ("him", "her"):
                self._resolved.setdefault(phrase.head.span, self._antecedent(phrase.head, actor))
            if not (subject and subject.determiner and subject.determiner.norm in _GENDERS):
                self._bind_possessives(phrase, actor)
            self.owner(phrase)
        for phrase in others:
            self._remember(phrase, behind=int(actor in self.people or subject is None))

    def _bind_possessives(self, phrase: Phrase, actor: Words) -> None:
        """In "Jo's dad ate half of his figs" they are the dad's."""
        word = phrase.determiner
        known = next((gender for who, gender in self._recent if who == actor), None)
        if phrase.of and word is None:
            self._bind_possessives(phrase.of, actor)
        elif word and known and _GENDERS.get(word.norm) == known:
            self._resolved.setdefault(word.span, actor)

    def differ(self, one: Words, other: Words) -> bool:
        """Whether they are known to be of different sexes."""
        known = {who: gender for who, gender in self._recent if gender} | self._genders
        return one in known and other in known and known[one] != known[other]

    def resolve_it(self, subject: Phrase | None) -> None:
        if subject and subject.head and subject.head.norm == "it" and self._thing:
            self._resolved[subject.head.span] = self._thing

    def note_thing(self, subject: Phrase | None, is_counted: bool) -> None:
        """A subject "it" is the last thing that was told with an amount, or failing that the first thing."""
        is_a_thing = subject and subject.head and subject.head.sense != "plural" and not self.is_person(subject)
        if subject and is_a_thing and (is_counted or not self._thing):
            words = (*self.describe(subject), *(self.owner(subject) if subject.owner else ()))
            self._thing = NO_WORDS.union(*words) or self._thing

    def _antecedent(self, word: Word, barred: Words) -> Words:
        gender = _GENDERS[word.norm]
        people = [(who, self._genders.get(who, known)) for who, known in reversed(self._recent) if who != barred]
        fitting = [who for who, known in people if known in (gender, None)] or [who for who, _ in people]
        sure = [who for who, known in people[:2] if known == gender and who in self.names]
        if sure and fitting[0] in self._subjects and sure[0] in self._subjects:
            fitting = sure
        who = fitting[0] if fitting else self._first_subject or frozenset({gender})
        self._genders.setdefault(who, gender)
        self.people.add(who)
        return who

    def _remember(self, phrase: Phrase, behind: int = 0) -> None:
        for inner in (*phrase.conjuncts, *filter(None, [phrase.owner])):
            self._remember(inner, behind)
        if phrase.conjuncts and all(self.is_person(each) and _is_one(each) for each in phrase.conjuncts):
            self.party = len(phrase.conjuncts)
        head = phrase.head
        if head and self.is_person(phrase) and not phrase.amount and not phrase.conjuncts:
            who = next(iter(self.describe(phrase)), NO_WORDS)
            self.people.add(who)
            if _is_one(phrase) and head.norm not in _SPEAKERS:
                self._bring_forward(who, phrase, head, behind)

    def _bring_forward(self, who: Words, phrase: Phrase, head: Word, behind: int) -> None:
        is_name = _is_name(phrase) or head.text in self._called or who in self._aliases.values()
        if is_name and who not in self.names:
            self.names.append(who)
        told = (self._lexicon.gender(word.lemma) for word in (*phrase.modifiers, head))
        gender = min(head.traits & {"male", "female"}, default=None) or next(filter(None, told), None)
        self._recent = [each for each in self._recent[-_REMEMBERED:] if each[0] != who]
        # "His brother" does not take the pronoun from the one whose brother he is.
        is_minor = not is_name and bool(phrase.determiner and phrase.determiner.norm in _GENDERS)
        self._recent.insert(max(len(self._recent) - max(behind, is_minor), 0), (who, gender))
