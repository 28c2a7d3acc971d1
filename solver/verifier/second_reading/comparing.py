"""Reads comparisons, shares and "the rest" as relations between a lot and the description of its base."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Phrase, Word
from wordstep.solver.verifier.second_reading.describing import clause_labels, is_time
from wordstep.solver.verifier.second_reading.drafts import Draft, Notes, years_on
from wordstep.solver.verifier.second_reading.kinds import AGE, UNNAMED
from wordstep.solver.verifier.second_reading.labels import Facet, Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Relation
from wordstep.solver.verifier.second_reading.mentions import is_each, is_rest, is_single, kind_of
from wordstep.solver.verifier.second_reading.placing import qualifiers_of
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, within
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term
from wordstep.solver.verifier.second_reading.words import aspect_of, listed, measured_by


def give_relation(draft: Draft, notes: Notes) -> None:
    relation = _relation(draft, notes)
    if relation:
        marks = draft.lot.marks - {"more", "implied", "vague"} - ({"part"} if relation.how == "compare" else set())
        marks |= {"part"} if relation.how == "share" and draft.lot.act not in ("rise", "fall") else set()
        draft.lot = replace(draft.lot, relation=relation, value=None, marks=marks)
        _resolve_plain_standard(draft, notes)
        if relation.how == "compare" and not relation.base and draft.lot.is_state and "after" in draft.lot.labels.words:
            draft.lot = draft.lot.marked("now")  # "after the sale it has 40 fewer"


def _resolve_plain_standard(draft: Draft, notes: Notes) -> None:
    """ "3 fewer than 20 figs" is a number of figs."""
    relation, standards = draft.lot.relation, draft.scene.standards
    if not relation or not standards or draft.lot.has("asked") or standards[-1].verb:
        return
    for phrase in standards[-1].phrases("object")[:1]:
        told = phrase.amount.number if phrase.amount else None
        if told and told.value >= 1 and draft.lot.has("guessed") and not phrase.determiner and not phrase.of:
            kind = kind_of(phrase) if phrase.head else draft.lot.kind
            value = relation.factor * notes.term(told) + relation.offset
            draft.lot = replace(draft.lot, relation=None, value=value, kind=kind, other_kinds=())


def _degree(draft: Draft, amount: Amount) -> Word | None:
    if amount.degree and amount.degree.sense != "extra":
        return amount.degree
    is_change = (
        draft.scene.act in ("rise", "fall", "make") or draft.scene.verb in listed("shifting")
    ) and not draft.scene.standards
    is_main = draft.mention.slot.key in ("object", "asked", "subject", "extent", "time", "by")
    degree = draft.scene.degree
    follows_a_price = degree and draft.lot.is_price and degree.span[0] > draft.start
    return degree if (is_main or follows_a_price) and not is_change else None


def _relation(draft: Draft, notes: Notes) -> Relation | None:
    phrase, lot, standards = draft.mention.phrase, draft.lot, draft.scene.standards
    amount = phrase.amount
    if amount is None:
        return Relation("rest") if is_rest(phrase) else None if lot.value else _compared(draft, None, notes)
    if amount.quantifier and amount.quantifier.sense in ("all", "all_but"):
        return replace(_share(draft, notes, "rest"), how="rest", factor=ONE, offset=-lot.value if lot.value else ZERO)
    if amount.number and (every := _out_of_every(phrase)):
        return Relation("share", None, notes.term(amount.number) / notes.term(every))
    degree, factor = _degree(draft, amount), amount.factor or amount.number
    if lot.has("supposed") and not amount.factor and not _is_share(phrase, lot):
        return None
    if phrase is not draft.scene.multiple and _compares(draft, amount, degree, notes):
        return _compared(draft, degree, notes)
    if factor and _is_a_multiple(draft):
        base, focus = _standard(draft, standards[-1], notes)
        return Relation("compare", base, notes.term(factor), ZERO, focus)
    return _share(draft, notes, "share") if _is_share(phrase, lot) or _is_a_bare_half(draft, notes) else None


def _out_of_every(phrase: Phrase) -> Number | None:
    """The 5 of "3 out of every 5"."""
    wholes = (part.phrase for part in phrase.parts if part.word and part.word.norm == "out of" and part.phrase)
    return next((whole.amount.number for whole in wholes if whole.amount and is_each(whole)), None)


def _compares(draft: Draft, amount: Amount, degree: Word | None, notes: Notes) -> bool:
    if (
        amount.factor
        or (degree and degree.sense == "as" and not amount.asked)
        or (draft.scene.standards and (amount.asked or degree))
    ):
        return True
    is_another_time = degree is draft.scene.degree and any(
        other.labels.clashes("when", draft.lot.labels) for other in notes.lots[-1:]
    )
    is_a_rival = is_another_time or draft.lot.is_price or _is_newcomer(draft.lot, notes)
    return bool(degree and (_needs_no_standard(amount, degree) or is_a_rival))


def _is_a_multiple(draft: Draft) -> bool:
    """ "Twice the length of the rope", "half the points as Jo"."""
    scene, mention = draft.scene, draft.mention
    if scene.multiple:
        return mention.phrase is scene.multiple
    return bool(scene.standards) and mention.slot.key == "object" and _is_share(mention.phrase, draft.lot)


def _needs_no_standard(amount: Amount, degree: Word) -> bool:
    return amount.asked or degree.norm != "more" or bool(amount.number and amount.number.percent)


def _is_newcomer(lot: Lot, notes: Notes) -> bool:
    """ "Bo has 3 more" compares, when Bo had none before."""
    who = lot.labels.facets.get("who")
    is_held = lot.act in ("have", "cost") and not lot.has("vague", "as subject")
    return bool(is_held and who and notes.lots) and not any(other.labels.says(who or ()) for other in notes.lots)


def _is_share(phrase: Phrase, lot: Lot) -> bool:
    told = phrase.amount.number if phrase.amount else None
    if told is None or told.percent:
        return told is not None
    if told.value >= 1:
        return False
    of = phrase.of
    if phrase.head or of is None:
        return phrase.head is None and lot.has("guessed") and not lot.kind.dimension
    return not (of.determiner and of.determiner.sense == "indefinite")


def _points_down(degree: Word | None) -> bool:
    return bool(degree and (degree.sense == "less" or degree.lemma in listed("lesser")))


def _step(amount: Amount, degree: Word | None, notes: Notes) -> tuple[Term, Term]:
    """The factor and the offset that one comparative states."""
    if amount.factor:
        factor = notes.term(amount.factor)
        if degree and degree.sense != "as" and factor.value < 1:
            return ONE - factor if _points_down(degree) else ONE + factor, ZERO
        return ONE / factor if _points_down(degree) else factor, ZERO
    if amount.number is None:
        return ONE, ZERO
    step = notes.term(amount.number)
    signed = -step if _points_down(degree) else step
    return (ONE + signed, ZERO) if amount.number.percent else (ONE, signed)


def _is_factor(amount: Amount, phrase: Phrase) -> bool:
    told = amount.number
    return bool(told and phrase.of and (told.value < 1 or told.percent or head_of(phrase) == "time"))


def _compared(draft: Draft, degree: Word | None, notes: Notes) -> Relation | None:
    amount = draft.mention.phrase.amount or Amount()
    if not (amount.number or amount.factor or amount.asked) and degree and degree.sense != "as":
        return None
    factor, offset = _step(amount, degree, notes)
    if _is_a_share_more(draft, notes):
        factor, offset = factor + offset, ZERO
    if (
        degree
        and degree.lemma in ("fast", "quick", "slow")
        and draft.lot.kind.dimension == "time"
        and not draft.lot.has("asked")
    ):
        offset = -offset  # the faster takes less time
    standards = draft.scene.standards
    for standard in standards:
        for phrase in standard.phrases("object", "subject"):
            inner = phrase.amount
            if inner and (inner.factor or _is_factor(inner, phrase)):
                factor *= notes.term(inner.factor or inner.number)  # type: ignore[arg-type]
                _take_over(draft, phrase, standard, notes)
    if not standards:
        return Relation("compare", None, factor, offset)
    base, focus = _standard(draft, standards[-1], notes)
    return Relation("compare", base, factor, offset, focus)


def _is_a_share_more(draft: Draft, notes: Notes) -> bool:
    """ "1/4 more figs", but not "1/4 mile more" or "1/2 pizza more"."""
    head = draft.mention.phrase.head
    is_of_things = head and head.sense == "plural" and not draft.lot.kind.dimension
    return bool(is_of_things) and _is_a_fraction_among_wholes(draft.lot, notes)


def _take_over(draft: Draft, phrase: Phrase, standard: Scene, notes: Notes) -> None:
    """In "2 more than twice as many red hats in May as ...", the hats and May are said of the lot itself."""
    if standard is draft.scene.standards[-1] and not (phrase.amount and phrase.amount.degree):
        return
    lot, counted = draft.lot, phrase.of.of if phrase.of and phrase.of.of else phrase
    labels = (
        clause_labels(_beside_object(standard), notes.cast).over(lot.labels)
        if standard is not draft.scene.standards[-1]
        else lot.labels
    )
    if lot.has("guessed") and kind_of(phrase).noun:
        labels = labels.without("sort").adding("sort", [notes.cast.sorts(counted)])
        lot = replace(lot, kind=kind_of(phrase), other_kinds=(), marks=lot.marks - {"guessed"})
    draft.lot = replace(lot, labels=labels)


def _beside_object(standard: Scene) -> Scene:
    others = [slot for slot in standard.slots if slot.key != "object"]
    bare = Scene(0, "than", standard.verb, slots=others, adverbs=standard.adverbs, tails=standard.tails)
    bare.adjectives, bare.act = standard.adjectives, standard.act
    return bare


def _standard(draft: Draft, standard: Scene, notes: Notes) -> tuple[Lot, frozenset[str]]:
    """The lot's own description, with the slots that the standard names swapped in."""
    base = replace(draft.lot, id=notes.new_id(), value=None).unmarked("asked", "more", "part", "total")
    notes.cast.meet(None, [slot.phrase for slot in standard.slots])
    named = clause_labels(_beside_object(standard), notes.cast)
    named = named.adding("aspect", [frozenset(aspect_of(word.lemma) for word in standard.adjectives) - {""}])
    if draft.lot.has("asked") and (counted := _counted_beside(standard, notes)):
        named = named.without("for").adding("for", counted)
        draft.lot = replace(draft.lot, labels=draft.lot.labels.adding("for", _counted_beside(draft.scene, notes)))
    elif deed := _deed_named(standard, notes):
        base = replace(base, verb=deed.verb, act=deed.act)
    elif objects := standard.phrases("object"):
        base, named = _swap_object(base, named, objects[0], draft, notes)
    for scene in standard.family():
        if scene.verb not in ("", "do") and not (scene.verb == "be" and not base.is_state):
            is_same = scene.verb == draft.lot.verb
            base = replace(base, verb=scene.verb, act=draft.lot.act if is_same and not scene.particle else scene.act)
            named = named.without("doing").over(clause_labels(scene, notes.cast) if scene.host else Labels())
    base, named = _dated(base, draft, standard, notes), named.without("when") if base.kind == AGE else named
    kept = base.labels.without("owner", *(["to", "for", "place", "doing"] if base.verb != draft.lot.verb else []))
    return replace(base, labels=named.over(kept)), named.words


def _dated(base: Lot, draft: Draft, standard: Scene, notes: Notes) -> Lot:
    """ "Than now", "than at first", "than Bo will be in 4 years"."""
    is_original = any(_is_original(inner) for phrase in standard.phrases("object") for inner in within(phrase))
    is_before = standard.phrases("before") and not draft.scene.phrases("after")
    if "now" in standard.flags:
        base = base.marked("now")
        draft.lot = draft.lot.marked("start") if draft.lot.has("past") else draft.lot
    elif standard.flags & {"start", "earlier"} or is_before or is_original:
        base = base.unmarked("now", "left").marked("start")
    if base.kind != AGE:
        return base
    shift = years_on(standard, notes)
    is_dated = shift is not ZERO or (standard.verb and standard.flags & {"now", "present"})
    return replace(base, shift=shift) if is_dated else base


def _counted_beside(scene: Scene, notes: Notes) -> Facet:
    """ "More eggs for 9 pies than for 5 cakes" is about pies and cakes."""
    counted = [
        slot.phrase for slot in scene.slots if slot.phrase.head and slot.phrase.amount and slot.phrase.amount.number
    ]
    return (
        notes.cast.describe(counted[0])
        if counted and not kind_of(counted[0]).dimension and not counted[0].determiner
        else ()
    )


def _swap_object(base: Lot, named: Labels, phrase: Phrase, draft: Draft, notes: Notes) -> tuple[Lot, Labels]:
    cast = notes.cast
    while phrase.of and (phrase.head is None or _only_measures(phrase) or head_of(phrase) == "time"):
        named = named.adding("aspect", [frozenset({aspect_of(head_of(phrase))} - {""})])
        phrase = phrase.of
    if not cast.is_person(phrase):
        named = named.adding("who", cast.owner(phrase))
    if _only_measures(phrase):
        return base, named.adding("aspect", [frozenset({aspect_of(head_of(phrase))} - {""})])
    words, kind = cast.describe(phrase), kind_of(phrase)
    if slot := _rivalled_slot(phrase, draft, notes):
        return base, named.adding(slot, words)
    if kind.noun in ("", base.kind.noun) or (base.kind.dimension and not kind.dimension) or base.kind.stuff:
        slot = "sort" if "sort" in base.labels.facets or "for" not in base.labels.facets else "for"
        return base, named.adding(slot, [each - {base.kind.noun} for each in words])
    return replace(base, kind=kind, labels=base.labels.without("sort")), named.adding("sort", [cast.sorts(phrase)])


def _rivalled_slot(phrase: Phrase, draft: Draft, notes: Notes) -> str:
    """What "than X" sets X against; empty for the things counted."""
    noun, lot = kind_of(phrase).noun, draft.lot
    if is_time(phrase):
        return "hour" if head_of(phrase) in listed("hours") else "when"
    for slot in ("who", "place", "for"):
        if noun != lot.kind.noun and noun in lot.labels.slot(slot):
            return slot
    return "who" if _rivals_subject(phrase, draft, notes) else ""


def _is_original(phrase: Phrase) -> bool:
    return any(word.norm in ("original", "initial", "starting") for word in phrase.modifiers)


def _only_measures(phrase: Phrase) -> bool:
    head = head_of(phrase)
    return head in listed("counting", "sizes") or bool(measured_by(head)) or head in ("that", "those", "what")


def _rivals_subject(phrase: Phrase, draft: Draft, notes: Notes) -> bool:
    """Whether "than X" sets X against the subject, and not against the things counted."""
    subject, head = draft.scene.subject, phrase.head
    if head and "name" in head.traits:
        return True
    if subject is None or (draft.mention.slot.key == "subject" and not draft.lot.kind.dimension):
        return False
    if head_of(subject) in ("there", "it") or head_of(subject) in listed("counting"):
        return False
    if head_of(subject) == "they":
        return notes.cast.is_person(phrase) and bool(phrase.determiner)
    if notes.cast.is_person(subject):
        return notes.cast.is_person(phrase) and not (head and head.sense == "plural" and not phrase.determiner)
    is_bare_plural = head and head.sense == "plural" and not phrase.determiner
    return not is_bare_plural or bool(subject.head and subject.head.sense == "plural")


def _is_what_is_left(draft: Draft, of: Phrase) -> bool:
    """In "spent half of the money left", "left" is said of the whole."""
    is_said = "left" in draft.scene.flags and draft.scene.act != "have" and not draft.lot.has("asked")
    return is_said or bool(of.head and not {"left", "remains", "remained"}.isdisjoint(of.head.norm.split()))


def _whole_described(draft: Draft, of: Phrase, notes: Notes) -> Lot:
    while of.of and (of.head is None or head_of(of) in listed("counting")):
        of = of.of
    named, verb = Labels().adding("who", notes.cast.owner(of)), ""
    if not _only_measures(of):
        named = named.adding("sort", [notes.cast.sorts(of) - listed("rest")])
    else:
        named = named.adding("who", notes.cast.describe(of.of) if of.of else ())
        named = named.adding("aspect", [frozenset({aspect_of(head_of(of))} - {""})])
    marks = {"rest"} if is_rest(of) else {"single"} if of.of and is_single(of.of) else set()
    if _is_original(of):
        marks.add("start")
    if _is_what_is_left(draft, of):
        marks.add("rest")
        draft.lot = replace(draft.lot, marks=draft.lot.marks - {"left"})
    for tail in (*draft.scene.tails, *qualifiers_of(of, notes.lexicon)):
        if tail.link == "relative" and not tail.has_amount:
            named, verb = clause_labels(tail, notes.cast).over(named), tail.verb
            marks |= {"rest"} if _tells_of_the_rest(tail) else set()
    lot = draft.lot
    return Lot(notes.new_id(), lot.at, lot.clause, lot.kind, labels=named, verb=verb, marks=frozenset(marks))


def _tells_of_the_rest(qualifier: Scene) -> bool:
    """ "That are left", "who are present"."""
    return "left" in qualifier.flags or any(word.norm in listed("vacant") for word in qualifier.adjectives)


def _share(draft: Draft, notes: Notes, how: str) -> Relation:
    of, factor = draft.mention.phrase.of, draft.lot.value or ONE
    if of is None:
        return Relation(how, None, factor)
    base = _whole_described(draft, of, notes)
    return Relation(how, base, factor, focus=base.labels.words)


def _is_a_bare_half(draft: Draft, notes: Notes) -> bool:
    """ "She picked 18 pounds and froze half" is no half pound, in a story of whole pounds."""
    lot = draft.lot
    is_unnamed = lot.has("guessed") or lot.kind == UNNAMED
    if draft.mention.phrase.head or not lot.value or not is_unnamed or not 0 < lot.term.value < 1:
        return False
    if notes.lots and notes.lots[-1].relation and notes.lots[-1].relation.how == "share" and lot.has("gap"):
        return True
    return _is_a_fraction_among_wholes(lot, notes) and (lot.term.value.numerator == 1 or not lot.kind.dimension)


def _is_a_fraction_among_wholes(lot: Lot, notes: Notes) -> bool:
    kin = [
        other.term.value for other in notes.lots if other.value and other.kind == lot.kind and not other.has("implied")
    ]
    return bool(kin and lot.value) and 0 < lot.term.value < 1 and all(value.denominator == 1 for value in kin)


def _deed_named(standard: Scene, notes: Notes) -> Lot | None:
    """The "walk" of "ride farther than walk" is the verb of an earlier amount, though it was parsed as a noun."""
    bare = [each for each in standard.phrases("object") if not (each.determiner or each.modifiers or each.amount)]
    words = {each.head.norm for each in bare if each.head and each.head.sense != "plural" and not standard.verb}
    return next((lot for lot in notes.lots if lot.verb in words and lot.verb not in lot.names), None)
