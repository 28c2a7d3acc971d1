"""A letter for an unknown amount in a story: "x apples", "$p", "a certain number (n) of hats"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Phrase, Word
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.amounts import Spanned
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Letter -> LETTER", good=["x", "N"], bad=["a", "I"])
def plain_letter(word: Word) -> Marked | None:
    if word.norm in ("a", "i"):
        return Marked(replace(word, sense="letter"), 5) if word.text == "i" else None
    return Marked(replace(word, sense="letter"), 2 if word.text.isupper() else int(unit_of(word.norm) is not None))


@RULES.rule("Letter -> '|\" LETTER '|\"", good=["'a'"])
@RULES.rule("Letter -> ( LETTER )", mark=2, good=["(z)"])
def enclosed_letter(opening: Word, word: Word, closing: Word) -> Word:
    return replace(word, span=(opening.span[0], closing.span[1]), sense="letter")


@RULES.rule("Amount -> Letter DEGREE|EXTRA?", good=["x", "y more"])
def lettered_amount(letter: Word, degree: Word | None) -> Marked:
    span = letter.span[0], (degree or letter).span[1]
    return Marked((Amount(quantifier=letter, degree=degree), span), -bool(degree))


@RULES.rule("Amount -> Letter number|amount of", mark=-2, good=["x number of"])
def letter_number_of(letter: Word, *cues: Word) -> Spanned:
    return Amount(quantifier=letter, cues=cues), (letter.span[0], cues[-1].span[1])


@RULES.rule(
    "Amount -> a|an|some certain|unknown? number|amount ,? Letter ,? of",
    mark=-4,
    good=["a certain number (x) of", "an unknown amount, y, of"],
    bad=["a certain hat (x) of"],
)
def number_named(
    article: Word, vague: Word | None, noun: Word, _open: Word | None, letter: Word, _close: Word | None, of: Word
) -> Spanned:
    return Amount(quantifier=letter, cues=(*filter(None, [vague]), noun)), (article.span[0], of.span[1])


@RULES.rule("Core -> CURRENCY Letter", good=["$x"])
def letter_money(sign: Word, letter: Word) -> Phrase:
    return Phrase((sign.span[0], letter.span[1]), sign, amount=Amount(quantifier=letter))


@RULES.rule("Naming -> Let? call it|them Letter", good=["let's call it x"])
def call_it(opening: Word | None, call: Word, it: Word, letter: Word) -> Phrase:
    cues = (*filter(None, [opening]), call, it)
    return Phrase((cues[0].span[0], letter.span[1]), amount=Amount(quantifier=letter, cues=cues))


@RULES.rule("Naming -> Let? call this|that number|amount? Letter", good=["call this number 't'"])
def call_this_number(opening: Word | None, call: Word, this: Word, noun: Word | None, letter: Word) -> Phrase:
    return call_it(opening, call, fuse(this, noun), letter)


RULES.rule("Let -> let 's|us")(fuse)
