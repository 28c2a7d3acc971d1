"""Turns one predication into facts: one for each amount in it, and a mention where it names things with no amount."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Party, Tag, Value
from wordstep.frames.graph import Spend
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Number, Phrase, Word
from wordstep.lexicon.units import rate_unit
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse import amounts, predicates, times
from wordstep.reader.discourse.actions import as_condition, as_having, in_active_voice, measured_aspect, verb_and_action
from wordstep.reader.discourse.attributes import ASPECTS, reworded
from wordstep.reader.discourse.kinds import CUE_MODIFIERS, MONEY, Kinds, common, is_elliptical, unit_kind
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.referents import Referents
from wordstep.reader.discourse.slots import Slot, Slots, slots_of, unsupported
from wordstep.reader.grammar.features import has_trait, is_definite, is_money, is_person, number_of

_PRICE_ACTIONS = {"buy": "pay", "get": "pay", "sell": "get", "want": "pay", "need": "pay"}
_PAYING_VERBS = {"order", "rent", "hire", "book"}


class Teller:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.lexicon = lexicon
        self.referents = Referents(text, lexicon)
        self.kinds = Kinds(lexicon)
        self.cues: list[Spend] = []
        self.told: list[Fact] = []
        self.sentence = 0
        self.ahead: Phrase | None = None  # the things counted in a question whose conditions are being told
        self.objects: list[Phrase] = []  # of the clause being told
        self.understood: set[tuple[int, int]] = set()  # the spans of loaded words that a rule has acted on
        self.inner: list[Fact] = []  # facts found inside phrases: the 10 in "3 of the 10 cups"
        self._subjects: dict[tuple[int, int], Party] = {}

    def spend(self, name: str, *words: Word | Number | None) -> None:
        self.cues += [Spend(word.span, "cue", name) for word in words if word is not None]

    def tell(self, predication: Predication) -> list[Fact]:
        """The facts of a predication, its main one first."""
        predication = in_active_voice(as_having(as_condition(reworded(predication), self.lexicon)))
        slots = slots_of(predication)
        self.spend("clause", *predication.cues, *slots.spent)
        self.understood.update(word.span for word in slots.equal_words)
        self.objects = [slot.phrase for slot in slots.with_role("object")]
        self.referents.asking = predication.question
        self.referents.named_here = {
            slot.phrase.head.norm for slot in slots.slots if slot.phrase.head and slot.role != "subject"
        }
        verb, action = verb_and_action(predication, self.lexicon)
        frame = Fact(Kind(), Value("vague", predication.span), verb, action, None, (), predication.span, self.sentence)
        frame.mode, frame.tense, frame.negated = predication.mode, predication.tense, predication.negation is not None
        if action in ("need", "want") and verb != "take":
            frame.mode = "need" if action == "need" else "wish"
        frame.cues = frozenset(
            slots.cues - {"each", "subject_each"}
            | {word.norm for word in predication.cues if word.norm == "but"}
            | ({"ongoing"} if predication.ongoing else set())
        )
        if times.is_about_age(predication, slots) or (
            frame.verb == "be" and any(f.kind.aspect == "age" for f in self.told)
        ):
            frame.shift = times.take_shift(self, slots, frame)
            if (
                frame.shift is None
                and frame.tense != "present"
                and frame.verb == "be"
                and times.is_about_age(predication, slots)
                and any(f.shift or f.tense != frame.tense for f in self.told if f.kind.aspect == "age")
            ):
                raise unsupported(predication.verb, "an age at an untold time")
        repeated = self._repeated(predication, slots)
        theme = self._theme(predication, slots, frame)
        self._set_roles(predication, slots, theme, frame)
        if predication.verb.lemma == "be" and (part := predicates.part_of_a_whole(self, predication, slots, frame)):
            return self._finish(predication, slots, part)
        if repeated is not None:
            frame = frame.but(
                verb=repeated.verb,
                action=repeated.action,
                subject=repeated.subject,
                tags=repeated.tags,
                formula="repeat",
                operands=(repeated,),
            )
            self.kinds.latest = repeated.kind
        facts: list[Fact] = []
        told = [theme] if theme else []
        told += [slot for slot in slots.slots if slot is not theme and self._is_amount(slot, predication)]
        for slot in sorted(told, key=lambda slot: slot.phrase.span[0]):
            made = self._slot_facts(predication, slots, slot, frame, slot is theme, facts)
            facts = made + facts if slot is theme else facts + made
        facts += predicates.mentions_in_circumstances(self, slots, frame, facts)
        return self._finish(predication, slots, facts)

    def _repeated(self, predication: Predication, slots: Slots) -> Fact | None:
        """ "That was 5 more than on Monday" tells the last amount again, as a comparison."""
        subject = predication.subject
        if (
            predication.verb.lemma != "be"
            or subject is None
            or subject.head is not None
            or subject.determiner is None
            or not predication.standard
        ):
            return None
        told = [fact for fact in self.told if fact.is_stated and not fact.role]
        if subject.determiner.norm not in ("that", "this") or not told:
            return None
        slots.slots = [slot for slot in slots.slots if slot.role != "subject"]
        return told[-1]

    def _is_amount(self, slot: Slot, predication: Predication) -> bool:
        amount = slot.phrase.amount
        if (
            amount
            and amount.number
            and amount.number.value == 1
            and slot.role not in ("object", "subject")
            and is_elliptical(slot.phrase)
            and not slot.per
        ):
            self.spend("one", amount.number, amount.degree)  # "5 from one tree and 3 from another"
            return False
        if slot.role in ("unit", "apposition") or (
            slot.role == "subject" and predication.shares_subject and not slot.is_counted
        ):
            return slot.role == "apposition" and slot.is_counted
        if slot.role == "subject" and slot.phrase.conjuncts and not slot.is_counted:
            return False
        return slot.is_counted or (slot.is_single and slot.role != "subject")

    def _theme(self, predication: Predication, slots: Slots, frame: Fact) -> Slot | None:
        """The slot that the verb is about: its object, or the things that come, go or are somewhere."""
        objects, subjects = slots.with_role("object"), slots.with_role("subject")
        subject = subjects[0] if subjects else None
        counted_subject = subject is not None and subject.is_counted
        if objects and frame.action == "make" and objects[0].phrase.amount and objects[0].phrase.scale:
            frame.action = "rise"  # "grew 3 inches taller"
        elif (
            objects and frame.verb == "grow" and has_trait(objects[0].phrase, "length") and objects[0].phrase.of is None
        ):
            frame.action = "rise"
        if (
            objects
            and frame.verb == "take"
            and len(objects) == 1
            and not objects[0].is_counted
            and is_person(objects[0].phrase)
            and frame.action == "need"
        ):
            objects[0].role = "to"
            return None
        if objects and (objects[0].is_counted or not counted_subject):
            if frame.action in ("arrive", "leave") and not objects[0].is_counted and "left" not in frame.cues:
                objects[0].role = "place"
                return subject
            if frame.verb == "be" and subject is not None and not objects[0].is_counted and not objects[0].per:
                return None
            return objects[0]
        if counted_subject:
            if objects:
                if frame.action in ("arrive", "leave"):
                    objects[0].role = "place"
                elif any(slot.is_counted for slot in slots.slots if slot is not subject):
                    return objects[0]
                elif frame.verb != "be":
                    frame.action = (
                        "act"
                        if frame.action
                        in (
                            "have",
                            "buy",
                            "get",
                            "make",
                            "consume",
                            "give",
                            "pay",
                            "take",
                            "want",
                            "need",
                            "sell",
                            "bring",
                            "put",
                        )
                        else frame.action
                    )
            return subject
        counted = [slot for slot in slots.slots if slot.is_counted]
        if counted and frame.action in ("rise", "fall"):
            counted[0].role = "object"
            return counted[0]
        named = (
            subject is not None
            and has_trait(subject.phrase, "name", "pronoun")
            and number_of(subject.phrase) != "plural"
        )
        return (
            subject
            if frame.action in ("arrive", "leave", "")
            and not counted
            and not named
            and not (subject and subject.is_each)
            else None
        )

    def _set_roles(self, predication: Predication, slots: Slots, theme: Slot | None, frame: Fact) -> None:
        tags: list[Tag] = []
        for slot in slots.slots:
            if slot.role == "subject" and slot is not theme:
                frame.subject = self._subject(slot.phrase, frame)
                tags += predicates.relative_tags(self, slot.phrase)
        for slot in slots.slots:
            if (
                slot is theme
                or slot.role in ("subject", "unit")
                or (slot.is_counted and has_trait(slot.phrase, "unit") and not is_definite(slot.phrase))
            ):
                continue
            if slot.phrase.amount is not None and (slot.phrase.amount.asked or slot.phrase.amount.degree):
                continue
            role = slot.role
            if role == "with" and frame.is_state and has_trait(slot.phrase, "pronoun"):
                continue
            if role == "place" and slot.word is not None and slot.word.norm == "on" and frame.action == "pay":
                role = "for"
            party = self.referents.party(slot.phrase, frame.subject)
            tags.append(
                Tag(
                    role,
                    party,
                    f"{slot.word.norm} {party.text}"
                    if slot.word and role != "object"
                    else f"to {party.text}"
                    if role == "to"
                    else party.text,
                )
            )
            tags += predicates.relative_tags(self, slot.phrase)
            if slot.is_each:
                frame.cues |= {"habit"}
            if (
                predication.question
                and slot.word is not None
                and slot.word.sense == "by"
                and has_trait(slot.phrase, "day")
            ):
                raise unsupported(slot.phrase, 'a time with "by"')
        for word in slots.activities:
            tags.insert(
                0,
                Tag("activity", Party(word.lemma, word.norm), word.norm if word.sense == "ing" else f"to {word.lemma}"),
            )
        for word in (*slots.manners, *(slots.adjectives if frame.verb != "be" else ())):
            tags.append(Tag("manner", Party(word.norm, word.norm), word.norm))
        frame.tags = tuple(tags)
        if frame.subject is not None and frame.subject.head == "it" and frame.action in ("need", "cost"):
            frame.subject = None
        if frame.verb == "take" and frame.subject is None and (doer := frame.tag("object")) and "person" in doer.traits:
            frame.tags = tags = tuple(Tag("to", *tag[1:]) if tag.party is doer else tag for tag in tags)
        if (
            frame.action in ("need", "cost")
            and (payer := frame.tag("to", "for"))
            and "person" in payer.traits
            and frame.verb in ("take", "cost")
        ):
            frame.tags = tuple(tag for tag in tags if tag.party is not payer) + (
                (Tag("for", frame.subject, f"for {frame.subject.text}"),) if frame.subject else ()
            )
            frame.subject, frame.action = payer, "pay"

    def _subject(self, phrase: Phrase, frame: Fact) -> Party:
        if phrase.span not in self._subjects:
            dummy = phrase.head is not None and phrase.head.norm == "it" and frame.verb in ("take", "rain", "snow")
            party = Party("it", "it") if dummy else self.referents.subject(phrase, holding=frame.is_state)
            self._subjects[phrase.span] = party
        return self._subjects[phrase.span]

    def _slot_facts(
        self, predication: Predication, slots: Slots, slot: Slot, frame: Fact, is_theme: bool, earlier: list[Fact]
    ) -> list[Fact]:
        phrase = slot.phrase
        if (
            phrase.conjuncts
            and slot.role == "subject"
            and phrase.amount is None
            and not all(Slot("", c).is_counted or Slot("", c).is_single for c in phrase.conjuncts)
            and slot.is_counted
        ):
            return [amounts.listed_group(self, slot, frame)]
        distributes = phrase.conjuncts and phrase.amount is None and (slot.is_counted or slot.is_single)
        conjuncts = phrase.conjuncts if distributes else (phrase,)
        if (
            slot.is_counted
            and not is_theme
            and (slot.role == "by" or (slot.role in ("from", "to") and frame.action in ("rise", "fall")))
        ):
            raise unsupported(phrase, "this amount")
        if (
            phrase.conjuncts
            and not distributes
            and not (phrase.amount and (phrase.amount.number or phrase.amount.asked or phrase.amount.factor))
            and not is_definite(phrase)
        ):
            conjuncts = tuple(
                replace(conjunct, amount=phrase.amount) for conjunct in phrase.conjuncts
            )  # "some figs and plums"
        if phrase.conjunction is not None and phrase.conjunction.sense == "or" and slot.is_counted:
            if not (phrase.amount and phrase.amount.asked):
                raise refuse(
                    "underdetermined", 'The text leaves a choice open with "or". Say which holds.', phrase.span
                )
            self.spend("union", phrase.conjunction)
        # "86 yellow and 20 green marbles": a noun that is left out may come later.
        fallback = (
            self.kinds.kind(replace(conjuncts[-1], modifiers=())) if len(conjuncts) > 1 and conjuncts[-1].head else None
        )
        facts = []
        for conjunct in conjuncts:
            fact = frame.but(partners=[], cues=frame.cues | (slot.cues - {"each", "subject_each"}))
            if not is_theme:
                fact.cues, fact.role = fact.cues - {"total", "left"} | {"aside"} | slot.cues & {"total"}, slot.role
                fact.tags = tuple(
                    tag
                    for tag in fact.tags
                    if not (
                        tag.role == slot.role
                        and tag.party.text in self.text[phrase.span[0] - 1 : phrase.span[1]].lower()
                    )
                )
            if slot.role == "with" and not is_theme and not is_money(conjunct):
                _with_as_object(fact, slots)
            if slot.role == "subject":
                fact.subject, fact.cues = None, fact.cues | {"theme"}
            facts += self._phrase_facts(predication, slots, slot, conjunct, fact, fallback, earlier)
        return facts

    def _phrase_facts(
        self,
        predication: Predication,
        slots: Slots,
        slot: Slot,
        phrase: Phrase,
        fact: Fact,
        fallback: Kind | None,
        earlier: list[Fact],
    ) -> list[Fact]:
        kind = self._kind(phrase, fact, slots, fallback)
        if kind is None:
            if phrase.amount is not None and (phrase.amount.number or phrase.amount.asked):
                kind = Kind(dimension="number")
            else:
                return []
        fact.kind = kind
        fact.cues |= {cue for word in phrase.modifiers if (cue := CUE_MODIFIERS.get(word.norm))}
        self.understood.update(
            word.span for word in phrase.modifiers if word.norm in ("equal", "identical") and "aside" in fact.cues
        )
        predicates.restrict(self, phrase, fact)
        self._settle_action(fact, slots)
        contents = amounts.contents_of(self, phrase, fact)
        if phrase.size is not None and slot.is_single and slot.role == "object":
            self.referents.note_thing(phrase)
        amounts.read_value(self, predication, slots, phrase, fact)
        if (
            fact.value.form == "vague"
            and fact.kind.dimension == "count"
            and any(f.kind.head == fact.kind.head and f.kind.unit for f in self.told)
        ):
            fact.kind = next(f.kind for f in reversed(self.told) if f.kind.head == fact.kind.head and f.kind.unit)
        if fact.base is not None and fact.value.form == "vague" and "aside" in fact.cues:
            raise unsupported(phrase, "this comparison")
        facts = [fact, *contents]
        if phrase.head is not None and (units := rate_unit(phrase.head.norm)):
            fact.kind, fact.per = unit_kind(units[0].name), unit_kind(units[1].name)
        facts += self._denominators(slots, slot, fact, earlier)
        if fact.role == "apposition" and fact.per is not None:
            fact.verb, fact.action, fact.subject, fact.cues = "have", "have", None, fact.cues | {"each_subject"}
        if fact.kind.aspect == "speed" and fact.per is None:
            times = [
                kind
                for f in self.told
                for kind in (f.per, f.kind)
                if kind is not None and kind.dimension == "time" and kind.unit
            ]
            fact.kind = replace(fact.kind, aspect="", dimension="length")
            fact.per = unit_kind(times[0].unit if times else "hour")
        subject = fact.subject
        if (
            fact.per is not None
            and fact.per.unit
            and fact.action == "cost"
            and subject is not None
            and "name" not in subject.traits
            and fact.per.dimension != "time"
        ):
            if any(f.kind.head == subject.head and f.kind.unit for f in self.told) or "mass" in subject.traits:
                fact.per = replace(fact.per, head=subject.head)  # "The cheese costs $6 per kilogram"
        group = next(
            (
                self.referents.party(each.phrase.of)
                for each in slot.per
                if each.role == "subject" and each.phrase.of and has_trait(each.phrase.of, "pronoun")
            ),
            None,
        )
        if (
            group is not None
            and group.members
            and fact.outer is None
            and fact.value.form != "asked"
            and all("plural" not in m.traits for m in group.members)
        ):
            return [
                fact.but(subject=member, per=None, cues=fact.cues - {"each_subject"}) for member in group.members
            ] + facts[1:]
        if "each" in slot.cues and fact.per is None and subject is not None and subject.members:
            return [fact.but(subject=member) for member in subject.members] + facts[1:]
        return facts

    def _kind(self, phrase: Phrase, fact: Fact, slots: Slots, fallback: Kind | None) -> Kind | None:
        amount = phrase.amount
        bare_number = (
            phrase.head is None
            and phrase.of is None
            and phrase.scale is None
            and not phrase.modifiers
            and not fact.role
        )
        if (
            bare_number
            and fact.verb == "be"
            and fact.subject
            and "person" in fact.subject.traits
            and "plural" not in fact.subject.traits
            and not (amount and amount.asked)
        ):
            return replace(unit_kind("year"), aspect="age")  # "Noor is 9"
        if (
            fact.role == "subject"
            and phrase.head is None
            and is_definite(phrase)
            and any(s.is_counted for s in slots.with_role("object"))
            and self.referents.persons
        ):
            return Kind("person", singular="person", plural="people")  # "the three of them"
        if fact.role == "apposition" and is_elliptical(phrase) and slots.with_role("object", "subject"):
            fallback = self.kinds.kind(slots.with_role("object", "subject")[-1].phrase) or fallback
        elif fact.role == "aim" and is_elliptical(phrase):
            fallback = next(
                (f.kind for f in reversed(self.told) if f.kind.dimension == "count" and f.is_stated and not f.per), None
            )
        elif is_elliptical(phrase) and phrase.scale is None and phrase.of is None:
            how_much = amount is not None and any(word.norm == "much" for word in amount.cues)
            latest = self.kinds.latest
            if (
                amount is not None
                and amount.number
                and not fact.role
                and fact.verb not in ("be", "cost")
                and fallback is None
                and latest is not None
            ):
                fallback = self._held_by(fact, latest, phrase)
            if (
                fact.action in ("pay", "cost")
                and (how_much or latest is None or fact.action == "cost" or fact.verb == "pay")
                and (latest is None or latest.dimension != "time")
            ):
                fallback = MONEY
            elif fact.verb == "weigh":
                fallback = Kind(dimension="mass")
            elif fallback is None and (how_much or (amount is not None and amount.asked)):
                fallback = self._asked_kind(fact, how_much)
                if fallback is None and amount is not None and amount.asked:
                    self._check_one_kind(phrase, how_much)
                    alike = [
                        f.kind
                        for f in self.told
                        if f.is_stated
                        and latest
                        and f.kind.head == latest.head
                        and f.kind.dimension == latest.dimension
                    ]
                    fallback = common(alike) if alike else None
            elif (
                (fallback is None
                and phrase.head is not None
                and phrase.head.norm in ("him", "her", "me", "us", "you"))
                or (has_trait(phrase, "pronoun")
                and phrase.head
                and phrase.head.sense == "self")
            ):
                return None
        if has_trait(phrase, "name") and amount is None:
            return None
        kind = self.kinds.kind(phrase, fallback)
        if kind is None:
            return None
        if phrase.scale is not None and phrase.scale.lemma == "long" and not kind.unit:
            lasting = fact.verb not in ("be", "measure", "have", "grow") or "ongoing" in fact.cues
            lengths = any(f.kind.dimension == "length" for f in self.told)
            kind = Kind(dimension="time") if lasting or not lengths else replace(kind, dimension="length")
        if (aspect := measured_aspect(fact.verb)) and "aside" not in fact.cues and not fact.role:
            kind = replace(kind, aspect=aspect, dimension=kind.dimension if kind.unit else ASPECTS.get(aspect, "time"))
        if (
            phrase.head is not None
            and kind.dimension == "count"
            and amount is not None
            and any(word.norm == "much" for word in amount.cues)
        ):
            kind = replace(kind, dimension="any")
        for unit in slots.with_role("unit"):
            asked = self.kinds.kind(unit.phrase)
            if asked is not None and amount is not None and amount.asked:
                kind = replace(asked, aspect=kind.aspect, head=kind.head, modifiers=kind.modifiers)
        return kind

    def _held_by(self, fact: Fact, latest: Kind, phrase: Phrase) -> Kind | None:
        """ "She lost 2" is about the latest things, unless she was just said to hold others as well."""
        held = [
            f
            for f in self.told[-4:]
            if f.is_state
            and f.is_stated
            and f.subject
            and f.subject == fact.subject
            and not f.role
            and f.kind.dimension == "count"
            and not f.per
        ]
        if (
            len({f.kind.head for f in held}) > 1
            and not latest.members
            and held[-1] is self.told[-1]
            and not fact.is_state
        ):
            return common([f.kind for f in held])
        return None

    def _check_one_kind(self, phrase: Phrase, how_much: bool) -> None:
        """A question with no noun is about the latest things, if no others are held."""
        latest = self.kinds.latest
        held = {
            f.kind.head
            for f in self.told
            if f.is_stated
            and not f.role
            and not f.per
            and not f.whole
            and f.kind.dimension == "count"
            and f.action in ("have", "get", "buy", "make")
        }
        rated = {kind.head for f in self.told if f.per for kind in (f.per, f.kind)}
        uncounted = (
            how_much
            and self.told[-1:] != []
            and any(f.action == "cost" or f.kind.dimension == "money" for f in self.told)
            and latest is not None
            and latest.dimension == "count"
            and "mass" not in self.lexicon.noun_classes((latest.content or latest).head)
        )
        people = {head for head in held if "person" in self.lexicon.noun_classes(head)}
        if uncounted or (len(held - rated - people) > 1 and not phrase.modifiers):
            raise refuse(
                "ambiguous", "The question does not say which things it asks about. Add the noun.", phrase.span
            )

    def _asked_kind(self, fact: Fact, how_much: bool) -> Kind | None:
        """What a bare "how many" or "how much" asks about."""
        known = [
            f
            for f in self.told
            if (f.kind.dimension != "count") == how_much and (f.is_stated or f.verb == fact.verb or f.action == "share")
        ]
        if (
            how_much
            and any(f.kind.dimension == "money" for f in known)
            and (fact.action in ("get", "make", "have", "need", "give", "") or fact.verb == "save")
        ):
            if (
                not any(f.verb == fact.verb and f.kind.dimension != "money" and f.is_stated for f in known)
                or known[-1].kind.dimension == "money"
            ):
                return MONEY
        paid_for = [f.kind for f in self.told if f.verb == "buy" and f.kind.dimension == "count"]
        if not how_much and fact.action == "buy" and paid_for:
            return paid_for[-1]
        same_verb = [
            f for f in known if f.verb == fact.verb and "aside" not in f.cues and fact.verb not in ("be", "have")
        ]
        shared = [f for f in known if f.action == "share" and "aside" not in f.cues]
        if (
            not how_much
            and not same_verb
            and not shared
            and (fact.action in ("get", "give") or fact.verb == "receive")
            and len(
                counts := [f for f in known if f.is_stated and "person" not in self.lexicon.noun_classes(f.kind.head)]
            )
            == 1
        ):
            return counts[0].kind
        chosen = same_verb[-1:] or shared[-1:] or (known[-1:] if how_much else [])
        if not chosen:
            return None
        kind = common(
            [
                f.kind
                for f in known
                if f.sentence == chosen[0].sentence and f.verb == chosen[0].verb and f.role == chosen[0].role
            ]
        )
        return replace(kind, unit="") if how_much and kind.dimension != "any" else kind

    def _settle_action(self, fact: Fact, slots: Slots) -> None:
        """Money beside goods goes the other way from them."""
        money = fact.kind.dimension == "money"
        if fact.action == "make" and fact.tag("to") and fact.subject is None and not fact.role:
            fact.verb, fact.action = "use", "consume"  # "32 are made into salads"
        if money and "aside" in fact.cues and fact.role in ("for", "place", "with"):
            action = "pay" if fact.verb in _PAYING_VERBS else _PRICE_ACTIONS.get(fact.action)
            if fact.role == "with":
                fact.action, fact.verb = ("have", "have") if fact.action != "pay" else ("give", "hand")
            elif action is not None:
                fact.action, fact.verb = action, "pay" if action == "pay" else "earn"
            else:
                fact.action, fact.verb = "cost", "cost"
            fact.cues -= {"aside"}
            goods = [slot for slot in slots.with_role("object") if not has_trait(slot.phrase, "pronoun")]
            parties = [self.referents.party(slot.phrase, fact.subject) for slot in goods]
            fact.tags = (*(Tag("for", party, f"for {party.text}") for party in parties), *fact.tags)
        elif money and fact.verb == "be" and fact.subject is not None and "person" not in fact.subject.traits:
            fact.action, fact.verb = "cost", "cost"
        elif money and fact.action == "buy":  # "bought $40 worth of food"
            fact.action, fact.verb = "pay", "pay"
        elif money and fact.action == "make":
            fact.action = "get"
        elif (
            not money
            and "aside" in fact.cues
            and fact.action == "pay"
            and fact.role in ("for", "place")
            and fact.kind.dimension != "time"
        ):
            if any(is_money(slot.phrase) or slot.phrase.head is None for slot in slots.with_role("object")):
                fact.action, fact.verb = "buy", "buy"

    def _denominators(self, slots: Slots, slot: Slot, fact: Fact, earlier: list[Fact]) -> list[Fact]:
        counts: list[Fact] = []
        kinds = [fact.per] if fact.per else []
        for each in sorted(slot.per, key=lambda each: each.role == "subject"):
            phrase = each.phrase
            self.spend("rate", each.word, phrase.determiner, phrase.head if has_trait(phrase, "pronoun") else None)
            if phrase.amount is not None and phrase.amount.number is not None:
                fact.per_count = phrase.amount.number
            if any(word.norm == "other" for word in phrase.modifiers) and has_trait(phrase, "time"):
                raise unsupported(phrase, '"every other"')
            groups = phrase.of if phrase.head is None or phrase.head.lemma == "one" else None
            if groups is not None and groups.amount is not None and groups.amount.number is not None:
                counts.append(amounts.definite_count(self, groups, fact))
            if groups is not None and groups.conjuncts and not groups.amount:
                raise unsupported(phrase, '"each of" with a list')
            kinds.append(self._each_kind(phrase, slots, slot, fact, earlier))
            if each.role == "subject":
                fact.subject, fact.cues = None, fact.cues | {"each_subject"}
            elif each.role != "per":
                fact.cues |= {f"each_{each.role}"}
            if phrase.relative is not None:
                fact.tags += tuple(predicates.relative_tags(self, phrase))
        if "each" in slot.cues and not (
            fact.subject is not None and fact.subject.members and not self._other_amounts(slots, slot)
        ):
            kinds.append(self._floating_each(slots, slot, fact, earlier))
        if len(kinds) > 2:
            raise unsupported(slot.phrase, "three rates in one")
        fact.per, fact.outer = [*kinds, None, None][:2]
        return counts

    def _other_amounts(self, slots: Slots, slot: Slot) -> list[Slot]:
        return [
            other
            for other in slots.slots
            if other is not slot
            and other.role in ("object", "to", "place", "for", "with")
            and (other.is_counted or number_of(other.phrase) == "plural")
            and not is_money(other.phrase)
        ]

    def _each_kind(self, phrase: Phrase, slots: Slots, slot: Slot, fact: Fact, earlier: list[Fact]) -> Kind:
        if phrase.head is not None and phrase.head.sense == "everyone":
            return Kind("person", singular="person", plural="people")
        if phrase.of is not None and has_trait(phrase.of, "pronoun") and self.referents.party(phrase.of).members:
            return Kind("person", singular="person", plural="people")
        if not is_elliptical(phrase):
            kind = self.kinds.kind(replace(phrase, amount=None))
            assert kind is not None
            return kind
        beside = [
            self.kinds.kind(other.phrase)
            for other in self._other_amounts(slots, slot)
            if not is_elliptical(other.phrase)
        ]
        for kind in (*reversed(beside), *reversed(self.kinds.seen)):
            if (
                kind is not None
                and kind.dimension == "count"
                and (kind.head, kind.dimension) != (fact.kind.head, fact.kind.dimension)
            ):
                return kind
        if fact.action == "cost" and self.ahead is not None and (kind := self.kinds.kind(self.ahead)) is not None:
            return kind  # "What do 6 cards cost if each is $2?"
        if self.referents.persons or fact.action in ("get", "pay"):
            return Kind("person", singular="person", plural="people")
        raise refuse(
            "unresolved_reference", 'Nothing in the text says what "each" is one of. Add the noun.', phrase.span
        )

    def _floating_each(self, slots: Slots, slot: Slot, fact: Fact, earlier: list[Fact]) -> Kind:
        """ "4 mugs for $12 each", "the boys have 3 each"."""
        subjects = [s for s in slots.with_role("subject") if s is not slot and number_of(s.phrase) != "singular"]
        others = self._other_amounts(slots, slot)
        before = [other for other in others if other.phrase.span[0] < slot.phrase.span[0] or other.role == "to"]
        objects = [other for other in slots.with_role("object") if other is not slot]
        candidates = subjects if "subject_each" in slot.cues else before[-1:] or objects or others[:1] or subjects
        if not candidates:
            return self._each_kind(Phrase(slot.phrase.span), slots, slot, fact, earlier)
        chosen = candidates[0]
        if chosen.role == "subject":
            fact.subject, fact.cues = None, fact.cues | {"each_subject"}
        fact.tags = tuple(tag for tag in fact.tags if tag.role != "for" or chosen.role != "object")
        if is_elliptical(chosen.phrase) and chosen.role == "subject":
            return self._each_kind(chosen.phrase, slots, slot, fact, earlier)
        kind = self.kinds.kind(chosen.phrase)
        if kind is None:
            raise refuse(
                "unresolved_reference", 'Nothing says what "each" is one of. Add the noun.', chosen.phrase.span
            )
        return kind

    def _finish(self, predication: Predication, slots: Slots, facts: list[Fact]) -> list[Fact]:
        stated = [fact for fact in facts if fact.is_stated or fact.value.form == "asked"]
        for fact in stated if predication.negation is not None and not predication.question else ():
            # "3 of them did not come" counts those who did not. "She did not buy 3" tells nothing of how many she bought.
            if not fact.cues & {"theme", "partitive"} and fact.whole is None and not predication.link == "relative":
                raise refuse(
                    "underdetermined", "The text says only what this amount is not. Say what it is.", fact.value.span
                )
            if (fact.is_state and fact.whole is None) or fact.per is not None or fact.value.form == "compare":
                raise refuse(
                    "underdetermined", "The text says only what this amount is not. Say what it is.", fact.value.span
                )
        if stated and (
            doubt := slots.doubt or next((w for w in predication.cues if w.sense in ("or", "whenever")), None)
        ):
            if doubt.norm in ("almost", "nearly") and doubt.span[1] < predication.verb.span[0]:
                for fact in facts:
                    fact.negated = True
            else:
                raise unsupported(doubt, f'a clause with "{doubt.text}"')
        for fact in facts:
            number = fact.value.number
            if (
                "aside" in fact.cues
                and fact.role != "subject"
                and number
                and number.value == 1
                and not number.percent
                and fact.value.form == "number"
                and not fact.per
                and "scope" not in fact.cues
                and not predication.question
            ):
                fact.cues |= {"single"}
                self.spend("one", number)
        if predication.standard and not any(fact.base for fact in facts) and stated:
            raise unsupported(predication.standard[0].joiners[0], "this comparison")
        for fact in facts:
            fact.partners = [
                other for other in facts if other is not fact and (other.role != fact.role or other.per or fact.per)
            ]
            if (
                fact.value.form == "vague"
                and "definite" in fact.cues
                and any(other.is_stated for other in fact.partners)
            ):
                amounts.all_of_them(fact)
        main = [
            fact
            for fact in facts
            if "aside" not in fact.cues and not fact.role and (fact.is_stated or "single" not in fact.cues)
        ]
        if (
            main
            and (main[0].is_stated or main[0].kind.plural != main[0].kind.singular or self.kinds.latest is None)
            and main[0].action != "cost"
        ):
            beside = [
                f
                for f in self.told[-8:]
                if predication.parallel and f.sentence == self.sentence and f.verb == main[0].verb and not f.role
            ]
            if (
                "partitive" in main[0].cues
                and self.kinds.latest is not None
                and main[0].kind.head == self.kinds.latest.head
                and not main[0].is_state
            ) or main[0].verb == "ratio" or (
                main[0].kind.dimension == "time" and main[0].per is not None and not main[0].per.unit
            ):
                pass
            elif (
                main[0].is_stated
                or not any(f.is_stated for f in self.told)
                or main[0].value.form != "vague"
                or ("mention" not in main[0].cues and main[0].action != "make")
            ):
                self.kinds.latest = common(
                    [fact.whole or fact.kind for fact in (*beside, *main) if not fact.per or main[0].per]
                )
        self.kinds.seen += [
            kind for fact in facts for kind in (fact.per, fact.kind) if kind is not None and "single" not in fact.cues
        ]
        for fact in main:
            holder = fact.subject if fact.action in ("have", "get", "buy", "make", "take") else None
            if holder is not None and "mention" not in fact.cues:
                self.referents.holders |= {party.head for party in holder.members or (holder,)}
                if fact.is_state:
                    self.referents.possessors.add(holder.head)
                elif fact.tag("of", "from"):
                    self.referents.takers.add(holder.head)
        return facts


def _with_as_object(fact: Fact, slots: Slots) -> None:
    """ "has a tank with 9 fish" has them, "fills a jug with 2 liters" puts them in, "makes a pie with 5 figs" uses them."""
    objects = slots.with_role("object")
    if (
        not objects
        or objects[0].is_counted
        or not (fact.is_state or fact.action == "make" or fact.verb in ("fill", "open", "stock"))
    ):
        return
    fact.cues, fact.role = fact.cues - {"aside"}, ""
    if fact.action == "make":
        fact.verb, fact.action = "use", "consume"
    elif not fact.is_state:
        fact.verb, fact.action = "have", "have"
