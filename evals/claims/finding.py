"""Finds the claimed answer in a cell or in a model's reply. Where there is doubt, what it finds is not readable."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from wordstep.evals.claims.amounts import HARMLESS, ROUGHLY, Claim, amount_in, read_claim, with_sign_in_doubt
from wordstep.evals.claims.reply import reply_to
from wordstep.evals.claims.words import (
    CURRENCIES,
    Word,
    numbers_in,
    sentences_of,
    values_in,
    without_markup,
    word_set,
    words_of,
)
from wordstep.lexicon.closed import GUARDED_WORDS

REACH = 200  # characters before and after a marker; a number with its unit is far shorter
LONGEST_TAIL = 4000  # characters after the last marker that are searched for second thoughts
MOST_MARKERS = 50  # of one kind, from the end; a model in a loop writes thousands

_ANSWER = re.compile(r"(?:\b|(?<=final_))answer\b", re.IGNORECASE)
_ANSWER_TAG = re.compile(r"<(answer|final_answer|final)>", re.IGNORECASE)
_BOX = re.compile(r"(?:\\b|\x08)oxed\s*\{|\\fbox\{")  # An unescaped \boxed in JSON arrives with a backspace.
_SHORT_HEADING = re.compile(r"^\**A\**:\**", re.MULTILINE)
_SECOND_OPTION = re.compile(r"^\**B\**:", re.MULTILINE)
_SENTENCE_BREAK = re.compile(r"[.!?](?=\s)|\n")
_BULLET = re.compile(r"[-*•–]\s")
_LINKS = frozenset({"is", ":", "=", "be", "-", "–"})

_HEDGES = word_set("maybe perhaps possibly might could may either whether suppose guess unsure")
_DENIALS = word_set("not never no cannot nor if unless wrong incorrect false doubt say says said claims")
_EARLIER = word_set("first initial initially earlier previous original draft")
_CLAUSE_OPENERS = frozenset({",", ";", "so", "therefore", "thus", "hence", "but"})
_BOUNDS = word_set(r"least most than over under to between or < > ≤ ≥ ± \le \leq \ge \geq \pm \neq ≠")
_OPERATORS = word_set(r"+ × * / ÷ ^ √ \sqrt \frac")
_RETRACTIONS = word_set("wait oops wrong mistake slip incorrect correction scratch retract reflection")
_TURNS = word_set("no actually really however but instead sorry rather or alternatively")
_CONCLUDING = word_set("so therefore thus hence finally altogether")
_ABOUT_THE_REPLY = word_set("hope confidence confident")
_RESULT_LABELS = _CONCLUDING | word_set("total result solution output sum final conclusion remaining left ans")
_STEPPING = word_set("first next start starts started begin begins initially originally step let let's")


class _Marked(NamedTuple):
    claim: Claim
    start: int  # of its marker
    end: int  # where the text after it begins


def find_claims(cell: str, problem: str = "") -> list[Claim]:
    """The different claims under the firmest marker that has any, and after it; failing that, how the reply ends."""
    reply = reply_to(problem, cell)
    kinds = [_tagged(reply), _after_hashes(reply), _boxed(reply), _after_answer_is(reply), _after_a(reply)]
    found = [marked for kind in kinds if (marked := list(kind))]
    if not found:
        return [claim] if (claim := _unmarked(reply, problem)) else []
    firmest, last = found[0], found[0][-1]
    if not last.claim.readable:  # An earlier claim may be one that the last takes back.
        return [last.claim]
    others = [each for kind in found[1:] for each in kind if _stands_apart(each, last, reply)]
    claims = [each.claim for each in (*others, *firmest) if each.claim.readable]
    distinct = list({(claim.value, claim.verdict): claim for claim in claims}.values())
    return distinct if len(distinct) > 1 else _with_second_thoughts(last.claim, reply[last.end :], problem)


def _stands_apart(weaker: _Marked, firmer: _Marked, reply: str) -> bool:
    """A firmer marker overrules what came before it, unless another question came between."""
    return weaker.start >= firmer.end or "?" in reply[weaker.end : firmer.start]


def _last(pattern: re.Pattern[str], reply: str) -> list[re.Match[str]]:
    return list(pattern.finditer(reply))[-MOST_MARKERS:]


def _stated_at(reply: str, start: int) -> tuple[Claim | None, int]:
    """The claim that follows a marker on its line, or fills the next one; and where its sentence ends."""
    rest = reply[start : start + REACH]
    place = start
    for number, line in enumerate(rest.split("\n")):
        if any(map(str.isalnum, without_markup(line))) or line.strip() in ("<", "=", ">"):
            claim = _on_own_line(line) if number else _on_same_line(line)
            stop = _SENTENCE_BREAK.search(line)
            return claim, place + (stop.end() if stop else len(line))
        place += len(line) + 1
    return None, start


def _on_same_line(line: str) -> Claim | None:
    text = without_markup(line)
    claim = read_claim(line)
    if claim and claim.readable:
        return with_sign_in_doubt(claim) if text.startswith("- ") else claim
    sentences = sentences_of(words_of(text))
    return (sentences and _only_amount(text, sentences[0])) or claim


def _on_own_line(line: str) -> Claim | None:
    """None for the first line of a working."""
    bullet = _BULLET.match(line.lstrip())
    claim = read_claim(line.lstrip()[2:] if bullet else line, whole=True)
    if claim is None or not claim.readable or "=" in line.partition("=")[2] or _has_sum(line):
        return None
    return with_sign_in_doubt(claim) if bullet else claim


def _has_sum(line: str) -> bool:
    return any(map(str.isdigit, line.rpartition("=")[0]))


def _tagged(reply: str) -> Iterator[_Marked]:
    for marker in _last(_ANSWER_TAG, reply):
        closer = reply.find(f"</{marker[1]}>", marker.end())
        end = len(reply) if closer < 0 else closer
        inside = reply[marker.end() : end][:LONGEST_TAIL]
        if not _ANSWER_TAG.search(inside):
            yield from (_Marked(claim, marker.start(), end) for claim in find_claims(inside))


def _after_hashes(reply: str) -> Iterator[_Marked]:
    for marker in _last(re.compile("####+"), reply):
        rest = reply[marker.end() : marker.end() + REACH]
        line = rest.strip().partition("\n")[0]
        if "boxed" in line or _ANSWER.search(line):
            continue
        # A Markdown heading, such as "#### Step 1" or "#### 2. Subtract", has words and text under it.
        is_last = reply[marker.end() : marker.end() + 2 * REACH].strip() == line.strip()
        claim = read_claim(line, whole=not is_last)
        if claim and (is_last or claim.readable):
            yield _Marked(claim, marker.start(), marker.end() + rest.index(line) + len(line))


def _boxed(reply: str) -> Iterator[_Marked]:
    for marker in _last(_BOX, reply):
        depth, ahead = 1, reply[marker.end() : marker.end() + REACH]
        for place, character in enumerate(ahead):
            depth += {"{": 1, "}": -1}.get(character, 0)
            if not depth:
                after = _SENTENCE_BREAK.split(ahead[place + 1 :].replace("?", "? ?") + " ", maxsplit=1)[0]
                asked = "?" if ahead[place + 1 + len(after) :].startswith("?") else ""
                if claim := _in_its_sentence(_head_of(reply, marker.start()), ahead[:place], after + asked):
                    yield _Marked(claim, marker.start(), marker.end() + place + 1 + len(after))
                break


def _in_its_sentence(head: str, inside: str, after: str) -> Claim | None:
    """A box's claim, with the sign, the scale and the unit that stand outside it."""
    alone = read_claim(inside)
    is_bullet = _BULLET.match(head.lstrip()) and not head.lstrip()[2:].strip("$\\(* ")
    if head.replace("\\$", "").count("$") % 2 and "$" in after.replace("\\$", ""):  # It stands in a formula.
        head, after = "".join(head.rsplit("$", 1)), after.replace("$", " ", 1)
    before = [word.norm for word in words_of(without_markup("" if is_bullet else head))]
    if inside.rstrip().endswith("!"):  # a factorial
        return Claim(without_markup(inside))
    if alone is None or not alone.readable or _BOX.search(after):  # Beside another box, it is one of several claims.
        return alone
    lead = _lead_of(before)
    if _is_unasserted(before) or _takes_as_operand(before[: len(before) - len(lead)], lead):
        return Claim(without_markup(f"{head} {inside} {after}"))
    if alone.value is None:
        return Claim(f"{alone.text} {after.strip()}") if {"or", "?"} & {w.norm for w in words_of(after)} else alone
    outside = after.replace("$", " ")
    claim = read_claim(f"{' '.join(lead)}{'' if lead[-1:] == ['-'] else ' '}{without_markup(inside)} {outside}")
    return with_sign_in_doubt(claim) if claim and (is_bullet or head.endswith("- ")) else claim


def _lead_of(before: Sequence[str]) -> list[str]:
    """The words at the end of `before` that belong to the amount after them."""
    count = next(
        (n for n, norm in enumerate(reversed(before)) if norm not in {*ROUGHLY, *CURRENCIES, "-"}), len(before)
    )
    return list(before[len(before) - count :])


def _takes_as_operand(before: Sequence[str], lead: Sequence[str]) -> bool:
    previous = before[-1] if before else ""
    follows_number = previous[-1:].isdigit() and not ROUGHLY.intersection(lead)
    return previous in _BOUNDS or previous in _OPERATORS or follows_number


def _head_of(reply: str, end: int) -> str:
    return _SENTENCE_BREAK.split(reply[max(0, end - REACH) : end])[-1]


def _is_unasserted(before: Sequence[str]) -> bool:
    """Whether the words before a claim deny it, doubt it, or tell it as someone else's or as an earlier one."""
    opener = max((place for place, norm in enumerate(before) if norm in _CLAUSE_OPENERS), default=-1)
    clause = before[opener + 1 :]
    is_denied = any(norm in _DENIALS or norm.endswith("n't") for norm in clause)
    return is_denied or bool(_HEDGES.intersection(before)) or bool(_EARLIER.intersection(clause[-4:]))


def _after_answer_is(reply: str) -> Iterator[_Marked]:
    for marker in _last(_ANSWER, reply):
        start = _after_link(reply, marker.end())
        if start is None:
            continue
        claim, end = _stated_at(reply, start)
        if claim is None or _BOX.search(reply, start, end):
            continue
        before = [word.norm for word in words_of(_head_of(reply, marker.start()))]
        if _is_unasserted(before):
            claim = Claim(without_markup(_head_of(reply, marker.start()) + reply[marker.start() : end]))
        yield _Marked(claim, marker.start(), end)


def _after_link(reply: str, start: int) -> int | None:
    """The place after the "is" or the colon that follows "answer", or after a heading that ends with that word."""
    line = reply[start : start + REACH].partition("\n")[0]
    end = None
    for word in words_of(line):
        is_dash_of_number = word.norm in "-–" and (end is not None or line[word.end : word.end + 1] != " ")
        if word.norm in _LINKS and not is_dash_of_number:
            end = word.end
        elif word.norm not in ("*", '"', "would", "should", "will", "must"):
            return None if end is None else start + end
    return start + len(line) if end is None else start + end


def _after_a(reply: str) -> Iterator[_Marked]:
    """As in "A: 18", but not where "A:" opens a working or a list of options."""
    for marker in [] if _SECOND_OPTION.search(reply) else _last(_SHORT_HEADING, reply):
        line = reply[marker.end() : marker.end() + REACH].partition("\n")[0]
        if claim := _on_own_line(line):
            yield _Marked(claim, marker.start(), marker.end() + len(line))


def _with_second_thoughts(claim: Claim, tail: str, problem: str) -> list[Claim]:
    """The claim in the light of what the reply goes on to say."""
    text = without_markup(tail[-LONGEST_TAIL:])
    words = words_of(text)
    values = [value for _, value in numbers_in(words) if value is not None]
    last_line = _on_own_line(tail.rstrip().rpartition("\n")[2][:REACH]) if "\n" in tail.rstrip() else None
    if last_line and last_line.value is not None and last_line.value != claim.value:
        return [claim, last_line]
    if claim.value in values[-1:]:
        return [claim]
    if _takes_back(claim, sentences_of(words), values_in(problem) if values else set()):
        return [Claim(f"{claim.text}, with second thoughts")]
    return [replace(claim, rivals=(*claim.rivals, *values[-1:]))]


def _takes_back(claim: Claim, tail: Sequence[Sequence[Word]], given: set[Fraction]) -> bool:
    """Whether the sentences after a claim retract it, or end on a number that is neither it nor the problem's."""
    told: list[Fraction | None] = []
    for sentence in tail:
        norms = {word.norm for word in sentence}
        values = [value for place, value in numbers_in(sentence) if _is_affirmed(sentence, place)]
        is_about_turn = bool(norms & _TURNS) and (bool(values) or len(sentence) <= 3)
        if norms & _RETRACTIONS or {"take", "back"} <= norms or is_about_turn:
            return True
        if claim.value == 1 and [word.norm for word in sentence] == ["2", "."]:  # The "1." numbered a step.
            return True
        told += [] if norms & _ABOUT_THE_REPLY else values
    return bool(told) and claim.value is not None and claim.value not in told and told[-1] not in given


def _is_affirmed(sentence: Sequence[Word], place: int) -> bool:
    return sentence[place].norm != "one" and (place == 0 or sentence[place - 1].norm != "not")


def _unmarked(reply: str, problem: str) -> Claim | None:
    """The whole cell; or a last line that is one amount; or a closing sentence with one number."""
    *earlier, last_line = reply.strip().split("\n")
    whole = read_claim(reply, whole=True) if len(reply.strip()) <= REACH else None
    if whole and whole.readable and not earlier and not _BULLET.match(last_line):
        return whole
    while earlier and not without_markup(last_line):  # the close of a displayed formula
        last_line = earlier.pop()
    if len(last_line) <= REACH and not _numbers_a_step(last_line, earlier) and (claim := _on_own_line(last_line)):
        return replace(claim, in_passing=bool(earlier and claim.unit_words))
    text = without_markup(
        _BULLET.sub("", last_line[-LONGEST_TAIL:], count=1) if _BULLET.match(last_line) else last_line
    )
    sentences = sentences_of(words_of(text[-LONGEST_TAIL:]))
    has_closing = bool(sentences) and not _labels_another_thing(sentences[-1], problem)
    closing = _closing(text[-LONGEST_TAIL:], sentences[-1]) if has_closing else None
    return closing or (whole if whole and not whole.readable else None)


def _labels_another_thing(sentence: Sequence[Word], problem: str) -> bool:
    """As "Score: 10" does, under a problem that has no score."""
    if len(sentence) < 2 or sentence[1].norm != ":" or sentence[0].norm in _RESULT_LABELS:
        return False
    return sentence[0].norm not in problem.casefold()


def _numbers_a_step(line: str, earlier: Sequence[str]) -> bool:
    """Whether a reply was cut off after the "3." of its third step."""
    number = line.strip().removesuffix(".")
    is_numbering = line.strip().endswith(".") and number.isdecimal() and len(number) < 3
    return is_numbering and any(each.lstrip().startswith(f"{int(number) - 1}. ") for each in earlier)


def _closing(text: str, sentence: Sequence[Word]) -> Claim | None:
    norms = [word.norm for word in sentence]
    is_prose = any(len(norm) > 1 and norm.isalpha() for norm in norms)
    if not is_prose or _STEPPING.intersection(norms) or not (claim := _only_amount(text, sentence)):
        return None
    concludes = norms[-1] in (".", "!") and bool(_CONCLUDING.intersection(norms))
    return replace(claim, in_passing=not concludes)


def _only_amount(text: str, sentence: Sequence[Word]) -> Claim | None:
    """The amount of a sentence that asserts one number and no other."""
    words = sentence[:-1] if sentence[-1].norm in (".", "!") else sentence
    numbers: list[tuple[int, Fraction | None]] = [each for each in numbers_in(words) if words[each[0]].norm != "one"]
    if len(numbers) != 1:
        return None
    before = [word.norm for word in words[: numbers[0][0]]]
    lead = _lead_of(before)
    before = before[: len(before) - len(lead)]
    is_guarded = bool((GUARDED_WORDS - HARMLESS - {"%", "percent", "both"}).intersection(before))
    is_formula = any(norm in _OPERATORS or norm.startswith("\\") for norm in before) or "-" in lead
    if is_guarded or is_formula or _is_unasserted(before) or _takes_as_operand(before, lead):
        return None
    return amount_in(text, words[len(before) :])
