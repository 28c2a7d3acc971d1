"""The questions of a story, each with the facts that it may draw on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.forms import Direction, Rounding
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.frames.syntax import Clause, Sentence
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.tokens import Token
from wordstep.reader.grammar.features import verb_has
from wordstep.reader.limits import MAX_QUESTIONS, MAX_REREAD_TOKENS, too_large
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stems import each_sought
from wordstep.reader.things import heads_of

Closings = Mapping[Span, tuple[Direction, ...]]
"""The directions of each sentence that is only about the answer."""

_GOING_ON = frozenset({"then", "more", "another", "also", "now", "next", "later", "after", "again"})


class Question(NamedTuple):
    sentences: tuple[ReadSentence, ...]
    directions: tuple[Direction, ...]
    aside: tuple[Span, ...]  # the words of directions and of letters
    others: tuple[Span, ...]  # the words of other questions, and of facts that come too late
    refusal: Refusal | None = None


class _Piece(NamedTuple):
    sentence: ReadSentence
    is_question: bool
    directions: tuple[Direction, ...] = ()


def _is_asking(clause: Clause) -> bool:
    return clause.question or (clause.link == "command" and verb_has(clause, "question_takers"))


def _parses(sentence: ReadSentence) -> tuple[Sentence, ...]:
    return tuple(dict.fromkeys(each.clauses for each in sentence.directed)) or sentence.readings


def asks(sentence: ReadSentence) -> int:
    """How many questions the sentence puts."""
    parses = _parses(sentence)
    count = min(len(_starts(parse)) for parse in parses) if parses else 0
    return len(each_sought(sentence._replace(readings=parses))) if count == 1 else count


def _starts(parse: Sentence) -> list[int]:
    """Where each question begins: "How many are left, and how many are red?" has two."""
    asking = [place for place, clause in enumerate(parse) if _is_asking(clause)]
    return asking[:1] + [place for place in asking[1:] if parse[place].link == "and" and parse[place].question]


def questions_of(read: Sequence[ReadSentence], closings: Closings) -> list[Question]:
    pieces = [piece for sentence in read for piece in _pieces(sentence)]
    asking = _asking(pieces)
    if len(asking) > MAX_QUESTIONS:
        raise RefusalError(too_large(f"The text asks more than {MAX_QUESTIONS} questions. Split it up.", read[-1].span))
    if len(asking) > 1 and len(asking) * sum(len(sentence.tokens) for sentence in read) > MAX_REREAD_TOKENS:
        raise RefusalError(too_large("The text is too long for so many questions. Ask one at a time.", read[-1].span))
    aside = tuple(span for sentence in read for span in _around(sentence, pieces))
    if len(asking) < 2:
        directions = (
            *(each for piece in pieces for each in piece.directions),
            *(each for of in closings.values() for each in of),
        )
        return [Question(tuple(piece.sentence for piece in pieces), directions, aside, ())]
    return [_one_of_several(pieces, place, asking, closings, aside) for place in asking]


def _one_of_several(
    pieces: Sequence[_Piece], place: int, asking: Sequence[int], closings: Closings, aside: tuple[Span, ...]
) -> Question:
    told = [each for at in range(len(pieces)) if (each := _as_told_to(pieces, at, place, asking))]
    kept = {token.span for sentence in told for token in sentence.tokens}
    others = [token.span for piece in pieces for token in piece.sentence.tokens if token.span not in kept]
    directions = (*pieces[place].directions, *_closing_directions(pieces, place, asking, closings))
    refusal = _leaning(pieces[place].sentence, [pieces[at].sentence for at in asking if at < place])
    return Question(tuple(told), directions, aside, (*others, *aside, *closings), refusal)


def _leaning(question: ReadSentence, earlier: Sequence[ReadSentence]) -> Refusal | None:
    """A question is read without the earlier ones, so it must not lean on their answers or their numbers."""
    own = {*_counted(question.tokens), *_asked_about(question.tokens)}
    told = {token.span for each in earlier if (conditions := _conditions(each)) for token in conditions.tokens}
    told |= {token.span for token in question.tokens}
    dropped = {
        noun for each in earlier for noun in _counted([token for token in each.tokens if token.span not in told])
    }
    points_back = any(head.norm in ("that", "this") for clause in question.readings[0] for head in heads_of(clause))
    goes_on = any(token.norm in _GOING_ON for token in question.tokens)
    if dropped <= own and not (dropped and goes_on) and not (earlier and points_back):
        return None
    message = "This question may build on an earlier one. Say again, as a fact, what it needs from it."
    return Refusal("unsupported", message, question.span)


def _counted(tokens: Sequence[Token]) -> Iterator[str]:
    """What each number but one counts: the "pen" of "3 pens", or "$"."""
    words = [token for token in tokens if token.norm != "-"]
    for place, token in enumerate(words):
        if token.norm not in ("1", "one") and (token.kind in ("number", "clock") or is_number_word(token.norm)):
            is_money = place > 0 and words[place - 1].kind == "symbol"
            yield "$" if is_money else words[min(place + 1, len(words) - 1)].norm.removesuffix("s")


def _asked_about(tokens: Sequence[Token]) -> Iterator[str]:
    for token, after in pairwise(tokens):
        if token.norm in ("many", "much"):
            yield after.norm.removesuffix("s")


def _asking(pieces: Sequence[_Piece]) -> list[int]:
    """ "How many are left? Find the total." may put one question twice, so it is left whole."""
    asking = [place for place, piece in enumerate(pieces) if piece.is_question]
    is_command = {
        not any(clause.question and clause.link != "embedded" for clause in pieces[place].sentence.readings[0])
        for place in asking
    }
    is_lettered = all(pieces[place].sentence.is_lettered for place in asking)
    return asking if is_lettered or len(is_command) < 2 else asking[:1]


def _pieces(sentence: ReadSentence) -> list[_Piece]:
    parses = _parses(sentence)
    if len({(each.span, each.directions) for each in sentence.directed}) > 1:
        raise refuse(
            "ambiguous", "The reader cannot tell where the question ends and its direction begins.", sentence.span
        )
    directions = sentence.directed[0].directions if sentence.directed else ()
    start, end = sentence.directed[0].span if sentence.directed else sentence.span
    if not asks(sentence):
        return (
            [_Piece(sentence, False)]
            if directions or not parses
            else [_Piece(_cut(sentence, parses, start, end), False)]
        )
    cuts = {tuple(parse[place].joiners[0].span[0] for place in _starts(parse)[1:]) for parse in parses}
    if len(cuts) > 1:
        raise refuse(
            "ambiguous", "The reader cannot tell how many questions this is. Ask each on its own.", sentence.span
        )
    edges = [start, *cuts.pop(), end]
    pieces = []
    for order in range(len(edges) - 1):
        own = tuple(dict.fromkeys(_clauses_of(parse, order) for parse in parses))
        begins = edges[order] + len("and") * bool(order)
        closing = directions if order == len(edges) - 2 else ()
        pieces += [_Piece(each, True, closing) for each in each_sought(_cut(sentence, own, begins, edges[order + 1]))]
    return pieces


def _clauses_of(parse: Sentence, order: int) -> Sentence:
    edges = [0, *_starts(parse)[1:], len(parse)]
    first, *rest = parse[edges[order] : edges[order + 1]]
    return (replace(first, link="main", joiners=()) if order else first, *rest)


def _cut(sentence: ReadSentence, parses: tuple[Sentence, ...], start: int, end: int) -> ReadSentence:
    """The part of a sentence from `start` to `end`, with the stop that it ends in."""
    tokens = [token for token in sentence.tokens if start <= token.span[0] < end and token.kind != "option"]
    stop = sentence.tokens[-1]
    tokens += [stop] if stop.kind == "punct" and stop.span[0] >= end and stop.norm != ")" else []
    return ReadSentence(
        tuple(tokens), (tokens[0].span[0], tokens[-1].span[1]), parses, is_lettered=sentence.is_lettered
    )


def _around(sentence: ReadSentence, pieces: Sequence[_Piece]) -> list[Span]:
    if not sentence.directed and asks(sentence) < 2:
        return []
    kept = {token.span for piece in pieces for token in piece.sentence.tokens}
    return [token.span for token in sentence.tokens if token.span not in kept]


def _as_told_to(pieces: Sequence[_Piece], at: int, place: int, asking: Sequence[int]) -> ReadSentence | None:
    """What the question at `place` is told of the piece at `at`."""
    piece = pieces[at]
    if at == place and place != asking[0]:
        return piece.sentence._replace(
            tokens=tuple(token for token in piece.sentence.tokens if not _is_instead(token, piece))
        )
    if at == place or (not piece.is_question and (at < place or (at > asking[-1] and place == asking[-1]))):
        return piece.sentence
    if at > place or piece.sentence.span[0] == pieces[place].sentence.span[0]:
        return None
    conditions = _conditions(piece.sentence)
    if conditions is None or not (own := _conditions(pieces[place].sentence)):
        return conditions
    words = {token.norm for token in pieces[place].sentence.tokens}
    if "instead" in words or (_verbs(own) == _verbs(conditions) and words.isdisjoint(_GOING_ON)):
        return None
    if words.isdisjoint(_GOING_ON):
        raise refuse("unsupported", "The reader cannot tell whether the earlier condition still holds here.", own.span)
    return conditions


def _is_instead(token: Token, question: _Piece) -> bool:
    """The word has done its work once the earlier condition is dropped. "Instead of" still has work to do."""
    norms = [each.norm for each in question.sentence.tokens]
    return (
        token.norm == "instead"
        and ("instead", "of") not in pairwise(norms)
        and _conditions(question.sentence) is not None
    )


def _conditions(question: ReadSentence) -> ReadSentence | None:
    """What a question tells besides asking, as a sentence: the "if she sells 3" before it or after it."""
    parses = tuple(dict.fromkeys(map(_told_clauses, question.readings)))
    if not all(parses):
        return None
    start = min(span[0] for parse in parses for span in (parse[0].span, *(word.span for word in parse[0].joiners)))
    end = max(clause.span[1] for parse in parses for clause in parse)
    start = question.span[0] if parses[0][0] is question.readings[0][0] else start
    tokens = tuple(token for token in question.tokens if start <= token.span[0] < end)
    return ReadSentence(tokens, (tokens[0].span[0], end), parses)


def _told_clauses(parse: Sentence) -> Sentence:
    asked = _starts(parse)[0]
    trailing = next((place for place in range(asked + 1, len(parse)) if parse[place].link == "if"), len(parse))
    return parse[:asked] or parse[trailing:]


def _verbs(sentence: ReadSentence) -> list[str]:
    return [clause.verb.lemma for clause in sentence.readings[0] if clause.verb]


def _closing_directions(
    pieces: Sequence[_Piece], place: int, asking: Sequence[int], closings: Closings
) -> list[Direction]:
    """A direction is for the question before it. One at the very end may be for the earlier questions too."""
    starts = [pieces[at].sentence.span[0] for at in asking]
    order = asking.index(place)
    found: list[Direction] = []
    for span, directions in closings.items():
        follows = sum(start < span[0] for start in starts)
        if follows in (0, order + 1):
            found += directions
        elif follows == len(asking):
            found += [replace(each, way="perhaps") for each in directions if isinstance(each, Rounding)]
    return found
