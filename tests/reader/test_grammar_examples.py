"""Every rule is loaded, and the examples beside it are tried as the rule's own phrase."""

import inspect
import pkgutil
from importlib import import_module

import pytest

from wordstep import tokenize
from wordstep.lexicon.vocabulary import default_lexicon
from wordstep.reader import grammar
from wordstep.reader.chart import Chart
from wordstep.reader.grammar import FAMILIES, GOALS, english
from wordstep.reader.words import entries_of

RULES = [rule for family in FAMILIES for rule in family.RULES.rules]


def phrase_of(rule):
    return rule.production.split()[0]


def parses(example, phrase):
    chart = Chart(english(), [phrase])
    opens = phrase in GOALS
    for token in tokenize(example):
        if not chart.advance(entries_of(token, opens, default_lexicon(), english())):
            return False
        opens = opens and token.kind == "option"
    return phrase in chart.readings()


def examples(side):
    pairs = dict.fromkeys((phrase_of(rule), example) for rule in RULES for example in getattr(rule, side))
    return pytest.mark.parametrize(("phrase", "example"), pairs)


@examples("good")
def test_a_good_example_parses(phrase, example):
    assert parses(example, phrase)


@examples("bad")
def test_a_bad_example_does_not(phrase, example):
    assert not parses(example, phrase)


def test_every_module_with_rules_is_a_family():
    modules = [import_module(f"{grammar.__name__}.{found.name}") for found in pkgutil.iter_modules(grammar.__path__)]
    assert {module.RULES for module in modules if hasattr(module, "RULES")} == {family.RULES for family in FAMILIES}
    assert english().rules == tuple(RULES)


def test_every_builder_takes_one_argument_for_each_place():
    def fits(rule):
        try:
            inspect.signature(rule.build).bind(*rule.production.split()[2:])
        except TypeError:
            return False
        return True

    assert [rule.production for rule in RULES if not fits(rule)] == []


def test_every_phrase_is_both_defined_and_used():
    defined = set(map(phrase_of, RULES))
    used = {name.rstrip("?") for rule in RULES for place in rule.production.split()[2:] for name in place.split("|")}
    assert {name for name in used if name[:1].isupper() and not name.isupper()} - defined == set()
    assert defined - used - set(GOALS) == set()
