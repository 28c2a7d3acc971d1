"""Amounts that a derivation joins, though no word ties them to each other."""

from __future__ import annotations

from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.cast import Cast
from wordstep.solver.verifier.second_reading.describing import is_time
from wordstep.solver.verifier.second_reading.kinds import OCCASION
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Facet, Labels, Words
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, is_counted
from wordstep.solver.verifier.second_reading.words import listed
from wordstep.solver.verifier.second_reading.working import Working


def joins_what_is_apart(working: Working) -> bool:
    stock = working.stock
    changes = [lot for lot in working.used[1:] if not lot.is_state and not lot.per] if stock else []
    if stock and any(sign(working, stock, lot) for lot in changes for sign in _SIGNS):
        return True
    is_one_product = working.term.op != "sum"
    return is_one_product and (
        _applies_anothers_rate(working)
        or _applies_a_rate_on_another_day(working)
        or _applies_a_rate_to_other_things(working)
    )


def _is_anothers_deed(working: Working, stock: Lot, change: Lot) -> bool:
    """What somebody else does changes a person's stock only if a word points to it."""
    people, holder, agent = working.story.notes.cast.people, stock.labels.slot("who"), change.labels.slot("who")
    if (
        holder not in people
        or agent not in people
        or holder & change.labels.words
        or working.want.labels.slot("who") != holder
    ):
        return False
    is_borrowed_here = change.verb == "borrow" and change.labels.facets.keys().isdisjoint(("from", "place"))
    is_of_the_stock = change.has("part", "guessed", "more", "definite") or change.act == "take" or is_borrowed_here
    is_asked_so = working.want.has("left", "still") and not _is_with_their_own(change)
    is_handed_over = (
        change.act in ("give", "bring")
        and "to" not in change.labels.facets
        and working.scene_of(change).particle != "away"
    )
    return not (is_of_the_stock or is_asked_so or is_handed_over)


def _is_with_their_own(change: Lot) -> bool:
    return change.verb in ("lose", "spend", "sell") or "own" in change.cues


def _whereabouts(working: Working, stock: Lot) -> Words:
    return stock.labels.only("who", "place").words | working.want.labels.slot("place")


def _is_elsewhere(working: Working, stock: Lot, change: Lot) -> bool:
    """Those who get off a train leave no bus, and figs put in a bowl fill no basket."""
    story, scene = working.story, working.scene_of(change)
    places = _sources(change, scene) if working.subtracts(change) else _goals(change, scene, story.notes.cast)
    is_a_place = stock.labels.slot("who") not in story.notes.cast.people and bool(_whereabouts(working, stock))
    if not (places and is_a_place) or change.has("part", "definite"):
        return False
    earlier = (story.notes.labels.get(each, Labels()).words for each in story.scenes if each.start < scene.start)
    known = _whereabouts(working, stock).union(*earlier, stock.names, listed("collections", "ends"))
    return not any(words <= known for words in places)


def _sources(change: Lot, scene: Scene) -> Facet:
    if change.verb == "lose" and scene.subject and scene.subject.head and "name" in scene.subject.head.traits:
        return change.labels.facets.get("place", ())
    return change.labels.facets.get("for" if change.act == "leave" and not scene.phrases("for") else "from", ())


def _goals(change: Lot, scene: Scene, cast: Cast) -> Facet:
    """With "got on", the place that is named is only where the bus has stopped."""
    if change.act not in ("arrive", "put") and change.verb != "add":
        return ()
    keys = ("object", "on") if scene.particle == "on" else ("in", "into", "on", "onto", "to", "at")
    phrases = (each for each in scene.phrases(*keys) if not is_counted(each) and not is_time(each))
    return tuple(words for phrase in phrases for words in cast.describe(phrase) or (NO_WORDS,))


def _is_taken_though_it_goes_in(working: Working, stock: Lot, change: Lot) -> bool:
    """Leaves that fall on a pile, and cans thrown into a bin, add to it."""
    keys = ("into", "onto", *(("in", "on", "to") if change.verb in listed("landing") else ()))
    goals = {head_of(phrase) for phrase in working.scene_of(change).phrases(*keys)}
    is_a_place = stock.labels.slot("who") not in working.story.notes.cast.people
    return is_a_place and working.subtracts(change) and not goals.isdisjoint(_whereabouts(working, stock) | {"it"})


def _moves_nothing(working: Working, stock: Lot, change: Lot) -> bool:
    """Waiting for 3 more brings none, and those who fall asleep are still there."""
    scene = working.scene_of(change)
    if change.has("as for") and not change.kind.dimension and not scene.phrases("object"):
        return change.act in ("", "act", "want")
    if change.has("as for") and change.kind.dimension == "money":
        return change.verb in listed("noticing")
    is_a_new_state = (
        change.has("as subject") and bool(scene.adjectives) and not (scene.particle or change.kind.dimension)
    )
    is_of_all = not (working.want.has("left", "still", "not", "rest") or working.want.labels.slot("sort"))
    return is_of_all and (is_a_new_state or (change.has("as subject") and change.verb in listed("resting")))


def _lessens_a_total(working: Working, stock: Lot, change: Lot) -> bool:
    """Seats that "are taken" are still among the seats "in total"."""
    is_of_all = working.want.has("total") and not working.want.has("left", "now", "still", "rest", "not")
    is_how_they_are = change.marks >= {"passive", "present", "as subject"} and not change.labels.slot("from")
    return is_of_all and is_how_they_are and working.subtracts(change)


def _is_added_to_what_it_undoes(working: Working, stock: Lot, change: Lot) -> bool:
    """ "Washes 4 more" are more washed, which need not be more of the dirty ones."""
    sort = stock.labels.slot("sort") & working.want.labels.slot("sort")
    is_aimless = change.act in ("", "act") and change.has("as object") and change.verb != "add"
    is_toward = bool(working.scene_of(change).phrases("toward", "towards")) and "from" in stock.labels.facets
    return not working.subtracts(change) and (
        is_toward or (is_aimless and bool(sort - change.names) and not change.has("guessed"))
    )


def _applies_anothers_rate(working: Working) -> bool:
    """Ida's wage says nothing of Bo's hours, nor a car's speed of a train's."""
    rates = [lot for lot in working.used if any(per.is_period for per in lot.per) and lot.labels.slot("who")]
    times = [lot for lot in working.used if lot.kind.dimension == "time" and not lot.per and lot.labels.slot("who")]
    if (
        len(rates) != 1
        or len(times) != 1
        or len(working.used) != 2
        or rates[0].act in ("pay", "cost", "give")
        or rates[0].verb == "charge"
    ):
        return False
    one, other = rates[0].labels.slot("who"), times[0].labels.slot("who")
    cast, lexicon = working.story.notes.cast, working.story.notes.lexicon
    are_vehicles = all(any(lexicon.is_a(word, "vehicle") for word in who) for who in (one, other))
    return (
        (are_vehicles or (one in cast.names and other in cast.names))
        and one.isdisjoint(times[0].cues)
        and other.isdisjoint(rates[0].cues)
    )


def _applies_a_rate_on_another_day(working: Working) -> bool:
    """Monday's pay is asked, and only Tuesday's hours are told."""
    day = working.want.labels.slot("when") & listed("weekdays")
    counts = (lot.labels.slot("when") & listed("weekdays") for lot in working.used if not lot.per)
    return working.only_adds and working.has_rates and bool(day) and any(days and not days & day for days in counts)


def _applies_a_rate_to_other_things(working: Working) -> bool:
    """A price of apples is none of oranges, and tulips to a vase say nothing of roses."""
    rates = [lot for lot in working.used if lot.per]
    counts = [lot for lot in working.used if not lot.per]
    if len(rates) != 1 or len(counts) != 1 or counts[0].kind.dimension or counts[0].has("guessed"):
        return False
    rate, count, lexicon = rates[0], counts[0], working.story.notes.lexicon
    ends = [kind.noun for kind in (rate.kind, *(per.kind for per in rate.per)) if not kind.dimension]
    loose = [noun for noun in ends if noun != working.want.kind.noun and working.story.mentions[noun] < 2]
    if not loose or count.kind.noun in rate.cues or not count.names.isdisjoint(ends):
        return False
    return all(_are_unlike_things(lexicon, noun, count.kind.noun) for noun in loose)


def _are_unlike_things(lexicon: Lexicon, one: str, other: str) -> bool:
    is_plain = all(noun and noun not in listed("general") and not lexicon.noun_classes(noun) for noun in (one, other))
    return (
        is_plain
        and OCCASION.noun not in (one, other)
        and not lexicon.may_be(one, other)
        and not lexicon.may_be(other, one)
    )


_SIGNS = (
    _is_anothers_deed,
    _is_elsewhere,
    _is_taken_though_it_goes_in,
    _moves_nothing,
    _lessens_a_total,
    _is_added_to_what_it_undoes,
)
