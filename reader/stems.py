"""Questions that are put in a special way, as the plain questions that they stand for."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word
from wordstep.lexicon.arithmetic import arithmetic_classes
from wordstep.reader.grammar.features import head_is, numeral_of, objects_of, verb_is
from wordstep.reader.sentence import ReadSentence

_CHOICES = ("expression", "amount", "choice", "option", "following", "these", "number", "answer", "value")
_JOINTLY = frozenset({"together", "altogether", "combined", "all", "sum", "between", "ratio"})


def _without(sentence: ReadSentence, parses: tuple[Sentence, ...], spans: list[Span]) -> ReadSentence:
    tokens = tuple(token for token in sentence.tokens if not any(a <= token.span[0] < b for a, b in spans))
    return sentence._replace(tokens=tokens, readings=parses, directed=())


def as_plain_question(stem: ReadSentence) -> ReadSentence:
    """Before options, "The total cost is:" and "Which expression shows the total cost?" both ask what it is."""
    plain = [found for parse in stem.readings if (found := _plain(parse))]
    if not plain or len({span for _, span in plain}) > 1:
        return stem
    return _without(stem, tuple(parse for parse, _ in plain), [plain[0][1]])


def as_unrounded(sentence: ReadSentence) -> ReadSentence:
    """ "Round its weight to the nearest pound" asks what its weight is, and directs the rounding."""
    clause = sentence.directed[0].clauses[0] if len(sentence.directed) == 1 else None
    if clause is None or clause.link != "command" or clause.verb is None or clause.verb.lemma != "round":
        return sentence
    directed, objects = sentence.directed[0], objects_of(clause.parts[:1])
    if (
        len(directed.clauses) > 1
        or not objects
        or objects[0].amount
        or objects[0].conjuncts
        or head_is(objects[0], "number", "numbers")
    ):
        return sentence
    plain = (replace(_what_is(objects[0], clause, clause.span[0], clause.parts[1:]), link="main", form="present"),)
    return _without(sentence, (plain,), [clause.verb.span])._replace(directed=(replace(directed, clauses=plain),))


def _what_is(phrase: Phrase, clause: Clause, place: int, rest: tuple[Part, ...]) -> Clause:
    nowhere = place, place
    what = Phrase(nowhere, Word(nowhere, "what", "what", "what", "marker", frozenset({"pronoun"})))
    verb = clause.verb if verb_is(clause, "be") else Word(nowhere, "is", "is", "be", "present")
    return replace(clause, subject=what, verb=verb, parts=(Part("object", phrase=phrase), *rest), question=True)


def _plain(parse: Sentence) -> tuple[Sentence, Span] | None:
    """The plain question, and the words that it leaves out."""
    for place, clause in enumerate(parse):
        subject, verb, before, after = clause.subject, clause.verb, parse[:place], parse[place + 1 :]
        if subject is None or verb is None or clause.negation:
            continue
        start = subject.span[0]
        if verb.lemma == "be" and not clause.parts and not clause.question and not after and clause.link != "than":
            return (*before, _what_is(subject, clause, start, ())), (start, start)
        if not _asks_for_a_choice(subject) or verb.lemma not in ("be", "show", "represent", "give", "equal", "tell"):
            continue
        left_out = start, subject.span[1] if verb.lemma == "be" else verb.span[1]
        if (
            clause.parts
            and (phrase := clause.parts[0].phrase)
            and clause.parts[0].kind == "object"
            and _is_sought(phrase)
        ):
            return (*before, _what_is(phrase, clause, start, clause.parts[1:]), *after), left_out
        if not clause.parts and after and after[0].link == "embedded":
            return (*before, replace(after[0], link=clause.link, question=True), *after[1:]), left_out
    return None


def _asks_for_a_choice(subject: Phrase) -> bool:
    words = (subject.determiner, subject.head, *subject.modifiers)
    is_which = any(word is not None and word.norm == "which" for word in words)
    return is_which and (subject.head is None or head_is(subject, "which", *_CHOICES))


def each_sought(question: ReadSentence) -> list[ReadSentence]:
    """ "Find the area and the perimeter of the rug" as a question for each amount."""
    if any(token.norm in _JOINTLY for token in question.tokens):
        return [question]
    rivals = [found for parse in question.readings if (found := list(_split(parse)))]
    if not rivals or len({tuple(tuple(spans) for _, spans in rival) for rival in rivals}) > 1:
        return [question]
    return [_without(question, tuple(parse for parse, _ in each), each[0][1]) for each in zip(*rivals, strict=True)]


def _is_sought(phrase: Phrase) -> bool:
    noun = phrase.head or next(iter(phrase.modifiers), None)  # "the mean" may parse as an adjective
    is_measure = noun is not None and any(name == "SOUGHT" for name, _ in arithmetic_classes(noun.lemma))
    return is_measure and numeral_of(phrase) is None


def _split(parse: Sentence) -> Iterator[tuple[Sentence, list[Span]]]:
    """For each amount: the clauses that ask for it alone, and the words of the other amounts."""
    for place, clause in enumerate(parse):
        is_what_is = clause.question and verb_is(clause, "be") and head_is(clause.subject, "what")
        objects = objects_of(clause.parts[:1])
        if not (is_what_is or clause.link == "command") or not objects:
            continue
        whole, members = objects[0], objects[0].conjuncts
        if whole.head or not whole.conjunction or whole.conjunction.norm != "and" or not all(map(_is_sought, members)):
            continue
        for member in members:
            alone, kept = _alone(member, whole)
            own = replace(clause, parts=(Part("object", phrase=alone), *clause.parts[1:]))
            others = [(members[0].span[0], member.span[0]), (member.span[1], kept)]
            yield (*parse[:place], own, *parse[place + 1 :]), others
        return


def _alone(member: Phrase, whole: Phrase) -> tuple[Phrase, int]:
    """The member with what it shares with the others, and where the shared words after them begin."""
    last = whole.conjuncts[-1]
    borrowed = last.of if member.of is None and last.head else None
    shared_from = last.head.span[1] if borrowed and last.head else last.span[1]
    alone = replace(
        member,
        span=(
            whole.span[0] if whole.determiner or whole.owner else member.span[0],
            whole.span[1] if borrowed or whole.of else member.span[1],
        ),
        determiner=member.determiner or whole.determiner,
        owner=member.owner or whole.owner,
        of=member.of or borrowed or whole.of,
        modifiers=(*whole.modifiers, *member.modifiers),
    )
    return alone, shared_from
