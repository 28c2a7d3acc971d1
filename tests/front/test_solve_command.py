import os
import re
import unicodedata

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st
from running_commands import ANSWERED, REFUSED, invoke, on_terminal, start

import wordstep
from wordstep.cli.display import refusal_lines, underline


def shown(text, span, width=100):
    return [click.unstyle(line) for line in underline(text, span, width)]


def test_an_answer_shows_its_steps_and_exits_with_0():
    done = invoke("solve", ANSWERED)
    assert done.exit_code == 0
    assert done.stdout.startswith("1. Noor has 7 shells.\n")
    assert "   7 + 4 = 11\n" in done.stdout
    assert done.stdout.endswith("Answer: 11 shells\n")


def test_a_refusal_exits_with_1():
    done = invoke("solve", REFUSED)
    assert done.exit_code == 1
    assert done.stdout.startswith("Refused (no_question): ")
    assert "^" in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_in_any_encoding_gives_the_json_of_the_python_call(encoding):
    text = ANSWERED.replace("Noor", "Zoë")
    assert (
        invoke("solve", "--json", stdin=text.encode(encoding)).stdout == wordstep.parse_and_solve(text).to_json() + "\n"
    )


def test_an_ascii_locale_changes_nothing():
    text = ANSWERED.replace("Noor", "Zoë")
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output, errors = start("solve", "--json", text, env=plain).communicate()
    assert (output.decode(), errors) == (wordstep.parse_and_solve(text).to_json() + "\n", b"")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--front", "best", ANSWERED], "--front"),
        (["--lexicon", "none.toml", ANSWERED], "none.toml"),
        ([ANSWERED, "extra\x07"], "extra\\x07"),
    ],
)
def test_a_wrong_call_exits_with_2_and_names_the_cause(arguments, cause):
    done = invoke("solve", *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_help_lists_the_commands():
    assert re.search(r"solve +Solve one problem.*batch +Solve every problem", invoke("--help").stdout, re.DOTALL)


def test_a_refusal_is_laid_out_like_a_compilers_error():
    refusal = wordstep.Refusal("unexpected_word", "Reword it.", (24, 27), ("a noun", "a number"))
    assert [click.unstyle(line) for line in refusal_lines("Tam has 2 figs.\nTam has the.\nHow many?", refusal, 80)] == [
        "Refused (unexpected_word): Reword it.",
        "",
        " 2 | Tam has the.",
        "   |         ^^^",
        "Expected: a noun, a number",
    ]


def test_carets_stay_under_their_words():
    assert shown("蛤\te\u0301\x1b fig", (6, 9)) == [" 1 | 蛤 e\u0301\\x1b fig", "   |          ^^^"]
    assert shown("one two three four five six", (14, 23), width=26) == [
        " 1 | one two three four",
        "   |               ^^^^^",
        "   | five six",
        "   | ^^^^",
    ]
    assert shown("a b\r\nc d", (2, 6)) == [" 1 | a b", "   |   ^^", " 2 | c d", "   | ^"]


def test_an_empty_span_at_the_end_gets_one_caret():
    assert shown("Tam has\n", (8, 8)) == shown("Tam has", (7, 7)) == [" 1 | Tam has", "   |        ^"]


def test_a_huge_text_is_shown_only_around_the_fault():
    lines = shown("fig " * 100_000, (200_000, 200_003))
    assert len(lines) < 8
    assert lines[0].startswith(" 1 | ...") and "".join(lines).count("^") == 3


@given(st.text(min_size=1), st.data())
def test_no_control_character_is_shown_for_any_text_and_span(text, data):
    span = tuple(sorted(data.draw(st.integers(0, len(text))) for _ in range(2)))
    lines = refusal_lines(text, wordstep.Refusal("unknown_word", text, span, (text,)), 40)
    output = re.sub(r"\x1b\[\d+m", "", "".join(lines))
    assert not {unicodedata.category(char) for char in output} & {"Cc", "Cf", "Zl", "Zp"}


def test_a_terminal_gets_our_colours_but_none_of_the_texts_escapes():
    screen = on_terminal("stdout", "solve", "Noor \x1b]0;title\x07 has \x1b[2J \x9b \u202e 7 shells.")
    assert "\x1b[31m" in screen
    assert "\\x1b]0;title\\x07" in screen
    assert not re.search("\x1b\\]|\x1b\\[2J|[\x07\x9b\u202e]", screen)
