"""From clause frames to statements about referents, a sentence at a time."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.refusal import RefusalError
from wordstep.frames.statements import Discourse
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.compose import rewording, word_order
from wordstep.reader.compose.attachment import attach
from wordstep.reader.compose.denials import check_denial
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.mentions import introduce, mention
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics import AS_WORDED, TOPICS, take_in


def update(discourse: Discourse, sentence: Sentence, tokens: Sequence[Token], lexicon: Lexicon) -> Discourse:
    """The discourse with one more sentence. It is pure, and a discourse that has met a refusal keeps it."""
    if discourse.refusal is not None:
        return discourse
    draft = Draft(discourse, tokens, lexicon)
    try:
        _add(draft, attach(sentence))
    except RefusalError as error:
        return replace(discourse, refusal=error.refusal)
    return draft.finished()


def _add(draft: Draft, predications: Sequence[Predication]) -> None:
    """The question is added last, wherever it stands, since it is about all the rest."""
    take_in(draft, predications)
    plain = {each: rewording.RULES.apply(each) for each in predications}
    asking = [each for each in predications if plain[each].question]
    events: dict[Predication, int] = {}
    for each in sorted(predications, key=lambda each: (each.host or each) in asking):
        if each.rule != "taken over":
            # Events are two apart, which leaves room for a whole that is told just before its part.
            draft.event = events.setdefault(plain[each].host or each, max(events.values(), default=draft.event) + 2)
            check_denial(draft, plain[each])
            worded = word_order.command(each) or each
            if not any(topic(draft, worded) for topic in AS_WORDED):
                _say(draft, plain[each])
    draft.event = max(events.values(), default=draft.event)
    if draft.question[0] >= draft.tokens[0].span[0] and not asking and draft.tokens[-1].text != "?":
        draft.is_wondered = draft.asked is not None


def _say(draft: Draft, predication: Predication) -> None:
    introduce(draft, predication)
    if not any(topic(draft, predication) for topic in TOPICS):
        mention(draft, predication, bool(tell(draft, predication)))
