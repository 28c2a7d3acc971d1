import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from wordstep.reader.lifecycle import TRANSITIONS

SCRIPT = runpy.run_path(str(Path(__file__).resolve().parents[2] / "scripts" / "lifecycle_diagram.py"))


def redraw(page):
    return CliRunner().invoke(SCRIPT["main"], [str(page)])


def test_the_architecture_page_is_up_to_date():
    page = SCRIPT["PAGE"].read_text(encoding="utf-8")
    assert page == SCRIPT["redrawn"](page), "run: python scripts/lifecycle_diagram.py"


def test_each_row_of_the_table_is_one_arrow():
    lines = [line.strip() for line in SCRIPT["diagram"]().splitlines()]
    assert sum(":" in line for line in lines) == len(TRANSITIONS)
    assert {
        "[*] --> between_sentences",
        "between_sentences --> in_sentence: begin_sentence",
        "in_sentence --> in_sentence: apply_word",
        "finalized --> [*]",
    } <= set(lines)


def test_only_the_marked_block_is_rewritten(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Above\n<!-- lifecycle -->\nstale\n<!-- /lifecycle -->\nBelow\n")
    assert redraw(page).exit_code == 0
    assert page.read_text() == f"Above\n<!-- lifecycle -->\n{SCRIPT['diagram']()}\n<!-- /lifecycle -->\nBelow\n"


def test_a_missing_page_is_made(tmp_path):
    assert redraw(tmp_path / "new.md").exit_code == 0
    assert (tmp_path / "new.md").read_text().startswith("<!-- lifecycle -->\n```mermaid\n")


@pytest.mark.parametrize("text", ["Prose", "<!-- lifecycle -->\nProse", "<!-- /lifecycle -->\n<!-- lifecycle -->"])
def test_a_page_without_both_markers_is_left_alone(tmp_path, text):
    page = tmp_path / "page.md"
    page.write_text(text)
    run = redraw(page)
    assert (run.exit_code, page.read_text()) == (2, text)
    assert "<!-- /lifecycle -->" in run.output
