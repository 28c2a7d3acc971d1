"""A question about somebody or something that the story never tells. Other amounts do not answer it."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.units import constant
from wordstep.solver.verifier.second_reading.kinds import OCCASION, UNNAMED
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import GAINS, LOSSES
from wordstep.solver.verifier.second_reading.scenes import head_of, within
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.words import listed, measured_by
from wordstep.solver.verifier.second_reading.working import Working

_MOMENTS = ("when", "hour")


def asks_of_a_stranger(working: Working) -> bool:
    want = working.want
    sides = [want, *([want.relation.base] if want.relation and want.relation.base else [])]
    return any(sign(working, side) for side in sides for sign in _SIGNS)


def _is_told(story: Story, word: str) -> bool:
    """The story has the word, one that it covers, or one that covers it."""
    lexicon = story.notes.lexicon

    def is_kin(told: str) -> bool:
        is_covered = lexicon.is_a(told, word) or word in lexicon.noun_classes(told)
        return is_covered or lexicon.is_a(word, told) or lexicon.same_verb(word, told)

    return word in story.told_words or any(map(is_kin, story.told_words))


def _new_words(story: Story, want: Lot, slot: str) -> set[str]:
    """The untold words of a slot, but for those that may name all the told ones together."""
    said = {word for words in want.labels.slot(slot) for word in words.split()} - {"and", "or"}
    new = {word for word in said - listed("collections", "general", "wholes") if not _is_told(story, word)}
    return new & listed("months", "weekdays", "hours", "ordinals", "coming") if slot in _MOMENTS else new


def _has_only_rivals(lots: list[Lot], want: Lot, slot: str) -> bool:
    labelled = [lot for lot in lots if slot in lot.labels.facets]
    return bool(labelled) and all(lot.labels.clashes(slot, want.labels) for lot in labelled)


def _names_a_new_person(working: Working, want: Lot) -> bool:
    """One whom the story has not met is at most one of a counted group."""
    story = working.story
    standards = (lot.relation.focus for lot in story.lots if lot.relation)
    met = story.told_words.union(*standards)
    new = [name for name in story.notes.cast.names if name.isdisjoint(met)]
    has_a_group = any(
        lot.has("as subject") and "person" in story.notes.lexicon.noun_classes(lot.kind.noun) for lot in story.lots
    )
    return any(name <= want.labels.words for name in new) and len(new) < len(story.notes.cast.names) and not has_a_group


def _takes_its_fellows_for_it(working: Working, want: Lot) -> bool:
    """Ducks in the pond and ducks on the grass are not the ducks in the barn."""
    story, stock = working.story, working.stock
    if working.adds_or_compares:
        slots = _telling_slots(working, want)
        return any(_has_only_rivals(working.used, want, slot) and _new_words(story, want, slot) for slot in slots)
    if stock is None or stock.labels.slot("who") in story.notes.cast.people:
        return False
    whereabouts = stock.labels.only("who", "place").words
    return bool(whereabouts and _new_words(story, want, "place")) and whereabouts.isdisjoint(want.labels.words)


def _telling_slots(working: Working, want: Lot) -> list[str]:
    """Those whose word can hardly stand for all the others: "in all" may well be "on the farm"."""
    is_split = any(lot.has("part") for lot in working.used) and not working.only_adds
    slots = ["for", *_MOMENTS, *(() if is_split else ("sort",))]
    if want.has("total"):
        return [*slots, "place"] if working.used[0].kind.dimension == "money" else slots
    is_a_provider = working.has_rates and not want.per
    return [*slots, "place", "to", "from", *(() if is_a_provider or _is_of_several(working) else ("who",))]


def _is_of_several(working: Working) -> bool:
    subject = working.question.scene.subject
    return bool(subject and subject.head and subject.head.sense == "plural")


def _takes_all_for_some(working: Working, want: Lot) -> bool:
    """ "The yellow box", "the dearer item" and "how many are hungry" single out what the story does not."""
    scene, told = working.question.scene, working.story.told_words
    phrases = [inner for slot in scene.slots for inner in within(slot.phrase)]
    words = [word for phrase in phrases for word in phrase.modifiers] + scene.adjectives
    new = [word for word in words if told.isdisjoint((word.norm, word.lemma))]
    if any(word.norm in listed("colours") for word in new):
        return len(working.used) < 3 or working.only_adds  # a third colour may be the rest
    return working.only_adds and any(_is_a_quality(working, word) or _picks_one(phrases, word) for word in new)


def _is_a_quality(working: Working, word: Word) -> bool:
    is_said_of_them = working.want.has("as subject") and word in working.question.scene.adjectives
    return is_said_of_them and not measured_by(word.lemma) and word.norm not in listed("idle", "vacant")


def _picks_one(phrases: list[Phrase], word: Word) -> bool:
    if not any(word in each.modifiers for each in phrases if each.head and each.head.sense != "plural"):
        return False
    is_graded = word.norm.endswith(("er", "est")) and word.norm != word.lemma
    return is_graded or word.norm in listed("ordinals") or word.norm.split()[0] in ("more", "most", "less", "least")


def _gives_it_the_rest(working: Working, want: Lot) -> bool:
    """Having 20 and giving 8 to Bo does not say that the others were given to anybody."""
    held, *deeds = working.used
    if not working.is_solved or working.has_a_balance or working.has_rates or not _is_of_a_plain_deed(working, want):
        return False
    if not deeds or any(lot.is_state or lot.relation or lot.has("not") for lot in deeds):
        return False
    is_another_day = held.act in GAINS and held.verb != want.verb and _has_only_rivals(deeds, want, "when")
    is_brought_in = want.act == "arrive" or (want.act in GAINS and held.labels.clashes("who", want.labels))
    is_against_the_flow = is_brought_in and all(lot.act in LOSSES for lot in deeds)
    return held.verb == "have" or is_another_day or is_against_the_flow


def _is_of_a_plain_deed(working: Working, want: Lot) -> bool:
    is_of_the_rest = want.has("need", "not", "able", "future", "left", "rest", "still")
    return not (want.is_state or want.relation or want.per or is_of_the_rest or listed("rest") & working.story.words)


def _names_a_new_kind(working: Working, want: Lot) -> bool:
    """Books are not magazines. A word for several told kinds together need only be possible."""
    story, noun, lexicon = working.story, want.kind.noun, working.story.notes.lexicon
    nouns = {lot.kind.noun for lot in working.used}
    if not _counts_plain_things(working, want) or _is_told(story, noun) or _is_told(story, want.kind.stuff):
        return False
    if any(per.kind.noun == noun for lot in story.lots for per in lot.per):
        return False
    if any(constant(f"{each}/{noun}") for each in nouns):
        return False
    if all("person" in lexicon.noun_classes(each) for each in (noun, *nouns)) and working.is_solved:
        return False  # the women, where the singers and the men are told
    possible = [each for each in nouns if lexicon.may_be(each, noun)]
    return not possible if working.has_rates or want.per else len(possible) < len(nouns)


def _counts_plain_things(working: Working, want: Lot) -> bool:
    """Not a measure, nor a group or a portion, which may be made of anything."""
    phrase, noun = working.question.mention.phrase, want.kind.noun
    head = phrase.of.head if phrase.of and head_of(phrase) == "number" else phrase.head
    is_a_group = not working.story.notes.lexicon.noun_classes(noun).isdisjoint(("group", "container"))
    if (
        not (head and head.sense == "plural")
        or want.kind == OCCASION
        or noun in listed("general", "one_each", "collections")
    ):
        return False
    is_measured = any(lot.kind.dimension for lot in (want, *working.used))
    return bool(noun) and not is_measured and not (is_a_group and (working.has_rates or working.is_solved))


def _takes_one_deed_for_another(working: Working, want: Lot) -> bool:
    """What was caught is not what was thrown back, nor the way run the way swum."""
    deeds = _deeds(working)
    if not working.adds_or_compares or len({lot.verb for lot in deeds}) != 1:
        return False
    if want.verb in ("have", "be"):
        return want.is_state and not want.has("total") and _are_gone(working, deeds)
    if _is_no_deed_of_its_own(working, want) or _is_told(working.story, want.verb):
        return False
    if deeds[0].is_state:
        return _is_an_untold_trait(working, want)
    is_provided = working.has_rates and deeds[0].labels.slot("who") != want.labels.slot("who")
    return not (
        want.is_state or is_provided or _may_be_one_deed(deeds[0], want, want.has("total") or working.has_rates)
    )


def _is_no_deed_of_its_own(working: Working, want: Lot) -> bool:
    if want.verb in ("need", "require"):
        return not working.is_plain_sum or working.used[0].act not in ("get", "make")
    return not want.verb or want.verb in listed("light", "lasting") - {"spend"}


def _deeds(working: Working) -> list[Lot]:
    """The lots that say what was done: not the size of a box, nor the hours that a wage is for."""
    acted = [lot for lot in working.used if not (lot.per and lot.is_state)]
    rates = [lot for lot in acted if any(per.is_period for per in lot.per)]
    return rates or acted or working.used


def _are_gone(working: Working, deeds: list[Lot]) -> bool:
    """A price is not had, nor is what was sold or eaten, unless "the rest" tells that it was all there was."""
    if deeds[0].act == "cost" and working.want.verb == "have":
        return working.want.labels.slot("who") in working.story.notes.cast.people and not working.want.has("need")
    if deeds[0].kind.dimension or working.has_rates or listed("rest") & working.story.words:
        return False
    return deeds[0].act in LOSSES and not any(lot.labels.slot("to") for lot in deeds)


def _is_an_untold_trait(working: Working, want: Lot) -> bool:
    """ "How many wear glasses?", where the story only says how many there are."""
    setting = want.labels.without("who", "owner", "sort").words
    is_provided = any(lot.per for lot in working.story.lots) and want.act not in LOSSES
    return want.has("as subject") and not is_provided and setting.isdisjoint(working.story.told_words)


def _may_be_one_deed(told: Lot, want: Lot, is_loosely: bool) -> bool:
    acts = {told.act, want.act}
    if _is_seen_from_both_sides(told, want) or (told.verb == "make" and want.act in ("pay", "consume") and is_loosely):
        return True
    if acts & GAINS and acts & LOSSES:
        return is_loosely and want.verb in ("use", "get")
    if acts == {"travel"}:
        return not {told.verb, want.verb} <= listed("ways")
    if want.verb in listed("parting") and told.act not in LOSSES:
        return False
    is_one_class = len(acts) == 1 and not (want.relation and told.act in LOSSES)
    return is_loosely or is_one_class or acts <= GAINS or told.verb in listed("light") or want.kind.dimension == "time"


def _is_seen_from_both_sides(told: Lot, want: Lot) -> bool:
    """Goods bought are money paid, goods sold are money earned, and what one gives another gets."""
    is_for_money = want.kind.dimension != told.kind.dimension or want.kind == UNNAMED
    if is_for_money and (told.act, want.act) in (("buy", "pay"), ("sell", "get"), ("get", "pay")):
        return True
    acts = {told.act, want.act}
    are_two = "who" in want.labels.facets and told.labels.slot("who") != want.labels.slot("who")
    is_passed_on = are_two and bool(acts & {"give", "pay", "sell"} and acts & GAINS)
    return is_passed_on or acts == {"pay", "cost"}


_SIGNS = (
    _names_a_new_person,
    _names_a_new_kind,
    _takes_its_fellows_for_it,
    _takes_one_deed_for_another,
    _takes_all_for_some,
    _gives_it_the_rest,
)
