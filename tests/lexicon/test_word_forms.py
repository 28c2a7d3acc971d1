import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstep.lexicon import table, vocabulary
from wordstep.lexicon.inflection import regular_form
from wordstep.lexicon.table import DATA, TABLE_HEADER, SortedTable
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon

LEXICON = default_lexicon()


def usual(word):
    return {(each.pos, each.lemma, each.form) for each in LEXICON.analyses(word) if not each.rare}


def parts(word, rare=False):
    return {each.pos for each in LEXICON.analyses(word) if each.rare == rare}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("apples", {("noun", "apple", "plural")}),
        ("cookies", {("noun", "cookie", "plural")}),
        ("marbles", {("noun", "marble", "plural")}),
        ("people", {("noun", "person", "plural")}),
        ("sheep", {("noun", "sheep", "singular"), ("noun", "sheep", "plural")}),
        ("money", {("noun", "money", "singular")}),
        ("jeans", {("noun", "jeans", "plural")}),
        ("apps", {("noun", "app", "plural")}),
        ("bought", {("verb", "buy", "past"), ("verb", "buy", "participle")}),
        ("ran", {("verb", "run", "past")}),
        ("saw", {("verb", "see", "past")}),
        ("found", {("verb", "find", "past"), ("verb", "find", "participle")}),
        ("older", {("adj", "old", "comparative")}),
        ("tallest", {("adj", "tall", "superlative")}),
        ("quickly", {("adv", "quickly", "plain")}),
        ("susan", {("name", "susan", "")}),
    ],
)
def test_usual_analyses(word, expected):
    assert usual(word) == expected


@pytest.mark.parametrize("word", ["plant", "cost", "water", "book", "box", "pack", "race", "train", "fish", "leaves"])
def test_words_that_are_commonly_noun_and_verb(word):
    assert {"noun", "verb"} <= parts(word)


@pytest.mark.parametrize(
    ("word", "pos"), [("pencils", "verb"), ("houses", "verb"), ("buys", "noun"), ("cherry", "adj")]
)
def test_unusual_parts_of_speech_are_kept_but_rare(word, pos):
    assert pos in parts(word, rare=True) - parts(word)


@pytest.mark.parametrize("word", ["a", "in", "has", "was", "is", "are", "he", "at", "fe", "paris", "xiv", "seven"])
def test_symbols_numerals_and_proper_nouns_are_not_nouns(word):
    assert "noun" not in parts(word) | parts(word, rare=True)


def test_a_hyphenated_word_is_its_last_part_or_an_adjective():
    assert usual("mini-muffins") == {("noun", "mini-muffin", "plural"), ("adj", "mini-muffins", "plain")}
    assert ("adj", "second-new", "superlative") in usual("second-newest")
    assert usual("t-shirts") == {("noun", "t-shirt", "plural")}
    assert LEXICON.plural("sea-mouse") == "sea-mice"


@pytest.mark.parametrize("word", ["twenty-five", "two-thirds", "red-zorb", "zorb", "", "-", "apple-", "a" * 500])
def test_numbers_and_unknown_words_have_no_analysis(word):
    assert LEXICON.analyses(word) == ()


@pytest.mark.parametrize(
    ("lemma", "plural"),
    [("box", "boxes"), ("child", "children"), ("person", "people"), ("leaf", "leaves"), ("deer", "deer"),
     ("penny", "pennies"), ("potato", "potatoes"), ("water", "water"), ("cola", "colas"), ("die", "dice"),
     ("zorb", "zorbs"), ("zorch", "zorches"), ("zorby", "zorbies")],
)  # fmt: skip
def test_plural_and_singular(lemma, plural):
    assert (LEXICON.plural(lemma), LEXICON.singular(plural)) == (plural, lemma)


@pytest.mark.parametrize(
    "forms",
    ["eat eats ate eaten eating", "have has had had having", "run runs ran run running", "go goes went gone going",
     "carry carries carried carried carrying", "stop stops stopped stopped stopping", "tie ties tied tied tying",
     "open opens opened opened opening", "zib zibs zibbed zibbed zibbing", "zoob zoobs zoobed zoobed zoobing"],
)  # fmt: skip
def test_verb_forms(forms):
    lemma = forms.split()[0]
    assert [LEXICON.inflect(lemma, form) for form in ("base", "s", "past", "participle", "ing")] == forms.split()


@pytest.mark.parametrize("word", ["zorbus", "zorss", "james", "always", "glass"])
def test_a_final_s_is_not_always_a_plural(word):
    assert LEXICON.singular(word) == word


def test_an_unknown_form_is_named():
    with pytest.raises(ValueError, match="'future' is not a form"):
        regular_form("eat", "future")


@pytest.mark.parametrize(
    ("word", "gender"),
    [("john", "male"), ("mary", "female"), ("liam", "male"), ("mrs", "female"), ("uncle", "male"),
     ("girls", "female"), ("sam", None), ("jordan", None), ("teacher", None), ("zorb", None), ("in", None)],
)  # fmt: skip
def test_gender(word, gender):
    assert LEXICON.gender(word) == gender


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters() | st.sampled_from("ab-\t\n\ud800"), max_size=8))
def test_any_text_can_be_looked_up(word):
    assert all(each.lemma for each in LEXICON.analyses(word))
    assert LEXICON.is_a(word, word) and LEXICON.may_be(word, word)
    assert LEXICON.gender(word) in ("male", "female", None)
    assert LEXICON.plural(word).startswith(word[:1])


@pytest.mark.parametrize("name", ["words", "inflections", "senses", "hypernyms"])
def test_tables_are_sorted_and_searchable_to_both_ends(name):
    path = DATA / f"{name}.tsv"
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    keys = [row[0].encode() for row in rows]
    assert keys == sorted(set(keys))
    searched = SortedTable(path)
    for key, *fields in [*rows[::997], rows[-1]]:
        assert searched.fields(key) == fields
    assert searched.fields("!") == searched.fields("~") == []


@pytest.mark.parametrize("content", ["apple\tn1\n", TABLE_HEADER + "apple\tn"])
def test_a_foreign_or_cut_off_table_is_named(tmp_path, content):
    (tmp_path / "words.tsv").write_text(content)
    with pytest.raises(ValueError, match=r"words\.tsv is not a whole lexicon table"):
        SortedTable(tmp_path / "words.tsv").fields("apple")


def test_the_digest_follows_every_toml_file_and_table(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "DATA", tmp_path)
    digests = []
    for name, content in [("a.toml", "1"), ("b.tsv", "1"), ("a.toml", "2"), ("b.tsv", "2"), ("NOTICE.txt", "1")]:
        (tmp_path / name).write_text(content)
        digests.append(table.data_digest.__wrapped__())
    assert len(set(digests)) == 4
    assert digests[-1] == digests[-2]


def test_threads_share_a_bounded_cache(monkeypatch):
    monkeypatch.setattr(vocabulary, "CACHE_SIZE", 4)
    lexicon, words = Lexicon(), ["apple", "left", "ran", "zorb", "sheep", "older", "mini-muffins"] * 40
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lexicon.analyses, words)) == [LEXICON.analyses(word) for word in words]
    assert lexicon._analyses.cache_info().currsize == 4


def test_the_default_lexicon_pickles_as_itself():
    assert pickle.loads(pickle.dumps(LEXICON)) is LEXICON
