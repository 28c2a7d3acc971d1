import re
import shutil

import pytest
from traced import ANSWERED, CLASSES, OPTIONS, ORDER, PROBLEMS, UNREADABLE, VAGUE, edit, event_of, invoke, saved

import wordstep
from wordstep.solver.verifier import confirming
from wordstep.solver.verifier.second_reading import Opinion
from wordstep.tracing import explaining

MARKUP = '</script><img src=x onerror="document.title=1"><script>document.title=2</script>"><!--'
LONG = "Noor has 70 shells. " + "She finds 4 more shells. She loses 3 shells. " * 6 + "She {} 2 shells. "
LONG += "How many shells does Noor have now?"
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

    def opened(source, *flags, width=1280):
        invoke("replay", saved(tmp_path, source) if isinstance(source, str) else source, "--html", path, *flags)
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.set_viewport_size({"width": width, "height": 720})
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
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    for event in TRACE.events[:8]:
        assert page.text_content("#call") == str(event).replace("'", '"')
        assert page.text_content("#states .current") == event.after
        assert page.text_content("#expected") == ", ".join(event.expected)
        assert event.call == "begin_sentence" or page.text_content("#readings").startswith(f"{event.readings} ")
        frames = [frame for earlier in TRACE.events[: event.number] for frame in earlier.frames]
        assert page.locator(".frame:visible").all_text_contents() == frames
        said = [line for earlier in TRACE.events[: event.number] for line in earlier.statements]
        assert page.locator(".statement:visible").all_text_contents() == said
        page.keyboard.press("ArrowRight")
    ends = [event.number for event in TRACE.events if event.call == "end_sentence"]
    for key, number in [("Shift+ArrowRight", ends[1]), ("Shift+ArrowLeft", ends[0]), ("Home", 1)]:
        page.keyboard.press(key)
        assert page.text_content("#count") == f"event {number} of {len(TRACE.events)}"


def test_clicks_move_and_the_graph_grows_with_the_words(open_page):
    page = open_page(ANSWERED)
    assert boxes(page) == ["11", "4", "7"]
    page.click("#first")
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


def test_each_word_names_its_own_amount_and_rule(open_page):
    page = open_page("Noor had 9 pencils. She has 5 kites. She gives Ravi 2 pencils. How many pencils does Noor have?")
    said = {}
    for place, text in [(2, "9"), (7, "5"), (11, "gives"), (12, "Ravi"), (14, "pencils")]:
        page.click(f".word >> nth={place}")
        said[page.text_content(".word.current")] = page.text_content("#spent")
        assert page.text_content(".word.current") == text
    working = " That amount is in 9 - 2 = 7, by the rule “change”."
    assert said.pop("5").startswith("A number set aside")
    assert said == {
        "9": "The number in “Noor had 9 pencils”." + working,
        "gives": "The verb of “Noor gives Ravi 2 pencils”, taken as a loss, from Noor, to Ravi." + working,
        "Ravi": "It says to whom in “Noor gives Ravi 2 pencils”: Ravi." + working,
        "pencils": "It says what is counted in “Noor gives Ravi 2 pencils”." + working,
    }


def test_the_proof_is_whole_and_a_step_points_at_its_words(open_page):
    page = open_page(ANSWERED)
    shown = page.locator("#proof li").all_text_contents()
    steps = TRACE.result.steps
    assert shown == [f"{step.text} {step.equation} {step.rule}" if step.equation else step.text for step in steps]
    page.hover("#proof li >> nth=0")
    assert page.locator(".word.pointed").all_text_contents()[:4] == ["Noor", "has", "7", "shells"]


@pytest.mark.parametrize(
    ("text", "fault"), [(VAGUE, "some"), (UNREADABLE, ")"), ("Noor has 7 shells. She fnids 4 shells.", "fnids")]
)
def test_a_refusal_opens_at_its_word_with_its_colours_and_its_graph_so_far(open_page, text, fault):
    page = open_page(text)
    assert page.text_content("#refusal") == wordstep.parse_and_solve(text).refusal.message
    assert page.text_content(".word.fault.current") == fault
    assert (page.locator(".word.number").all_text_contents(), page.locator(".word.ahead").count()) == (["7"], 0)
    assert "7" in boxes(page)
    assert not {"4", "11"} & set(boxes(page))


def test_the_two_readings_stand_side_by_side_when_they_differ(open_page, monkeypatch):
    assert open_page(ANSWERED).locator("#two-readings").count() == 0
    for module in (confirming, explaining):
        monkeypatch.setattr(module, "read_again", lambda *_: Opinion(3, arithmetic="7 - 4 = 3"))
    page = open_page(ANSWERED, width=420)
    first, second = page.locator(".sides > div").all()
    assert [side.inner_text().split("\n") for side in (first, second)] == [
        ["First: 11 shells", "7 + 4 = 11"],
        ["Second: 3", "7 - 4 = 3"],
    ]
    assert first.bounding_box()["y"] == second.bounding_box()["y"]


def is_seen(page, selector):
    """Whether its middle is on the screen, with nothing over it."""
    return page.locator(selector).last.evaluate(
        """(element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


@pytest.mark.parametrize("width", [1280, 420])
def test_in_a_long_story_the_marked_words_and_the_conclusion_stay_in_view(open_page, width):
    page = open_page(LONG.format("fnids"), width=width)
    assert (is_seen(page, ".word.fault"), is_seen(page, "#verdict")) == (True, True)
    page = open_page(LONG.format("finds"), width=width)
    for step, number in ((0, "70"), (-3, "2")):
        page.locator("#proof li").nth(step).hover()
        assert number in page.locator(".word.pointed").all_text_contents()
        assert (is_seen(page, ".word.pointed"), is_seen(page, "#verdict")) == (True, True)
    assert page.text_content("#verdict") == "Answer: 78 shells"
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [1280, 420])
def test_a_long_graph_opens_legibly_at_its_answer_and_can_be_zoomed(open_page, width):
    page = open_page(LONG.format("finds"), width=width)

    def caption_size():
        return page.locator(".asked text").last.evaluate(
            "(e) => parseFloat(getComputedStyle(e).fontSize) * e.getCTM().a"
        )

    def spills_over():
        return page.locator(".diagram").evaluate("(box) => box.scrollWidth > box.clientWidth + 1")

    page.locator("#graph").evaluate("(graph) => graph.scrollIntoView({ block: 'end' })")
    assert (caption_size(), is_seen(page, ".node.asked"), spills_over()) == (12, True, True)
    page.click("#larger")
    assert caption_size() == pytest.approx(15, abs=0.1)
    page.click("#fit")
    assert not spills_over()


@pytest.mark.parametrize(
    "text",
    [
        "The orange book is to the left of the red book. The red book is to the left of the blue book. "
        "Which book is the leftmost?",
        "Ines has 6 jars. Each jar holds 12 buttons. How many buttons does Ines have?",
        CLASSES,
    ],
)
def test_no_id_or_doubled_word_is_shown_and_no_two_candidates_read_alike(open_page, text):
    page = open_page(text)
    reasons = page.locator(".word").evaluate_all("(words) => words.map((word) => word.title)")
    panels = page.locator("#problem, #meaning, #graph, #outcome, #findings").all_inner_texts()
    shown = "\n".join([*panels, *reasons])
    assert re.findall(r"\w+_\w+", shown) + re.findall(r"\b([a-z]+) \1\b", shown) == []
    graphs = page.locator(".diagram").all_text_contents()
    assert len(set(graphs)) == len(graphs) > 0


def test_why_writes_the_page_in_one_command(browser, tmp_path):
    assert invoke("why", VAGUE, "--html", tmp_path / "why.html").exit_code == 1
    page = browser.new_page()
    page.goto((tmp_path / "why.html").as_uri())
    assert (page.text_content(".word.current"), page.locator("#findings").count()) == ("some", 0)
    assert page.text_content("#equations code") == "7 - ? = ?"


@pytest.mark.parametrize(
    ("text", "early", "late"),
    [(CLASSES, ["Rex", "dog"], "wolf"), (ORDER, ["Al", "Bo"], "Cy"), (OPTIONS, ["Al", "Bo"], "tallest")],
)
def test_a_logic_graph_grows_too(open_page, text, early, late):
    page = open_page(text)
    page.keyboard.press("Home")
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
    assert sorted(each[8:] for each in page.locator("option").all_text_contents()) == [
        "everything that is a dog is a pet",
        "something that is a dog is a pet",
    ]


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
