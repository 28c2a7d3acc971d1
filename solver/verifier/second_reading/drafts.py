"""Turns each mention into a lot: its value, its kind and its labels."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.syntax import Number, Phrase
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.cast import Cast
from wordstep.solver.verifier.second_reading.describing import clause_labels
from wordstep.solver.verifier.second_reading.kinds import UNNAMED, Kind
from wordstep.solver.verifier.second_reading.labels import Facet, Labels
from wordstep.solver.verifier.second_reading.lots import SENTENCE_ROOM, Lot
from wordstep.solver.verifier.second_reading.marking import marks_of, nouns_and_modifiers
from wordstep.solver.verifier.second_reading.mentions import Mention, is_each, is_rest, kind_of, mentions_of
from wordstep.solver.verifier.second_reading.nouns import kind_meant, scale_words, with_guessed_kind, with_its_stuff
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, is_counted, within
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term, number
from wordstep.solver.verifier.second_reading.words import aspect_of, listed

_LOOK_BACK = 12


@dataclass(eq=False)
class Draft:
    lot: Lot
    mention: Mention
    scene: Scene
    spread: Phrase | None = None  # the list that a bare "each" spreads it over

    @property
    def start(self) -> int:
        return self.mention.phrase.span[0]


class Notes:
    """What the story has told so far."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.cast = Cast(lexicon)
        self.lots: list[Lot] = []
        self.bits: dict[Span, int] = {}
        self.labels: dict[Scene, Labels] = {}
        self.plurals: list[Kind] = []
        self.clause_plurals: list[Kind] = []
        self.periods: list[tuple[Term, Kind]] = []  # "every 6 days"
        self.clause = 0
        self.repeated = 0  # the numbers that only repeat an earlier one
        self.ones = 0  # the numbers that are "one", which is as often an article
        self._ids = 0

    def new_id(self) -> int:
        self._ids += 1
        return self._ids

    def term(self, told: Number) -> Term:
        bit = self.bits.setdefault(told.span, 1 << len(self.bits))
        self.ones |= bit if told.value == 1 and not told.percent else 0
        return number(told.value / 100 if told.percent else told.value, bit)

    def counts(self, kind: Kind) -> bool:
        return any(lot.kind.noun == kind.noun for lot in self.lots[-_LOOK_BACK:])

    def last_group(self, other_than: Kind = UNNAMED) -> Kind:
        """What a bare "each" most likely ranges over."""
        counted = [lot.kind for lot in self.lots[-_LOOK_BACK:] if not lot.has("implied") and not lot.kind.dimension]
        kinds = [kind for kind in (*self.plurals[-_LOOK_BACK:], *counted) if kind.noun != other_than.noun]
        return kinds[-1] if kinds else Kind("person")


def drafts_of(root: Scene, notes: Notes) -> list[Draft]:
    drafts: list[Draft] = []
    notes.clause += 1
    for scene in root.family():
        _introduce(scene, notes.cast)
    for scene in root.family():
        notes.labels[scene] = labels = _inherited(scene, notes)
        notes.clause_plurals = _plurals(scene)
        for mention in mentions_of(scene):
            drafts.append(Draft(_lot(mention, scene, labels, notes, drafts), mention, scene))
            _join_part_and_whole(drafts)
        drafts += _counts_in_standards(scene, notes, drafts)
        notes.plurals += notes.clause_plurals
    drafts.sort(key=lambda draft: draft.start)
    for opener, draft in pairwise(drafts):
        if _is_an_unnamed_fraction(draft.lot):
            draft.lot = with_guessed_kind(draft.lot, [opener.lot], [])
    return drafts


def _is_an_unnamed_fraction(lot: Lot) -> bool:
    """What opens a clause is drafted last, and names it: "With 40 pages to read, Bo reads three fourths"."""
    return lot.kind == UNNAMED and lot.value is not None and lot.term.value < 1


def _introduce(scene: Scene, cast: Cast) -> None:
    is_a_deed = scene.verb not in listed("impersonal") and scene.phrases("object") and "passive" not in scene.flags
    if scene.subject and is_a_deed:
        cast.take_as_name(scene.subject)
    cast.meet(scene.subject, [slot.phrase for slot in scene.slots if slot.key != "subject"])
    if scene.verb not in ("take", "cost", "be") or scene.standards:
        cast.resolve_it(scene.subject)
    if scene.verb != "take":
        cast.note_thing(scene.subject, is_counted=any(map(is_counted, scene.phrases("object", "extent"))))


def _counts_in_standards(scene: Scene, notes: Notes, drafts: list[Draft]) -> list[Draft]:
    """The 5 cakes of "How many more eggs for 9 pies than for 5 cakes?"."""
    asked = [draft.lot.kind for draft in drafts if draft.lot.has("asked")]
    return [
        Draft(_lot(mention, standard, Labels(), notes, drafts), mention, standard)
        for standard in (scene.standards if asked else ())
        for mention in mentions_of(standard)
        if mention.phrase.head and is_counted(mention.phrase) and kind_of(mention.phrase) not in asked
    ]


def _join_part_and_whole(drafts: list[Draft]) -> None:
    """In "25 out of 55 geese left", the deed is of the 25 only."""
    part, whole = drafts[max(len(drafts) - 2, 0)], drafts[-1]
    if part.mention.slot.key == "out of":
        part, whole = whole, part
    is_partitive = whole.mention.role == "whole" and whole.mention.outer is part.mention.phrase
    is_pair = part is not whole and part.scene is whole.scene and not is_each(part.mention.phrase)
    is_drawn = (
        whole.mention.slot.key == "from" and whole.lot.has("definite") and kind_of(whole.mention.phrase) == UNNAMED
    )
    if is_pair and (
        is_partitive or is_drawn or (whole.mention.slot.key == "out of" and kind_of(part.mention.phrase) == UNNAMED)
    ):
        marks = whole.lot.marks - {"not", "unreal"} | {"whole"}
        labels = whole.lot.labels.without("doing", "to", "for", "with", "when", "hour", "sort")
        labels = labels.adding("sort", [frozenset(w.lemma for w in whole.mention.phrase.modifiers) - listed("idle")])
        whole.lot = replace(whole.lot, verb="be", act="have", at=whole.lot.at - 1, marks=marks, labels=labels)
        part.lot = replace(part.lot, kind=whole.lot.kind, other_kinds=()).marked("part")


def years_on(scene: Scene, notes: Notes) -> Term:
    """How far from now a clause about ages stands."""
    for slot in scene.slots:
        phrase = slot.phrase
        if head_of(phrase) != "year" or slot.key in ("object", "subject", "asked", "by"):
            continue
        if phrase.amount and phrase.amount.number:
            years = notes.term(phrase.amount.number)
            return -years if slot.key in ("ago", "before", "earlier") or "past" in scene.flags else years
        words = {word.norm for word in (*phrase.modifiers, phrase.determiner) if word}
        if words & {"next", "last", "a"}:
            return number(-1 if "last" in words or slot.key == "ago" else 1)
    return ZERO


def _plurals(scene: Scene) -> list[Kind]:
    phrases = [inner for slot in scene.slots for inner in within(slot.phrase)]
    kinds = (kind_of(phrase) for phrase in phrases if phrase.head and phrase.head.sense == "plural")
    return [kind for kind in kinds if kind.noun and not kind.dimension]


def _with_companions(lot: Lot, mention: Mention, notes: Notes) -> Lot:
    """ "Bo and his 4 friends" are 5 people."""
    singles = [each for each in mention.slot.phrase.conjuncts if each.head and each.head.sense != "plural"]
    others = [
        each for each in singles if not each.amount and (notes.cast.is_person(each) or head_of(each).endswith("self"))
    ]
    if mention.slot.key == "with" and lot.act == "share":
        others = [mention.phrase]  # the one who shares has a part too
    act_one_by_one = lot.has("each") and mention.slot.key == "subject"  # the deed is then told of Bo apart
    if not others or not lot.value or act_one_by_one or not notes.cast.is_person(mention.phrase):
        return lot
    return replace(lot, value=lot.value + number(len(others)))


def _inherited(scene: Scene, notes: Notes) -> Labels:
    labels = clause_labels(scene, notes.cast)
    if scene.parallel in notes.labels and scene.parallel:
        is_elsewhere = not labels.facets.keys().isdisjoint(("doing", "place"))
        return labels.over(notes.labels[scene.parallel].without("sort", *(("doing", "place") if is_elsewhere else ())))
    if scene.host in notes.labels and scene.host:
        host = notes.labels[scene.host]
        return labels.over(
            host.only("who") if "left" in scene.flags and scene.link == "ing" else host.without("sort", "doing")
        )
    return labels


def _lot(mention: Mention, scene: Scene, labels: Labels, notes: Notes, before: list[Draft]) -> Lot:
    phrase = mention.phrase
    marks = frozenset(scene.flags) | marks_of(mention, scene)
    if scene.act == "have" and scene.flags & {"left", "still", "now"} and "asked" not in marks:
        marks -= {"part"}  # "4 of them are left" tells the stock
    lot = Lot(notes.new_id(), _moment(scene, notes), notes.clause, kind_meant(mention, scene), _value(phrase, notes))
    verb, act = _deed(mention, _telling(mention, scene), lot.kind)
    labels = _own_labels(mention, scene, labels, notes, lot.kind)
    labels = labels.without("doing") if labels.slot("doing") == {verb} else labels
    heads = _heads(mention, scene)
    cues = heads | _cues(scene) | labels.words
    lot = replace(lot, labels=labels, verb=verb, act=act, marks=marks, heads=heads, cues=cues, sources=1 << lot.id)
    lot = _with_companions(_as_state(lot, mention, scene, notes.cast), mention, notes)
    earlier = [*notes.lots[-_LOOK_BACK:], *(draft.lot for draft in before)]
    if lot.kind == UNNAMED and not lot.has("asked"):
        return with_guessed_kind(lot, earlier, notes.plurals, notes.clause_plurals)
    return with_its_stuff(lot, earlier) if lot.has("gap") else lot


def _as_state(lot: Lot, mention: Mention, scene: Scene, cast: Cast) -> Lot:
    """Some amounts in the clause of a deed tell how things stand: "9 feet below sea level", "rose to 40"."""
    is_below = any(head_of(each) in listed("levels") or each.amount for each in scene.phrases("below"))
    if lot.value and (is_below or "below" in scene.flags or scene.verb == "overdraw"):
        return replace(lot, value=-lot.value, act="have", labels=lot.labels.without("place"))
    if mention.outer and _is_the_whole(mention, scene):
        whose = Labels().adding("for", cast.describe(mention.outer))
        return replace(lot, verb="be", act="have", at=lot.at - 1, labels=whose).unmarked("off")
    if _is_the_setting(mention, scene):
        return replace(lot, verb="be", act="have", at=lot.at - 1, labels=Labels()).unmarked("not").marked("whole")
    if lot.has("left") and lot.is_state and mention.slot.key == "from":
        return replace(lot, at=lot.at - 1, clause=-1).unmarked("left").marked("start")  # "$3 left from his $8"
    if lot.act in ("rise", "fall") and mention.slot.key in ("to", "from"):
        return replace(lot, verb="be", act="have").marked("now" if mention.slot.key == "to" else "start")
    return lot


def _telling(mention: Mention, scene: Scene) -> Scene:
    """In "the number of figs that she sold is 4" the deed is the selling."""
    named = mention.phrase if mention.slot.key == "asked" else scene.subject
    if scene.verb != "be" or head_of(named) not in listed("counting"):
        return scene
    return next((tail for tail in scene.tails if tail.link == "relative" and not tail.has_amount), scene)


def _heads(mention: Mention, scene: Scene) -> frozenset[str]:
    is_predicate = scene.verb == "be" and mention.slot.key in ("object", "asked")
    named = [mention.phrase, mention.outer, scene.subject if is_predicate else None]
    if mention.phrase.amount and mention.phrase.amount.asked and not mention.phrase.head:
        named += [phrase for phrase in scene.phrases("in", "as") if not phrase.determiner]
    words = (word for phrase in named if phrase for word in (*phrase.modifiers, phrase.head) if word)
    return frozenset(form for word in words for form in (word.norm, word.lemma))


def _cues(scene: Scene) -> frozenset[str]:
    nouns = nouns_and_modifiers(scene.subject, *(inner for slot in scene.slots for inner in within(slot.phrase)))
    words = (word.norm for word in (*scene.adverbs, *scene.adjectives, scene.degree) if word)
    return frozenset((*nouns, *words, *(head_of(slot.phrase) for slot in scene.slots), scene.verb, scene.root.verb))


def _moment(scene: Scene, notes: Notes) -> int:
    """What follows "after" came before the clause that it hangs on."""
    rank = 1 if "after" in scene.flags else 3 if scene.link == "before" else 2
    return (scene.sentence * 4 + rank) * SENTENCE_ROOM + notes.clause


def _value(phrase: Phrase, notes: Notes) -> Term | None:
    amount = phrase.amount
    if amount is None:
        return None if is_rest(phrase) or head_of(phrase) in listed("counting") else ONE
    told = amount.number or amount.factor
    if told:
        return notes.term(told)
    return ZERO if amount.quantifier and amount.quantifier.sense == "zero" else None


def _own_labels(mention: Mention, scene: Scene, labels: Labels, notes: Notes, kind: Kind) -> Labels:
    phrase = replace(mention.phrase, of=None) if mention.phrase is scene.multiple else mention.phrase
    if mention.outer and mention.role != "whole":
        labels = labels.adding("for", [frozenset({head_of(mention.outer)}) - listed("counting")])
    labels = labels.adding("sort", _sorts(phrase, mention, notes.cast, kind))
    if mention.slot.key == "subject" and scene.phrases("object", "asked") and phrase.head:
        labels = labels.without("who")
    if kind.dimension or kind == UNNAMED:
        aspect = next(filter(None, map(aspect_of, scale_words(mention, scene))), "")
        labels = _with_goods(labels, mention, scene, notes).adding("aspect", [frozenset({aspect} - {""})])
    return labels.adding("owner" if "who" in labels.facets else "who", notes.cast.owner(phrase))


def _sorts(phrase: Phrase, mention: Mention, cast: Cast, kind: Kind) -> Facet:
    sorts = cast.sorts(phrase)
    if mention.outer and mention.role != "whole":
        sorts |= cast.sorts(mention.outer if mention.role == "size" else replace(mention.outer, of=None)) - {"new"}
    inner = phrase.of if phrase.of and (phrase.head is None or phrase.of.conjuncts) else phrase
    if inner.conjuncts:
        return cast.describe(inner)
    idle = {
        kind.noun,
        "leave",
        "full",
        "age",
        *listed("rest"),
        *listed("money"),
        *listed("takings"),
        *listed("extremes"),
    }
    return (sorts - idle,)


def _with_goods(labels: Labels, mention: Mention, scene: Scene, notes: Notes) -> Labels:
    """A measure is also labelled by the counted things of its clause: "$6 for 3 pens"."""
    for slot in (slot for each in scene.family() for slot in each.slots if slot is not mention.slot):
        phrase = slot.phrase
        if slot.key != "subject" and any(inner.amount for inner in within(phrase)) and not kind_of(phrase).dimension:
            labels = labels.adding("for", notes.cast.describe(phrase))
    return labels


def _deed(mention: Mention, scene: Scene, kind: Kind) -> tuple[str, str]:
    verb, act = scene.verb, scene.act
    if kind.dimension != "money":
        return verb, "" if act == "take" and kind.dimension == "time" else act
    words = {head_of(each) for each in (scene.subject, mention.phrase, mention.outer)}
    is_price = mention.slot.key in ("for", "at") or scene.particle == "worth"
    words -= {"bill"} if mention.role else set()
    if verb in ("cost", "price") or (act == "have" and (is_price or words & {"cost", "price", "bill", "fee"})):
        return "cost", "cost"
    if act == "have" and words & listed("takings"):
        return "earn", "get"
    if turned := _turned_round(scene, is_price):
        return verb, turned
    if verb in listed("spending") or (verb == "make" and "payment" in words) or (is_price and act in ("get", "take")):
        return verb, "pay"
    return verb, "get" if verb in listed("earning") else act


def _turned_round(scene: Scene, is_price: bool) -> str:
    """Money goes against the verb's usual way in "was charged $6" and "rented it out for $6"."""
    if is_price and (scene.verb == "return" or (scene.verb, scene.particle) == ("rent", "out")):
        return "get"
    return "pay" if scene.verb in listed("levying") and "passive" in scene.flags else ""


def _is_the_whole(size: Mention, scene: Scene) -> bool:
    """The trail of "walked 9 miles of a 24-mile trail" is not walked, nor the sofa of "$50 on a $600 sofa" paid for."""
    if size.role != "size" or size.slot.key not in ("on", "off", "from", "along", "object"):
        return False
    parts = [each for each in scene.phrases("object") if each is not size.outer and each.amount and each.amount.number]
    is_single_thing = size.outer is not None and not size.outer.amount
    return is_single_thing and any(_are_alike(kind_of(part), kind_of(size.phrase)) for part in parts)


def _is_the_setting(content: Mention, scene: Scene) -> bool:
    """In "In a class of 45, 18 are boys" the clause says nothing of the 45."""
    subject, group = scene.subject, content.outer.head if content.outer else None
    is_in_a_group = content.slot.key == "in" and group and group.norm in listed("collections", "companies")
    return bool(is_in_a_group and subject and is_counted(subject) and kind_of(subject) == UNNAMED)


def _are_alike(one: Kind, other: Kind) -> bool:
    return (one.dimension or one.noun) == (other.dimension or other.noun) != ""
