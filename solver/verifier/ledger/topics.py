"""Words that would be unspent in a plain story, but that a school topic's working accounts for."""

from __future__ import annotations

from wordstep.frames.graph import OVER_A_LIST
from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention
from wordstep.solver.verifier.ledger.entries import WordUse
from wordstep.solver.verifier.ledger.story import Story

_COMMON = frozenset({"gcd", "lcm"})
_OF_EACH = frozenset({*OVER_A_LIST, "angles", "power"})
_LISTING = frozenset({*OVER_A_LIST, "angles", "mean", "formula"})


def reconsidered(story: Story, entry: WordUse) -> WordUse:
    if entry.use != "unspent":
        return entry
    if entry.rule == "unused_number":
        mention = next((m for m in story.numbered if any(each.span == entry.span for each in m.numbers)), None)
        rule = _number(story, mention) if mention else ""
        return WordUse(entry.span, "aside", rule) if rule else entry
    return WordUse(entry.span, "cue", "interpreted") if _is_interpreted(story, entry) else entry


def _is_interpreted(story: Story, entry: WordUse) -> bool:
    names, places = story.proof.names, story.text.within(entry.span)
    words = " ".join(story.text.tokens[place].norm for place in places)
    saying = story.owners[places[0]] if places else None
    if entry.rule == "rate":
        is_of_sides = "formula" in names and saying is not None and not GROUPS["corners"].isdisjoint(saying.lemmas)
        return is_of_sides or not names.isdisjoint(_OF_EACH)
    if not names.isdisjoint(GROUPS["tabled"]) and words in GROUPS["of_rows"]:
        return True
    if entry.rule == "other_term":
        return "ratio" in names  # One side of a ratio may take in the other.
    if entry.rule == "hedge":
        return "compared" in names and words in GROUPS["limits"]
    if entry.rule != "uncounted_event" or saying is None:
        return False
    if "chance" in names:
        return saying.lemma in GROUPS["drawing"] and not saying.particle
    stated = {*words.split(), *saying.lemmas, *(saying.host.lemmas if saying.host and saying.link == "than" else ())}
    return not names.isdisjoint(_COMMON) and not GROUPS["evenness"].isdisjoint(stated)


def _number(story: Story, mention: Mention) -> str:
    proof, number = story.proof, mention.numbers[0]
    if number.percent or ("unit" in mention.traits and "time" not in mention.traits):
        return ""
    if number.value == 0:
        return "not_an_amount" if "level" in proof.names and mention.slot in ("below", "above") else ""
    if "chance" in proof.names and any(number.span in given.spans for given in proof.givens.values()):
        return "not_an_amount"  # It names an outcome, and the outcomes that are named are counted.
    if proof.does("chance") and any(given.value == number.value for given in proof.givens.values()):
        return "retold"  # "10 parts numbered 1 to 10"
    if number.value == 1:
        is_any_one = mention.sorts.isdisjoint(each for term in story.terms.values() for each in term.sorts)
        return "article" if is_any_one and not proof.names.isdisjoint({"chance", "choices", *_COMMON}) else ""
    return "count_of_terms" if number.value in _counts(story, mention) else ""


def _counts(story: Story, mention: Mention) -> set[int]:
    """How many values the working takes one by one: in all, in the mention's sentence, or as equal sides."""
    relations = [each for each in story.proof.relations if not _LISTING.isdisjoint((each.operation, each.rule))]
    if not relations or mention.kind in {each.kind for each in story.terms.values()} - {"", "number"}:
        return set()
    beside = [each for each in story.terms.values() if each.saying.sentence == mention.saying.sentence]
    counts = {len(each.operands) for each in relations if each.operation in OVER_A_LIST or each.rule == "angles"}
    if mention.kind in GROUPS["corners"]:
        counts |= {count for each in relations if each.signs for count in (*each.signs, len(each.signs))}
    is_listed = not GROUPS["corners"].isdisjoint(mention.saying.lemmas) or story.proof.names & _LISTING != {"formula"}
    return counts | ({len(beside), sum(each.saying is mention.saying for each in beside)} if is_listed else set())
