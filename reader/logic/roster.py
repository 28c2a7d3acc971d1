"""The opening of a puzzle: which things there are, and whether each has a place of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Word
from wordstep.lexicon.logic_words import ORDER_CUES, WIDE_ONLY
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.scales import graded
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.drafts import Draft
from wordstep.reader.logic.slots import Mention
from wordstep.reader.logic.statements import Preamble, Roster

_ENDS = frozenset({"left", "right", "top", "bottom", "front", "back", "first", "last"})


class Scene(NamedTuple):
    items: dict[str, Mention]
    closed: bool  # the text says how many things there are
    fixed_order: bool
    nouns: frozenset[str]  # the words of the scene, in the singular


def read_scene(scenes: Sequence[Draft], claims: Sequence[Draft], lexicon: Lexicon) -> Scene:
    items: dict[str, Mention] = {}
    nouns: frozenset[str] = frozenset()
    counts: list[Word] = []
    for draft in scenes:
        if isinstance(draft.statement, Roster):
            if items:
                raise refuse("unsupported", "The text lists its things twice. Give one list.", draft.span)
            _check_no_order(draft.statement, lexicon)
            for mention in draft.mentions:
                if items.setdefault(mention.id, mention) is not mention:
                    raise refuse("ambiguous", f'The list has "{mention.text}" twice. Name them apart.', mention.span)
            nouns = frozenset(lexicon.singular(word.norm) for word in draft.statement.after)
        if isinstance(draft.statement, Roster | Preamble) and draft.statement.count is not None:
            counts.append(draft.statement.count)
    listed = bool(items)
    for mention in (mention for draft in claims for mention in draft.mentions):
        if listed and mention.id not in items:
            message = f'"{mention.text}" is not in the list of things. Word it as the list does.'
            raise refuse("unresolved_reference", message, mention.span)
        items.setdefault(mention.id, mention)
    for count in counts:
        if read_number([count.norm]) != len(items):
            raise refuse("contradiction", f'The text says "{count.text}", but names {len(items)} things.', count.span)
    return Scene(items, bool(counts), len(counts) > listed, nouns)


def _check_no_order(roster: Roster, lexicon: Lexicon) -> None:
    """A scene is dismissed, so it must not say that its list is in order. "On the top shelf" does not."""
    for words in (roster.before, roster.after):
        for n, word in enumerate(words):
            modifies = n + 1 < len(words) and words[n + 1].norm not in WIDE_ONLY | {"there", "are", "were", "and"}
            an_end = word.norm in _ENDS or graded(word.norm, lexicon)[1] != "plain"
            if word.norm in ORDER_CUES or (an_end and not modifies and word.text.islower()):
                message = f'"{word.text}" may mean that the list is in order. Give the order in sentences of its own.'
                raise refuse("unsupported", message, word.span)
