"""The page of `wordstep eval`, in a browser, from a file."""

import json
import os
import re
import shutil
import subprocess
import sysconfig

import pytest
from attempts import answered, outcome, refused
from msgspec.structs import replace

import wordstep
from wordstep.evals.baseline import progress_since
from wordstep.evals.case import Case
from wordstep.evals.causes import rank_causes
from wordstep.evals.comparison import compare_fronts, with_fronts
from wordstep.evals.outcomes import grade, total, total_by_set
from wordstep.evals.page import render_page, replay_command
from wordstep.evals.report import Report, Setup
from wordstep.frames.options import Options

MARKUP = '"></td></script><img src=x onerror="document.title=1"><script>document.title=2</script>'
FIGS, PLUMS, ZORBS = "Seven ripe figs", "Nine ripe plums", "🍐 Two zorbs"
PROOF = replace(answered("7"), steps=(wordstep.Step("Add them.", "3 + 4 = 7", ()),), assumptions=("None rot.",))
OUTCOMES = [
    grade(Case("first", "own", FIGS, "7"), PROOF),
    outcome(PLUMS, "9", "8"),
    outcome(MARKUP, MARKUP, None, set=MARKUP),
    grade(
        Case("last", "own", ZORBS, "2"),
        wordstep.Result("refused", refusal=wordstep.Refusal("unknown_word", 'What are "zorbs"?', (6, 11))),
    ),
]
ANSWERS = {"reader": ["7", "8", None, None], "hybrid": [None, "9", None, "2"], "regex": [None, None, None, "2"]}
RUNS = {
    front: [
        grade(each.case, answered(answer) if answer else refused())
        for each, answer in zip(OUTCOMES, given, strict=True)
    ]
    for front, given in ANSWERS.items()
}


def report_of(outcomes, **more):
    return Report(
        setup=Setup("0", "checksum", "auto", Options(wide_terms=True)),
        totals=total(outcomes),
        sets=total_by_set(outcomes),
        causes=rank_causes(each.cause for each in outcomes),
        outcomes=tuple(outcomes),
        **more,
    )


REPORT = report_of(
    with_fronts(OUTCOMES, RUNS),
    comparison=compare_fronts(RUNS),
    baseline=progress_since([outcome(each.case.text, "7", "7") for each in OUTCOMES], OUTCOMES),
)


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and at the end holds that the page asked for nothing and raised nothing."""
    page, path, requests, errors = browser.new_page(), tmp_path / "report.html", set(), []
    page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
    page.on("pageerror", lambda error: errors.append(error))

    def open_report(report=REPORT, width=1280):
        path.write_text(render_page(report, ["my pack.toml"]), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(path.as_uri())
        return page

    yield open_report
    assert (page.title(), requests, errors) == ("wordstep evaluation", {path.as_uri()}, [])
    page.close()


def listed(page, count):
    page.locator("#shown", has_text=re.compile(f"^{count} of")).wait_for()
    return page.locator("#cases .problem").all_text_contents()


def test_markup_in_a_case_stays_text(show):
    page = show()
    page.select_option("#set", MARKUP)
    page.click("tr.case")
    assert (listed(page, 1), page.locator("img").count()) == ([MARKUP], 0)


def test_a_row_opens_its_case(show):
    page = show()
    page.click("text=Seven ripe figs >> nth=-1")
    assert page.locator(".steps li").all_text_contents() == ["Add them.3 + 4 = 7"]
    assert page.text_content(".assumed") == "None rot."
    assert page.locator(".fronts li").all_text_contents()[:2] == ["readerright: 7", "hybridrefused: It is not said."]
    assert f"'--lexicon=my pack.toml' --wide-terms -- '{FIGS}'" in page.text_content(".command")
    page.get_by_role("button", name="last").press("Enter")
    assert page.text_content(".detail").startswith("Refused: the reader's faultWhat are")
    assert page.text_content("tr.open mark") == "zorbs"


@pytest.mark.parametrize(
    ("filters", "texts"),
    [
        ({"verdict": "wrong"}, [PLUMS]),
        ({"hybrid": "admits", "regex": "admits"}, [ZORBS]),
        ({"reader": "wrong", "hybrid": "right"}, [PLUMS]),
        ({"reader": "admits", "hybrid": "refused"}, [FIGS]),
        ({"fronts": "disagree"}, [PLUMS]),
        ({"fronts": "fallback"}, [ZORBS]),
        ({"fault": "text"}, [MARKUP]),
        ({"code": "unknown_word"}, [ZORBS]),
    ],
)
def test_filters(show, filters, texts):
    page = show()
    for name, value in filters.items():
        page.select_option(f"#{name}", value)
    assert listed(page, len(texts)) == texts


def test_a_ranked_cause_leads_to_its_cases(show):
    page = show()
    assert '"zorbs"' not in page.text_content("#text-faults")
    page.locator("#reader-faults tr", has_text='"zorbs"').get_by_role("link").click()
    assert listed(page, 1) == [ZORBS]


def test_search_takes_several_words_and_looks_in_the_problems_only(show):
    page = show()
    for words, texts in (("FIGS ripe", [FIGS]), ("ripe", [FIGS, PLUMS]), ("refused", []), ("first", [])):
        page.fill("#search", words)
        assert listed(page, len(texts)) == texts


def test_the_view_is_in_the_address_and_survives_back(show):
    page = show()
    page.locator("#search").press_sequentially("ripe")
    page.select_option("#verdict", "wrong")
    page.click("tr.case")
    page.reload()
    assert (listed(page, 1), page.locator(".detail").count()) == ([PLUMS], 1)
    page.go_back()
    assert (listed(page, 2), page.input_value("#search"), page.input_value("#verdict")) == ([FIGS, PLUMS], "ripe", "")
    page.go_back()
    assert len(listed(page, 4)) == 4


@pytest.mark.parametrize("width", [1280, 420])
def test_thousands_of_cases_are_shown_a_page_at_a_time_under_headings_that_stay(show, width):
    page = show(report_of([outcome(f"Case {number}.", "1", "1") for number in range(6000)]), width)
    page.click("#next")
    assert listed(page, 6000) == [f"Case {number}." for number in range(100, 200)]
    page.locator("tr.case").nth(70).scroll_into_view_if_needed()
    filters, heading = (page.locator(part).bounding_box() for part in ("#filters", "#cases th >> nth=0"))
    assert (filters["y"], round(heading["y"])) == (0, pytest.approx(filters["height"], abs=1))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.fill("#search", "5999")
    assert listed(page, 1) == ["Case 5999."]


@pytest.mark.parametrize(
    "text", ['- Al\'s $5 `touch x` $(touch x) "é" \\n !!', "'; touch x #\n\x03\x1b[2J \\c 100%s", "-"]
)
def test_the_command_gives_the_text_to_wordstep_and_nothing_to_the_shell(tmp_path, text):
    command = replay_command(text, ["--json"])
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(command, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True)
    assert command.isprintable()
    assert json.loads(done.stdout)["text"] == text
    assert sorted(each.name for each in tmp_path.iterdir()) == ["case.html"]
