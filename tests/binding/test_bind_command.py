import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from wordstep.cli import main


def bind(*arguments, stdin=None):
    return CliRunner().invoke(main, ["bind", *arguments], input=stdin, catch_exceptions=False)


def test_json_has_the_proposals_and_the_assessments():
    printed = json.loads(bind("The jug holds 3 liters of milk.", "--json").stdout)
    three = {"text": "3", "span": [14, 15]}
    assert printed == {
        "proposals": [
            {
                "family": "binding.quantity_entity",
                "roles": ["quantity", "entity"],
                "optional_roles": ["unit"],
                "cue": three,
                "status": "proposed",
                "diagnostic_only": True,
                "serving_allowed": False,
                "version": 1,
            }
        ],
        "assessments": [
            {
                "runnable": True,
                "quantity_kind": "measurement",
                "blockers": [],
                "quantity": three,
                "entity": {"text": "milk", "span": [26, 30]},
                "unit": {"text": "liters", "span": [16, 22]},
            }
        ],
    }


def test_a_blocked_binding_is_a_finding_and_no_failure():
    done = bind(stdin="Noor has 7.")
    assert (done.exit_code, done.stdout) == (0, '"7" at 9-10: blocked (no_entity)\n')


def test_an_empty_text_has_no_proposal():
    assert bind("").stdout.startswith("No proposal")


def test_a_line_break_in_a_mention_does_not_break_the_line():
    assert bind("Noor has 7 red\nshells.").stdout == '"7" at 9-10: runnable, count, entity "red\\nshells"\n'


def test_the_same_text_gives_the_same_bytes():
    text = "Noor has 7 shells and 3 or 4 corks. The cats, dogs and hens number 3, 4 and 5. It is 2 meters long."
    command = [sys.executable, "-m", "wordstep", "bind", "--json", text]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second
    assert len(json.loads(first)["assessments"]) == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["7 " * 300], "more than 200 words"),
        (["The the. " * 3000], "more than 6,000 words"),
        (["Noor has 7 shells.", "--lexicon", "no-such-pack.toml"], "no-such-pack.toml"),
    ],
    ids=["sentence", "text", "pack"],
)
def test_bad_input_gets_an_error_that_names_the_cause(arguments, cause):
    done = bind(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
