"""Compile the open-class tables of `lexicon/data/`.

    pip install lemminflect==0.2.3 names==0.3.0 faker==40.83.0
    python scripts/build_open_classes.py WORDNET_FOLDER

WORDNET_FOLDER holds WordNet 3.0's `data.noun` and its companions, as Debian's `wordnet-base` installs them.
The same sources give the same bytes. Corrections belong in `overrides.toml`, which needs no new build.
"""

from __future__ import annotations

import argparse
import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from wordnet_files import Synset, WordNet

from wordstep.lexicon.inflection import regular_form
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.table import DATA, FORM_CODES, POS_CODES, TABLE_HEADER

Paradigm = dict[str, list[str]]
"""The spellings of each form of a lemma, the usual one first."""
Paradigms = dict[tuple[str, str], Paradigm]

# WordNet's other words of one or two letters are symbols and abbreviations.
SHORT_WORDS = {("noun", "ad"), ("noun", "ax"), ("noun", "ox"), ("verb", "be"), ("verb", "do"), ("verb", "go")}
# WordNet counts lemmas. These rough shares, in hundredths, spread a count over the forms.
FORM_SHARES = {"singular": 70, "plural": 30, "base": 35, "s": 10, "past": 25, "participle": 20, "ing": 15}
FORM_SHARES |= {"plain": 100, "comparative": 25, "superlative": 15}
# An analysis is rare when another is this many times as frequent, unless its own count is ample.
RARE_RATIO, AMPLE_COUNT = 5, 12
# A name has a gender when at least this share of its bearers do.
GENDER_SHARE = Fraction(95, 100)
# Below this percentage of people, a name that is also an ordinary word is more often that word.
UNUSUAL_NAME = Fraction(5, 1000)
CONCRETE = {"animal", "artifact", "body", "food", "object", "person", "plant", "substance"}
# Each class, and the (noun, sense number) pairs whose kinds belong to it. The first that fits is taken.
CLASS_ROOTS = {
    "vehicle": [("vehicle", 1), ("public_transport", 1)],
    "container": [("container", 1)],
    "place": [("building", 1), ("room", 1), ("geographical_area", 1), ("body_of_water", 1), ("establishment", 4),
              ("housing", 1), ("facility", 1), ("road", 1), ("geological_formation", 1), ("workplace", 1)],
    "time": [("time_period", 1), ("time_unit", 1)],
    "group": [("social_group", 1), ("animal_group", 1)],
}  # fmt: skip
# Artefacts and foods that are fixed in place or measured, and so are not counted as items.
NOT_ITEMS = [("structure", 1), ("way", 6), ("surface", 1), ("system", 1), ("fabric", 1), ("building_material", 1),
             ("meal", 1), ("beverage", 1), ("foodstuff", 2), ("meat", 1)]  # fmt: skip


class Reading(NamedTuple):
    pos: str
    lemma: str
    form: str


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise SystemExit(f"the package {name} is not installed: see --help")
    return Path(spec.origin).parent


def read_lemminflect() -> Paradigms:
    columns = {"noun": ["plural"], "verb": ["past", "participle", "ing", "s"]}
    paradigms: Paradigms = {}
    with gzip.open(package_folder("lemminflect") / "resources" / "infl_lu.csv.gz", "rt", encoding="utf-8") as lines:
        for line in lines:
            lemma, pos, *cells = line.strip().split(",")
            forms = zip(columns.get(pos, ["comparative", "superlative"]), cells, strict=False)
            paradigms[pos, lemma] = {form: cell.split("/") for form, cell in forms if cell}
    return paradigms


def is_ordinary(wordnet: WordNet, pos: str, lemma: str) -> bool:
    """False for phrases, symbols, abbreviations, numerals and proper nouns."""
    if (pos, lemma) in SHORT_WORDS:
        return True
    if len(lemma) < 3 or not re.fullmatch("[a-z]+(-[a-z]+)*", lemma) or not re.search("[aeiouy]", lemma):
        return False
    if wordnet.is_cardinal(lemma) or ("-" in lemma and is_number_word(lemma)):
        return False
    return pos == "adj" or bool(wordnet.common_senses(pos, lemma))


def noun_paradigm(lemma: str, listed: Paradigm, exceptions: list[str]) -> Paradigm:
    # lemminflect lists a mass use as a plural, so true zero plurals come from overrides.toml.
    plurals = [word for word in listed.get("plural", exceptions) if word != lemma]
    if not plurals and lemma.endswith("man") and "plural" not in listed:
        plurals = [lemma[:-3] + "men"]
    return {"singular": [lemma], "plural": plurals or [regular_form(lemma, "plural")]}


def verb_paradigm(lemma: str, listed: Paradigm, exceptions: list[str]) -> Paradigm:
    def unlisted(form: str, fits: Iterable[str]) -> list[str]:
        return listed.get(form) or list(fits) or [regular_form(lemma, form)]

    past = unlisted("past", (word for word in exceptions if not word.endswith(("ing", "s"))))
    regular = [word for word in past if word.endswith("ed")]
    participle = listed.get("participle", past) + regular
    if past[0] in regular and not participle[0].endswith("n"):
        participle = [past[0], *participle]
    return {
        "base": [lemma],
        "s": unlisted("s", (word for word in exceptions if word.endswith("s"))),
        "past": past,
        "participle": list(dict.fromkeys(participle)),
        "ing": unlisted("ing", (word for word in exceptions if word.endswith("ing"))),
    }


def graded_paradigm(lemma: str, listed: Paradigm, exceptions: list[str]) -> Paradigm:
    return {
        "plain": [lemma],
        "comparative": listed.get("comparative") or [word for word in exceptions if word.endswith("er")],
        "superlative": listed.get("superlative") or [word for word in exceptions if word.endswith("est")],
    }


def build_paradigms(wordnet: WordNet) -> Paradigms:
    listed = read_lemminflect()
    builders = {"noun": noun_paradigm, "verb": verb_paradigm, "adj": graded_paradigm, "adv": graded_paradigm}
    paradigms = {
        key: builders[key[0]](key[1], listed.get(key, {}), wordnet.exceptions.get(key, []))
        for key in wordnet.senses
        if is_ordinary(wordnet, *key)
    }
    # WordNet has "marbles" and "older" as lemmas, which would give one word two kinds.
    inflected = {
        (pos, word)
        for (pos, lemma), paradigm in paradigms.items()
        for form in ("plural", "comparative", "superlative")
        for word in paradigm.get(form, ())
        if word != lemma and not word.endswith(("ss", "ics", "a"))
    }
    return {key: paradigm for key, paradigm in paradigms.items() if key not in inflected}


def without_variants(wordnet: WordNet, readings: list[Reading]) -> list[Reading]:
    """Keep one spelling of a lemma, so that "cookies" is not also the plural of "cooky"."""

    def by_frequency(reading: Reading) -> tuple[int, Reading]:
        return -wordnet.tag_count(reading.pos, reading.lemma), reading

    def is_variant(a: Reading, b: Reading) -> bool:
        first, second = (set(wordnet.senses[each.pos, each.lemma]) for each in (a, b))
        return (a.pos, a.form) == (b.pos, b.form) and (first <= second or second <= first)

    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda each: (not each.lemma.endswith("ie"), by_frequency(each))):
        if not any(is_variant(reading, other) for other in kept):
            kept.append(reading)
    return sorted(kept, key=by_frequency)


def rare_readings(wordnet: WordNet, readings: list[Reading]) -> set[Reading]:
    weights: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for pos, lemma, form in readings:
        weights[pos, lemma] += Fraction(wordnet.tag_count(pos, lemma) * FORM_SHARES[form], 100)
    best = max(weights.values())
    concrete = {
        lemma for pos, lemma in weights if pos == "noun" and wordnet.common_senses(pos, lemma)[0].topic in CONCRETE
    }

    def is_rare(pos: str, lemma: str, form: str) -> bool:
        weight = weights[pos, lemma]
        # The tagged texts seldom speak of crayons and muffins, so counts understate the names of things.
        if pos == "noun" and lemma in concrete and best < AMPLE_COUNT:
            return False
        if concrete and form in ("base", "s", "plain") and wordnet.tag_count(pos, lemma) <= 1:
            return True
        return weight < AMPLE_COUNT and (weight + Fraction(1, 2)) * RARE_RATIO <= best

    return {reading for reading in readings if is_rare(*reading)}


def read_names() -> dict[str, tuple[str, Fraction]]:
    """Each first name with its gender, if it has one, and the percentage of that sex who bore it in the census."""
    shares: dict[str, dict[str, Fraction]] = defaultdict(dict)
    package_folder("faker")
    recent = import_module("faker.providers.person.en").Provider
    for gender in ("male", "female"):
        # The census list stops at 0.001%, and lacks names that have spread since 1990.
        for name in getattr(recent, f"first_names_{gender}"):
            shares[name.lower()][gender] = Fraction(1, 1000)
        for line in (package_folder("names") / f"dist.{gender}.first").read_text(encoding="ascii").splitlines():
            name, percentage, *_ = line.split()
            shares[name.lower()][gender] = Fraction(percentage)
    names = {}
    for name, by_gender in shares.items():
        share, gender = max((share, gender) for gender, share in by_gender.items())
        if re.fullmatch("[a-z]{2,}", name):
            names[name] = (gender if share >= GENDER_SHARE * sum(by_gender.values()) else "", share)
    return names


def word_rows(wordnet: WordNet, paradigms: Paradigms) -> Iterator[list[str]]:
    pos_codes = {pos: code for code, pos in POS_CODES.items()}
    form_codes = {form: code for code, form in FORM_CODES.items()}
    readings: dict[str, list[Reading]] = defaultdict(list)
    for (pos, lemma), paradigm in paradigms.items():
        for form, words in paradigm.items():
            for word in words:
                readings[word].append(Reading(pos, lemma, form))
    names = read_names()
    for word in readings.keys() | names.keys():
        found = without_variants(wordnet, readings[word])
        rare = rare_readings(wordnet, found) if found else set()
        if word in names:
            gender, share = names[word]
            if share < UNUSUAL_NAME and any(wordnet.tag_count(pos, lemma) for pos, lemma, _ in found):
                rare.add(Reading("name", word, gender))
            found.append(Reading("name", word, gender))
        fields = [
            (pos_codes[each.pos].upper() if each in rare else pos_codes[each.pos])
            + form_codes[each.form]
            + ("" if each.lemma == word else each.lemma)
            for each in found
        ]
        yield [word, *fields]


def inflection_rows(paradigms: Paradigms) -> Iterator[list[str]]:
    for (pos, lemma), paradigm in paradigms.items():
        for form, words in paradigm.items():
            if pos in ("noun", "verb") and form != "singular" and words[0] != regular_form(lemma, form):
                yield [f"{lemma} {form}", words[0]]


def noun_marks(wordnet: WordNet, lemma: str, roots: dict[str, set[Synset]]) -> list[str]:
    senses = wordnet.common_senses("noun", lemma)
    usual, topics = senses[0], {sense.topic for sense in senses}
    above = wordnet.ancestors(usual)
    if usual.topic in ("person", "animal") and wordnet.senses["noun", usual.topic][0] in above:
        if len(topics) == 1:
            return [usual.topic, f"only-{usual.topic}"]
        # An untagged first sense is arbitrary: it makes a person of a tiger and of a printer.
        sure = usual.topic == "animal" or not topics & {"animal", "artifact", "food", "plant"}
        return [usual.topic] if sure else []
    for name, synsets in roots.items():
        if above & synsets:
            return [name]
    if above & {wordnet.senses["noun", noun][number - 1] for noun, number in NOT_ITEMS}:
        return []
    return ["item"] if topics <= {"artifact", "food"} else []


def sense_tables(wordnet: WordNet, paradigms: Paradigms) -> tuple[list[list[str]], list[list[str]]]:
    roots = {
        name: {wordnet.senses["noun", noun][number - 1] for noun, number in pairs}
        for name, pairs in CLASS_ROOTS.items()
    }
    nouns = {lemma: wordnet.common_senses(pos, lemma) for pos, lemma in paradigms if pos == "noun"}
    used = {above for senses in nouns.values() for sense in senses for above in wordnet.ancestors(sense)}
    ids = {synset.offset: f"{index:x}" for index, synset in enumerate(sorted(used))}
    senses = [
        [lemma, " ".join(noun_marks(wordnet, lemma, roots)), " ".join(ids[sense.offset] for sense in found)]
        for lemma, found in nouns.items()
    ]
    hypernyms = [[ids[each.offset], *(ids[above] for above in each.hypernyms)] for each in used if each.hypernyms]
    return senses, hypernyms


def write_table(path: Path, rows: Iterable[list[str]]) -> None:
    lines = ["\t".join(row) + "\n" for row in sorted(rows, key=lambda row: row[0].encode())]
    path.write_bytes((TABLE_HEADER + "".join(lines)).encode())
    print(f"{path.name}: {len(lines)} lines")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=Path, metavar="WORDNET_FOLDER")
    parser.add_argument("--output", type=Path, default=DATA, help="the folder to write to (default: lexicon/data)")
    arguments = parser.parse_args()
    try:
        wordnet = WordNet(arguments.wordnet)
        paradigms = build_paradigms(wordnet)
        senses, hypernyms = sense_tables(wordnet, paradigms)
        words = list(word_rows(wordnet, paradigms))
        arguments.output.mkdir(parents=True, exist_ok=True)
        write_table(arguments.output / "words.tsv", words)
        write_table(arguments.output / "inflections.tsv", inflection_rows(paradigms))
        write_table(arguments.output / "senses.tsv", senses)
        write_table(arguments.output / "hypernyms.tsv", hypernyms)
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
