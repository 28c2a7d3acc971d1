"""Turns a token into its entries for the chart: every word class that it may belong to here."""

from __future__ import annotations

from functools import lru_cache

from wordstep.frames.syntax import Word
from wordstep.lexicon.arithmetic import arithmetic_classes, is_multiple_of_s, is_product_of_letters
from wordstep.lexicon.closed import OPEN_TOO, VERB_FRAMES, closed_senses
from wordstep.lexicon.numbers import is_number_word, read_ordinal
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.units import rate_unit, unit_of, unit_qualifiers
from wordstep.lexicon.vocabulary import CACHE_SIZE, Analysis, Lexicon
from wordstep.reader.logic.words import logic_classes
from wordstep.reader.rules import Grammar

RARE = 3
_NO_TRAITS: frozenset[str] = frozenset()
_TWO_OBJECT_CLASSES = {"give", "pay", "cost", "buy", "sell", "make", "take", "bring", "get"}
_NUMBER_NOUNS = {"dozen", "dozens", "quarter", "quarters", "half", "halves"}
_PLURALS_IN_E = {"people", "dice", "geese", "mice"}
_GRADES = {"comparative": "COMPARATIVE", "superlative": "SUPERLATIVE"}

Entry = tuple[str, str, str, frozenset[str], int]  # class, lemma, sense, traits, mark


def entries_of(token: Token, opens_sentence: bool, lexicon: Lexicon, grammar: Grammar) -> list[tuple[int, Word, int]]:
    span, text, norm = token.span, token.text, token.norm
    return [
        (symbol, Word(span, text, norm, lemma, sense, traits), mark)
        for symbol, lemma, sense, traits, mark in _classify(text, norm, token.kind, opens_sentence, lexicon, grammar)
    ]


def is_unknown(token: Token, lexicon: Lexicon) -> bool:
    norm = token.norm
    if token.kind != "word":
        return token.kind == "other"
    known = closed_senses(norm) or is_number_word(norm) or read_ordinal(norm) or unit_of(norm) or rate_unit(norm)
    return not (known or lexicon.analyses(norm) or token.text.istitle())


@lru_cache(CACHE_SIZE)
def _classify(
    text: str, norm: str, kind: str, opens_sentence: bool, lexicon: Lexicon, grammar: Grammar
) -> tuple[tuple[int, str, str, frozenset[str], int], ...]:
    closed = closed_senses(norm)
    entries: list[Entry] = [(name, _closed_lemma(name, norm), sense, _NO_TRAITS, 0) for name, sense in closed]
    if not norm.isupper() and kind != "other":
        entries.append((norm, norm, closed[0][1] if closed else "", _NO_TRAITS, 0))
    entries += _token_entries(norm, kind, lexicon) + _arithmetic_entries(text, norm, kind)
    if text.lower() == "in.":  # The tokenizer gives it the dot only after a number.
        entries.append(("NOUN", *_noun(norm, "both", lexicon), 0))
    if kind == "word" and norm in unit_qualifiers():
        entries.append(("QUALIFIER", norm, "", _NO_TRAITS, 0))
    if kind == "word":
        numeric = (is_number_word(norm) or read_ordinal(norm)) and norm not in _NUMBER_NOUNS and not unit_of(norm)
        reserved = bool(numeric or (closed and norm not in OPEN_TOO))
        entries += _open_entries(text, norm, reserved, bool(closed), opens_sentence, lexicon)
    entries += [(name, norm, "", _NO_TRAITS, 0) for name in logic_classes(norm, kind, lexicon)]
    symbols = grammar.symbols
    return tuple((symbols[name], *rest) for name, *rest in dict.fromkeys(entries) if name in symbols)  # type: ignore[misc]


def _token_entries(norm: str, kind: str, lexicon: Lexicon) -> list[Entry]:
    """The classes that follow from the kind of token."""
    entries: list[Entry] = []
    if kind in ("word", "number", "symbol", "ordinal", "clock"):
        entries.append(("WORD" if kind == "word" else "FIGURE", norm, "", _NO_TRAITS, 0))
    if kind == "number" or (kind == "word" and is_number_word(norm)):
        entries.append(("NUMBER", norm, "", _NO_TRAITS, 0))
    if kind in ("word", "ordinal") and read_ordinal(norm):
        entries.append(("ORDINAL", norm, "ordinal", _NO_TRAITS, 0))
    if kind == "word" and len(norm) == 1 and norm.isascii() and norm.isalpha():
        entries.append(("LETTER", norm, "", _NO_TRAITS, 0))
    if kind in ("clock", "option"):
        entries.append((kind.upper(), norm, "", frozenset({"time"}), 0))
    if kind == "symbol" and (unit := unit_of(norm)):
        entries.append(("CURRENCY" if unit.dimension == "money" else "NOUN", *_noun(norm, "both", lexicon), 0))
    return entries


def _arithmetic_entries(text: str, norm: str, kind: str) -> list[Entry]:
    classes = [(name, "" if name == "TALK" else sense) for name, sense in arithmetic_classes(norm)]
    if norm == "|":
        classes.append(("BAR", ""))
    if kind == "symbol" and norm[0] == "^" and len(norm) > 1:
        classes.append(("SUPERSCRIPT", ""))
    if kind == "word" and norm[1:] in ("2", "3") and text[1:] != norm[1:]:
        classes.append(("RAISEDLETTER", ""))
    if is_product_of_letters(text):
        classes.append(("LETTERS", ""))
    if is_multiple_of_s(text):
        classes.append(("COEFFICIENT", ""))
    return [(name, norm, sense, _NO_TRAITS, 0) for name, sense in classes]


def _closed_lemma(word_class: str, norm: str) -> str:
    return word_class.lower() if word_class in ("BE", "HAVE", "DO") else norm


def _open_entries(
    text: str, norm: str, reserved: bool, closed: bool, opens_sentence: bool, lexicon: Lexicon
) -> list[Entry]:
    analyses = lexicon.analyses(norm)
    common = [analysis for analysis in analyses if analysis.pos != "name"]
    capital = text[:1].isupper()
    proper = _has_telling_capital(text, opens_sentence)
    listed = len(common) < len(analyses)
    entries: list[Entry] = []
    mark = _name_mark(text, proper, listed, closed or reserved, bool(common))
    if mark is not None:
        entries.append(("NAME", norm, "", frozenset({"name", lexicon.gender(norm) or "name"}), mark))
    if reserved:
        return entries
    if unit_of(norm) or rate_unit(norm):
        entries.append(_unit_entry(norm, common, proper or (capital and listed), lexicon))
        common = [analysis for analysis in common if analysis.pos != "noun"]
    elif not common or (proper and not any(analysis.pos == "noun" for analysis in common)):
        entries += _guessed(norm, capital + 2 * (capital and listed), lexicon)
    elif _is_unlisted_compound(norm, common):
        entries += _guessed(norm, RARE, lexicon)
    return entries + _common_entries(norm, common, closed, proper, capital and listed, lexicon)


def _is_unlisted_compound(norm: str, common: list[Analysis]) -> bool:
    """Any compound can stand as a noun or before one, though the lexicon may know it only as an adverb or a verb."""
    return "-" in norm and all(analysis.pos in ("adv", "verb") for analysis in common)


def _has_telling_capital(text: str, opens_sentence: bool) -> bool:
    """A capital proves nothing at the start of a sentence, or in a word that is all capitals."""
    return text[:1].isupper() and not opens_sentence and not (text.isupper() and len(text) > 1)


def _unit_entry(norm: str, common: list[Analysis], may_be_a_name: bool, lexicon: Lexicon) -> Entry:
    singular = len(norm) > 3 and any(analysis.pos == "noun" and analysis.form == "singular" for analysis in common)
    return "NOUN", *_noun(norm, "singular" if singular else "both", lexicon), int(may_be_a_name)


def _common_entries(
    norm: str, common: list[Analysis], closed: bool, proper: bool, first_name: bool, lexicon: Lexicon
) -> list[Entry]:
    """The word as a noun, verb, adjective or adverb, marked for each sign that it is a closed word or a name."""
    adjective_forms = {analysis.form for analysis in common if analysis.pos == "adj"}
    also_verb = any(analysis.form in ("base", "s") and not analysis.rare for analysis in common)
    entries: list[Entry] = []
    for analysis in common:
        if analysis.pos == "adv" and analysis.form in _GRADES and analysis.form in adjective_forms:
            continue  # "Deeper" is one word, whether of "deep" or of "deeply".
        entry = _entry(analysis, common, lexicon)
        shadowed = 2 * RARE * (norm in ("will", "can", "may")) if analysis.pos == "verb" else closed
        named = first_name and (analysis.form == "plural" or closed)
        traits = entry[3] | {"also_verb"} if also_verb and analysis.pos == "noun" else entry[3]
        entries.append((*entry[:3], traits, entry[4] + proper + shadowed + named))
    return entries


def _name_mark(text: str, proper: bool, listed: bool, closed: bool, common: bool) -> int | None:
    if not text[:1].isupper():
        return None if closed or not listed else 2 * RARE if common else 0
    if not closed:
        return 0 if proper or listed or not common else RARE
    if len(text) == 2 and text.isupper():
        return 1  # "US", "IT"
    likely = listed or len(text) == 1
    return 1 if proper and likely else RARE if proper or likely else None


def _entry(analysis: Analysis, siblings: list[Analysis], lexicon: Lexicon) -> Entry:
    mark = RARE if analysis.rare else 0
    if analysis.pos == "noun":
        return _noun_entry(analysis, [sibling for sibling in siblings if sibling.pos == "noun"], mark, lexicon)
    if analysis.pos == "verb":
        return "VERB", analysis.lemma, analysis.form, _verb_traits(analysis.lemma, lexicon), mark
    participle = any(sibling.form in ("participle", "ing") for sibling in siblings)
    word_class = _GRADES.get(analysis.form) or ("ADJECTIVE" if analysis.pos == "adj" else "MANNER")
    if word_class == "MANNER" and any(sibling.pos != "adv" for sibling in siblings):
        mark += 2 + any(sibling.pos == "adj" and not sibling.rare for sibling in siblings)
    return word_class, analysis.lemma, analysis.form, frozenset({"participle"} if participle else ()), mark


def _noun_entry(analysis: Analysis, nouns: list[Analysis], mark: int, lexicon: Lexicon) -> Entry:
    if len({noun.lemma for noun in nouns}) == 1:
        form = "both" if len({noun.form for noun in nouns}) > 1 else analysis.form
        return "NOUN", *_noun(analysis.lemma, form, lexicon), mark
    # "Glasses" and "shorts" are plurals, but "dive" is no plural of "diva".
    latin = any(
        noun.form == "singular" and noun.lemma.endswith("e") and noun.lemma not in _PLURALS_IN_E for noun in nouns
    )
    if analysis.form == ("plural" if latin else "singular"):
        mark += RARE if latin else 1
    return "NOUN", *_noun(analysis.lemma, analysis.form, lexicon), mark


def _noun(lemma: str, form: str, lexicon: Lexicon) -> tuple[str, str, frozenset[str]]:
    if (lemma, form) == ("leftover", "plural"):
        lemma = "remainder"
    unit = unit_of(lemma)
    if unit is None:
        return lemma, form, lexicon.noun_classes(lemma) | ({"unit"} if rate_unit(lemma) else _NO_TRAITS)
    return unit.name, form, frozenset({"coin" if unit.coin else "unit", unit.dimension})


def _verb_traits(lemma: str, lexicon: Lexicon) -> frozenset[str]:
    verb_class = lexicon.verb_class(lemma)
    traits = {name for name, lemmas in VERB_FRAMES.items() if lemma in lemmas} | lexicon.particles(lemma)
    if verb_class in _TWO_OBJECT_CLASSES:
        traits.add("two_objects")
    if verb_class in ("give", "pay", "cost"):
        traits.add("recipient")
    if lexicon.reports_fact(lemma):
        traits.add("clause_takers")
    return frozenset(traits)


def _guessed(norm: str, likeness_to_a_name: int, lexicon: Lexicon) -> list[Entry]:
    """An unknown word is an opaque kind, or by its ending a verb with no class."""
    plural = norm.endswith("s") and not norm.endswith("ss")
    lemma = lexicon.singular(norm) if plural else norm
    entries: list[Entry] = [
        ("NOUN", lemma, "plural" if plural else "both", _NO_TRAITS, 2 if len(norm) == 1 else 1 + likeness_to_a_name)
    ]
    if not likeness_to_a_name:
        for ending, form in (("ed", "past"), ("ed", "participle"), ("ing", "ing")):
            if norm.endswith(ending):
                entries.append(("VERB", norm.removesuffix(ending), form, _NO_TRAITS, 1))
    return entries
