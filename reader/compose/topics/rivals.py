"""Who or which: the same amount is asked of each rival, and the answer is the name of the largest or the smallest."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.graph import Which
from wordstep.frames.statements import Kind, Referent, Slot
from wordstep.frames.syntax import Amount, Phrase, Word
from wordstep.lexicon.meanings import ATTRIBUTES, SCALES, Scale
from wordstep.lexicon.signs import shows
from wordstep.reader import labels
from wordstep.reader.compose.attributes import about
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import (
    POINTED,
    as_object,
    has,
    norm,
    noun,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import resolve
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics import data, wordings
from wordstep.reader.compose.topics.wordings import Told, numbers_told, within, words_of, worked

_SLOTS: tuple[Slot, ...] = ("agent", "time", "place", "source", "thing", "recipient")
_ARTICLES = ("a", "an", "the")
_GRADES = ("comparative", "superlative")
_RANKS = {"money": 0, "time": 2}  # Money goes on top of a rate, and time below.

Sides = dict[str, int]
"""The name of each rival, and its amount."""


class Degree(NamedTuple):
    word: Word  # with the plain adjective for its lemma
    is_less: bool


def _graded(word: Word | None) -> bool:
    return word is not None and shows(frozenset({word.norm}), "graded")


def degree_in(draft: Draft, predication: Predication) -> Degree | None:
    """The comparative or superlative of a question: "taller", "the most", "less expensive"."""
    words = [part.word for part in wordings.parts_of(predication)]
    for phrase in within(predication):
        said = phrase.amount or Amount()
        words += [*phrase.modifiers, phrase.head, said.degree, said.quantifier]
    graded = [Degree(word, shows(frozenset({word.norm}), "lesser")) for word in words if word and _graded(word)]
    for word in (each for each in words if each and not _graded(each)):
        lemmas = [each.lemma for each in draft.lexicon.analyses(word.norm) if each.form in _GRADES]
        if lemmas or (graded and word.norm in SCALES):
            lemma = min(lemmas, key=lambda each: each not in SCALES, default=word.norm)
            is_less = shows(frozenset({lemma}), "lesser") != any(each.is_less for each in graded)
            return Degree(replace(word, lemma=lemma, sense=""), is_less)
    return graded[0] if graded else None


def which(draft: Draft, predication: Predication) -> bool:
    wh = next(filter(wordings.is_wh, predication.phrases), None)
    is_choice = (predication.question or _is_whose(wh)) and not (
        predication.standard or predication.denied or wordings.asked_phrase(predication)
    )
    if not is_choice:
        return False
    either = next((each for each in within(predication) if norm(each.conjunction) == "or"), None)
    degree = degree_in(draft, predication) if wh or either else None
    if degree is None or shows(words_of(predication), "often"):
        return False
    sides, is_less = _by_quotient(draft, predication, degree)
    sides = sides or _sides(draft, predication, wh, either, degree)
    if len(sides) < 2:
        raise wordings.beyond("which of several named people or things has the most or the least", predication.span)
    draft.form = Which(tuple(sides.values()), tuple(map(_without_article, sides)), "smallest" if is_less else "largest")
    draft.ask(draft.form.quantities[0], predication.span)
    return True


def _is_whose(wh: Phrase | None) -> bool:
    return wh is not None and norm(wh.determiner) == "whose"


def _without_article(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if first.lower() in _ARTICLES and rest else words


def _sides(draft: Draft, question: Predication, wh: Phrase | None, either: Phrase | None, degree: Degree) -> Sides:
    options = either.conjuncts if either else ()
    if either is not None and (either.amount or not wh) and either is not question.subject:  # "more figs or plums"
        each_kind = {each: question.swapped(either, replace(each, amount=POINTED)) for each in options}
        return {draft.words(each.span): _told(draft, pointing(plain, degree)) for each, plain in each_kind.items()}
    asking = wh or either
    assert asking is not None
    rivals = [each for phrase in options if (each := resolve(draft, phrase))] or _rivals(draft, asking)
    plain = question.but(parts=[part for part in question.parts if either is None or part.phrase is not either])
    names = [each.words.partition("'s ")[0] if _is_whose(wh) else each.words for each in rivals]
    return {name: _of_rival(draft, plain, asking, each, degree) for name, each in zip(names, rivals, strict=True)}


def _is_of_sort(draft: Draft, referent: Referent, wh: Phrase) -> bool:
    if has(wh, "pronoun") or (_is_whose(wh) and not referent.owner):
        return "person" in referent.classes
    sort = draft.lexicon.canonical_noun(noun(wh))
    is_time = has(wh, "time") and "time" in referent.classes
    return is_time or sort in referent.concepts or bool(referent.noun and draft.lexicon.is_a(referent.noun, sort))


def _rivals(draft: Draft, wh: Phrase) -> list[Referent]:
    """Those that the story's amounts are said of: in the first slot that has several of the sort asked for."""
    amounts = [each for each in draft.amounts if each.status != "bare" and "weak" not in each.cues]
    rows = [{one.key: one for each in amounts for one in each.marked(slot) if not one.members} for slot in _SLOTS]
    several = [[*row.values()] for row in rows if len(row) > 1]
    fitting = [kept for row in several if len(kept := [each for each in row if _is_of_sort(draft, each, wh)]) > 1]
    return fitting[0] if fitting else several[0] if len(several) == 1 else []


def pointing(predication: Predication, degree: Degree) -> Predication:
    """The question with its degree taken out, so that it only points at an amount."""
    word = degree.word
    parts = list(predication.parts)
    plain, scale = predication.but(parts=parts, question=False, standard=None), word if word.lemma in SCALES else None
    themes = [each for each in plain.objects if each.amount or each.span[0] <= word.span[0] < each.span[1]]
    if themes:
        return _with_theme(plain, themes[-1], scale)
    if plain.subject is not None and (named := about(plain.subject, plain)):
        return named
    plain = plain.but(parts=[*parts, as_object(Phrase(word.span, amount=POINTED, scale=scale))])
    return plain.with_verb("cost") if SCALES.get(word.lemma, Scale()).dimension == "money" else plain


def _with_theme(plain: Predication, theme: Phrase, scale: Word | None) -> Predication:
    head = theme.head
    filled = replace(theme, amount=POINTED, determiner=None, scale=None if head else scale)
    if head is None or head.lemma not in ATTRIBUTES:
        return plain.swapped(theme, filled)
    if plain.lemma in ("have", "be"):
        return about(replace(filled, amount=None, owner=plain.subject), plain.but(parts=plain.adjuncts)) or plain
    return plain.swapped(theme, replace(filled, head=None, scale=replace(head, sense="attribute")))


def _told(draft: Draft, plain: Predication) -> int:
    kinds, told = list(draft.kinds), [each for each in tell(draft, plain) if draft.amounts[each].status == "referred"]
    if not told:
        raise wordings.beyond("which of several amounts is the most or the least", plain.span)
    draft.kinds = kinds
    return told[0]


def _of_rival(draft: Draft, question: Predication, wh: Phrase, rival: Referent, degree: Degree) -> int:
    own = [each for each in numbers_told(draft) if rival.key in each.amount.keys]
    if shows(words_of(question), "mean") and (values := data.values_among(own)):
        return data.statistic(draft, "mean", values, data.kind_among(values), question.span, f"{rival.words}'s")
    is_setting = wh is question.subject and all(not each.amount.marked("agent") for each in own)
    if is_setting and len(own) == 1 and question.lemma in ("have", "be"):  # "Which month had more rain?"
        return _restated(draft, own[0], rival.words, numbers_told(draft)[0].amount.kind, question)
    span = wh.determiner.span if wh.determiner and _is_whose(wh) and not rival.owner else wh.span
    name = Phrase(span, Word(span, rival.words, rival.key, rival.key, traits=frozenset({"name"})))
    draft.resolved[span] = rival
    stand_in = replace(wh, determiner=None, owner=name) if span != wh.span else name
    index = _told(draft, pointing(question.swapped(wh, stand_in), degree))
    label, asking = draft.amounts[index].label, draft.words(span)
    subject, tail = label.subject.replace(asking, f"{rival.words}'s"), label.tail.replace(asking.lower(), rival.words)
    draft.revise(index, firm=frozenset({rival.key}), label=replace(label, subject=subject, tail=tail))
    return index


def _restated(draft: Draft, told: Told, name: str, kind: Kind, question: Predication) -> int:
    """The same amount, in the unit that all the rivals share."""
    if told.amount.kind.unit == kind.unit:
        return told.id
    index = worked(draft, f"the amount for {name}", kind, question.span)
    return draft.equate("same", "identity", "identity", index, (told.id,), question.span)


def _by_quotient(draft: Draft, question: Predication, degree: Degree) -> tuple[Sides, bool]:
    """The better buy is the lower price for one, and the faster takes less time or goes further in it."""
    words = words_of(question)
    is_speed = SCALES.get(degree.word.lemma, Scale()).dimension == "speed" or shows(words, "pace")
    is_bargain = shows(words, "bargain") and degree.word.lemma in ("good", "well")
    if not (is_speed or is_bargain or shows(words, "unit_rate") or shows(draft.signs, "out_of")):
        return {}, degree.is_less
    offers = _offers(draft)
    shapes = {tuple(map(_rank, offer)) for offer in offers.values()}
    if shapes == {(_RANKS["time"],)} and is_speed and shows(draft.signs, "course"):
        kind = next(iter(offers.values()))[0].amount.kind
        return {
            name: _restated(draft, told, name, kind, question) for name, (told,) in offers.items()
        }, not degree.is_less
    if shapes == {(_RANKS["time"],)} and is_speed:
        raise wordings.beyond("who is faster over one course, or over distances that are told", question.span)
    if len(shapes) != 1 or len(shape := shapes.pop()) != 2 or (shape[0] == shape[1]) != shows(draft.signs, "out_of"):
        return {}, degree.is_less
    model = next(iter(offers.values()))
    return {
        name: _quotient(draft, name, pair, model, question) for name, pair in offers.items()
    }, degree.is_less or is_bargain


def _rank(told: Told) -> int:
    return _RANKS.get(told.amount.kind.dimension, 1)


def _quotient(draft: Draft, name: str, pair: Sequence[Told], model: Sequence[Told], question: Predication) -> int:
    top, bottom = (each.amount.kind for each in model)
    rate = worked(draft, f"the rate for {name}", top if top.unit else replace(top, dimension="number"), question.span)
    tail = labels.per_unit(bottom.unit or bottom.noun) if bottom.unit or bottom.noun else ""
    draft.revise(rate, per=(bottom,), label=replace(draft.amounts[rate].label, tail=tail))
    whole = _restated(draft, pair[0], name, top, question)
    draft.equate("product", "rate", "unit rate", whole, (rate, pair[1].id), question.span)
    return rate


def _offers(draft: Draft) -> dict[str, list[Told]]:
    """The numbers of each event, under the words that tell it from the others."""
    told = numbers_told(draft)
    doers = {each.amount.event: agent.words for each in told for agent in each.amount.marked("agent")}
    are_several = len({*doers.values()}) > 1
    rows = groupby(told, lambda each: (doers.get(each.amount.event) if are_several else None) or each.amount.event)
    offers = [sorted(row, key=_rank) for _, row in rows]
    for slot in _SLOTS:
        marked = [[each for one in offer for each in one.amount.marked(slot)] for offer in offers]
        names = [each[0].words for each in marked if each]
        for words in ([name.partition(" of ")[0] for name in names], names):
            if len({*map(_without_article, words)}) == len(offers):
                return dict(zip(words, offers, strict=True))
    return {}
