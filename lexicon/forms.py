"""From a word form to its parts of speech, and from a lemma to its forms."""

from __future__ import annotations

from collections.abc import Iterable

import msgspec

from wordstep.lexicon.entries import Entry
from wordstep.lexicon.inflection import VERB_FORMS, regular_form
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.table import FORM_CODES, INFLECTIONS, POS_CODES, WORDS, phrases, read_toml


class Analysis(msgspec.Struct, frozen=True):
    """One way to read a word form. `rare` marks a part of speech that is unusual for this form."""

    pos: str
    lemma: str
    form: str
    rare: bool = False


def _compiled(word: str) -> list[Analysis]:
    """The analyses in the table, where a name's `form` is its gender."""
    return [
        Analysis(POS_CODES[field[0].lower()], field[2:] or word, FORM_CODES[field[1]], field[0].isupper())
        for field in WORDS.fields(word)
    ]


class WordForms:
    """The compiled table, corrected by `overrides.toml` and extended by entries."""

    def __init__(self, classed_verbs: Iterable[str], entries: Iterable[Entry]) -> None:
        overrides = read_toml("overrides.toml")
        never, rare, common = (
            {(pos, lemma) for pos, listed in overrides[name].items() for lemma in listed.split()}
            for name in ("never", "rare", "common")
        )
        self._dropped = never
        self._rare = rare
        self._common = common | {("verb", verb) for verb in classed_verbs}
        self._added: dict[str, list[Analysis]] = {}
        self._spellings: dict[tuple[str, str], str] = {}
        self._add_overrides(overrides["add"])
        for entry in entries:
            self._add_entry(entry)

    def _add_overrides(self, lists: dict[str, str]) -> None:
        for item in phrases(lists["noun"]):
            lemma, *plurals = item.split()
            self._add_noun(lemma, plurals)
        for lemma in lists["plural_only"].split():
            self._define("noun", lemma, [("plural", lemma)])
        for item in phrases(lists["verb"]):
            self._add_verb(*item.split())
        for pos in ("adj", "adv"):
            for lemma in lists[pos].split():
                self._add_plain(pos, lemma)

    def _add_entry(self, entry: Entry) -> None:
        word, pos = entry.word, entry.pos
        known = any((found.pos, found.lemma) == (pos, word) for found in self._listed(word))
        self._rare.discard((pos, word))
        self._common.add((pos, word))
        if pos == "noun" and (entry.plural or not known):
            self._add_noun(word, [entry.plural] if entry.plural else [])
        elif pos == "verb" and (entry.past or entry.participle or entry.ing or not known):
            past = entry.past or self.inflect(word, "past")
            participle = entry.participle or entry.past or self.inflect(word, "participle")
            self._add_verb(word, past, participle, entry.ing or self.inflect(word, "ing"), self.inflect(word, "s"))
        elif not known:
            self._add_plain(pos, word)

    def _add_plain(self, pos: str, lemma: str) -> None:
        self._added.setdefault(lemma, []).append(Analysis(pos, lemma, "" if pos == "name" else "plain"))

    def _add_noun(self, lemma: str, plurals: list[str]) -> None:
        plurals = plurals or [regular_form(lemma, "plural")]
        self._define("noun", lemma, [("singular", lemma), *(("plural", plural) for plural in plurals)])

    def _add_verb(self, lemma: str, past: str = "", participle: str = "", ing: str = "", s: str = "") -> None:
        given = (lemma, s, past, participle or past, ing)
        forms = zip(VERB_FORMS, given, strict=True)
        self._define(
            "verb",
            lemma,
            [(form, word) for form, words in forms for word in (words or regular_form(lemma, form)).split("/")],
        )

    def _define(self, pos: str, lemma: str, forms: list[tuple[str, str]]) -> None:
        """Replace all the forms of a lemma. The first spelling of each is the one to write."""
        if (pos, lemma) in self._dropped:
            for analyses in self._added.values():
                analyses[:] = [found for found in analyses if (found.pos, found.lemma) != (pos, lemma)]
        self._dropped.add((pos, lemma))
        for form, word in reversed(forms):
            self._spellings[lemma, form] = word
            self._added.setdefault(word, []).insert(0, Analysis(pos, lemma, form))

    def _listed(self, word: str) -> list[Analysis]:
        compiled = [found for found in _compiled(word) if (found.pos, found.lemma) not in self._dropped]
        return self._added.get(word, []) + compiled

    def _is_rare(self, listed: Analysis) -> bool:
        key = listed.pos, listed.lemma
        # "Bottled" and "housing" are ordinary even where "bottles" and "houses" are seldom verbs.
        if key in self._rare and listed.form not in ("past", "participle", "ing"):
            return True
        return listed.rare and key not in self._common

    def analyses(self, word: str) -> tuple[Analysis, ...]:
        """Every analysis, the usual ones first."""
        found = [
            Analysis(
                listed.pos,
                listed.lemma,
                "" if listed.pos == "name" else listed.form,
                self._is_rare(listed),
            )
            for listed in self._listed(word)
        ]
        if not found:
            return self._compound(word)
        # A name needs a capital, so it cannot be what makes another analysis the unusual one.
        if all(each.rare for each in found if each.pos != "name"):
            found = [each if each.pos == "name" else msgspec.structs.replace(each, rare=False) for each in found]
        return tuple(sorted(dict.fromkeys(found), key=lambda each: each.rare))

    def _compound(self, word: str) -> tuple[Analysis, ...]:
        """A hyphenated word is what its last part is, or else an adjective."""
        first, _, last = word.rpartition("-")
        # As an adjective, "twenty-five" would lose its value.
        if not first or is_number_word(word):
            return ()
        found = [
            Analysis(part.pos, f"{first}-{part.lemma}", part.form, part.rare)
            for part in self.analyses(last)
            if part.pos != "name"
        ]
        if not found:
            return ()
        found = [each for each in found if (each.pos, each.form) != ("adj", "plain")] + [Analysis("adj", word, "plain")]
        return tuple(sorted(found, key=lambda each: each.rare))

    def name_gender(self, word: str) -> str | None:
        return next((found.form or None for found in self._listed(word) if found.pos == "name"), None)

    def inflect(self, lemma: str, form: str) -> str:
        if spelling := self._spellings.get((lemma, form)):
            return spelling
        if irregular := INFLECTIONS.fields(f"{lemma} {form}"):
            return irregular[0]
        if form == "plural" and lemma.endswith("fish"):
            return lemma
        first, _, last = lemma.rpartition("-")
        if first and last and not WORDS.fields(lemma):
            return f"{first}-{self.inflect(last, form)}"
        return regular_form(lemma, form)
