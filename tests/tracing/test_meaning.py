"""What a sentence adds, and what is known, as a stream and a reader show them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from traced import ANSWERED, CLASSES, STORED, edit, invoke, records_in, saved

import wordstep
from wordstep.tracing.meaning import knowing, progress

NOOR, RAVI = (f"the number of shells that {name} has" for name in ("Noor", "Ravi"))


def ends(text):
    return wordstep.Reader().feed(text)


def known(snapshot):
    return {each["quantity"]: each["value"] for each in snapshot.known}


def test_a_sentence_shows_what_it_added_and_what_is_now_known_before_any_question():
    events = [event for event in wordstep.stream(ANSWERED).trace().events if event.statements or event.known]
    assert [event.call for event in events] == ["end_sentence"] * 3
    assert events[1].statements[0].startswith("Noor finds 4 shells  [a gain, to Noor")
    assert events[1].statements[1] == "so Noor has 11 shells"
    assert events[1].to_dict()["known"][-1] == {"quantity": NOOR, "value": "11"}
    assert (events[2].statements[0][:5], events[2].known) == ("asks:", ())
    assert "= so Noor has 11 shells" in invoke("stream", ANSWERED).stdout
    assert len(set(events)) == 3


@pytest.mark.parametrize(
    ("story", "values"),
    [
        ("Ravi has 3 more shells than Noor.", {RAVI: "10"}),
        ("Noor has 3 more shells than Ravi.", {RAVI: "4"}),
        ("Ravi has 1 shell. Noor gives Ravi 2 shells.", {NOOR: "5", RAVI: "3"}),
        ("Ravi has twice as many shells as Noor. Ravi loses 3 shells.", {RAVI: "11"}),
        ("Noor loses some shells. Now she has 5 shells. She finds 1 shell.", {NOOR: "6"}),
        ("Noor gives Ravi 2 shells.", {NOOR: "5"}),  # Ravi's may not have been zero.
        ("Ravi has 5 shells. Ravi loses 2 shells.", {RAVI: "3"}),
        ("Ravi buys 2 shells.", {}),
        ("Noor finds 2 kites.", {}),
        ("Noor loses some shells. She finds 2 shells.", {}),
        ("Noor fnids 3 shells. She finds 2 shells.", {}),
        ("Noor loses 9 shells.", {}),
    ],
)
def test_only_the_stocks_that_the_last_sentence_settles_are_known(story, values):
    last = known(ends(f"Noor has 7 shells. {story}")[-1])
    assert {stock: last[stock] for stock in (NOOR, RAVI) if stock in last} == values


@pytest.mark.parametrize(
    "story", ["Noor has 9 shells.", "Ravi has 3 shells. Ravi has 2 more shells than Noor."], ids=["count", "comparison"]
)
def test_a_contradiction_shows_at_the_end_of_its_sentence_and_stays(story):
    events = wordstep.stream(f"Noor has 7 shells. {story} The sky is blue.").trace().events
    first = next(event for event in events if event.refusal)
    assert (first.call, first.span[1], first.refusal.code) == ("end_sentence", 19 + len(story), "contradiction")
    assert {event.refusal for event in events[first.number : -1]} == {first.refusal}


@pytest.mark.parametrize(
    ("story", "remark"),
    [
        ("Noor has 7 shells.", None),
        ("Now she has 9 shells.", None),
        ("Noor has 9 red shells.", None),
        ("She finds 4 shells. Noor has 12 shells.", "but what is told so far gives 11"),
        ("She loses 9 shells.", "but then Noor has -2 shells, which cannot be"),
    ],
)
def test_what_a_later_sentence_could_explain_is_no_contradiction(story, remark):
    last = ends(f"Noor has 7 shells. {story}")[-1]
    assert last.refusal is None
    assert [line for line in last.statements if line.startswith("but")] == [remark] * bool(remark)


def test_an_unknown_word_shows_by_the_end_of_its_sentence():
    for who in ("She", "Tam"):
        last = ends(f"Noor has 7 shells. {who} fnids 4 shells.")[-1]
        assert (last.refusal.code, last.refusal.span, last.frames) == ("unknown_word", (23, 28), ())


def test_a_purchase_at_a_known_price_changes_the_money():
    last = known(ends("Each pen costs $2. Noor has $90. Noor buys 3 pens.")[-1])
    assert last["the number of dollars that Noor has"] == "84"


def test_logic_has_statements_and_no_amounts():
    assert [(len(end.statements) > 0, end.known, end.refusal) for end in ends(CLASSES)] == [(True, (), None)] * 4


def test_one_story_takes_several_questions_without_being_read_again(monkeypatch):
    reader = wordstep.Reader()
    reader.feed("Noor has 7 shells. Ravi has 3 more shells than Noor.")
    taken, apply = [], wordstep.Reader._apply
    monkeypatch.setattr(wordstep.Reader, "_apply", lambda self, token: apply(self, taken.append(token.text) or token))
    results = [reader.ask(f"How many shells does {name} have?") for name in ("Ravi", "Noor")]
    assert ([result.answer for result in results], taken.count("7"), len(reader.read)) == (["10", "7"], 0, 2)
    monkeypatch.undo()
    whole = "Noor has 7 shells. Ravi has 3 more shells than Noor. How many shells does Ravi have?"
    assert results[0] == wordstep.parse_and_solve(whole)


def test_a_fork_of_a_stream_carries_what_is_known():
    run = wordstep.stream(ANSWERED)
    next(event for event in run if event.known)
    losing, finding = (run.fork().feed(f"She {verb} 2 shells.")[0] for verb in ("loses", "finds"))
    assert (known(losing)[NOOR], known(finding)[NOOR], list(run)[-1].answer) == ("5", "9", "11")
    with pytest.raises(wordstep.LifecycleError):
        run.fork().ask("How many shells does Noor have?")


def test_the_tokens_of_a_question_may_count_from_zero():
    reader = wordstep.Reader()
    for text in ("Noor has 7 shells.", "She loses 2 shells.", "How many shells does Noor have now?"):
        reader.begin_sentence()
        for token in wordstep.tokenize(text):
            reader.apply_word(token)
        reader.end_sentence()
    reading = reader.finalize()
    wordstep.verify(reading, wordstep.solve(reading))
    assert wordstep.solve(reading).answer == "5"


@pytest.mark.parametrize(
    "sentences",
    [
        ["Tam has $60 .", "He spends $2.50 .", "How much money does Tam have left ?"],
        ["Tam has $60.", "He spends $2.50.", "How much money does Tam have left?"],
        ["Noor's jar has 9 figs.", "Noor eats 5.", "How many figs are left?"],
        ["Noor has 20 figs.", "She eats 25% of the figs.", "How many figs does she eat?"],
    ],
)
def test_words_may_be_given_as_they_are_written(sentences):
    reader = wordstep.Reader()
    for sentence in sentences:
        reader.begin_sentence()
        for word in sentence.split():
            reader.apply_word(word)
        reader.end_sentence()
    reading = reader.finalize()
    assert reading.text == " ".join(sentences)
    assert wordstep.solve(reading).answer == wordstep.parse_and_solve(reading.text).answer


def test_nothing_is_worked_out_until_it_is_asked_for(monkeypatch):
    monkeypatch.setattr(progress, "Knowing", None)
    reader = wordstep.Reader()
    last = reader.feed("Noor has 7 shells. She finds 4 more shells.")[-1]
    assert reader.ask("How many shells does Noor have now?").answer == "11"
    monkeypatch.undo()
    assert known(last)[NOOR] == "11"


def test_a_long_story_is_carried_on_from_its_stocks(monkeypatch):
    sizes, probe = [], knowing.graph_for
    monkeypatch.setattr(knowing, "graph_for", lambda *given: sizes.append(len(given[0].amounts)) or probe(*given))
    last = ends("Noor has 7 shells. " + "She finds 4 more shells. She loses 3 shells. " * 50)[-1]
    assert (known(last)[NOOR], max(sizes)) == ("57", progress.SHORT_STORY + 1)


DEEDS = {  # the change in the first person's shells, the second's shells, and the first's money
    "{} finds 4 shells.": (4, 0, 0),
    "{} loses 2 shells.": (-2, 0, 0),
    "{} gives {} 3 shells.": (-3, 3, 0),
    "{} buys 2 kites for $3 each.": (0, 0, -6),
    "{} spends $4.": (0, 0, -4),
    "{} has a good day.": (0, 0, 0),
}


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(list(DEEDS)), st.permutations(["Noor", "Ravi"])), max_size=6), st.booleans())
def test_what_is_known_is_what_a_tally_gives_from_the_whole_story_or_from_its_stocks(deeds, is_carried_on):
    tally = {("Noor", "shells"): 70, ("Ravi", "shells"): 73, ("Noor", "dollars"): 90, ("Ravi", "dollars"): 80}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(progress, "SHORT_STORY", 0 if is_carried_on else 100)
        reader = wordstep.Reader()
        reader.feed("Noor has 70 shells. Ravi has 3 more shells than Noor. Noor has $90. Ravi has $80.")
        for deed, (one, other) in deeds:
            changed = {}
            for stock, change in zip([(one, "shells"), (other, "shells"), (one, "dollars")], DEEDS[deed], strict=True):
                tally[stock] += change
                changed |= {f"the number of {stock[1]} that {stock[0]} has": str(tally[stock])} if change else {}
            shown = known(reader.feed(deed.format(one, other))[0])
            stocks = [f"the number of {kind} that {name} has" for name, kind in tally]
            assert {stock: shown[stock] for stock in stocks if stock in shown} == changed


def test_a_change_in_what_is_known_is_a_divergence(tmp_path):
    replay = wordstep.replay(edit(saved(tmp_path), 7, known=[{"quantity": NOOR, "value": "8"}]))
    assert (replay.difference.number, replay.difference.fields) == (7, ("known",))


def test_a_trace_of_version_1_is_not_faulted_for_the_fields_that_it_lacks(tmp_path):
    path = edit(saved(tmp_path), 0, version=1)
    for line, record in enumerate(records_in(path)):
        if "call" in record:
            edit(path, line, statements=[], known=[])
    assert not wordstep.replay(path).diverged
    wordstep.LifecycleTrace.load(STORED).save(tmp_path / "again.jsonl")
    assert wordstep.LifecycleTrace.load(tmp_path / "again.jsonl").header.version == 1
