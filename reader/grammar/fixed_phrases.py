"""Phrases that act as one closed-class word ("in all", "out of"), and names."""

from __future__ import annotations

from functools import partial

from wordstep.frames.syntax import Word
from wordstep.lexicon.closed import ENTRIES
from wordstep.reader.rules import Family

RULES = Family()


def fuse(*words: Word | None, sense: str = "", traits: frozenset[str] = frozenset()) -> Word:
    given = [word for word in words if word is not None]
    norm = " ".join(word.norm for word in given)
    text = " ".join(word.text for word in given)
    return Word((given[0].span[0], given[-1].span[1]), text, norm, norm, sense, traits)


_PHRASES = {entry for entry, _, _ in ENTRIES if " " in entry}
for _entry, _class, _sense in ENTRIES:
    if _entry in _PHRASES:
        _mark = -3 if _entry.rpartition(" ")[0] in _PHRASES else -1  # "As well as" beats "as well".
        RULES.rule(f"{_class} -> {_entry}", mark=_mark, good=[_entry])(partial(fuse, sense=_sense))

RULES.alias("Name -> NAME", good=["Noor"], bad=["shells"])


@RULES.rule("Name -> TITLE .? NAME", mark=-1, good=["Mrs. Quill", "Aunt Bea"], bad=["Mrs. 5"])
def titled_name(title: Word, _stop: Word | None, name: Word) -> Word:
    return fuse(title, name, traits=frozenset({"name", title.sense}) if title.sense != "neutral" else name.traits)


@RULES.rule("Name -> Name NAME", mark=-1, good=["Mary Ann", "Green Lake"])
def long_name(first: Word, last: Word) -> Word | None:
    return fuse(first, last, traits=first.traits) if last.text[:1].isupper() and first.norm != "a" else None


RULES.alias("Quoted -> WORD")
RULES.rule("Quoted -> Quoted WORD")(fuse)


@RULES.rule("Name -> \"|' Quoted \"|'", mark=1, good=['"ring toss"'], bad=['"ring 5"'])
def quoted_title(_open: Word, title: Word, _close: Word) -> Word | None:
    return fuse(title, traits=frozenset({"name", "title"})) if len(title.norm) > 1 else None
