"""A whole text as lots, and the one that is asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Sentence
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.comparing import give_relation
from wordstep.solver.verifier.second_reading.denominators import give_denominators
from wordstep.solver.verifier.second_reading.drafts import Draft, Notes, drafts_of
from wordstep.solver.verifier.second_reading.kinds import AGE, Kinds
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, scenes_of, within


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


def read_story(sentences: Sequence[Sentence], lexicon: Lexicon) -> Story:
    scenes, notes = scenes_of(sentences, lexicon), Notes(lexicon)
    drafts = [draft for root in scenes if root.host is None for draft in _read_clause(root, notes)]
    asked = next((draft for draft in reversed(drafts) if draft.lot.has("asked")), None)
    optional = sum({lot.term.used for lot in notes.lots if lot.value and (lot.has("implied") or lot.value.value == 1)})
    for scene in scenes:
        _note_numbers(scene, notes)
    numbers = ((1 << len(notes.bits)) - 1) & ~optional
    last = asked.scene.sentence if asked else len(sentences) - 1
    question = _words([scene for scene in scenes if scene.sentence >= last])
    heads = Counter(head_of(inner) for scene in scenes for slot in scene.slots for inner in within(slot.phrase))
    kinds = Kinds(lexicon, _apart(drafts))
    return Story(scenes, drafts, notes.lots, asked, notes, kinds, numbers, _words(scenes), question, heads)


def _read_clause(root: Scene, notes: Notes) -> list[Draft]:
    drafts = drafts_of(root, notes)
    _shift_ages(drafts)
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
        for amount in (inner.amount for slot in each.slots for inner in within(slot.phrase) if inner.amount):
            for told in filter(None, (amount.number, amount.factor)):
                notes.term(told)


def _words(scenes: list[Scene]) -> frozenset[str]:
    found: set[str] = set()
    for scene in (each for main in scenes for each in (main, *main.standards)):
        words = [*scene.adverbs, *scene.adjectives, scene.degree]
        for slot in scene.slots:
            found.add(slot.key)
            for inner in within(slot.phrase):
                words += (*inner.modifiers, inner.head, inner.determiner, inner.scale, inner.conjunction)
                words += (inner.amount.degree, inner.amount.quantifier, inner.amount.hedge) if inner.amount else ()
        found.update((scene.verb, scene.particle), *((word.norm, word.lemma) for word in words if word))
    return frozenset(found)


def _shift_ages(drafts: list[Draft]) -> None:
    """ "In 4 years" and "3 years ago" move the ages of their clause, and are no amounts themselves."""
    ages = [
        draft for draft in drafts if draft.lot.kind == AGE and draft.mention.slot.key in ("object", "subject", "asked")
    ]
    spans = [draft for draft in drafts if draft not in ages and draft.lot.kind.noun == "year" and draft.lot.value]
    if ages and spans:
        shift = spans[0].lot.term
        is_past = spans[0].mention.slot.key == "ago" or "past" in spans[0].scene.flags
        drafts.remove(spans[0])
        for draft in ages:
            draft.lot = replace(draft.lot, shift=-shift if is_past else shift)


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
