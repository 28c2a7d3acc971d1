"""Tells the sentences in turn, puts their facts in the order in which they happen, and finds the question."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from wordstep.frames.base import Span
from wordstep.frames.facts import Fact, Passage, Story
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Clause, Phrase, Sentence, Word
from wordstep.lexicon.closed import LOADED_WORDS
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse import formulas, telling
from wordstep.reader.discourse.attributes import is_attribute
from wordstep.reader.discourse.joining import predications_of
from wordstep.reader.discourse.predications import Predication, clause_phrases
from wordstep.reader.discourse.slots import unsupported
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import has_trait

_LOADED_ONLY_AS_NOUNS = {"deal", "interest"}


_LOADED_ONLY_AS_VERBS = {"swap", "trade", "exchange"}

_TERMS = {"rate", "card", "code", "bill", "money", "payment"}  # "her discount card" does lower a price.
Told = tuple[Predication, list[Fact]]


def story_of(text: str, sentences: Sequence[Sentence], spans: Sequence[Span], lexicon: Lexicon) -> Story:
    teller = Teller(text, lexicon)
    teller.kinds.cups_are_things = "cup" in text and not _measures_volume(sentences)
    passages: list[Passage] = []
    ordered: list[Fact] = []
    questions: list[Fact] = []
    words: set[str] = set()
    all_names = [name for sentence in sentences[:8] for name in _names(sentence)]
    for number, sentence in enumerate(sentences):
        teller.sentence = number
        predications = predications_of(sentence)
        if len(predications) == 1:
            predications[0].span = spans[number]  # A step that tells the whole sentence points at all of it.
        teller.referents.names_ahead = _names(sentence) or (
            all_names if len({n.head.norm for n in all_names if n.head}) == 1 else []
        )
        if predications[0].question:  # "How many are left if she ate 3?": the facts come first.
            teller.ahead = next(
                (
                    p
                    for p in clause_phrases(predications[0])
                    if p.amount and (p.amount.number or p.amount.asked) and p.head and not has_trait(p, "unit", "mass")
                ),
                None,
            )
            predications = [*predications[1:], predications[0]]
        told: list[Told] = []
        for predication in predications:
            wondering = predication.link == "embedded" and number < len(sentences) - 1
            facts = [] if wondering else formulas.tell(teller, predication) or telling.tell(teller, predication)
            facts, teller.inner = _once_each([*teller.inner, *facts]), []
            further = (
                predication.link in ("main", "and")
                and not predication.ongoing
                and predication.mode == "actual"
                and predication.negation is None
            )
            passages.append(
                Passage(tuple(predication.spans), tuple(facts), _lemmas(predication), predication.verb.lemma, further)
            )
            asked = [fact for fact in facts if fact.value.form == "asked"]
            if (asked and predication.shares_subject and questions) or (
                predication.shares_subject
                and predication.link == "and"
                and any(word.norm == "and" for word in predication.cues)
                and predication.verb.sense == "base"
                and any(p.question for p in predications)
                and not predication.objects()
            ):
                raise unsupported(predication.verb, "a question with two verbs")
            if asked:
                questions += asked
                facts = [fact for fact in facts if fact not in asked and "mention" not in fact.cues]
                for fact in facts:
                    fact.cues |= {"scope"} if fact.role != "whole" or asked[0].per else set()
            else:
                words |= passages[-1].words
            teller.told += facts
            told.append((predication, facts))
        ordered += _in_order(told, questions, ordered)
    for step, fact in enumerate(ordered):
        fact.step = 2 * step + 2
    if len(questions) != 1:
        span = questions[-1].span if questions else sentences[-1][-1].span
        message = (
            "The text asks more than one question. Ask one at a time."
            if questions
            else 'The text asks for no amount. End it with a question such as "How many ... ?"'
        )
        raise refuse("ambiguous" if questions else "no_question", message, span)
    question = questions[0]
    _check_names(question, words, teller)
    anchor = question.operands[0] if "anchored" in question.cues else None
    question.step = 2 * len(ordered) + 2 if anchor is None else anchor.step + (-1 if "earlier" in question.cues else 1)
    said = [word for sentence in sentences for clause in sentence for word in _words_of(clause)]
    harmless = _only_naming(sentences, question)
    loaded = [
        w
        for w in said
        if (
            (_is_loaded(w))
            or w.sense == "free"
            or ("title" in w.traits and {"free", "off", "buy"} & set(w.norm.split()))
        )
        and not any(a <= w.span[0] < b for a, b in teller.understood)
        and w not in harmless
    ]
    square = any(word.lemma == "square" for word in said)
    teller.spend("label", *teller.referents.labels)
    if question.is_state and "earlier" in question.cues and anchor is None:
        question.cues |= {"start"}
    return Story(
        text, ordered, question, passages, teller.cues, words, teller.referents.persons, loaded, teller.alike, square
    )


def _measures_volume(sentences: Sequence[Sentence]) -> bool:
    phrases = [phrase for sentence in sentences for clause in sentence for phrase in clause_phrases(clause)]
    if any(
        p.head and p.head.lemma == "cup" and {"paper", "plastic"} & {word.norm for word in p.modifiers} for p in phrases
    ):
        return False
    for phrase in phrases:
        number = phrase.amount.number if phrase.amount else None
        is_stuff = (
            phrase.head is not None and "mass" in phrase.head.traits and phrase.head.lemma not in ("money", "trash")
        )
        if is_stuff or (
            phrase.head
            and "volume" in phrase.head.traits
            and (phrase.head.lemma != "cup" or phrase.of or (number and number.value.denominator > 1))
        ):
            return True
    return False


def _check_names(question: Fact, words: set[str], teller: Teller) -> None:
    """A name that only the question uses is someone the story says nothing about, unless it speaks of a lone "she"."""
    parties = [party for party in (question.subject, *(tag.party for tag in question.tags)) if party is not None]
    parties += [member for party in parties for member in party.members]
    known = {word for name in words for word in name.split()} | {"i", "we", "you", "they", "male", "female", "it"}
    for party in parties:
        for name in (
            party.head if "name" in party.traits and "person" in party.traits and party is question.subject else "",
            party.owner,
        ):
            if (
                name
                and not known & set(name.split())
                and not any(person.head == name for fact in teller.told for person in filter(None, [fact.subject]))
            ) and any("name" in person.traits and person.head != name for person in teller.referents.persons):
                raise refuse("underdetermined", f"The text says nothing about {name.title()}.", question.value.span)


def _names(sentence: Sentence) -> list[Phrase]:
    """The names that a pronoun in or before the sentence might stand for."""
    phrases = [
        inner
        for clause in sentence
        for phrase in clause_phrases(clause)
        for inner in (phrase.owner, phrase is clause.subject and phrase)
        if inner
    ]
    return [
        phrase
        for phrase in phrases
        if has_trait(phrase, "name") and not has_trait(phrase, "time") and not phrase.determiner
    ]


def _is_loaded(word: Word) -> bool:
    if word.lemma in _LOADED_ONLY_AS_NOUNS and word.sense not in ("singular", "plural"):
        return False
    if word.lemma in _LOADED_ONLY_AS_VERBS and word.sense in ("", "singular"):
        return False
    return word.lemma in LOADED_WORDS and "name" not in word.traits


def _once_each(facts: list[Fact]) -> list[Fact]:
    """ "7 red and 4 green in each of 4 trunks" counts the trunks once."""
    first = {fact.value.span: fact for fact in reversed(facts) if fact.role == "whole"}
    for fact in facts if first else ():
        fact.partners = list(
            dict.fromkeys(
                first.get(partner.value.span, partner) if partner.role == "whole" else partner
                for partner in fact.partners
            )
        )
    return [fact for fact in facts if fact.role != "whole" or first[fact.value.span] is fact]


def _words_of(clause: Clause) -> Iterator[Word]:
    yield from filter(None, (clause.verb, *(part.word for part in (*clause.fronted, *clause.parts))))
    for phrase in clause_phrases(clause):
        yield from filter(None, (phrase.head, *phrase.modifiers))
        if phrase.relative is not None:
            yield from filter(None, (phrase.relative.verb, *(part.word for part in phrase.relative.parts)))


def _lemmas(predication: Predication) -> set[str]:
    parts = [*predication.parts, *(part for clause in predication.standard for part in clause.parts)]
    words = {predication.verb.lemma, *(part.word.lemma for part in parts if part.word)}
    for phrase in chain(clause_phrases(predication), *map(clause_phrases, predication.standard)):
        for inner in filter(None, (phrase, phrase.owner)):
            words.update(word.lemma for word in (inner.head, *inner.modifiers) if word is not None)
    return words


def _in_order(told: list[Told], questions: list[Fact], before: list[Fact]) -> list[Fact]:
    """ "had 3 after she ate 2" and "before she ate 2, she had 5" are told against the order of events."""
    asking = any(predication.question for predication, _ in told)
    rows: list[Told] = []
    waiting: list[Told] = []
    for place, (predication, facts) in enumerate(told):
        timed = predication.link in ("after", "before", "when")
        if timed and not any(fact.is_stated for fact in facts):
            facts = _without_repeats(predication, facts, before, questions if asking else [], told)
        follows_main = (
            place > 0
            and told[place - 1][0].link not in ("after", "before")
            and predication.span[0] > told[place - 1][0].span[0]
        )
        joined = any(word.sense == "and" for word in predication.cues)
        if predication.link == "after" and follows_main and not joined and rows and not rows[-1][0].question:
            for fact in rows[-1][1]:
                fact.cues |= {"later"}
            rows.insert(len(rows) - 1, (predication, facts))
        elif predication.link == "before" and not follows_main and place + 1 < len(told):
            waiting.append((predication, facts))
        else:
            if rows and rows[-1][0].link == "after":
                for fact in facts:
                    fact.cues |= {"later"}
            rows += [(predication, facts), *waiting]
            waiting = []
        if predication.link == "before" and asking and questions and facts and "anchored" not in questions[-1].cues:
            _anchor(questions[-1], facts[0], "before")
    return [fact for _, facts in (*rows, *waiting) for fact in facts]


def _without_repeats(
    predication: Predication, facts: list[Fact], before: list[Fact], questions: list[Fact], told: list[Told]
) -> list[Fact]:
    """ "after she gave some away" in a question points back at an event; it does not tell a new one."""
    verb = facts[0].verb if facts else predication.verb.lemma
    same = [fact for fact in before if fact.verb.partition(" ")[0] == verb.partition(" ")[0] and not fact.is_state]
    if questions:
        if same and predication.link != "when":
            first, last = ([fact for fact in before if fact.span == end.span] for end in (same[0], same[-1]))
            _anchor(questions[-1], first[0] if predication.link == "before" else last[-1], predication.link)
        elif predication.link == "before":
            questions[-1].cues |= {"start"}
        return [] if same or predication.link == "before" else facts
    if predication.link == "before":
        for other, others in told:
            for fact in others if other is not predication else ():
                fact.cues |= {"start"} if fact.is_state else set()
    return [] if same and all("mention" in fact.cues for fact in facts) else facts


def _anchor(question: Fact, event: Fact, link: str) -> None:
    if question.is_state and not question.formula:
        question.cues |= {"anchored", "earlier" if link == "before" else "later"}
        question.operands = (event,)


def _only_naming(sentences: Sequence[Sentence], question: Fact) -> set[Word]:
    """Loaded words that say nothing of an amount here: "a discount store", "a net", "how many did she replace?"."""
    words: set[Word] = set()
    for clause in (clause for sentence in sentences for clause in sentence):
        if clause.verb is not None and clause.verb.lemma == question.verb == "replace":
            words.add(clause.verb)
        for phrase in clause_phrases(clause):
            head = phrase.head
            if (
                head is not None
                and head.traits & {"place", "container"}
                and not phrase.size
                and not is_attribute(phrase)
            ):
                words.update(
                    word
                    for word in phrase.modifiers
                    if word.lemma in ("discount", "tip", "tax") and not _is_loaded(head) and head.lemma not in _TERMS
                )
            if head is not None and head.lemma == "net":
                words.add(head)
    return words
