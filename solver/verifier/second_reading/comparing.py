"""Reads comparisons, shares and "the rest" as relations between a lot and the description of its base."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Phrase, Word
from wordstep.solver.verifier.second_reading.describing import clause_labels, is_time
from wordstep.solver.verifier.second_reading.drafts import Draft, Notes
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Relation
from wordstep.solver.verifier.second_reading.mentions import is_rest, kind_of
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term
from wordstep.solver.verifier.second_reading.words import aspect_of, listed, measured_by


def give_relation(draft: Draft, notes: Notes) -> None:
    relation = _relation(draft, notes)
    if relation:
        marks = draft.lot.marks - {"more", "implied", "vague"} - ({"part"} if relation.how == "compare" else set())
        draft.lot = replace(draft.lot, relation=relation, value=None, marks=marks)


def _degree(draft: Draft, amount: Amount) -> Word | None:
    if amount.degree and amount.degree.sense != "extra":
        return amount.degree
    is_change = draft.scene.act in ("rise", "fall", "make") and not draft.scene.standards
    is_main = draft.mention.slot.key in ("object", "asked", "subject", "extent", "time")
    return draft.scene.degree if is_main and not is_change else None


def _relation(draft: Draft, notes: Notes) -> Relation | None:
    phrase, lot, standards = draft.mention.phrase, draft.lot, draft.scene.standards
    amount = phrase.amount
    if amount is None:
        return Relation("rest") if is_rest(phrase) else None if lot.value else _compared(draft, None, notes)
    if amount.quantifier and amount.quantifier.sense in ("all", "all_but"):
        return replace(_share(draft, notes, "rest"), how="rest", factor=ONE, offset=-lot.value if lot.value else ZERO)
    degree = _degree(draft, amount)
    if amount.factor and not degree and phrase.of and not standards:
        return _share(draft, notes, "compare")
    if amount.factor or (degree and (standards or _needs_no_standard(amount, degree) or _is_newcomer(lot, notes))):
        return _compared(draft, degree, notes)
    return _share(draft, notes, "share") if _is_share(phrase, lot) else None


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


def _compared(draft: Draft, degree: Word | None, notes: Notes) -> Relation | None:
    amount = draft.mention.phrase.amount or Amount()
    if not (amount.number or amount.factor or amount.asked) and degree and degree.sense != "as":
        return None
    factor, offset = _step(amount, degree, notes)
    standards = draft.scene.standards
    for standard in standards:
        for phrase in standard.phrases("object", "subject"):
            inner = phrase.amount
            if inner and (inner.factor or (inner.number and inner.number.value < 1 and phrase.of)):
                factor *= notes.term(inner.factor or inner.number)  # type: ignore[arg-type]
                if draft.lot.has("guessed") and kind_of(phrase).noun and inner.degree:
                    draft.lot = replace(draft.lot, kind=kind_of(phrase), other_kinds=())
    if not standards:
        return Relation("compare", None, factor, offset)
    base, focus = _standard(draft, standards[-1], notes)
    return Relation("compare", base, factor, offset, focus)


def _standard(draft: Draft, standard: Scene, notes: Notes) -> tuple[Lot, frozenset[str]]:
    """The lot's own description, with the slots that the standard names swapped in."""
    base = replace(draft.lot, id=notes.new_id(), value=None, marks=draft.lot.marks - {"asked", "more", "part", "total"})
    notes.cast.meet(None, [slot.phrase for slot in standard.slots])
    objects = standard.phrases("object")
    others = [slot for slot in standard.slots if slot.key != "object"]
    bare = Scene(0, "than", standard.verb, slots=others, adverbs=standard.adverbs, tails=standard.tails)
    bare.adjectives = standard.adjectives
    named = clause_labels(bare, notes.cast)
    named = named.adding("aspect", [frozenset(aspect_of(word.lemma) for word in standard.adjectives) - {""}])
    for phrase in objects[:1]:
        base, named = _swap_object(base, named, phrase, draft, notes)
    for scene in standard.family():
        if scene.verb not in ("", "do") and not (scene.verb == "be" and not base.is_state):
            is_same = scene.verb == draft.lot.verb
            base = replace(base, verb=scene.verb, act=draft.lot.act if is_same and not scene.particle else scene.act)
            named = named.without("doing").over(clause_labels(scene, notes.cast) if scene.host else Labels())
    if "now" in standard.flags:
        base = base.marked("now")
        draft.lot = draft.lot.marked("start") if draft.lot.has("past") else draft.lot
    elif standard.flags & {"start", "earlier"} or standard.phrases("before"):
        base = replace(base, marks=base.marks - {"now", "left"} | {"start"})
    kept = base.labels.without("owner", *(["to", "for", "place", "doing"] if base.verb != draft.lot.verb else []))
    return replace(base, labels=named.over(kept)), named.words


def _swap_object(base: Lot, named: Labels, phrase: Phrase, draft: Draft, notes: Notes) -> tuple[Lot, Labels]:
    cast = notes.cast
    while phrase.of and (phrase.head is None or _only_measures(phrase)):
        named = named.adding("aspect", [frozenset({aspect_of(head_of(phrase))} - {""})])
        phrase = phrase.of
    owner = cast.owner(phrase)
    if owner and not cast.is_person(phrase):
        named = named.adding("who", owner)
    if _only_measures(phrase):
        return base, named.adding("aspect", [frozenset({aspect_of(head_of(phrase))} - {""})])
    words, kind = cast.describe(phrase), kind_of(phrase)
    if is_time(phrase):
        return base, named.adding("hour" if head_of(phrase) in listed("hours") else "when", words)
    if _rivals_subject(phrase, draft, notes):
        return base, named.adding("who", words)
    if kind.noun in ("", base.kind.noun) or (base.kind.dimension and not kind.dimension) or base.kind.stuff:
        slot = "sort" if "sort" in base.labels.facets or "for" not in base.labels.facets else "for"
        if base.kind.stuff and kind.noun == base.kind.noun:
            base = replace(base, kind=kind)
        return base, named.adding(slot, [each - {base.kind.noun} for each in words])
    return replace(base, kind=kind, labels=base.labels.without("sort")), named.adding("sort", [cast.sorts(phrase)])


def _only_measures(phrase: Phrase) -> bool:
    head = head_of(phrase)
    return head in listed("counting") or bool(measured_by(head)) or head in ("that", "those", "what")


def _rivals_subject(phrase: Phrase, draft: Draft, notes: Notes) -> bool:
    """Whether "than X" sets X against the subject, and not against the things counted."""
    subject, head = draft.scene.subject, phrase.head
    if head and "name" in head.traits:
        return True
    if subject is None or (draft.mention.slot.key == "subject" and not draft.lot.kind.dimension):
        return False
    if head_of(subject) in ("there", "it"):
        return False
    if notes.cast.is_person(subject):
        return notes.cast.is_person(phrase) and not (head and head.sense == "plural" and not phrase.determiner)
    is_bare_plural = head and head.sense == "plural" and not phrase.determiner
    return not is_bare_plural or bool(subject.head and subject.head.sense == "plural")


def _whole_described(draft: Draft, of: Phrase, notes: Notes) -> Lot:
    while of.of and of.head and head_of(of) in listed("counting"):
        of = of.of
    named, verb = Labels().adding("who", notes.cast.owner(of)), ""
    if not _only_measures(of):
        named = named.adding("sort", [notes.cast.sorts(of) - listed("rest")])
    else:
        named = named.adding("who", notes.cast.describe(of.of) if of.of else ())
        named = named.adding("aspect", [frozenset({aspect_of(head_of(of))} - {""})])
    marks = {"rest"} if is_rest(of) else set()
    if any(word.norm in ("original", "initial", "total") for word in of.modifiers):
        marks.add("start")
    for tail in draft.scene.tails:
        if tail.link == "relative" and not tail.has_amount:
            named, verb = clause_labels(tail, notes.cast).over(named), tail.verb
            marks |= {"rest"} if "left" in tail.flags else set()
    lot = draft.lot
    return Lot(notes.new_id(), lot.at, lot.clause, lot.kind, labels=named, verb=verb, marks=frozenset(marks))


def _share(draft: Draft, notes: Notes, how: str) -> Relation:
    lot, of, scene = draft.lot, draft.mention.phrase.of, draft.scene
    factor = lot.value or ONE
    if of is None:
        return Relation(how, None, factor)
    base = _whole_described(draft, of, notes)
    is_equation = scene.verb in ("be", "cost") and draft.mention.slot.key == "object"
    if how == "compare" or (is_equation and head_of(scene.subject) != "there" and not lot.has("restates")):
        aspect = next(filter(None, map(aspect_of, sorted(lot.heads))), "")
        draft.lot = replace(lot, labels=notes.labels[scene].adding("aspect", [frozenset({aspect} - {""})]))
        return Relation(
            "compare", replace(base, act=lot.act, verb=base.verb or lot.verb), factor, ZERO, base.labels.words
        )
    return Relation(how, base, factor, focus=base.labels.words)
