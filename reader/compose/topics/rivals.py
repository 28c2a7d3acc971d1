"""Who or which: the same amount is asked of each rival, and the answer is the name of the largest or the smallest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wordstep.frames.graph import Which
from wordstep.frames.statements import Kind, Referent, Slot
from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.meanings import ATTRIBUTES, SCALES, Scale
from wordstep.lexicon.signs import shows
from wordstep.reader import labels
from wordstep.reader.compose.attributes import about
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import in_use
from wordstep.reader.compose.phrases import (
    POINTED,
    as_object,
    has,
    is_attribute,
    is_named,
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


class Degree(NamedTuple):
    word: Word  # with the plain adjective for its lemma
    is_less: bool


def degree_in(draft: Draft, predication: Predication) -> Degree | None:
    """The comparative or superlative of a question."""
    words = [part.word for part in wordings.parts_of(predication)]
    for phrase in within(predication):
        words += [
            *phrase.modifiers,
            phrase.head,
            *((phrase.amount.degree, phrase.amount.quantifier) if phrase.amount else ()),
        ]
    graded = [
        Degree(word, shows(frozenset({word.norm}), "lesser"))
        for word in words
        if word and shows(frozenset({word.norm}), "graded")
    ]
    for word in filter(None, words):
        lemmas = [
            each.lemma for each in draft.lexicon.analyses(word.norm) if each.form in ("comparative", "superlative")
        ]
        if (lemmas or word.norm in SCALES) and not shows(frozenset({word.norm}), "graded"):
            lemma = next((each for each in lemmas if each in SCALES), next(iter(lemmas), word.norm))
            is_less = shows(frozenset({lemma}), "lesser") != any(each.is_less for each in graded)
            if lemmas or graded:
                return Degree(replace(word, lemma=lemma, sense=""), is_less)
    return graded[0] if graded else None


def _is_wh(phrase: Phrase) -> bool:
    return norm(phrase.head) in ("who", "whom") or norm(phrase.determiner) in ("which", "whose")


def which(draft: Draft, predication: Predication) -> bool:
    wh = next(filter(_is_wh, predication.phrases), None)
    either = next((each for each in within(predication) if norm(each.conjunction) == "or"), None)
    if not predication.question or not (wh or either) or predication.standard or wordings.asked_phrase(predication):
        return False
    if (degree := degree_in(draft, predication)) is None or shows(words_of(predication), "often"):
        return False
    named = [each for each in (either.conjuncts if either else ())]
    sides, is_less = _by_quotient(draft, predication, degree)
    if not sides and either is not None and (either.amount or not wh) and either is not predication.subject:
        sides = {
            draft.words(each.span): _told(
                draft, pointing(predication.swapped(either, replace(each, amount=POINTED)), degree)
            )
            for each in named
        }
    elif not sides:
        rivals = [each for phrase in named if (each := resolve(draft, phrase))] or _rivals(draft, wh)
        plain = predication.but(parts=[part for part in predication.parts if part.phrase is not either or not either])
        sides = {each.words: _of_rival(draft, plain, wh or either, each, degree) for each in rivals}
    if len(sides) < 2:
        raise wordings.beyond("which of several named people or things has the most or the least", predication.span)
    extreme: Literal["largest", "smallest"] = "smallest" if is_less else "largest"
    draft.form = Which(tuple(sides.values()), tuple(map(_without_article, sides)), extreme)
    draft.ask(draft.form.quantities[0], predication.span)
    return True


def _without_article(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if first.lower() in _ARTICLES and rest else words


def _rivals(draft: Draft, wh: Phrase | None) -> list[Referent]:
    """Those that the story's amounts are said of: in the first slot that has several of the sort asked for."""
    amounts = [each for each in draft.amounts if each.status != "bare" and "weak" not in each.cues]
    rows = [
        list({each.key: each for amount in amounts for each in amount.marked(slot) if not each.members}.values())
        for slot in _SLOTS
    ]
    is_who = wh is not None and (has(wh, "pronoun") or norm(wh.determiner) == "whose")
    sort = "" if is_who or wh is None or not is_named(wh) else draft.lexicon.canonical_noun(noun(wh))

    def fits(each: Referent) -> bool:
        is_alike = sort in each.concepts or (bool(each.noun) and draft.lexicon.is_a(each.noun, sort))
        return "person" in each.classes if is_who else is_alike or (has(wh, "time") and "time" in each.classes)

    fitting = [kept for row in rows if len(kept := [each for each in row if fits(each)]) > 1]
    several = [row for row in rows if len(row) > 1]
    return fitting[0] if fitting else several[0] if len(several) == 1 else []


def pointing(predication: Predication, degree: Degree) -> Predication:
    """The question with its degree taken out, so that it only points at an amount."""
    parts = [
        part for part in predication.parts if part.word is None or part.phrase or not _is_graded(part.word, degree)
    ]
    plain = predication.but(parts=parts, question=False, standard=None)
    theme = next(
        (
            each
            for each in reversed(plain.objects)
            if each.amount or degree.word.span[0] >= each.span[0] < degree.word.span[1] <= each.span[1]
        ),
        None,
    )
    scale = degree.word if degree.word.lemma in SCALES else None
    if theme is None:
        subject = plain.subject
        if subject is not None and is_attribute(subject) and (named := about(subject, plain)):
            return named
        is_dear = SCALES.get(degree.word.lemma, Scale()).dimension == "money"
        plain = plain.but(parts=[*parts, as_object(Phrase(degree.word.span, amount=POINTED, scale=scale))])
        return plain.with_verb("cost") if is_dear else plain
    kept = tuple(word for word in theme.modifiers if not _is_graded(word, degree))
    head = None if theme.head and _is_graded(theme.head, degree) else theme.head
    filled = replace(theme, head=head, amount=POINTED, determiner=None, modifiers=kept, scale=None if head else scale)
    if head is not None and head.lemma in ATTRIBUTES:
        return about(replace(filled, amount=None, owner=plain.subject), plain.but(parts=plain.adjuncts)) or plain
    return plain.swapped(theme, filled)


def _is_graded(word: Word, degree: Degree) -> bool:
    return word.span == degree.word.span or shows(frozenset({word.norm}), "graded")


def _told(draft: Draft, plain: Predication) -> int:
    kinds, told = list(draft.kinds), [each for each in tell(draft, plain) if draft.amounts[each].status == "referred"]
    if not told:
        raise wordings.beyond("which of several amounts is the most or the least", plain.span)
    draft.kinds = kinds
    return told[0]


def _of_rival(draft: Draft, predication: Predication, wh: Phrase | None, rival: Referent, degree: Degree) -> int:
    assert wh is not None
    if shows(words_of(predication), "mean"):
        values = data.values_among([each for each in numbers_told(draft) if rival in each.amount.marked("agent")])
        if values:
            return data.statistic(draft, "mean", values, data.kind_among(values), predication.span, f"{rival.words}'s")
    span = wh.determiner.span if norm(wh.determiner) == "whose" and wh.determiner else wh.span
    name = Phrase(span, Word(span, rival.words, rival.key, rival.key, traits=frozenset({"name"})))
    draft.resolved[span] = rival
    stand_in = replace(wh, determiner=None, owner=name) if span != wh.span else name
    index = _told(draft, pointing(predication.swapped(wh, stand_in), degree))
    label, asking = draft.amounts[index].label, draft.words(span).lower()
    label = replace(
        label, subject=label.subject.replace(asking, f"{rival.words}'s"), tail=label.tail.replace(asking, rival.words)
    )
    draft.revise(index, firm=frozenset({rival.key}), label=label)
    return index


def _by_quotient(draft: Draft, predication: Predication, degree: Degree) -> tuple[dict[str, int], bool]:
    """The better buy is the lower price for one, and the faster goes further in one unit of time."""
    words = words_of(predication)
    is_speed = SCALES.get(degree.word.lemma, Scale()).dimension == "speed" or shows(words, "pace")
    is_bargain = shows(words, "bargain") and degree.word.lemma in ("good", "well")
    offers: dict[int, list[Told]] = {}
    for each in numbers_told(draft) if is_speed or is_bargain or shows(words, "unit_rate") else ():
        offers.setdefault(each.amount.event, []).append(each)
    names = _names(draft, [*offers.values()])
    sizes = {len(each) for each in offers.values()}
    if names and sizes == {1} and is_speed and all(each.amount.kind.dimension == "time" for (each,) in offers.values()):
        kind = in_use(draft, Scale("time"))
        times = [
            draft.equate(
                "same",
                "identity",
                "identity",
                worked(draft, f"the time for {name}", kind, predication.span),
                (told.id,),
                predication.span,
            )
            for name, (told,) in zip(names, offers.values(), strict=True)
        ]
        return dict(zip(names, times, strict=True)), not degree.is_less
    if not names or sizes != {2}:
        return {}, degree.is_less
    pairs = [sorted(each, key=_rank) for each in offers.values()]
    top, bottom = (each.amount.kind for each in pairs[0])
    if _rank(pairs[0][0]) == _rank(pairs[0][1]):
        return {}, degree.is_less
    rates = [_quotient(draft, name, pair, top, bottom, predication) for name, pair in zip(names, pairs, strict=True)]
    return dict(zip(names, rates, strict=True)), degree.is_less or is_bargain


def _rank(told: Told) -> int:
    """Money goes on top of a rate, and time below."""
    return {"money": 0, "time": 2}.get(told.amount.kind.dimension, 1)


def _quotient(draft: Draft, name: str, pair: Sequence[Told], top: Kind, bottom: Kind, question: Predication) -> int:
    rate = worked(draft, f"the rate for {name}", top, question.span)
    draft.revise(
        rate,
        per=(bottom,),
        label=replace(draft.amounts[rate].label, tail=labels.per_unit(bottom.unit or bottom.noun or "item")),
    )
    whole = pair[0].id
    if pair[0].amount.kind.unit != top.unit:
        whole = draft.equate(
            "same", "identity", "identity", worked(draft, "that", top, question.span), (whole,), question.span
        )
    draft.equate("product", "rate", "unit rate", whole, (rate, pair[1].id), question.span)
    return rate


def _names(draft: Draft, offers: Sequence[Sequence[Told]]) -> list[str]:
    """The words that tell the offers apart."""
    for slot in _SLOTS:
        marked = [[each for told in offer for each in told.amount.marked(slot)] for offer in offers]
        if len(offers) > 1 and all(marked) and len({each[0].key for each in marked}) == len(offers):
            return [each[0].words for each in marked]
    return []
