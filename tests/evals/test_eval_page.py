import shutil

import pytest
from attempts import outcome

from wordstep.evals.baseline import progress_since
from wordstep.evals.comparison import compare_fronts
from wordstep.evals.outcomes import total, total_by_set
from wordstep.evals.page import render_page
from wordstep.evals.report import Report, Setup
from wordstep.frames.options import Options

MARKUP = '"></td><img src=x onerror="document.title=1"><script>document.title=2</script>'
OUTCOMES = (outcome("Seven figs", "7", "7"), outcome("Nine plums", "9", "8"), outcome(MARKUP, MARKUP, None, set=MARKUP))
EARLIER = tuple(outcome(one.case.text, "7", "7") for one in OUTCOMES)
REPORT = Report(
    setup=Setup("0", "checksum", "auto", Options()),
    totals=total(OUTCOMES),
    sets=total_by_set(OUTCOMES),
    outcomes=OUTCOMES,
    comparison=compare_fronts({"reader": OUTCOMES, "regex": EARLIER}),
    baseline=progress_since(EARLIER, OUTCOMES),
)


def test_markup_in_a_case_is_escaped():
    page = render_page(REPORT)
    assert "&lt;img" in page
    assert "<img" not in page


def test_the_table_filters_in_a_browser_with_no_network(tmp_path):
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    path = tmp_path / "report.html"
    path.write_text(render_page(REPORT), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())

        def shown():
            return page.locator("#cases tbody tr:visible .problem").all_text_contents()

        assert shown() == ["Seven figs", "Nine plums", MARKUP]
        page.select_option("#verdict", "wrong")
        assert shown() == ["Nine plums"]
        page.select_option("#verdict", "")
        page.fill("#search", "FIGS")
        assert (shown(), page.text_content("#shown")) == (["Seven figs"], "1 of 3 shown")
        page.fill("#search", "")
        page.select_option("#set", MARKUP)
        assert shown() == [MARKUP]
        assert (page.title(), requests, errors) == ("wordstep evaluation", [path.as_uri()], [])
