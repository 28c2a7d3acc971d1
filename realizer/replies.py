"""Turns the question round into a statement, with the answer where the asking words were."""

from __future__ import annotations

from itertools import pairwise, takewhile

from wordstep.frames.syntax import Clause, Part, Phrase, Sentence
from wordstep.lexicon.closed import closed_classes
from wordstep.realizer.asked_amounts import amount_for
from wordstep.realizer.passages import Question, can_stand, split_question
from wordstep.realizer.source import Source, opening, phrases_of, tidy
from wordstep.realizer.wording import Wording, join

_FINDING = ("find", "calculate", "determine", "compute", "work", "give", "state")
_ALWAYS_LEADING = ("have", "go", "be", "manage", "decide", "plan", "intend", "try", "hope", "get", "expect", "end")
_OFTEN_LEADING = ("need", "want", "like")
_TAKING_A_TIME = ("take", "spend", "need", "have", "last", "be", "save", "require", "use", "waste", "get", "lose")
_HEDGES = ("so", "then", "and", "but", "about", "approximately", "exactly", "roughly")
_EACH = frozenset({"per", "each", "every"})
_PERIODIC = frozenset({"hourly", "daily", "weekly", "monthly", "yearly", "annual"})
_PLURAL_BE = {"is": "are", "was": "were"}
_CONTRACTED = {"wo": "will", "ca": "can"}


def reply(words: Wording, source: Source) -> str | None:
    """None where the question is of no shape that can surely be turned round."""
    questions = (split_question(sentence, words.graph.question) for sentence in reversed(source.sentences))
    question = next(filter(None, questions), None)
    if question is None or any(clause.question for clause in question.asking[1:]):
        return None
    told = _Reply(words, source, question).statement()
    return tidy(told) if told and not _jars_with_one(words, told) and not _miscompares(told) else None


def _miscompares(told: str) -> bool:
    """A slip of the question is not repeated: "5 more figs more than Bo", "5 figs than Bo"."""
    before, than, _ = told.partition(" than ")
    degrees = [word for word in before.split() if word in ("more", "less", "other", "rather") or word.endswith("er")]
    return bool(than) and (not degrees or degrees.count("more") > 1)


def _jars_with_one(words: Wording, told: str) -> bool:
    """The rest of the question is worded for several: "1 bee is in their hive", "there is 1 more pen than cups"."""
    said, asked = told.split(), words.graph.asked
    if words.value(asked) != 1 or "1" not in said:
        return False
    after = said[said.index("than") + 1 :] if "than" in said else []
    rivals = takewhile(lambda word: word.islower() and not closed_classes(word), after)
    is_unlike = any(words.lexicon.singular(rival) != rival for rival in rivals)
    return is_unlike or (said[0] == "1" and "their" in said)


def _is_asking(phrase: Phrase | None) -> bool:
    if phrase is None:
        return False
    is_what = any(word is not None and word.norm == "what" for word in (phrase.head, phrase.determiner))
    return is_what or (phrase.amount is not None and phrase.amount.asked)


def _names_a_thing(phrase: Phrase) -> bool:
    """ "the rope" and "3 gallons" do; "cotton blankets" only says what something is."""
    is_name = phrase.head is not None and not phrase.head.traits.isdisjoint(("name", "pronoun"))
    return is_name or any((phrase.determiner, phrase.owner, phrase.amount, phrase.conjuncts))


def _names_a_number(name: list[str], words: Wording) -> bool:
    """ "The number of figs" and "the sum of our figs" are 7, and not 7 figs."""
    asked = words.graph.asked
    is_said = "number" in name or name[-1:] == words.noun(asked).split()[-1:]
    return "number" in name[:4] or (is_said and words.measure(asked).dimension == "count")


def _objects(clause: Clause) -> list[Phrase]:
    return [part.phrase for part in clause.parts if part.kind == "object" and part.phrase is not None]


def _stranded(clause: Clause) -> Part | None:
    return next((part for part in clause.parts if part.word is not None and part.word.sense == "stranded"), None)


def _leads_on(clause: Clause, following: Clause) -> bool:
    """Whether the asked amount belongs to the next verb: "needs to buy 5 figs", but "needs 5 figs to fill it"."""
    if clause.verb is None or following.verb is None or following.verb.lemma in ("start", "begin"):
        return False
    if clause.verb.lemma in ("finish", "keep") and following.link == "ing" and not _objects(following):
        return following.verb.span[0] == clause.verb.span[1] + 1  # "finished reading 30 pages"
    is_adjacent = all(part.kind in ("asked", "adjective", "particle") or part.span[1] <= clause.verb.span[0]
                      for part in clause.parts)  # fmt: skip
    if not is_adjacent or following.link != ("ing" if clause.verb.lemma == "end" else "to"):
        return False
    has_room = _stranded(following) is not None or not _objects(following) or following.verb.lemma in ("give", "pay")
    return clause.verb.lemma in _ALWAYS_LEADING or (clause.verb.lemma in _OFTEN_LEADING and has_room)


def _only_word(part: Part) -> str:
    """A particle, or the one word of a phrase that has no noun."""
    phrase = part.phrase
    word = part.word or (phrase and not phrase.of and (phrase.head or phrase.determiner))
    return word.norm if word else ""


def _gap(clause: Clause) -> int:
    """Where the asked amount goes: after a stranded preposition, or after the verb, its particle and its objects."""
    assert clause.verb is not None
    if (stranded := _stranded(clause)) is not None:
        return stranded.span[1]
    place = clause.verb.span[1]
    for part in sorted((part for part in clause.parts if part.span[0] >= place), key=lambda part: part.span):
        if part.kind not in ("object", "particle") or _only_word(part) in ("there", "each"):
            break
        place = part.span[1]
    return place


class _Reply:
    def __init__(self, words: Wording, source: Source, question: Question) -> None:
        self._words, self._source, self._text = words, source, source.text
        self._before = question.before
        self._clauses: Sentence = question.asking
        self._clause = question.asking[0]
        self._verbs = [*self._clause.auxiliaries, *filter(None, [self._clause.verb])]
        self._parts = [part for clause in self._clauses for part in (*clause.fronted, *clause.parts)]
        self._parts += [part for clause in self._clauses for phrase in phrases_of(clause) for part in phrase.parts]
        self._end = max(clause.span[1] for clause in self._clauses)

    def statement(self) -> str | None:
        clause = self._clause
        if clause.verb is None:
            return None
        if clause.link == "command":
            named = _objects(clause)
            if not named or clause.verb.lemma not in _FINDING:
                return None
            is_plural = named[-1].head is not None and named[-1].head.sense == "plural"
            return self._equals(named[-1].span[0], self._end, "are" if is_plural else "is")
        if clause.subject is not None and _is_asking(clause.subject):
            return self._for_subject(clause.subject)
        if clause.subject is not None and self._asks_what_it_is(clause.subject):
            return self._equals(clause.subject.span[0], self._end, self._verbs[0].norm)
        part = next((part for part in (*clause.fronted, *clause.parts) if _is_asking(part.phrase)), None)
        return None if part is None or clause.subject is None else self._for_part(part, clause.subject)

    def _asks_what_it_is(self, subject: Phrase) -> bool:
        """In "What is the money saved?", all that follows "is" names the amount, though it parses as a verb."""
        before = self._text[: subject.span[0]].lower().split()[-2:]
        is_a_thing = subject.head is not None and subject.head.traits.isdisjoint(("person", "name", "pronoun"))
        return before[:1] == ["what"] and self._verbs[0].lemma == "be" and len(self._verbs) > 1 and is_a_thing

    def _slice(self, start: int, end: int) -> str:
        """Less any "in dollars", which the amount says itself."""
        for part in self._parts:
            if start <= part.span[0] and part.span[1] <= end and self._only_names_the_unit(part):
                rest = self._slice(min(self._end_of_unit(part), end), end)
                return join(tidy(self._text[start : part.span[0]]), rest.lstrip(" ,)"))
        words = self._text[start:end]
        return words.lstrip(" )") if words.lstrip().startswith(")") else words

    def _end_of_unit(self, unit: Part) -> int:
        """The "per hour" of "in miles per hour" belongs to the unit."""
        pers = (part for part in self._parts if part.word is not None and part.word.norm == "per")
        return next((per.span[1] for per in pers if per.span[0] == unit.span[1] + 1), unit.span[1])

    def _amount(self, asked: Phrase, is_predicate: bool) -> str | None:
        amount = amount_for(self._words, asked, self._slice(*asked.span), is_predicate)
        return amount and self._with_rate_once(amount, asked)

    def _with_rate_once(self, amount: str, asked: Phrase) -> str:
        """ "Each group takes 24 minutes" needs no "per group"."""
        said = self._text[self._clause.span[0] : self._end].lower().split()
        per = f" per {self._words.measure(self._words.graph.asked).per}"
        is_added = per not in self._text[asked.span[0] : asked.span[1]]
        return amount.removesuffix(per) if is_added and not _EACH.isdisjoint(said) else amount

    def _only_names_the_unit(self, part: Part) -> bool:
        if part.word is None or part.word.norm not in ("in", "as") or part.phrase is None or part.phrase.head is None:
            return False
        if part.word.norm == "as":
            return part.phrase.head.lemma in ("percent", "percentage", "fraction", "decimal")
        return "unit" in part.phrase.head.traits and not _names_a_thing(part.phrase)

    def _lead(self, asked: int) -> str:
        """What comes before the asking words and is no fact of its own: "Now", "After spending $5,"."""
        is_setting = bool(self._before) and all(
            not can_stand(clause) and clause.link in ("to", "ing", "gap") for clause in self._before
        )
        if self._clause.link == "embedded":
            return ""
        said = self._slice(opening(self._before[0]) if is_setting else self._clause.span[0], asked).split()
        return " ".join(word for word in said if len(said) > 2 or word.lower().rstrip(",") not in _HEDGES)

    def _equals(self, start: int, end: int, verb: str) -> str:
        """ "The cost of 4 pens is $12"."""
        name, words, asked = tidy(self._slice(start, end)), self._words, self._words.graph.asked
        is_counted = _names_a_number(name.split(), words) and not words.symbol(asked)
        has_rate = not _EACH.isdisjoint(name.split()) or not _PERIODIC.isdisjoint(name.split())
        amount = words.number(asked) if is_counted else (words.amount if has_rate else words.rate)(asked)
        _, of, stuff = words.noun(asked).partition(" of ")
        return join(name, verb, amount.removesuffix(of + stuff) if stuff and stuff in name else amount)

    def _for_subject(self, asked: Phrase) -> str | None:
        verbs = self._verbs
        group = tidy(self._text[verbs[0].span[0] : verbs[-1].span[1]])
        # After a measure, what follows is the subject even with no article: "How long is practice?"
        is_measure = asked.scale is not None or (
            asked.head is not None and "unit" in asked.head.traits and group in ("is", "was")
        )
        things = (each for each in _objects(self._clause) if is_measure or _names_a_thing(each))
        named = next(things, None) if verbs[-1].lemma == "be" else None
        is_counting = self._text[slice(*asked.span)].lower().split()[1:2] == ["many"] and asked.head is not None
        if named is not None and not (is_counting and "there" in group + self._slice(verbs[-1].span[1], named.span[0])):
            told = self._of_named(asked, named, "is" if group in ("'s", "") else group)
        else:
            told = self._of_amount(asked, group) if self._may_be_subject(asked) else None
        return told and join(self._lead(asked.span[0]), told)

    def _may_be_subject(self, asked: Phrase) -> bool:
        """A plural is not the subject of "does", whatever the frames say."""
        is_plural = asked.head is not None and asked.head.sense == "plural"
        return not (is_plural and self._verbs[0].sense == "s") or self._verbs[-1].lemma == "be"

    def _of_named(self, asked: Phrase, named: Phrase, verb: str) -> str | None:
        """ "What is the cost", "How much longer is the rope": what follows the verb is the true subject."""
        if asked.head is not None and asked.head.norm == "what":
            is_uninverted = named.span[1] <= self._verbs[0].span[0]  # "Find what the cost is."
            return self._equals(named.span[0], named.span[1] if is_uninverted else self._end, verb)
        if (amount := self._amount(asked, is_predicate=True)) is None:
            return None
        links = [clause.link for clause in self._clauses[1:]]
        if links[:1] in (["relative"], ["ing"]) and "than" not in links:
            return join(self._slice(named.span[0], self._end), verb, amount)
        subject, rest = self._source.subject(named), self._slice(named.span[1], self._end)
        if rest.split()[:1] == ["worth"]:
            return join(subject, verb, "worth", amount, rest.strip().removeprefix("worth"))
        return join(subject, verb, rest, amount) if _stranded(self._clause) else join(subject, verb, amount, rest)

    def _of_amount(self, asked: Phrase, verb: str) -> str | None:
        """ "How many birds flew away", "How many are there"."""
        words, is_be = self._words, self._verbs[-1].lemma == "be"
        if (asked.head is not None and asked.head.norm == "what") or not (amount := self._amount(asked, False)):
            return None
        if is_be and _objects(self._clause) and asked.head is None and asked.of is None:
            amount = f"{words.number(words.graph.asked)} of them"  # "How many are girls?"
        verb = self._agreeing(verb or "is", asked)
        between = self._slice(asked.span[1], self._verbs[0].span[0]).strip(" ,")
        rest = self._slice(self._verbs[-1].span[1], self._end).strip(" ,")
        first, _, beyond = rest.partition(" ")
        if is_be and first.rstrip(",") == "there":
            return join("there", verb, amount, between, beyond)
        if is_be and first in ("in", "on", "at", "until", "till", "before") and not between and asked.of is None:
            return join("there", verb, amount, rest)
        lacks_its_subject = self._verbs[-1].lemma == "have" and rest == "left"  # "How much have left?"
        return join(amount, between, verb, rest) if (rest or not is_be) and not lacks_its_subject else None

    def _agreeing(self, verb: str, asked: Phrase) -> str:
        """ "How much milk is there" is answered "there are 3 liters", and "how many dollars were" "$3 was"."""
        words, quantity = self._words, self._words.graph.asked
        if words.value(quantity) == 1 or (words.is_one(quantity) and asked.of is None):
            return words.singular(verb)
        if words.symbol(quantity):
            return verb if words.symbol(quantity) == "%" else words.singular(verb)
        first, _, rest = verb.partition(" ")
        return join(_PLURAL_BE.get(first, first), rest) if words.noun(quantity) and not words.is_one(quantity) else verb

    def _for_part(self, part: Part, subject: Phrase) -> str | None:
        clause, asked = self._clause, part.phrase
        assert asked is not None and clause.verb is not None
        holder = next((one for one, other in pairwise(self._clauses) if not _leads_on(one, other)), self._clauses[-1])
        if holder.verb is None or self._only_reports(holder):
            return None
        if (amount := self._amount(asked, holder.verb.lemma == "be")) is None:
            return None
        if asked.span[0] > clause.verb.span[0]:
            return join(self._slice(clause.span[0], asked.span[0]), amount, self._slice(asked.span[1], self._end))
        lead = self._lead(part.span[0])
        ends = [each.span[1] for each in self._clauses if each is holder or each.link == "than"]
        gap = max(ends) if part.word is not None else _gap(holder)
        link = part.word.norm if part.word is not None else self._preposition(holder, asked)
        between = self._slice(asked.span[1], min(subject.span[0], self._verbs[0].span[0])).strip(" ,")
        told = self._slice(clause.verb.span[1], gap) if gap > clause.verb.span[1] else ""
        if subject.span[0] > clause.verb.span[0]:  # "How old is Al?"
            gap = max(gap, subject.span[1])
            told = self._slice(subject.span[1], gap)
        link = "" if told.split()[-1:] == [link] else link
        return join(lead, self._opening(subject), told, link, amount, between, self._slice(gap, self._end))

    def _only_reports(self, holder: Clause) -> bool:
        """ "How many do you think Al has" asks nothing about thinking."""
        return holder.verb is not None and holder.verb.lemma in ("think", "say", "suppose", "know", "estimate", "guess")

    def _preposition(self, holder: Clause, asked: Phrase) -> str:
        """ "How long did she fly" is answered "for 8 hours", and "how fast" "at 5 miles per hour"."""
        if holder.verb is None or holder.verb.lemma in _TAKING_A_TIME or _stranded(holder) is not None:
            return ""
        said = self._text[asked.span[0] : asked.span[1]].lower().split()
        if said[1:2] == ["fast"] or self._words.measure(self._words.graph.asked).dimension == "clock":
            return "at"
        is_plain = asked.of is None and (asked.amount is None or asked.amount.degree is None)
        return "for" if self._words.measure(self._words.graph.asked).dimension == "time" and is_plain else ""

    def _opening(self, subject: Phrase) -> str:
        """The subject and the verbs in the order of a statement: "did she eat" is "Noor ate"."""
        clause, who, first = self._clause, self._source.subject(subject), self._verbs[0]
        assert clause.verb is not None
        if first.span[0] > subject.span[0]:
            return join(who, self._text[subject.span[1] : clause.verb.span[1]])
        if first is clause.verb:
            return join(who, first.norm)
        middle = self._text[subject.span[1] : clause.verb.span[0]]
        if clause.negation is not None and clause.negation.span[0] < subject.span[0]:
            return join(who, _CONTRACTED.get(first.norm, first.norm), "not", middle, clause.verb.text)
        if first.lemma != "do" or clause.negation is not None:
            return join(who, first.norm, middle, clause.verb.text)
        is_several = subject.conjuncts or (subject.head is not None and subject.head.sense == "plural")
        form = {"did": "past", "does": "base" if is_several else "s"}.get(first.norm, "base")
        finite = self._verbs[1]
        before, after = self._text[subject.span[1] : finite.span[0]], self._text[finite.span[1] : clause.verb.span[1]]
        return join(who, before, self._words.lexicon.inflect(finite.lemma, form), after)
