"""A counted event is real: the words around its verb leave it true, or make it the plan that is asked about."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Saying
from wordstep.solver.verifier.ledger.entries import WordUse, judged, listed, unspent
from wordstep.solver.verifier.ledger.story import Story


def spend_verbs(story: Story) -> Iterator[WordUse]:
    for saying in story.sayings:
        clause = saying.clause
        if clause.verb and saying in story.embedders:
            rule = "" if _is_bygone(story, saying) else listed("embedding_verbs", saying.lemma)
            yield judged(clause.verb.span, rule, "embedding_verb")
        elif saying not in story.counted and not saying.asks:
            continue
        for word in clause.joiners:
            is_prevented = word.norm == "from" and saying.host is not None and saying.host.lemma in GROUPS["preventing"]
            yield judged(word.span, "" if is_prevented else listed("joiners", word.norm), "unlisted")
        yield from (unspent(word.span, "hedge") for word in clause.auxiliaries if word.sense == "maybe")
        if clause.negation:
            yield judged(clause.negation.span, _negation(story, saying), "negation", "cue")
        if clause.verb and saying in story.changes and _is_unreal(story, saying):
            yield unspent(clause.verb.span, "not_yet")


def _is_bygone(story: Story, host: Saying) -> bool:
    """ "Used to cost" and "was going to sell" are no longer so."""
    is_infinitive = any(each.link == "to" for each in host.dependents) and host.clause.form == "past"
    is_plan = host.lemma == "go" and bool(host.clause.auxiliaries)
    is_outdated = host.lemma == "use" and story.proof.names.isdisjoint(("subtraction", "addition", "percent"))
    return (
        is_infinitive
        and not host.clause.passive
        and not story.asks_start
        and (is_outdated or is_plan or host.lemma == "mean")
    )


def _negation(story: Story, saying: Saying) -> str:
    """It picks out some of a whole, or the same amount in the question as in the text."""
    if story.denying == {True, False}:
        return "echoed"
    if saying.asks:
        return "interpreted" if "subtraction" in story.proof.names else ""
    denies_event = any(each.place == "object" and each.phrase.of is None for each in saying.numbered)
    return "" if denies_event else "interpreted"


def _is_unreal(story: Story, saying: Saying) -> bool:
    """The change is only possible or still to come, and the question asks how things stand."""
    asked = story.question[0].clause if story.question else None
    if asked is None or not story.asks_state or asked.form == "modal" or len(story.question) > 1:
        return False
    if saying.lemma in GROUPS["wishing"] or (saying.link == "if" and saying.sentence in story.suppositions):
        return not any(each.says("left") for each in story.question) or saying.link == "if"
    hosts = [saying.host] if saying.host in story.embedders and saying.host else []
    words = {lemma for host in hosts for lemma in host.lemmas} if saying.link != "relative" else set()
    senses = {word.sense for each in (saying, *hosts) for word in each.clause.auxiliaries}
    if not words.isdisjoint(GROUPS["undone"]) or not senses.isdisjoint(("able", "need")):
        return saying.clause.negation is None
    is_to_come = "future" in senses or not words.isdisjoint(GROUPS["intending"])
    return is_to_come and any(each.says("now") for each in story.question)
