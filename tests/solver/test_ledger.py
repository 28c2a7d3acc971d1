"""The ledger: what it refuses, what it lets pass, and what it says of each word."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace
from twisting import retold, sides, unspent, unspent_by_twist

import wordstep
from wordstep.solver import verifier
from wordstep.solver.verifier.ledger import RULES, word_uses


def read_cases(name):
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


TWISTS = read_cases("twists.toml")


def proved(text):
    reading = wordstep.parse_problem(text)
    return reading, wordstep.solve(reading)


def rejection(reading):
    with pytest.raises(wordstep.VerificationError) as caught:
        wordstep.verify(reading, wordstep.solve(reading))
    assert not isinstance(caught.value, verifier.UnconfirmedError)
    return caught.value.message, reading.text[slice(*caught.value.span)]


def with_relations(reading, change):
    graph = reading.graphs[0]
    return replace(reading, graphs=(replace(graph, relations=tuple(map(change, graph.relations))),))


@pytest.mark.parametrize(("rule", "marked"), [(rule, marked) for rule in TWISTS for marked in TWISTS[rule]])
def test_a_twist_that_both_readings_overlook_is_unspent(rule, marked):
    plain, twisted = unspent_by_twist(marked)
    assert plain == []
    assert rule in {use.rule for use in twisted}


def test_every_reason_to_refuse_has_a_twist():
    rules = list(RULES)
    assert {*TWISTS, "uneven"} == set(rules[rules.index("unused_number") :])  # "uneven" turns on values, not words


def test_steps_in_whole_numbers_that_do_not_come_out_even_are_not_trusted():
    text = "Pia has 3 bags of 4 plums. She eats {} plums. She shares the rest among 5 boys. How many does each get?"
    assert wordstep.parse_and_solve(text.format(2)).answer == "2"
    assert rejection(wordstep.parse_problem(text.format(3)))[0] == RULES["uneven"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Al has 10 figs. Bo has 3 less than Al. How many figs does Bo have?", "less"),
        ("Al is 10 years old. Bo is 3 years younger than Al. How old is Bo?", "younger"),
        ("Al has 10 figs. He eats 3 figs. How many figs does he have?", "He eats 3 figs"),
    ],
)
def test_ten_less_three_is_not_thirteen(text, word):
    reading = with_relations(wordstep.parse_problem(text), lambda each: replace(each, signs=(1,) * len(each.signs)))
    assert wordstep.solve(reading).value == 13
    assert rejection(reading)[1] == word


def test_one_span_over_the_whole_text_spends_nothing():
    twisted, plain = sides("Al has 10 figs. He eats 3 figs.« Then he sells the rest.» How many figs does he have?")
    reading, whole = retold(wordstep.parse_problem(plain), twisted), ((0, len(twisted)),)
    graph = with_relations(reading, lambda each: replace(each, spans=whole, rule="all")).graphs[0]
    graph = replace(graph, quantities=tuple(replace(each, spans=whole) for each in graph.quantities))
    assert rejection(replace(reading, graphs=(graph,))) == (RULES["uncounted_event"], "Then he sells the rest")


def test_an_amount_may_not_enter_a_sum_twice():
    def doubled(each):
        return replace(each, operands=(*each.operands, each.operands[0]), signs=(*each.signs, 1))

    reading = wordstep.parse_problem("Al has 10 figs. Bo has 3 figs. How many figs do they have?")
    assert rejection(with_relations(reading, doubled)) == (RULES["two_routes"], "10")


def test_the_graph_s_own_excuse_for_a_number_counts_for_nothing():
    twisted, plain = sides("Al has 10 figs. He buys 4 «figs|hats». He eats 3 figs. How many figs does he have?")
    reading = wordstep.parse_problem(plain)
    assert len(reading.graphs[0].set_aside) == 1
    assert rejection(retold(reading, twisted)) == (RULES["unused_number"], "4")


def test_every_candidate_is_audited():
    reading = wordstep.parse_problem("Al has 10 figs. Bo has 3 figs. How many figs do they have?")
    graph = reading.graphs[0]
    relations = tuple(replace(each, operands=(*each.operands, 0, 0), signs=(1, 1, 1, -1)) for each in graph.relations)
    assert rejection(replace(reading, graphs=(graph, replace(graph, relations=relations))))[0] == RULES["two_routes"]


@pytest.mark.parametrize(
    ("rule", "marked", "answer"),
    [
        ("other_kind", "Al has 9 figs and «4» hats. He eats 2 figs. How many figs does he have?", "7"),
        ("other_kind", "Al is «8» years old. He has $9 and spends $2. How much money does he have?", "7"),
        ("other_sort", "Al has 9 red pens and «4» blue pens. He loses 2 red pens. How many red pens remain?", "7"),
        ("other_sort", "A bowl has 3 ripe, «5» raw and 4 dried figs. How many ripe and dried figs are there?", "7"),
        ("other_holder", "Al has 9 figs. Bo has «4» figs. Al eats 2 figs. How many figs does Al have?", "7"),
        ("other_holder", "Al has 5 figs. Bo has 2 more than Al. Cy has «6» more than Bo. How many does Bo have?", "7"),
        ("other_occasion", "Al sold 7 pies on Monday and «4» on Friday. How many pies did he sell on Monday?", "7"),
        ("other_event", "Al had «20» figs. He ate 9 and sold 2. How many more figs did he eat than sell?", "7"),
        ("other_event", "Al has 7 figs. He wants «4» more figs. How many figs does he have now?", "7"),
        ("other_kind", "Al earned $3 and then $4. He saw «2» dogs. How much did he earn?", "7"),
        ("other_kind", "Al has 9 dimes and «4» pennies. He spends 2 dimes. How many dimes does he have?", "7"),
        ("other_event", "Al had $«20». He spent $3 on a cap and $4 on a pen. How much did he spend?", "7"),
        ("other_measure", "An inn with «9» rooms washed 3 sheets and then 4 sheets. How many sheets did it wash?", "7"),
        ("other_measure", "Al earned $3 in «2» days and then earned $4. How much did he earn?", "7"),
        ("asked_of_one", "Al has «9» bags. Each bag has 3 figs and 4 pears. How many fruits are in each bag?", "7"),
        ("count_of_terms", "Al read 3 pages on Monday and 4 on Friday. How many did he read on the «two» days?", "7"),
        ("article", "«One» hen laid 3 eggs and then laid 4 eggs. How many eggs did it lay?", "7"),
    ],
)
def test_a_number_is_excused_by_a_named_rule(rule, marked, answer):
    text, start = marked.replace("«", "").replace("»", ""), marked.index("«")
    reading, solution = proved(text)
    assert (solution.answer, unspent(reading, solution)) == (answer, [])
    assert [use[1:] for use in word_uses(reading, solution) if use.span[0] == start] == [("aside", rule)]


IDLE = [
    "The sky was blue.",
    "It was the hottest day of the year.",
    "Birds were singing in the trees.",
    "The sun came out again.",
    "The bus was late again.",
    "Half of the sky was cloudy.",
    "The museum is free on Sundays.",
    "Today is Monday.",
    "The phone rang.",
    "Her brother plays the piano.",
    "Pia likes music.",
    "Pia smiled.",
    "Pia washed her hands.",
    "Pia got tired.",
    "Everyone was happy.",
]
STORIES = [
    ("Pia has 14 plums.", "Pia ate 2 plums.", "How many plums does Pia have left?"),
    ("Pia had $30.", "Pia spent $8 on a hat.", "How much money does Pia have now?"),
    ("Pia has 3 boxes.", "Each box holds 8 buns.", "How many buns does Pia have?"),
]


@pytest.mark.parametrize("idle", IDLE)
@pytest.mark.parametrize("sentences", STORIES, ids=["stock", "money", "rate"])
@pytest.mark.parametrize("times", [1, 6])
def test_idle_sentences_leave_nothing_unspent(idle, sentences, times):
    plain, twisted = unspent_by_twist("".join(f"«{f'{idle} ' * times}»{sentence} " for sentence in sentences))
    assert plain == twisted == []


@pytest.mark.parametrize(
    "clause",
    [
        "She «happily »ate 2 plums« after school».",
        "She «managed to eat|ate» 2 plums« quite noisily».",
        "She «ended up eating|ate» 2 plums.",
        "She «sat down and »ate 2 plums« because she was hungry».",
        "She gave 2 plums to «her youngest sister|Al».",
        "«On her way back home, she|She» ate 2 plums.",
        "«She noticed that she had|She» lost 2 plums.",
    ],
)
def test_harmless_words_pass(clause):
    assert unspent_by_twist(f"Pia has 14 plums. {clause} How many plums does she have left?") == ([], [])


def test_each_token_has_a_use_and_a_rule():
    text = "Al has 9 figs. It rained. He quickly eats 2 more. How many figs are left?"
    uses = word_uses(*proved(text))
    assert [use.span for use in uses] == [token.span for token in wordstep.tokenize(text)]
    assert {use.rule for use in uses} <= set(RULES)
    found = {text[slice(*use.span)]: use.use for use in uses}
    assert [found[word] for word in ("9", "rained", "quickly", "eats", "more", "left", "are")] == [
        "number", "scene", "harmless", "description", "cue", "cue", "function_word",
    ]  # fmt: skip


def test_uses_are_given_for_a_graph_with_no_solution():
    text = "Al has 9 figs. He eats some. How many figs does he have?"
    uses = {text[slice(*use.span)]: use.use for use in word_uses(wordstep.parse_problem(text))}
    assert (uses["9"], uses["some"]) == ("number", "cue")


@pytest.mark.parametrize(("text", "right"), read_cases("misleading.toml")["cases"])
def test_a_misleading_problem_is_answered_rightly_or_refused(text, right):
    result = wordstep.parse_and_solve(text)
    assert result.answer in (right, None) or (right != "none" and result.value == Fraction(right))


@pytest.mark.parametrize(("text", "right"), [case for cases in read_cases("caught.toml").values() for case in cases])
def test_a_misreading_is_caught_with_no_help_from_the_second_reading(text, right):
    try:
        reading, solution = proved(text)
    except wordstep.RefusalError:
        return
    assert solution.answer == right or unspent(reading, solution)
