"""Who a phrase refers to: names, descriptions and pronouns."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.facts import NOTHING, Party
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse.attributes import possessor_pronoun
from wordstep.reader.grammar.features import is_definite, number_of

_PERSON = frozenset({"person"})
_FIXED = {"speaker": ("i", "I"), "speakers": ("we", "we"), "hearer": ("you", "you"), "someone": ("someone", "someone")}
_EMPTY_MODIFIERS = {
    "same",
    "own",
    "entire",
    "whole",
    "total",
    "different",
    "certain",
    "such",
    "particular",
    "single",
    "full",
}
_SAME_RELATIVES = {
    "mom": "mother",
    "mum": "mother",
    "dad": "father",
    "grandma": "grandmother",
    "grandpa": "grandfather",
}
_NOT_IT = {"person", "plural", "time", "unit", "pronoun", "name", "each"}
EVERYONE = Party("they", "they", traits=frozenset({"person", "plural", "anyone"}))


class Referents:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text = text
        self._lexicon = lexicon
        self.persons: list[Party] = []  # singular, the latest mention last
        self.holders: set[str] = set()
        self.possessors: set[str] = set()  # those said to have things, as against those who only took some
        self.takers: set[str] = set()
        self._subjects: list[Party] = []
        self._mentioned: list[Party] = []
        self._groups: list[Party] = []
        self._things: list[Party] = []
        self._last_pronoun: dict[str, Party] = {}
        self._aliases: dict[tuple[str, str], Party] = {}
        self.asking = False
        self.located = False  # the clause says where things are
        self.named_here: set[str] = set()  # a pronoun subject is not someone whom its own clause names
        self.labels: list[Word] = []  # numbers that name rather than count: "in 2019", "day 2"
        self.names_ahead: list[Phrase] = []  # for a pronoun that comes before its name

    def party(self, phrase: Phrase, subject: Party | None = None, holding: bool = False) -> Party:
        """`subject` is the subject of the clause, when the phrase is not: "gave him" is someone else."""
        head = phrase.head
        if head is not None and head.sense == "month" and any(person.head == head.norm for person in self.persons):
            phrase = as_name(phrase)
            head = phrase.head
        if phrase.conjuncts:
            return self._group(phrase, subject)
        if (
            head is None
            and is_definite(phrase)
            and phrase.amount
            and phrase.amount.number
            and not phrase.modifiers
            and (phrase.of is None or (phrase.of.head and phrase.of.head.norm == "them"))
            and len(self.persons) > 1
        ):
            return EVERYONE  # "the three of them"
        if head is None and phrase.of is not None:  # "each of them", "one of the boxes", "3 of her friends"
            inner = self.party(phrase.of, subject)
            return replace(
                inner, modifiers=inner.modifiers | self._which_one(phrase), traits=inner.traits | self._marks(phrase)
            )
        if head is not None and "pronoun" in head.traits:
            return self._pronoun(head, subject, holding)
        party = self._described(phrase, subject)
        party = self._aliases.get((party.head, party.owner), party)
        for part in phrase.parts:
            if part.kind == "apposition" and part.phrase is not None and not part.phrase.conjuncts:
                party = self._apposed(party, self._described(part.phrase, subject))
        self._remember(party)
        return party

    def subject(self, phrase: Phrase, holding: bool) -> Party:
        head = phrase.head
        if (
            head
            and head.lemma != "rest"
            and number_of(phrase) != "plural"
            and not (phrase.determiner or phrase.owner or phrase.amount or phrase.modifiers or phrase.of)
        ) and not head.traits & {"name", "pronoun", "mass", "time", "unit"}:  # A lone noun with no article is a name.
            phrase = replace(phrase, head=replace(head, sense="", traits=frozenset({"name"})))
        party = self.party(as_name(phrase), holding=holding)
        self._note_subject(party)
        return party

    def _note_subject(self, party: Party) -> None:
        if "animal" in party.traits or ("name" in party.traits and "label" in party.traits):
            self._things.append(party)
        if party.traits & {"person", "name", "animal"}:
            self._subjects.append(party)
            for gender, referent in list(self._last_pronoun.items()):
                if (
                    referent.head != party.head
                    and self._fits(party, gender)
                    and "name" in party.traits
                    and party.head in self.holders
                ):
                    del self._last_pronoun[gender]
        elif "pronoun" not in party.traits:
            self._things.append(party)

    def place(self, phrase: Phrase, subject: Party | None) -> Party:
        """What follows "in", "on" or "at" is no person, though it has a name."""
        head = phrase.head
        if head is not None and "name" in head.traits and not any(person.head == head.norm for person in self.persons):
            phrase = replace(phrase, head=replace(head, traits=head.traits | {"title"}))
        return self.party(phrase, subject)

    def note_thing(self, phrase: Phrase) -> None:
        """ "has a rope 54 feet long" gives "it" something to stand for."""
        (self._things if phrase.size else self._mentioned).append(self._described(phrase, None))

    @property
    def has_a_thing(self) -> bool:
        return any("plural" not in thing.traits for thing in self._things)

    def _apposed(self, party: Party, other: Party) -> Party:
        name, role = (other, party) if "name" in other.traits else (party, other)
        if "name" in name.traits:
            name = replace(name, traits=name.traits | (role.traits & {"male", "female", "animal"}))
            self._aliases[role.head, role.owner] = name
        return name

    def _group(self, phrase: Phrase, subject: Party | None) -> Party:
        members: list[Party] = []
        for conjunct in phrase.conjuncts:
            if conjunct.head is not None and conjunct.head.lemma in ("part", "portion") and (conjunct.of or phrase.of):
                raise refuse("underdetermined", "The text does not say how large a part this is.", conjunct.span)
            shared = (
                replace(conjunct, determiner=phrase.determiner, owner=phrase.owner) if is_definite(phrase) else conjunct
            )
            members.append(self.party(shared, subject))
            if subject is None and "name" in members[-1].traits:
                self._subjects.append(members[-1])  # "Noor and her aunt"
        traits = frozenset.intersection(*(member.traits & {"person", "time", "day"} for member in members))
        group = Party(
            "",
            self._words(phrase),
            members=tuple(members),
            spans=tuple(c.span for c in phrase.conjuncts),
            traits=traits | {"plural"},
        )
        if "person" in traits:
            self._groups.append(group)
        return group

    def _described(self, phrase: Phrase, subject: Party | None) -> Party:
        head = phrase.head
        modifiers = frozenset(modifier_key(w.norm) for w in phrase.modifiers if w.norm not in _EMPTY_MODIFIERS)
        modifiers |= self._which_one(phrase)
        if head is None or head.lemma == "one":
            like = self._latest_like(phrase)
            if like is not None and phrase.owner is not None:  # "Ravi's", after "Noor's rope"
                return replace(like, text=self._words(phrase), owner=self.party(phrase.owner).head)
            return Party(
                like.head if like else "",
                self._words(phrase),
                modifiers,
                traits=self._marks(phrase) | (like.traits & _PERSON if like else NOTHING),
            )
        traits = head.traits | self._marks(phrase)
        lemma = _SAME_RELATIVES.get(head.lemma, head.lemma)
        if lemma == "cup" and phrase.of is None:
            traits -= {"unit"}
        if "label" in traits:
            self.labels.append(head)
        if "name" in traits:
            lemma = _SAME_RELATIVES.get(head.norm, head.norm)
            if not traits & {"time", "title"} and phrase.determiner is None:
                traits |= _PERSON
        elif (
            "person" in traits
            and not any(a.pos == "name" for a in self._lexicon.analyses(head.lemma))
            and (gender := self._lexicon.gender(head.lemma))
        ):
            traits |= {gender}
        owner = ""
        if phrase.owner is not None:
            owner = self.party(phrase.owner).head
        elif phrase.determiner is not None and phrase.determiner.sense == "possessive":
            owner = self.possessor(phrase.determiner, subject).head
        if phrase.of is not None:
            inner = self.party(phrase.of, subject)
            if inner.head and (
                (
                    "group" in traits
                    and (
                        "person" in inner.traits
                        or "animal" in inner.traits
                        or ("plural" in inner.traits and ("indefinite" not in traits or subject is not None))
                    )
                )
                or lemma in ("rest", "total", "kind", "type")
            ):
                return replace(
                    inner,
                    text=self._words(phrase),
                    modifiers=inner.modifiers | modifiers | ({"rest"} if lemma == "rest" else NOTHING),
                )
            modifiers |= {inner.head, *inner.modifiers}
        if head.norm.startswith(("this", "last", "next")) or (
            not modifiers and "time" in traits and phrase.determiner and phrase.determiner.norm == "this"
        ):
            modifiers |= {"this"}
        return Party(lemma, self._words(phrase), modifiers, owner, traits=traits)

    def _latest_like(self, phrase: Phrase) -> Party | None:
        """What "the second" or "Ravi's" is one of."""
        known = [party for party in reversed(self._mentioned) if "name" not in party.traits and party.head]
        if phrase.owner is not None:
            return next((party for party in known if party.owner), None)
        if not phrase.modifiers and phrase.amount is None:
            return None
        numbered = [party for party in known if any(word.startswith("#") for word in party.modifiers)]
        counted = [
            party
            for party in known
            if "counted" in party.traits and any(read_ordinal(word.norm) for word in phrase.modifiers)
        ]
        return next(
            iter(numbered or counted or [party for party in known if party.modifiers and phrase.modifiers]), None
        )

    def _which_one(self, phrase: Phrase) -> frozenset[str]:
        """ "one box ... another box" are the first and the second."""
        amount = phrase.amount
        if amount is None or amount.number is None or amount.number.value != 1:
            return NOTHING
        return frozenset({"#2" if amount.degree else "#1"})

    def _marks(self, phrase: Phrase) -> frozenset[str]:
        marks = set()
        determiner, amount = phrase.determiner, phrase.amount
        one = amount is not None and amount.number is not None and amount.number.value == 1
        if number_of(phrase) == "plural" or (amount is not None and not one):
            marks.add("plural")
        if any(word.norm in ("whole", "entire") for word in phrase.modifiers):
            marks.add("whole")
        if is_definite(phrase):
            marks.add("definite")
        elif determiner is not None:
            marks.add(determiner.sense)
        else:
            marks.add("indefinite" if one else "counted" if amount else "bare")
        return frozenset(marks)

    def _words(self, phrase: Phrase) -> str:
        """How to show it: its own words, with no amount and no relative clause."""
        pieces = (
            phrase.head,
            phrase.of,
            *phrase.conjuncts[-1:],
            *phrase.modifiers[-1:],
            phrase.determiner,
            phrase.owner,
        )
        end = max((piece.span[1] for piece in pieces if piece is not None), default=phrase.span[1])
        words = " ".join(self._text[phrase.span[0] : end].split()).replace(" 's", "'s")
        opens_with_name = (
            phrase.conjuncts
            or phrase.owner
            or (
                phrase.head
                and (
                    "name" in phrase.head.traits
                    or (phrase.head.sense in ("weekday", "weekdays", "month") and not phrase.modifiers)
                )
                and not phrase.determiner
            )
        )
        return (
            words
            if opens_with_name or (not words[1:2].islower() and words[1:2] != " ")
            else words[:1].lower() + words[1:]
        )

    def _remember(self, party: Party) -> None:
        self._mentioned.append(party)
        if party.traits & {"time", "unit"}:
            return
        if "person" in party.traits or (
            "animal" in party.traits and "definite" in party.traits and "plural" not in party.traits
        ):
            if "plural" in party.traits or "each" in party.traits:
                return
            self.persons = [known for known in self.persons if known.head != party.head or known.owner != party.owner]
            self.persons.append(party)

    def possessor(self, word: Word, subject: Party | None) -> Party:
        head = possessor_pronoun(word).head
        assert head is not None
        if (
            subject is not None
            and head.sense in ("male", "female")
            and "person" in subject.traits
            and (self._fits(subject, head.sense) or not any(head.sense in p.traits for p in self.persons))
        ):
            known = self._last_pronoun.get(head.sense)
            if (
                "name" in subject.traits
                or (known is None and not subject.owner)
                or (subject.owner and subject.head in self.possessors)
            ):
                return subject
        asking, self.asking = self.asking, False
        owner = self._pronoun(head, None, holding=False, owning=True)
        self.asking = asking
        return owner

    def _pronoun(self, word: Word, subject: Party | None, holding: bool, owning: bool = False) -> Party:
        sense = word.sense
        if sense in _FIXED:
            return Party(*_FIXED[sense], traits=frozenset({"person", "plural"}) if sense == "speakers" else _PERSON)
        if sense == "self" and subject is not None:
            return subject
        if sense in ("male", "female"):
            return self._person(word, subject, holding, owning)
        if sense == "thing":
            if (
                self.located
                and subject is not None
                and not subject.traits & {"person", "name", "animal", "plural", "pronoun"}
            ):
                return subject  # "A bowl has 30 olives in it."
            things = [p for p in self._things if "plural" not in p.traits and p is not subject]
            things = [p for p in things if holding and p.head in self.possessors] or things
            things = (
                things or [p for p in self._mentioned if not p.traits & _NOT_IT and p.head and p is not subject][-1:]
            )
            return things[-1] if things else Party("it", "it", traits=frozenset({"pronoun"}))
        if sense in ("plural", "everyone"):
            return self._they(sense)
        return Party(word.norm, word.norm, traits=frozenset({"pronoun"}))

    def _they(self, sense: str) -> Party:
        if self._groups and all(
            any(p.head == m.head for m in self._groups[-1].members) for p in self._subjects[-1:] if "name" in p.traits
        ):
            return self._groups[-1]
        return EVERYONE if sense == "plural" else replace(EVERYONE, traits=EVERYONE.traits | {"each"})

    def _fits(self, party: Party, gender: str) -> bool:
        other = "female" if gender == "male" else "male"
        bound = self._last_pronoun.get(other)
        taken = bound is not None and bound.head == party.head and gender not in party.traits
        return other not in party.traits and "plural" not in party.traits and "each" not in party.traits and not taken

    def _person(self, word: Word, subject: Party | None, holding: bool, owning: bool) -> Party:
        gender = word.sense
        others = [p for p in self.persons if subject is None or (p.head, p.owner) != (subject.head, subject.owner)]
        # A list of first names can be wrong about a gender, so a lone name fits either pronoun.
        fitting = [p for p in others if self._fits(p, gender)] or [
            p for p in others if "person" in p.traits and len(others) == 1
        ]
        fitting = [p for p in fitting if "person" in p.traits] or fitting
        if subject is None and not owning:
            fitting = [
                p for p in fitting if p.head not in self.named_here or p.owner or "name" not in p.traits
            ] or fitting
        for phrase in self.names_ahead if not fitting else ():
            name = self._described(phrase, None)
            if self._fits(name, gender) and (subject is None or name.head != subject.head):
                self._remember(name)
                fitting = [name]
                break
        if (
            not fitting
            and subject is None
            and self._things
            and not any("person" in p.traits for p in self._mentioned)
            and "plural" not in self._things[-1].traits
            and not owning
        ):
            fitting = [self._things[-1]]
        if not fitting:
            return self._last_pronoun.setdefault(
                gender, Party(gender, {"male": "he", "female": "she"}[gender], traits=frozenset({"person", gender}))
            )
        chosen = fitting[0] if len(fitting) == 1 else self._choose(word, fitting, holding, owning)
        self._last_pronoun[gender] = chosen
        return chosen

    def _choose(self, word: Word, fitting: list[Party], holding: bool, owning: bool) -> Party:
        def among(party: Party) -> bool:
            return any((party.head, party.owner) == (p.head, p.owner) for p in fitting)

        subjects = [p for p in self._subjects if among(p)]
        if owning and self._subjects and among(self._subjects[-1]) and "name" in self._subjects[-1].traits:
            return self._subjects[-1]
        if (known := self._last_pronoun.get(word.sense)) is not None and among(known):
            return known
        if (
            len(unowned := [p for p in fitting if not p.owner]) == 1
            and all(p.owner == unowned[0].head or p is unowned[0] for p in fitting)
            and not (
                self._subjects
                and self._subjects[-1].owner
                and self._subjects[-1].head in self.holders
                and among(self._subjects[-1])
            )
        ):
            return unowned[0]
        holders = [p for p in fitting if p.head in self.holders]
        if (
            holding
            and len(stating := [p for p in holders if p.head in self.possessors]) == 1
            and self._subjects[-1].head not in self.possessors - {stating[0].head}
            and word.span[0] > 0
            and self.takers & {p.head for p in holders}
        ):
            return stating[0]
        if holding and len(holders) == 1:
            return holders[0]
        named = [p for p in subjects if "name" in p.traits] or subjects
        sure = [p for p in named if word.sense in p.traits] if named and word.sense not in named[-1].traits else []
        named = [p for p in named if p.head not in self.named_here] or named
        latest = (sure or named or [p for p in fitting if "name" in p.traits] or fitting)[-1]
        tied = self._subjects and self._subjects[-1].members and sum(map(among, self._subjects[-1].members)) > 1
        if tied and owning:
            return next(p for p in self._subjects[-1].members if among(p))
        if tied or (
            len({p.head for p in named[-3:] if p.head in self.holders and p.head not in self.named_here}) > 1
            and not owning
        ):
            names = " or ".join(party.text for party in fitting[-2:])
            raise refuse("unresolved_reference", f'"{word.text}" could be {names}. Use the name instead.', word.span)
        return latest


def modifier_key(norm: str) -> str:
    """Ordinals are one modifier however they are spelt, and "the other" is the second."""
    place = 2 if norm == "other" else read_ordinal(norm)
    return f"#{place}" if place else norm


def as_name(phrase: Phrase) -> Phrase:
    """May, April and June are people where a person is expected."""
    head = phrase.head
    if head is None or head.sense != "month" or phrase.determiner or phrase.modifiers or not head.text[:1].isupper():
        return phrase
    return replace(phrase, head=replace(head, sense="", traits=frozenset({"name"})))
