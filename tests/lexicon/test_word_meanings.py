from collections import Counter

import pytest

from wordstep.lexicon.entries import NOUN_CLASSES
from wordstep.lexicon.inflection import VERB_FORMS
from wordstep.lexicon.table import phrases, read_toml
from wordstep.lexicon.verbs import listed_senses
from wordstep.lexicon.vocabulary import default_lexicon

LEXICON = default_lexicon()
NOUNS = read_toml("nouns.toml")


def pairs(listed):
    return [tuple(pair.split()) for pair in phrases(listed)]


def reads_as(word, pos, lemma):
    return any((each.pos, each.lemma) == (pos, lemma) for each in LEXICON.analyses(word))


@pytest.mark.parametrize(
    ("lemma", "particle", "transitive", "expected"),
    [
        ("give", "", True, "give"),
        ("give", "away", True, "give"),
        ("give", "up", True, None),
        ("take", "", True, "take"),
        ("take", "out", True, "remove"),
        ("grow", "", True, "make"),
        ("grow", "", False, "rise"),
        ("pop", "", True, "consume"),
        ("pop", "", False, "leave"),
        ("fly", "", False, "travel"),
        ("fly", "away", False, "leave"),
        ("get", "on", True, "arrive"),
        ("wash", "", True, "act"),
        ("wash", "away", True, "remove"),
        ("zorb", "", True, None),
    ],
)
def test_a_class_belongs_to_one_sense(lemma, particle, transitive, expected):
    assert LEXICON.verb_class(lemma, particle, transitive) == expected


@pytest.mark.parametrize("lemma", ["paint", "cook", "sew", "play", "draw", "cut", "exchange", "rent", "order"])
def test_a_verb_that_can_move_a_stock_either_way_has_no_class(lemma):
    assert LEXICON.verb_class(lemma) is None


def test_there_are_enough_verbs_and_no_sense_is_listed_twice():
    senses = Counter(sense for sense, _ in listed_senses())
    assert len({lemma for lemma, _, _ in senses}) >= 450
    assert [sense for sense, times in senses.items() if times > 1] == []


def test_every_form_of_a_classed_verb_reads_back():
    lemmas = {lemma for (lemma, _, _), _ in listed_senses()}
    forms = [(LEXICON.inflect(lemma, form), lemma) for lemma in lemmas for form in VERB_FORMS]
    assert [word for word, lemma in forms if not reads_as(word, "verb", lemma)] == []


def test_particles_include_those_without_a_class():
    assert {"away", "back", "up"} <= LEXICON.particles("give")
    assert LEXICON.particles("own") == frozenset()


def test_verbs_that_report_a_fact():
    assert LEXICON.reports_fact("notice") and LEXICON.reports_fact("see") and LEXICON.reports_fact("find", "out")
    assert not any(map(LEXICON.reports_fact, ["think", "guess", "say", "hope"]))


def test_synonyms():
    assert LEXICON.same_verb("purchase", "buy") and LEXICON.same_verb("zorb", "zorb")
    assert not LEXICON.same_verb("buy", "get") and not LEXICON.same_verb("lend", "give")
    assert LEXICON.same_noun("kid", "child") and LEXICON.same_noun("bike", "bicycle")
    assert not LEXICON.same_noun("boy", "child")


@pytest.mark.parametrize("name", ["nouns.toml", "verbs.toml"])
def test_no_word_is_in_two_groups_of_synonyms(name):
    words = Counter(word for group in pairs(read_toml(name)["synonyms"]["groups"]) for word in group)
    assert [word for word, times in words.items() if times > 1] == []


def test_every_listed_noun_reads_back_in_both_numbers():
    nouns = {noun for name in ("is_a", "may_be", "classes", "open") for noun in " ".join(NOUNS[name].values()).split()}
    nouns |= {*NOUNS["is_a"], *NOUNS["may_be"]}
    forms = [(word, noun) for noun in nouns for word in (noun, LEXICON.plural(noun))]
    assert [word for word, noun in forms if not reads_as(word, "noun", noun)] == []
    assert set(NOUNS["classes"]) == {*NOUN_CLASSES, "none"}


def test_is_a_has_no_cycle():
    listed = [(noun, general) for general, nouns in NOUNS["is_a"].items() for noun in nouns.split()]
    assert [(noun, general) for noun, general in listed if LEXICON.is_a(general, noun)] == []


@pytest.mark.parametrize(
    ("noun", "general"),
    pairs(
        "apple fruit, strawberry food, boy child, girl kid, boy person, dog pet, poodle animal, mom parent,"
        "astronaut person, wombat animal, pen item, table item, flashlight thing, banana item, bike vehicle"
    ),
)
def test_certain_kinds(noun, general):
    assert LEXICON.is_a(noun, general) and LEXICON.may_be(noun, general)
    assert not LEXICON.is_a(general, noun)


@pytest.mark.parametrize(
    ("noun", "general"),
    pairs(
        "student child, boy student, woman player, teacher guest, cookie snack, marble toy, book gift, puppy dog,"
        "tomato fruit, spider insect, bat animal, lizard pet, wombat pet, kumquat fruit, box item, water thing,"
        "zorb fruit, zorb student, mini-poodle dog, quarter money, printer person,"
        "knife tool, lamp furniture, shrimp food, tomato plant, mouse pet"
    ),
)
def test_possible_kinds(noun, general):
    assert LEXICON.may_be(noun, general) and not LEXICON.is_a(noun, general)


@pytest.mark.parametrize(
    ("noun", "general"),
    pairs(
        "apple orange, dog cat, cat dog, boy girl, mother boy, teacher student, adult child, pencil fruit, boy toy,"
        "carrot animal, zorb apple, pen pencil, duck chicken, cookie cake, rose tulip,"
        "peach woman, bird girl, puppy person, apple tree, apple flower, truck car, apple candy, lego dog"
    ),
)
def test_different_kinds(noun, general):
    assert not LEXICON.may_be(noun, general)


@pytest.mark.parametrize(
    ("noun", "classes"),
    [("girl", "person"), ("astronaut", "person"), ("tiger", "animal"), ("jar", "container"), ("flock", "group"),
     ("pizzeria", "place"), ("week", "time"), ("slice", "classifier"), ("flour", "mass"), ("bike", "vehicle"),
     ("bus", "vehicle place"), ("mini-jar", "container"), ("computer", ""), ("battery", ""), ("zorb", "")],
)  # fmt: skip
def test_noun_classes(noun, classes):
    assert LEXICON.noun_classes(noun) == set(classes.split())


def test_complements_leave_no_third_case():
    for a, b in pairs("boy girl, ripe unripe, full empty, correct wrong, present absent, kid adult"):
        assert LEXICON.complements(a, b) and LEXICON.complements(b, a)
    for a, b in pairs("red blue, big small, cat dog, boy boy, student teacher, win lose"):
        assert not LEXICON.complements(a, b)
