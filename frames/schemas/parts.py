"""Parts: a whole is the sum of its parts. Events are summed here; holdings are in `change.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Tag, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import change, questions, values
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, covers, kind_fit, overlaps, verb_fits, views_of
from wordstep.frames.schemas.selection import Pair, of_kind, select

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def candidates(model: Model, wanted: Fact) -> list[Fact]:
    scoped = "scoped" in wanted.cues
    return [
        f
        for f in model.facts
        if f is not wanted
        and ("scoped" in f.cues if scoped else "for_one" not in f.cues)
        and f.per == (None if scoped else wanted.per)
    ]


def events(model: Model, wanted: Fact) -> list[Fact]:
    """The facts that an event description sums."""
    doubts = len(model.doubts)
    alike = without_parts(model, of_kind(model, wanted, candidates(model, wanted)))
    model.doubts[doubts:] = [
        (f, w) for f, w in model.doubts[doubts:] if any(verb_fits(model.lexicon, v, wanted) for v in views_of(f))
    ]
    pairs = [(fact, view) for fact in alike for view in views_of(fact) if verb_fits(model.lexicon, view, wanted)]
    if (
        wanted.action == "pay"
        and any(fact.action == "pay" and (fact.is_stated or fact.sources) for fact, _ in pairs)
        and any(f.action == "buy" for f in model.facts)
    ):
        for fact, _ in pairs:
            if (
                fact.action == "cost"
                and fact.subject
                and not fact.sources
                and "name" not in fact.subject.traits
                and any((r.action == "cost" and r.span == fact.span) or r.sentence == fact.sentence for r in model.rates)
            ):
                model.pass_over(fact, "other_kind", fact.subject.text, "what is bought")
                model.unbought.add(fact)
        pairs = [(fact, view) for fact, view in pairs if fact.action != "cost"]
    if wanted.kind.dimension == "time":  # The days of "30 minutes a day for 3 days" are not time spent.
        periods = [
            rate.per
            for rate in model.rates
            if rate.per is not None and rate.kind.dimension == "time" and any(rate in f.sources for f, _ in pairs)
        ]
        pairs = [
            (fact, view)
            for fact, view in pairs
            if fact.sources or not any(fact.kind.unit == period.unit for period in periods)
        ]
    if wanted.role == "" and wanted.kind.dimension != "time" and any("aside" not in fact.cues for fact, _ in pairs):
        pairs = [
            (fact, view)
            for fact, view in pairs
            if "aside" not in fact.cues or (fact.role == "subject" and "theme" in wanted.cues)
        ]
    if (
        all("mention" in fact.cues for fact, _ in pairs)
        and any(fact.sources and fact.value.form != "vague" for fact in alike)
        and not any(f.is_state for f in alike if not f.sources)
    ):
        if all(mention.step <= min(fact.step for fact in alike) for mention, _ in pairs):
            pairs = []  # "She collected eggs and put 6 in each of 4 boxes": the mention only announces them.
    pairs = _in_mode(model, wanted, pairs) or _under_another_verb(model, wanted, alike)
    for fact in alike:
        if pairs and not any(fact is paired for paired, _ in pairs):
            _pass_over_event(model, fact, wanted, pairs)
    return select(model, wanted, pairs)


def _pass_over_event(model: Model, fact: Fact, wanted: Fact, pairs: list[Pair]) -> None:
    """Another verb shows another event only where the text uses both, or the lexicon knows them apart."""
    known_apart = (
        (fact.action != wanted.action and bool(fact.action)) or fact.mode != wanted.mode or fact.negated != wanted.negated
    )
    both_told = any(view.verb == wanted.verb and paired.is_stated for paired, view in pairs)
    if known_apart or (both_told and fact.kind.dimension not in ("money", "time") and "total" not in wanted.cues):
        model.pass_over(
            fact, "other_event", _event_name(fact), _event_name(wanted), sure=known_apart and fact.action != "have"
        )


def _event_name(fact: Fact) -> str:
    mode = (
        {"wish": "wanting to ", "need": "needing to "}.get(fact.mode, "") if fact.action not in ("need", "want") else ""
    )
    return f'"{mode}{"not " * fact.negated}{fact.verb}"'


def _in_mode(model: Model, wanted: Fact, pairs: list[Pair]) -> list[Pair]:
    same = [pair for pair in pairs if pair[1].mode == wanted.mode]
    if wanted.mode == "actual" and wanted.tense == "past":
        return [pair for pair in same if pair[1].tense != "future"] or [
            pair for pair in pairs if pair[0].sources or pair[1].mode in ("need", "able")
        ]
    return pairs if wanted.tense == "future" or not same else same


def _under_another_verb(model: Model, wanted: Fact, alike: list[Fact]) -> list[Pair]:
    """The question may tell an event with another verb, when only one event can be meant."""
    alike = [fact for fact in alike if fact.negated == wanted.negated]
    vague = [fact for fact in alike if fact.value.form == "vague" and not fact.sources and not fact.is_state]
    if (
        len(vague) == 1
        and vague[0].action == wanted.action
        and wanted.action in ("put", "get", "make", "leave", "arrive", "remove", "take", "give")
    ):
        return [(vague[0], vague[0])]
    if any(fact.value.form != "vague" for fact in alike):
        alike = [fact for fact in alike if "mention" not in fact.cues]
    if not alike or (len({fact.verb for fact in alike}) > 1 and len({fact.action for fact in alike}) > 1):
        return []
    action = alike[0].action
    if any(fact.cues & {"now", "left", "later", "start"} and fact.is_state for fact in alike):
        return []
    opposed = (action in GAINS and wanted.action in LOSSES) or (action in LOSSES and wanted.action in GAINS)
    announced = any(
        (f.verb == wanted.verb or (f.tag("activity") and f.tag("activity").head == wanted.verb))
        and (
            overlaps(model.lexicon, wanted.kind, f.kind)
            or f.kind.head == alike[0].kind.head
            or any(s.kind.head == f.kind.head for s in alike[0].sources)
            or (alike[0].subject and alike[0].subject.head == f.kind.head)
        )
        for f in model.story.facts
    )
    contained = all(fact.sources and (fact.sources[0].is_state or fact.sources[0].action == "need") for fact in alike)
    kindred = action == wanted.action and action in ("get", "make", "travel", "put", "give", "arrive", "leave")
    needed = (
        (wanted.action in ("need", "want")
        and action not in ("have", *GAINS))
        or (action == "need"
        and wanted.action in ("consume", "put", "buy", "get", "pay"))
    )
    if all("scoped" in fact.cues for fact in alike) and len({fact.sources[0] for fact in alike}) == 1 and not opposed:
        return [(fact, fact) for fact in alike]
    if announced and all(
        fact.is_state and fact.subject is not None and "person" not in fact.subject.traits for fact in alike
    ):
        return [(fact, fact.but(subject=None)) for fact in alike]  # "bought two melons; the first was 3 kilograms"
    if wanted.action == "arrive" and all(fact.is_state and fact.tag("time") for fact in alike):
        return [(fact, fact) for fact in alike]  # "had 186 visitors in the morning"
    unheard = (
        wanted.verb.partition(" ")[0] not in model.story.words and wanted is model.question and wanted.mode != "need"
    )
    vague_verb = (
        not wanted.action
        or not action
        or (wanted.action == "have")
        or {action, wanted.action} <= {"give", "put", "bring", "share"}
    )
    if (
        unheard
        and vague_verb
        and not opposed
        and (len(alike) > 1 or alike[0].sources)
        and len({f.is_state for f in alike}) == 1
        and all(f.whole is None and f not in model.observations and f.value.form != "rest" for f in alike)
    ):
        return [(fact, fact) for fact in alike]  # The text draws no contrast with a verb that it never uses.
    if (announced or contained or kindred or needed or wanted.verb == "do") and (not opposed or contained):
        return [(fact, fact) for fact in alike]
    return []


def without_parts(model: Model, facts: list[Fact]) -> list[Fact]:
    """Leave out "5 of them are red" where the whole that it is a part of is counted too."""
    parts = [fact for fact in facts if fact.whole is not None]
    wholes = [fact for fact in facts if fact.whole is None and "mention" not in fact.cues]
    covered = [
        part
        for part in parts
        if part.whole and any(w.step < part.step and overlaps(model.lexicon, w.kind, part.whole) for w in wholes)
    ]
    for part in covered:
        model.pass_over(
            part, "other_kind", f"only the {part.kind.plural}", f"all the {part.whole.plural if part.whole else ''}"
        )
    return [fact for fact in facts if fact not in covered]


def without_covered(model: Model, facts: list[Fact]) -> list[Fact]:
    """A stated total stands for the events that it sums."""
    covered: set[Fact] = set()
    for total in facts:
        if is_total(total) and total not in covered:
            for part in parts_of(model, total):
                covered.add(part)
                model.pass_over(part, "other_measure", "a part", "the total")
    return [fact for fact in facts if fact not in covered]


def is_total(fact: Fact) -> bool:
    return not fact.is_state and "total" in fact.cues and not fact.sources and fact.value.form != "vague"


def parts_of(model: Model, total: Fact) -> list[Fact]:
    doubts, passed = len(model.doubts), dict(model.passed_over)
    found = [fact for fact in events(model, total) if not is_total(fact) and not fact.is_state]
    del model.doubts[doubts:]
    model.passed_over = passed
    return found


def event_sum(model: Model, wanted: Fact) -> int | None:
    facts = events(model, wanted)
    if "start" in wanted.cues and len(facts) > 1:  # "How many did she eat at first?"
        first = min((fact for fact in facts if not is_total(fact)), key=lambda fact: fact.step)
        facts = [fact for fact in facts if fact.span == first.span]
    if len(facts) > 1 and (
        narrower := [fact for fact in facts if not is_total(fact) or _is_as_narrow(model, fact, wanted)]
    ):
        facts = narrower
    exact = [fact for fact in facts if is_total(fact) or (fact.subject and fact.subject.members)]
    if not exact and (pieces := split(wanted)) and (facts or wanted is not model.question):
        if all(not fact.kind.members or fact.kind.head for fact in facts):
            return model.add_up(
                wanted, [(1, amount) for amount in amounts_apart(model, pieces)], "parts", tail="in all"
            )
    facts = without_covered(model, facts)
    if not facts:
        return None
    model.note_sum(facts)
    return model.add_up(
        wanted, [(1, values.quantity(model, fact)) for fact in facts], "parts", "listed_parts", tail="in all"
    )


def _is_as_narrow(model: Model, total: Fact, wanted: Fact) -> bool:
    """A total over everyone is not the total of the one who is asked about."""
    if (
        wanted.subject is not None
        and total.subject is not None
        and "plural" in total.subject.traits
        and "plural" not in wanted.subject.traits
    ):
        return False
    return not (wanted.kind.modifiers - total.kind.modifiers) and not (wanted.tag("time") and not total.tag("time"))


def amounts_apart(model: Model, pieces: list[Fact]) -> list[int]:
    """The amount of each description. No fact may count in two of them."""
    amounts: list[int] = []
    seen: set[Fact] = set()
    for piece in pieces:
        before = len(model.summed)
        amounts.append(questions.amount(model, piece))
        own = set(model.summed[-1]) if len(model.summed) > before else set()
        own |= {fact for fact, made in model.made.items() if made == amounts[-1]}
        if (own & seen and not piece.is_state) or amounts[-1] in amounts[:-1]:
            raise refuse(
                "underdetermined", "The text does not tell apart the amounts that this names.", piece.value.span
            )
        seen |= own
    model.summed.append(list(seen & set(model.facts) and sorted(seen, key=lambda fact: fact.step)))
    return amounts


def split(wanted: Fact) -> list[Fact]:
    """ "Noor and Ravi", "figs and plums", "on Monday and Tuesday": each one named must be accounted for."""
    plain = wanted.but(cues=wanted.cues - {"total"}, value=Value("asked", wanted.value.span), base=None, partners=[])
    if wanted.subject is not None and wanted.subject.members:
        return [plain.but(subject=member) for member in wanted.subject.members]
    kind = wanted.kind
    if kind.members and not kind.head:
        return [
            plain.but(
                kind=replace(m, dimension=kind.dimension, unit=kind.unit)
                if kind.unit or (kind.dimension == "any" and m.dimension == "count")
                else m
            )
            for m in kind.members
        ]
    for tag in wanted.tags:
        if tag.party.members:
            others = tuple(other for other in wanted.tags if other is not tag)
            opening = tag.text.removesuffix(tag.party.text)
            return [
                plain.but(tags=(*others, Tag(tag.role, member, opening + member.text))) for member in tag.party.members
            ]
    return []


def _equate_halves(model: Model) -> None:
    """Boys and girls, or ripe and unripe, make up the whole that they are part of."""
    lexicon = model.lexicon
    unknown = [
        fact
        for fact in model.facts
        if fact.is_state and not fact.sources and (fact.value.form == "compare" or "introduced" in fact.cues)
    ]
    if len(unknown) != 2 or not _is_other_part(model, unknown[0], unknown[1]):
        return
    for whole in model.facts:
        inside = all(kind_fit(lexicon, part.kind, whole.kind) in (Fit.INSIDE, Fit.MAYBE) for part in unknown)
        if whole.is_state and whole.value.form == "number" and inside and whole not in model.observations:
            for part in unknown:
                part.whole = whole.kind
            model.add_up(
                whole,
                [(1, values.quantity(model, part)) for part in unknown],
                "parts",
                into=values.quantity(model, whole),
            )
            return


def equate_totals(model: Model) -> None:
    _equate_halves(model)
    for total in list(model.facts):
        if any(fact.value.form == "rest" and fact.step > total.step for fact in model.facts) and not split(total):
            continue
        grouped = not total.is_state and total.is_stated and total.subject is not None and bool(total.subject.members)
        if not (is_total(total) or grouped) or total.sources:
            continue
        found = parts_of(model, total)
        if pieces := split(total):
            found = [fact for fact in found if fact is not total]
            if not found:
                continue
            model.facts.remove(total)
            terms = [(1, amount) for amount in amounts_apart(model, pieces)]
            model.add_fact(total)
            total.cues |= {"total"}
        elif any(not is_known(fact) for fact in found):
            terms = [(1, values.quantity(model, fact)) for fact in found]
        else:
            continue
        model.add_up(total, terms, "parts", "listed_parts", into=values.quantity(model, total))


def is_known(fact: Fact) -> bool:
    return all(map(is_known, fact.sources)) if fact.sources else fact.value.form == "number"


def complement(model: Model, wanted: Fact, but_for: Fact | None = None) -> int | None:
    """The part that is asked for is the whole less the other part: not iced, girls after boys, those who came."""
    lexicon = model.lexicon
    others = [
        fact
        for fact in model.facts
        if (fact.is_stated or fact.base) and fact is not but_for and _is_other_part(model, fact, wanted)
    ]
    if not others:
        return None
    first = others[0]
    if (
        first.negated != wanted.negated
        and len(others) > 1
        and any(fact.whole or ("theme" in fact.cues and fact.action not in ("arrive", "leave")) for fact in others)
    ):
        return None  # Two parts may overlap.
    kind = first.whole or (first.kind if first.negated != wanted.negated or wanted.tag("elsewhere") else None)
    if kind is None and not (not first.is_state and first.kind.head == wanted.kind.head):
        wholes = [
            f.kind
            for f in model.facts
            if f.is_stated
            and f not in others
            and all(kind_fit(lexicon, k, f.kind) in (Fit.INSIDE, Fit.MAYBE) for k in (first.kind, wanted.kind))
        ]
        if not wholes:
            return None
        kind = wholes[0]
    if first.whole is None and not first.is_state and first.kind.head == wanted.kind.head:
        kind = first.kind
    base = wanted.but(
        kind=kind, step=model.question.step, negated=False, subject=None, tags=(), cues=frozenset(), whole=None
    )
    whole = change.pool(
        model, base, wanted.but(subject=None), leaving_out=[*others, *filter(None, [but_for])], optional=True
    )
    if whole is None:
        return None
    return model.add_up(wanted, [(1, whole), *((-1, values.quantity(model, fact)) for fact in others)], "parts")


def _is_other_part(model: Model, fact: Fact, wanted: Fact) -> bool:
    lexicon = model.lexicon
    if wanted.tag("elsewhere"):
        return fact.tag("place") is not None and "total" not in fact.cues and overlaps(lexicon, fact.kind, wanted.kind)
    if fact.whole is None and not wanted.negated and fact.kind.head == wanted.kind.head and not fact.is_state:
        states = {lexicon.inflect(fact.verb, form) for form in ("ing", "participle")}
        asked = wanted.kind.modifiers - fact.kind.modifiers
        if fact.negated and any(word in states or lexicon.same_quality(word, states) for word in asked):
            return True  # "6 do not work ... the working ones"
        if (
            not fact.negated
            and fact.step > 2
            and any(lexicon.complements(word, state) or word == f"un{state}" for word in asked for state in states)
        ):
            return True
    if fact.negated != wanted.negated:
        if fact.negated and fact.whole is not None and (asked := wanted.kind.modifiers - fact.whole.modifiers):
            return any(lexicon.same_quality(word, fact.kind.modifiers) or word in fact.kind.modifiers for word in asked)
        if fact.whole is not None or wanted.whole is not None:
            return kind_fit(lexicon, fact.kind, wanted.kind) is Fit.INSIDE or (
                fact.whole is not None and fact.verb != "be"
            )
        same_doing = verb_fits(lexicon, fact.but(negated=wanted.negated), wanted) or (
            fact.action == wanted.action == "arrive"
        )
        objects = [(a.party, b.party) for a in fact.tags for b in wanted.tags if a.role == b.role == "object"]
        same_doing = same_doing or (
            fact.action == wanted.action in ("consume", "leave") and wanted.verb not in model.story.words
        )
        return (
            same_doing
            and kind_fit(lexicon, fact.kind, wanted.kind) is Fit.INSIDE
            and all(covers(lexicon, b, a) for a, b in objects)
        )
    if fact.negated:
        return False
    mine, theirs = fact.kind, wanted.kind
    if any(other.value.form == "rest" and overlaps(lexicon, other.kind, theirs) for other in model.facts):
        return False
    if mine.head != theirs.head:
        return lexicon.complements(mine.head, theirs.head)
    odd, other = mine.modifiers - theirs.modifiers, theirs.modifiers - mine.modifiers
    if len(odd) == len(other) == 1:
        one, two = next(iter(odd)), next(iter(other))
        return lexicon.complements(one, two) or any(
            one == f"{no}{two}" or two == f"{no}{one}" for no in ("un", "non-", "non")
        )
    return False
