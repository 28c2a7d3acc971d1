"""A counted event is real: the words around its verb leave it true, or make it the plan that is asked about."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Saying
from wordstep.solver.verifier.ledger.entries import WordUse, interpreted, judged, listed, unspent
from wordstep.solver.verifier.ledger.story import Story


def spend_verbs(story: Story) -> Iterator[WordUse]:
    is_denial_told = any(saying.clause.negation for saying in story.live if not saying.asks)
    supposing = {saying.sentence for saying in story.told if _would(saying)} - story.question.sentences
    for saying in story.sayings:
        clause = saying.clause
        yield from _name_as_verb(story, saying)
        if clause.verb and saying in story.embedders:
            rule = "" if _is_bygone(story, saying) else listed("embedding_verbs", saying.lemma)
            yield judged(clause.verb.span, rule, "embedding_verb")
        elif saying not in story.counted and not saying.asks:
            continue
        yield from _joiners(saying)
        yield from (unspent(word.span, "hedge") for word in clause.auxiliaries if word.sense == "maybe")
        if _might_have_been(story, saying):
            yield unspent(clause.auxiliaries[0].span, "not_yet")
        if clause.negation:
            is_echo = is_denial_told and story.question.is_denied
            yield interpreted(clause.negation.span, _picks_out_some(story, saying), "negation", is_echo)
        if clause.verb and saying in story.changes and _is_unreal(story, saying, saying.sentence in supposing):
            yield unspent(clause.verb.span, "not_yet")


def _might_have_been(story: Story, saying: Saying) -> bool:
    """What someone "could have scored" is no part of what they did."""
    words = [word.norm for word in saying.clause.auxiliaries]
    is_unreal = words[1:2] == ["have"] and words[0] in ("could", "should", "would")
    return is_unreal and bool(saying.numbered) and "modal" not in story.question.forms


def _name_as_verb(story: Story, saying: Saying) -> Iterator[WordUse]:
    """ "And to Sue" tells of no lawsuit."""
    if saying.verb and saying.link == "to" and saying in story.live and saying.verb.text.istitle():
        yield unspent(saying.verb.span, "unlisted")


def _would(saying: Saying) -> bool:
    return not saying.numbered and any(word.norm in ("would", "'d", "will") for word in saying.clause.auxiliaries)


def _joiners(saying: Saying) -> Iterator[WordUse]:
    is_prevented = "from" in saying.joiners and saying.host is not None and saying.host.lemma in GROUPS["preventing"]
    for word in saying.clause.joiners:
        yield judged(word.span, "" if is_prevented else listed("joiners", word.norm), "unlisted")


def _is_bygone(story: Story, host: Saying) -> bool:
    """What "used to cost" or "was going to sell" says is no longer so."""
    is_past = host.clause.form == "past" and not host.clause.passive and not story.question.is_of_the_past
    is_plan = host.lemma == "mean" or (host.lemma == "go" and bool(host.clause.auxiliaries))
    is_outdated = host.lemma == "use" and not story.proof.does("subtraction", "addition", "percent")
    return is_past and (is_plan or is_outdated) and any(each.link == "to" for each in host.dependents)


def _picks_out_some(story: Story, saying: Saying) -> bool:
    """A negation may pick out part of a whole, as in "3 of them did not work". It may not deny a counted event."""
    if saying.asks:
        return story.proof.does("subtraction")
    return not any(each.place == "object" and each.phrase.of is None for each in saying.numbered)


def _is_unreal(story: Story, saying: Saying, is_supposed: bool) -> bool:
    """The change is only possible or still to come, and the question asks how things stand."""
    question = story.question
    if not question.is_state or "modal" in question.forms or len(question.sayings) > 1:
        return False
    is_habit = saying.says("habit") and not saying.bases
    is_wish = saying.lemma in GROUPS["wishing"] and not question.says("left")
    settings = [each for other in story.told if other.sentence == saying.sentence for each in other.mentions]
    is_fiction = any(each.slot == "in" and each.noun in GROUPS["fictions"] for each in settings)
    return is_habit or is_wish or is_fiction or (saying.link == "if" and is_supposed) or _is_undone(story, saying)


def _is_undone(story: Story, saying: Saying) -> bool:
    hosts = [saying.host] if saying.host and saying.host in story.embedders else []
    words = {lemma for host in hosts if saying.link != "relative" for lemma in host.lemmas}
    modals = {word.sense for each in (saying, *hosts) for word in each.clause.auxiliaries}
    if words & GROUPS["undone"] or modals & {"able", "need"}:
        return saying.clause.negation is None
    is_ahead = "future" in modals and not saying.lemmas.isdisjoint(("tomorrow", "next"))
    return is_ahead or (story.question.says("now") and ("future" in modals or bool(words & GROUPS["intending"])))
