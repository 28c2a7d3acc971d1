"""The rival discourses of a story as it is read, and the candidate graphs that they end in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Graph
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.statements import Discourse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.compose import update
from wordstep.reader.compose.topics.tables import is_unmistakable, tabled
from wordstep.reader.infer import as_told, infer
from wordstep.reader.infer.sheet import Budget
from wordstep.reader.limits import MAX_CANDIDATES, MAX_KINDS, too_large
from wordstep.reader.sentence import ReadSentence

Stories = tuple[Discourse, ...]

UNTOLD: Stories = (Discourse(),)


def carried_on(stories: Stories, sentence: ReadSentence, lexicon: Lexicon) -> Stories:
    """Each story with each parse of one more sentence. A parse that makes no sense gives way to one that does."""
    if stories[0].refusal is None and _counts_too_many_kinds(stories[0]):
        refusal = too_large(f"The story counts more than {MAX_KINDS} kinds of thing. Split it up.", sentence.span)
        return (replace(stories[0], refusal=refusal),)
    rivals: list[Discourse] = []
    for story in stories:
        for parse in sentence.readings:
            if (rival := update(story, parse, sentence.tokens, lexicon)) not in rivals:
                rivals.append(rival)
        if len(rivals) > MAX_CANDIDATES:
            refusal = too_large(
                "The text can be read in too many ways. Reword this sentence more simply.", sentence.span
            )
            return (replace(story, refusal=refusal),)
    return tuple(rival for rival in rivals if rival.refusal is None) or tuple(rivals[:1]) or stories


def _counts_too_many_kinds(story: Discourse) -> bool:
    return len(story.amounts) > MAX_KINDS and len({amount.kind.noun for amount in story.amounts}) > MAX_KINDS


def told_by(read: Sequence[ReadSentence], lexicon: Lexicon) -> Stories:
    stories = UNTOLD
    for sentence in read:
        stories = carried_on(stories, sentence, lexicon)
    return stories


def graphs_of(stories: Stories, read: Sequence[ReadSentence], lexicon: Lexicon) -> tuple[Graph, ...]:
    """The graphs of the stories that account for most of the text. The solver demands that they agree."""
    if tables := _tables(read, lexicon):
        return tables
    if stories[0].refusal is not None:
        raise RefusalError(stories[0].refusal)
    asking = [story for story in stories if story.asked is not None]
    if not asking:
        raise _nothing_asked([sentence for sentence in read if sentence.readings])
    budget = Budget(_span_of(read))
    candidates = [infer(story, lexicon, budget) for story in asking]
    best = min(candidate.rank for candidate in candidates)
    graphs = [candidate.graph for candidate in candidates if candidate.rank == best]
    return tuple(dict.fromkeys(graphs)) if len(graphs) > 1 else (graphs[0],)


def _tables(read: Sequence[ReadSentence], lexicon: Lexicon) -> tuple[Graph, ...]:
    """The graphs of the story as a table, where that fixes the answer and leaves no number out."""
    graphs: list[Graph] = []
    is_open = False
    for tables in _tables_by_parse(read, lexicon):
        for table in tables:
            candidate = as_told(table, lexicon, Budget(_span_of(read)))
            if not any(candidate.rank):
                graphs.append(candidate.graph)
                break
            is_open = is_open or (not candidate.is_fixed and is_unmistakable(table))
    if is_open and not graphs:  # The general rules would find an answer only by missing what the table lacks.
        raise refuse("unsupported", "The reader finds too few facts here to settle this question.", read[-1].span)
    return tuple(dict.fromkeys(graphs))


def tables_of(read: Sequence[ReadSentence], lexicon: Lexicon) -> Iterator[Discourse]:
    return chain.from_iterable(_tables_by_parse(read, lexicon))


def _tables_by_parse(read: Sequence[ReadSentence], lexicon: Lexicon) -> Iterator[Iterable[Discourse]]:
    tokens = [token for sentence in read for token in sentence.tokens]
    choices = [sentence.readings for sentence in read if sentence.readings]
    ends = (0, -1) if any(len(readings) > 1 for readings in choices) else (0,)
    return (tabled([readings[end] for readings in choices], tokens, lexicon) for end in ends)


def _span_of(read: Sequence[ReadSentence]) -> Span:
    return read[0].span[0], read[-1].span[1]


def _nothing_asked(read: Sequence[ReadSentence]) -> RefusalError:
    for sentence in reversed(read):
        clauses = [clause for parse in sentence.readings for clause in parse]
        if sentence.tokens[-1].text == "?" or any(clause.question or clause.link == "command" for clause in clauses):
            return refuse("unsupported", "The reader cannot tell what amount this asks for.", sentence.span)
    return refuse(
        "no_question", 'The text asks nothing. End it with a question such as "How many ... ?"', read[-1].span
    )
