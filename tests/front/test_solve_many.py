from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import pytest
from running_commands import ANSWERED, REFUSED

import wordstep
from wordstep.many import map_in_order

TEXTS = [ANSWERED.replace("7", str(n + 2)) if n % 4 else REFUSED for n in range(30)]


class OnDemand(Executor):
    """Works only when a result is asked for, like workers that are far slower than the input."""

    def __init__(self):
        self.futures = []

    def submit(self, work):
        future = Future()
        future.result = work
        self.futures.append(future)
        return future


@pytest.mark.parametrize(
    "make",
    [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(2, get_context("spawn"))],
    ids=["threads", "spawn"],
)
def test_an_executor_gives_the_same_results_in_order_and_stays_open(make):
    with make() as executor:
        assert list(wordstep.solve_many(TEXTS, executor, chunk_size=4)) == list(map(wordstep.parse_and_solve, TEXTS))
        assert executor.submit(int).result() == 0


def test_with_no_executor_it_reads_one_text_for_each_result():
    texts = iter(TEXTS)
    assert next(wordstep.solve_many(texts)) == wordstep.parse_and_solve(TEXTS[0])
    assert next(texts) == TEXTS[1]


def test_work_goes_in_chunks_and_reading_ahead_is_bounded():
    executor, items = OnDemand(), count()
    results = map_in_order(str, items, executor, chunk_size=5, read_ahead=3)
    assert executor.futures == []
    assert list(islice(results, 7)) == list("0123456")
    assert (len(executor.futures), next(items)) == (4, 20)
    results.close()
    assert [future.cancelled() for future in executor.futures] == [False, False, True, True]


def test_a_wrong_call_fails_at_once():
    with pytest.raises(TypeError, match="iterable of texts"):
        wordstep.solve_many(ANSWERED)
    for keywords in ({"chunk_size": 0}, {"read_ahead": 0}, {"front": "best"}):
        with pytest.raises(ValueError, match=next(iter(keywords))):
            wordstep.solve_many(TEXTS, **keywords)


@pytest.mark.parametrize("is_bad_item", [False, True])
def test_the_results_before_an_error_are_not_dropped(is_bad_item):
    def texts():
        yield from [ANSWERED] * 5
        if is_bad_item:
            yield None
        raise KeyError("the source failed")

    answers = []
    with ThreadPoolExecutor(2) as executor, pytest.raises(TypeError if is_bad_item else KeyError):
        for result in wordstep.solve_many(texts(), executor, chunk_size=2):
            answers.append(result.answer)
    assert answers == ["11"] * 5
