import shutil

import pytest
from traced import ANSWERED, CLASSES, OPTIONS, ORDER, PROBLEMS, UNREADABLE, VAGUE, edit, event_of, invoke, saved

import wordstep

MARKUP = '</script><img src=x onerror="document.title=1"><script>document.title=2</script>"><!--'
TRACE = wordstep.stream(ANSWERED).trace()


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("needs chromium on PATH; on Debian, apt-get install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens the page of a text or a trace file. Afterwards, checks that it fetched nothing and raised nothing."""
    context = browser.new_context(offline=True, reduced_motion="reduce")
    path, requests, errors = tmp_path / "page.html", [], []

    def opened(source, *flags):
        invoke("replay", saved(tmp_path, source) if isinstance(source, str) else source, "--html", path, *flags)
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.clock.install()
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert (set(requests), errors) == ({path.as_uri()}, [])


def word(page, text):
    return page.locator(".word").get_by_text(text, exact=True).first


def boxes(page):
    return sorted(page.locator(".diagram:visible .node:not(.ahead, .operation) .title:visible").all_text_contents())


def test_keys_step_through_the_events_and_show_each_one(open_page):
    page = open_page(ANSWERED)
    page.keyboard.press("ArrowLeft")
    for event in TRACE.events[:8]:
        assert page.text_content("#call") == str(event).replace("'", '"')
        assert page.text_content("#states .current") == event.after
        assert page.text_content("#expected") == ", ".join(event.expected)
        assert event.call == "begin_sentence" or page.text_content("#readings").startswith(f"{event.readings} ")
        frames = [frame for earlier in TRACE.events[: event.number] for frame in earlier.frames]
        assert page.locator("#frames li:visible").all_text_contents() == frames
        page.keyboard.press("ArrowRight")
    ends = [event.number for event in TRACE.events if event.call == "end_sentence"]
    for key, number in [("Shift+ArrowRight", ends[1]), ("Shift+ArrowLeft", ends[0]), ("Home", 1)]:
        page.keyboard.press(key)
        assert page.text_content("#count") == f"event {number} of {len(TRACE.events)}"


def test_clicks_move_and_the_graph_grows_with_the_words(open_page):
    page = open_page(ANSWERED)
    assert boxes(page) == []
    word(page, "7").click()
    assert (page.text_content(".word.current"), boxes(page)) == ("7", ["7"])
    page.click("#back")
    assert (page.text_content(".word.current"), boxes(page)) == ("has", [])
    word(page, "4").click()
    assert boxes(page) == ["4", "7"]
    word(page, "?").click()
    assert boxes(page) == ["4", "7", "?"]
    page.click("#last")
    assert boxes(page) == ["11", "4", "7"]
    page.click("#bars i >> nth=1")
    assert page.text_content(".word.current") == "Noor"


def test_play_runs_to_the_result_and_stops(open_page):
    page = open_page(ANSWERED)
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    assert (page.text_content("#call"), page.text_content("#play")) == ("Answer: 11 shells", "Play")


def test_each_word_says_how_it_was_spent(open_page):
    page = open_page(ANSWERED.replace("She finds", "She has 2 kites. She finds"))
    for text, reason in [("7", "A number:"), ("2", "set aside"), ("more", "A cue"), ("shells", "A description")]:
        word(page, text).click()
        assert reason in page.text_content("#spent")


def test_the_proof_is_whole_and_a_step_points_at_its_words(open_page):
    page = open_page(ANSWERED)
    shown = page.locator("#proof li").all_text_contents()
    assert shown == [" ".join(filter(None, (step.text, step.equation))) for step in TRACE.result.steps]
    page.hover("#proof li >> nth=0")
    assert page.locator(".word.pointed").all_text_contents()[:4] == ["Noor", "has", "7", "shells"]


@pytest.mark.parametrize(("text", "fault"), [(VAGUE, "some"), (UNREADABLE, ")")])
def test_a_refusal_is_shown_with_the_words_at_fault(open_page, text, fault):
    page = open_page(text)
    page.keyboard.press("End")
    assert page.text_content("#refusal") == wordstep.parse_and_solve(text).refusal.message
    assert fault in page.locator(".word.fault").all_text_contents()


@pytest.mark.parametrize(
    ("text", "early", "late"),
    [(CLASSES, ["Rex", "dog"], "wolf"), (ORDER, ["Al", "Bo"], "Cy"), (OPTIONS, ["Al", "Bo"], "tallest")],
)
def test_a_logic_graph_grows_too(open_page, text, early, late):
    page = open_page(text)
    page.keyboard.press("Shift+ArrowRight")
    assert boxes(page) == early
    page.keyboard.press("End")
    assert late in boxes(page)


def test_each_candidate_graph_can_be_chosen(open_page):
    page = open_page("A dog is a pet. Rex is a dog. Is Rex a pet?")
    claims = []
    for place in range(2):
        page.select_option("#candidate", index=place)
        claims.append(page.locator(".diagram:visible .operation .title").first.text_content())
    assert sorted(claims) == ["all are", "some are"]


def test_it_opens_at_the_first_difference_or_where_it_was_stopped(open_page, tmp_path):
    four = event_of(TRACE, "4")
    path = edit(saved(tmp_path), four.number, readings=9999)
    page = open_page(path)
    assert (page.text_content("#agreement"), page.text_content(".word.current")) == ("Diverged from the trace", "4")
    assert page.locator("#findings td").all_text_contents()[-2:] == ["9999", str(four.readings)]
    assert open_page(path, "--stop-at", 2).text_content(".word.current") == "Noor"


def test_markup_in_the_text_and_in_the_trace_stays_text(open_page, tmp_path):
    text = f"🐚 Noor has {MARKUP} shells."
    page = open_page(edit(edit(saved(tmp_path, text), 0, wordstep=MARKUP), 2, frames=[MARKUP]))
    page.keyboard.press("End")
    assert (page.text_content("#text"), page.text_content("#count")) == (text, "done")
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == ("wordstep replay", 0, 2)


def test_every_kind_of_text_has_a_page_that_fits_a_phone(open_page):
    for text in PROBLEMS:
        page = open_page(text)
        page.set_viewport_size({"width": 380, "height": 700})
        page.keyboard.press("End")
        assert page.text_content("#call") == page.text_content("#verdict")
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
