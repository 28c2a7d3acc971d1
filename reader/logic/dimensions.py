"""Puts the wordings of one text on scales: those of one dimension together, and all others apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.logic import Scale
from wordstep.frames.refusal import Refusal, refuse
from wordstep.lexicon.scales import Dimension, scale_table
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.wordings import Wording

_MAY_DECIDE_A_FINISH = frozenset({"arrive:time", "score", "run:speed"})


class Pointer(NamedTuple):
    scale: str  # "height", "run:speed"; for a word that the table lacks, "~witty" or "earn:~"
    sign: int  # 1 when the wording points to the high end


def _candidates(verb: str, word: str) -> list[Pointer]:
    scales = scale_table().scales.items()
    if not word:
        measured = [Pointer(name, 1) for name, scale in scales if verb in scale.measures]
        return measured or [Pointer(f"{verb}:~", 1)]
    owned = [Pointer(name, s.sign(word)) for name, s in scales if s.sign(word) and verb in s.verbs | s.measures]
    prefix = f"{verb}:" if verb else ""
    free = [Pointer(prefix + name, s.sign(word)) for name, s in scales if s.sign(word) and not s.verbs]
    return owned or free or [Pointer(f"{prefix}~{word}", 1)]


def _dimension(scale: str) -> Dimension | None:
    return scale_table().scales.get(scale.rpartition(":")[2])


class Dimensions:
    def __init__(self, told: Sequence[Wording], asked: Sequence[Wording], lexicon: Lexicon) -> None:
        self._told = told
        self._lexicon = lexicon
        self._verbs: list[str] = []
        self.borrowed = False  # a question with "is" took its scale from a verb
        every = [*told, *asked]
        options = {wording: _candidates(self._verb(wording.verb), wording.word) for wording in every}
        sure = {found[0].scale for found in options.values() if len(found) == 1}
        self._pointers: dict[Wording, Pointer] = {}
        self._chosen: dict[str, bool] = {}  # each scale so far, and whether a told wording is on it
        only_asked = set(asked).difference(told)
        for wording in sorted(every, key=lambda wording: not wording.verb):
            pointer = self._pointers[wording] = self._choose(wording, options[wording], sure, wording in only_asked)
            self._chosen[pointer.scale] = self._chosen.get(pointer.scale) or wording not in only_asked

    def pointer(self, wording: Wording) -> Pointer:
        scale, sign = self._pointers[wording]
        return Pointer(scale, sign * wording.sign)

    def told_scales(self) -> list[str]:
        return list(dict.fromkeys(self._pointers[wording].scale for wording in self._told))

    def all_scales(self) -> list[str]:
        return list(dict.fromkeys([*self.told_scales(), *(pointer.scale for pointer in self._pointers.values())]))

    def lesser_end(self, scale: str, span: Span) -> Literal["low", "high"]:
        """The end that "less" and "ascending" mean, by the words that the text uses."""
        dimension = _dimension(scale)
        ends: set[str] = set()
        for wording in self._told:
            if self._pointers[wording].scale != scale:
                continue
            if dimension is None:
                ends.add("low" if wording.spelled_out else "unclear")
            elif wording.word in dimension.unclear:
                ends.add("unclear")
            else:
                ends.add("high" if wording.word in dimension.reversed else "low")
        if len(ends) != 1 or "unclear" in ends:
            shown = self.describe(scale, True)
            message = (
                f"I cannot tell whether {shown.low} or {shown.high} counts as less here."
                " Ask with the words of the comparison itself."
            )
            raise refuse("ambiguous", message, span)
        return "high" if "high" in ends else "low"

    def rival(self, scale: str) -> Refusal | None:
        """A refusal, if the text has a wording on another scale that may well be this one."""
        own = [wording for wording, pointer in self._pointers.items() if pointer.scale == scale]
        for wording, (other, _) in self._pointers.items():
            if other != scale and any(self._may_share(mine, scale, wording, other) for mine in own):
                message = "I cannot tell whether this is on the same scale as the question. Use one wording for both."
                return Refusal("ambiguous", message, wording.span)
        return None

    def describe(self, scale: str, ties: bool) -> Scale:
        verb, _, name = scale.rpartition(":")
        dimension = _dimension(scale)
        low, high = dimension.ends if dimension else (f"least {name[1:]}".strip(), f"most {name[1:]}".strip())
        names = dimension.low_end_with if dimension else {}
        low = next((names[wording.word] for wording in self._pointers if wording.word in names), low)
        if verb and verb != "have":
            low, high = (f"{end} at {self._lexicon.inflect(verb, 'ing')}" for end in (low, high))
        return Scale(scale, low, high, ties)

    def _verb(self, verb: str) -> str:
        """The first verb of the text that means the same."""
        for earlier in self._verbs if verb else ():
            if self._lexicon.same_verb(earlier, verb):
                return earlier
        self._verbs.append(verb)
        return verb

    def _choose(self, wording: Wording, own: list[Pointer], sure: set[str], asked: bool) -> Pointer:
        chosen = self._chosen
        if not wording.verb:
            lent = [
                Pointer(scale, sign)
                for scale in chosen
                if (asked or scale == "finish") and (sign := self._sign(scale, wording.word))
            ]
            if len(lent) == 1 and not (asked and any(chosen.get(pointer.scale) for pointer in own)):
                self.borrowed |= ":" in lent[0].scale
                return lent[0]
        used = [pointer for pointer in own if pointer.scale in sure] or [p for p in own if p.scale in chosen]
        if len(used) > 1:
            first, second = (pointer.scale.rpartition(":")[2] for pointer in used[:2])
            message = f'"{wording.word}" may be about {first} or about {second} here. Use a word that shows which.'
            raise refuse("ambiguous", message, wording.span)
        return (used or own)[0]

    def _sign(self, scale: str, word: str) -> int:
        dimension = _dimension(scale)
        return dimension.sign(word) if dimension else int(scale.endswith(f":~{word}"))

    def _may_share(self, mine: Wording, scale: str, theirs: Wording, other: str) -> bool:
        if mine.verb and theirs.verb and mine.verb != theirs.verb:
            near = any(mine.verb in group and theirs.verb in group for group in scale_table().same_verbs)
            return near or ("finish" in (scale, other) and bool({scale, other} & _MAY_DECIDE_A_FINISH))
        if any(not wording.verb and wording.word in ("first", "last") for wording in (mine, theirs)):
            return True
        if _dimension(scale) is None or _dimension(other) is None:
            return True
        return bool(self._sign(scale, theirs.word) or self._sign(other, mine.word)) or (
            _dimension(scale) is _dimension(other)
        )
