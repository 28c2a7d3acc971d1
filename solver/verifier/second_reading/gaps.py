"""An amount that the story brings up and does not give. A value that passes it over is no answer."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import GAINS, LOSSES
from wordstep.solver.verifier.second_reading.members import leaves_out_a_member
from wordstep.solver.verifier.second_reading.mentions import is_single
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, within
from wordstep.solver.verifier.second_reading.words import listed
from wordstep.solver.verifier.second_reading.working import Working


def passes_over_a_gap(working: Working) -> bool:
    return any(sign(working) for sign in _SIGNS)


def _rests_on_a_bound(working: Working) -> bool:
    """ "More than 10" is no number to add to."""
    story, used = working.story, {lot.id for lot in working.used if not lot.has("need", "plan", "goal", "able")}
    amounts = (draft.mention.phrase.amount for draft in story.drafts if draft.lot.id in used and not draft.lot.per)
    is_bounded = any(amount and amount.hedge and amount.hedge.norm.split()[0] in listed("bounds") for amount in amounts)
    if sum(lot.has("as between") and bool(lot.kind.dimension) for lot in working.used) > 1 and working.only_adds:
        return True
    return is_bounded and not working.has_rates and listed("extremes").isdisjoint(story.question_words)


def _has_no_start(working: Working) -> bool:
    """What is there now does not follow from changes alone, if the first of them is a loss or "5 more"."""
    want, used = working.want, working.used
    if not (want.is_state and want.has("now", "left") and used) or any(lot.is_state for lot in working.story.lots):
        return False
    if used[0].has("more") and not used[0].relation:
        return True
    is_given = any(lot.act == "give" and lot.labels.clashes("who", used[0].labels) for lot in used)
    return (
        used[0].act in LOSSES
        and not is_given
        and not used[0].labels.slot("to")
        and not working.has_rates
        and not want.relation
    )


def _takes_the_past_for_the_present(working: Working) -> bool:
    """What one "used to" have is not had now, unless the changes since are told."""
    addends = working.term.args if working.term.op == "sum" else (working.term,)
    former = [lot for lot in working.used if lot.has("formerly") and lot.term in addends]
    later = [lot for lot in working.used if not lot.has("formerly")]
    is_unchanged = all(
        lot.labels.clashes("who", old.labels) and lot.verb == old.verb for old in former for lot in later
    )
    return bool(former) and is_unchanged and working.want.has("present") and not working.want.relation


def _leaves_out_an_uncounted_deed(working: Working) -> bool:
    """ "He also ran on Friday", "Bo picked pears too"."""
    if working.want.relation or working.want.per or not working.only_adds:
        return False
    verbs = {lot.verb for lot in working.used}
    return any((scene.verb in verbs or scene.verb == "do") and _adds_on(scene) for scene in _uncounted(working))


def _adds_on(scene: Scene) -> bool:
    words = {word.norm for word in scene.adverbs} | {
        word.norm for each in scene.phrases("object") for word in (*each.modifiers, each.head) if word
    }
    return (
        bool(scene.degree)
        or not words.isdisjoint(("also", "too", "same", "so", "as well"))
        or "joined by so" in scene.flags
    )


def _uncounted(working: Working) -> list[Scene]:
    """The clauses with no amount, once counting has begun."""
    story = working.story
    counted = {draft.scene.root for draft in story.drafts if not draft.lot.has("implied") or draft.lot.kind.dimension}
    first = min((scene.start for scene in counted), default=0)
    amounts = {draft.scene for draft in story.drafts if not draft.lot.has("implied")}
    return [
        scene
        for scene in story.scenes
        if scene.start > first
        and amounts.isdisjoint(scene.family())
        and (scene.root not in counted or "later" in scene.flags)
        and scene.flags.isdisjoint(("question", "not", "unreal", "plan"))
    ]


def _leaves_out_an_uncounted_change(working: Working) -> bool:
    """ "Bo later returned them", "a flock landed": the stock moved by an amount that is not told."""
    stock = working.stock
    if stock is None or working.want.has("start"):
        return False
    scenes = (scene for scene in _uncounted(working) if scene.link not in ("ing", "to") and scene.act != "have")
    scenes = (scene for scene in scenes if scene.sentence >= stock.sentence)
    return any(_moves(scene, stock) and not _is_spelt_out(working, scene) for scene in scenes)


def _moves(scene: Scene, stock: Lot) -> bool:
    if scene.verb in listed("clearing"):
        return True
    if stock.kind.dimension == "money":
        return scene.verb in ("pay", "spend", "earn") and _adds_on(scene)
    if not scene.phrases("object"):
        is_in_or_out = any(head_of(goal) in stock.labels.slot("who") for goal in scene.phrases("into", "out of"))
        is_a_crowd = bool(scene.subject and is_single(scene.subject)) and head_of(scene.subject) in listed("crowds")
        return is_in_or_out or is_a_crowd or bool(scene.degree and scene.degree.norm == "more")
    is_a_change = scene.act in (GAINS | LOSSES) - {"take", "bring"} or scene.verb in listed("returning")
    return is_a_change and any(_is_some_of(phrase, stock) for phrase in scene.phrases("object"))


def _is_some_of(phrase: Phrase, stock: Lot) -> bool:
    is_just_one = is_single(phrase) and head_of(phrase) == stock.kind.noun
    return not is_just_one and any(head_of(each) in {*listed("uncounted"), stock.kind.noun} for each in within(phrase))


def _is_spelt_out(working: Working, scene: Scene) -> bool:
    """ "She gave cards to her friends. She gave 4 to Bo"."""
    later = (lot for lot in working.used if not lot.is_state and working.scene_of(lot).start > scene.start)
    acts = ({lot.act, scene.act} for lot in later)
    return scene.verb not in listed("clearing") and any(pair <= GAINS or pair <= LOSSES for pair in acts)


def _leaves_out_an_unpriced_thing(working: Working) -> bool:
    """A bill is not known while something that was bought has no price."""
    story, want = working.story, working.want
    is_a_bill = (want.verb in ("spend", "pay") or want.has("left", "now")) and not want.per
    is_of_money = any(lot.kind.dimension == "money" for lot in working.used)
    if not is_a_bill or not is_of_money or not want.labels.facets.keys().isdisjoint(("for", "place")):
        return False
    prices = [lot for lot in story.lots if lot.kind.dimension == "money" and not (lot.is_state and lot.verb == "have")]
    bought = [lot for lot in story.lots if lot.verb == "buy" and lot.has("as object") and not lot.kind.dimension]
    unused = [lot for lot in bought if lot not in working.used and not lot.per]
    return any(not any(_may_price(price, lot) for price in prices) for lot in unused)


def _may_price(price: Lot, thing: Lot) -> bool:
    """It names the thing, stands beside it, or comes after it and names nothing else."""
    named = price.labels.only("for", "place").words | {per.kind.noun for per in price.per}
    if price.has("size"):
        return thing.kind.noun in named
    is_named = not (thing.names - thing.labels.slot("who") - {""}).isdisjoint(price.cues | named)
    return is_named or price.clause == thing.clause or (price.id > thing.id and not price.per and price.act != "get")


_SIGNS = (
    _rests_on_a_bound,
    _has_no_start,
    _takes_the_past_for_the_present,
    _leaves_out_an_uncounted_deed,
    _leaves_out_an_uncounted_change,
    _leaves_out_an_unpriced_thing,
    leaves_out_a_member,
)
