"""A whole text as lots, and the one that is asked for."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Sentence
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.comparing import give_relation
from wordstep.solver.verifier.second_reading.context import in_context, optional_numbers
from wordstep.solver.verifier.second_reading.denominators import give_denominators
from wordstep.solver.verifier.second_reading.drafts import Draft, Notes, drafts_of, years_on
from wordstep.solver.verifier.second_reading.kinds import AGE, UNNAMED, Kind, Kinds, converted, size
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.mentions import is_recap, kind_of
from wordstep.solver.verifier.second_reading.naming import Names
from wordstep.solver.verifier.second_reading.placing import scenes_of
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, within
from wordstep.solver.verifier.second_reading.script import Script
from wordstep.solver.verifier.second_reading.terms import ZERO, total

_AGE_SLOTS = ("object", "subject", "asked")


@dataclass
class Story:
    scenes: list[Scene]
    drafts: list[Draft]
    lots: list[Lot]
    asked: Draft | None
    notes: Notes
    kinds: Kinds
    numbers: int  # a bit for each number that a derivation should use
    words: frozenset[str]  # every lemma and form in the text
    question_words: frozenset[str]
    mentions: Counter[str]  # how often each noun heads a phrase
    counted: frozenset[str]  # the nouns that have an amount
    script: Script
    told_words: frozenset[str]  # the words outside the question itself
    passed_over: frozenset[int] | None = None  # the lots that the question has no use for, once they are known
    idle_topics: dict[tuple[int, ...], set[int]] = field(default_factory=lambda: defaultdict(set))  # by earlier choices


def read_story(sentences: Sequence[Sentence], lexicon: Lexicon) -> Story:
    scenes, notes = scenes_of(sentences, lexicon), Notes(lexicon)
    drafts = [draft for root in scenes if root.host is None for draft in _read_clause(root, notes)]
    asked = next((draft for draft in reversed(drafts) if draft.lot.has("asked")), None)
    kinds = _settle_lots(drafts, asked.lot if asked else None, notes)
    for scene in scenes:
        _note_numbers(scene, notes)
    numbers = ((1 << len(notes.bits)) - 1) & ~optional_numbers(notes)
    last = asked.scene.sentence if asked else max((s.sentence for s in scenes if "question" in s.flags), default=0)
    said = {scene: _words(scene) for scene in scenes}
    question = NO_WORDS.union(*(said[scene] for scene in scenes if scene.sentence >= last))
    heads = Counter(head_of(inner) for scene in scenes for slot in scene.slots for inner in within(slot.phrase))
    counted = frozenset(lot.kind.noun for lot in notes.lots if not lot.has("implied"))
    words, script = NO_WORDS.union(*said.values()), Script(sentences, notes.term)
    told = _told_words(said, asked, notes)
    return Story(
        scenes, drafts, notes.lots, asked, notes, kinds, numbers, words, question, heads, counted, script, told
    )


def _told_words(said: dict[Scene, set[str]], asked: Draft | None, notes: Notes) -> frozenset[str]:
    telling = [scene for scene in said if not asked or scene.root is not asked.scene.root]
    labels = (notes.labels[scene].words for scene in telling if scene in notes.labels)
    names = (lot.names for lot in notes.lots if not lot.has("question"))
    return NO_WORDS.union(*(said[scene] for scene in telling), *labels, *names) - {""}


def _settle_lots(drafts: list[Draft], asked: Lot | None, notes: Notes) -> Kinds:
    """Revises the lots in the light of the whole story, and gives the relations between their kinds."""
    notes.lots = in_context(notes, asked)
    names = Names([*notes.lots, *([asked] if asked else [])])
    for draft in drafts:
        draft.lot = names.settled(draft.lot)
    _as_price_levels(drafts, notes)
    for draft in (draft for draft in drafts if draft.lot.has("asked") and draft.lot.kind == UNNAMED):
        draft.lot = _of_the_sort_just_named(draft.lot, notes.lots)
    kinds, in_numbers = Kinds(notes.lexicon, _apart(drafts)), _kinds_in_numbers(drafts, notes)
    told = list(map(names.settled, notes.lots))
    bare = [_without_idle_pers(lot, in_numbers, kinds) if lot.per else lot for lot in told]
    rated = {(lot.kind[:2], lot.verb) for lot in bare if any(per.soft for per in lot.per)}
    notes.lots = [
        replace(new, per=old.per[-1:]) if not new.per and (old.kind[:2], old.verb) in rated else new  # like its fellows
        for old, new in zip(told, bare, strict=True)
    ]
    return kinds


def _kinds_in_numbers(drafts: list[Draft], notes: Notes) -> dict[Kind, set[int]]:
    """Each kind that the story counts, divides by or puts in the plural, with the lots that do so."""
    found: dict[Kind, set[int]] = {kind: {0} for kind in notes.plurals}
    for lot in (draft.lot for draft in drafts if not draft.lot.has("implied") or draft.lot.has("question")):
        for kind in (lot.kind, *(per.kind for per in lot.per if not per.soft or lot.has("asked"))):
            found.setdefault(kind, set()).add(lot.id)
    return found


def _without_idle_pers(lot: Lot, in_numbers: dict[Kind, set[int]], kinds: Kinds) -> Lot:
    """ "A farmer has 48 cows" is about any farmer only in a story that counts farmers."""

    def is_counted(per: Per) -> bool:
        named = (kind for kind, ids in in_numbers.items() if ids != {lot.id})
        return any(
            kinds.fits(kind, per.kind) or kinds.fits(per.kind, kind) or kind.stuff == per.kind.noun for kind in named
        )

    kept = tuple(per for per in lot.per if not per.soft or lot.act == "cost" or per.is_one or is_counted(per))
    return lot if kept == lot.per else replace(lot, per=kept).marked("typical")


def _joined_measures(drafts: list[Draft]) -> None:
    """ "4 feet 7 inches" is one amount, in the smaller unit."""
    for one, two in pairwise(list(drafts)):
        large, small = one.lot, two.lot
        is_list = one.mention.slot is two.mention.slot and large.kind.dimension == small.kind.dimension != ""
        if (
            is_list
            and not two.mention.role
            and large.value
            and small.value
            and size(large.kind) > size(small.kind)
            and not large.kind.stuff
        ):
            two.lot = replace(small, value=converted(large.value, large.kind, small.kind) + small.value)
            drafts.remove(one)


def _read_clause(root: Scene, notes: Notes) -> list[Draft]:
    drafts = drafts_of(root, notes)
    _shift_ages(drafts, notes)
    _joined_measures(drafts)
    for draft in drafts:
        give_relation(draft, notes)
    give_denominators(root, drafts, notes)
    notes.lots += [lot for draft in drafts if not draft.lot.has("asked") for lot in _spread(draft, drafts, notes)]
    return drafts


def _apart(drafts: list[Draft]) -> set[frozenset[str]]:
    """Nouns that the story keeps apart: a rate's two sides, the two sides of "than", and neighbours in a list."""
    pairs = {(draft.lot.kind, per.kind) for draft in drafts for per in draft.lot.per if not per.soft}
    pairs |= {(one.lot.kind, two.lot.kind) for one, two in pairwise(drafts) if one.mention.slot is two.mention.slot}
    relations = ((draft.lot.kind, draft.lot.relation) for draft in drafts if draft.lot.relation)
    pairs |= {(kind, relation.base.kind) for kind, relation in relations if relation.base}
    return {frozenset((one.noun, two.noun)) for one, two in pairs if one.noun != two.noun}


def _note_numbers(scene: Scene, notes: Notes) -> None:
    """Numbers that no lot took still count as unused."""
    for each in (scene, *scene.standards):
        phrases = (inner for slot in each.slots for inner in within(slot.phrase) if not is_recap(inner))
        for amount in (phrase.amount for phrase in phrases if phrase.amount):
            for told in filter(None, (amount.number, amount.factor)):
                notes.term(told)


def _words(main: Scene) -> set[str]:
    found: set[str] = set()
    for scene in (main, *main.standards):
        words = [*scene.adverbs, *scene.adjectives, scene.degree]
        for slot in scene.slots:
            found.add(slot.key)
            for inner in within(slot.phrase):
                words += (*inner.modifiers, inner.head, inner.determiner, inner.scale, inner.conjunction)
                words += (inner.amount.degree, inner.amount.quantifier, inner.amount.hedge) if inner.amount else ()
        found.update((scene.verb, scene.particle), *((word.norm, word.lemma) for word in words if word))
    return found


def _shift_ages(drafts: list[Draft], notes: Notes) -> None:
    """ "In 4 years" and "3 years ago" move the ages of their clause, and are no amounts themselves."""
    ages = [draft for draft in drafts if draft.lot.kind == AGE and draft.mention.slot.key in _AGE_SLOTS]
    spans = [draft for draft in drafts if draft not in ages and draft.lot.kind.noun == "year"]
    if not ages:
        return
    shift = years_on(ages[0].scene, notes)
    if shift is ZERO and "later" in ages[0].scene.flags and "future" in ages[0].scene.flags:
        shift = next((lot.shift for lot in reversed(notes.lots) if lot.shift is not ZERO), ZERO)
    for draft in spans if shift is not ZERO else ():
        drafts.remove(draft)
    for draft in ages:
        people = len(draft.lot.labels.facets.get("who", ()))
        people = max(people, len(notes.cast.names), 2) if people < 2 and draft.lot.has("total") else max(people, 1)
        draft.lot = replace(draft.lot, shift=total([shift] * people))


def _spread(draft: Draft, fellows: list[Draft], notes: Notes) -> list[Lot]:
    """ "Ida and Bo each have 4" is a lot for each of them."""
    lot = draft.lot
    if draft.spread is None:
        return [lot]
    lots = []
    for conjunct in draft.spread.conjuncts:
        fresh = notes.new_id()
        count = next((other.lot for other in fellows if other.mention.phrase.span == conjunct.span), None)
        if count or not notes.cast.is_person(conjunct):
            per = Per(kind_of(conjunct), notes.cast.sorts(conjunct), soft=True, count=count.id if count else None)
            labels = lot.labels.without("for", "who").adding("for", notes.cast.describe(conjunct))
            one = replace(lot, per=(*lot.per, per), labels=labels)
        else:
            slot = "who" if draft.spread is draft.scene.subject else "to"
            one = replace(lot, labels=lot.labels.without(slot).adding(slot, notes.cast.describe(conjunct)))
        lots.append(replace(one, id=fresh, sources=1 << fresh))
    return lots


def _as_price_levels(drafts: list[Draft], notes: Notes) -> None:
    """In a story of one price that rises or falls by some money, the price is a stock."""
    told = [lot for lot in notes.lots if not lot.has("implied")]
    is_of_money = all(
        lot.kind.dimension == "money" and lot.act in ("cost", "rise", "fall") and not lot.relation for lot in told
    )
    if not is_of_money or all(lot.act == "cost" for lot in told):
        return

    def as_level(lot: Lot) -> Lot:
        return replace(
            lot,
            verb="be" if lot.act == "cost" else lot.verb,
            act="have" if lot.act == "cost" else lot.act,
            per=(),
            labels=Labels(),
        )

    notes.lots = list(map(as_level, told))
    for draft in drafts:
        draft.lot = as_level(draft.lot)


def _of_the_sort_just_named(asked: Lot, lots: list[Lot]) -> Lot:
    """ "If he needs 50 blue tiles, how many must he buy?" is about blue ones."""
    given = [lot for lot in lots if lot.sentence == asked.sentence and not lot.has("implied")]
    if len(given) != 1 or not (given[0].is_state or given[0].has("need", "plan")):
        return asked
    has_rivals = any(lot.kind[:2] == given[0].kind[:2] and lot.labels.clashes("sort", given[0].labels) for lot in lots)
    is_of_it = has_rivals and asked.has("left", "need") and not given[0].per
    return replace(asked, labels=asked.labels.over(given[0].labels.only("sort"))) if is_of_it else asked
