"""Makes scenes of clause frames, and joins each to its host, its parallel and its standards."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Clause, Part, Phrase, Sentence, Word
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.acts import act_of
from wordstep.solver.verifier.second_reading.distributing import carry_each
from wordstep.solver.verifier.second_reading.rewording import reword
from wordstep.solver.verifier.second_reading.scenes import Scene, Slot, head_of, is_counted, within
from wordstep.solver.verifier.second_reading.words import listed, measured_by

_DEPENDENT = ("to", "ing", "relative")


_MODALS = {"future": "future", "able": "able", "need": "need", "maybe": "unsure"}


_PHRASE_KINDS = ("object", "asked", "time", "extent")


def scenes_of(sentences: Sequence[Sentence], lexicon: Lexicon) -> list[Scene]:
    scenes: list[Scene] = []
    for index, sentence in enumerate(sentences):
        row: list[Scene] = []
        for clause in sentence:
            _place(clause, index, row, lexicon)
        _adopt_openers(row)
        for scene in row:
            if (
                scene.parallel
                and not scene.parallel.standards
                and _compares(scene.parallel)
                and not any(map(_is_just_that, scene.standards))
            ):
                scene.parallel.standards = scene.standards
            _mark_goal(scene, row)
            _raise_verb(scene)
            _name_the_asked(scene)
        reword(row)
        for scene, following in pairwise(row):
            if (
                any(
                    each.link == "whenever" and "joined by in case" not in each.flags and "not" not in each.flags
                    for each in (scene, following)
                )
                and scene.has_amount != following.has_amount
            ):
                (scene if scene.has_amount else following).flags.add("each time")
            if following.link == "before" and scene.act == "have":
                scene.flags.add("earlier")
        scenes += row
    return scenes


def _place(clause: Clause, sentence: int, row: list[Scene], lexicon: Lexicon, host: Scene | None = None) -> None:
    scene = _scene(clause, sentence)
    if clause.link == "than" and row:
        scene.act = act_of(scene, lexicon)
        _give_standard(scene, next((earlier for earlier in reversed(row) if _compares(earlier)), row[-1].root))
        return
    if clause.link == "gap" and row:
        _fill_gap(scene, row)
    elif clause.link in _DEPENDENT and row:
        _attach(scene, host or _host_for(scene, row))
    elif scene.subject is None and row and clause.link != "command":
        _share_subject(scene, row[-1])
    scene.act = act_of(scene, lexicon)
    _find_multiple(scene)
    row.append(scene)
    for slot in scene.slots:
        if slot.phrase.relative:
            _place(slot.phrase.relative, sentence, row, lexicon, scene)
            row[-1].subject = slot.phrase.relative.subject or slot.phrase
            row[-1].flags.add("restrictive")


def qualifiers_of(phrase: Phrase, lexicon: Lexicon) -> list[Scene]:
    """What narrows an inner phrase: "the pupils who sing", "the pupils in the choir"."""
    clauses = [phrase.relative] if phrase.relative else []
    clauses += [Clause(phrase.span, "relative", parts=phrase.parts)] if phrase.parts else []
    scenes = [_scene(clause, 0) for clause in clauses]
    for scene in scenes:
        scene.link, scene.act = "relative", act_of(scene, lexicon) if scene.verb else "have"
    return scenes


def _give_standard(standard: Scene, compared: Scene) -> None:
    """A rate after the standard is of both sides: "more miles than Jo in an hour"."""
    shared = [slot for slot in standard.slots[1:] if slot.key in ("a", "an", "per") or _is_one_period(slot.phrase)]
    if _is_just_that(standard):
        shared = standard.slots[1:]
    standard.slots = [slot for slot in standard.slots if slot not in shared]
    compared.slots += shared
    if compared.multiple:
        compared.standards, compared.multiple = [], None
    compared.standards.append(standard)


def _is_just_that(standard: Scene) -> bool:
    """In "3 more than that on Monday", Monday is said of the amount itself."""
    first = standard.slots[0].phrase if standard.slots else None
    word = first and (first.head or first.determiner)
    return bool(first and word and word.norm in ("that", "this") and not (standard.verb or first.of or first.modifiers))


def _is_one_period(phrase: Phrase) -> bool:
    is_any = phrase.determiner and phrase.determiner.norm in ("a", "an", "each", "every")
    return bool(is_any and phrase.head and {"unit", "time"} <= phrase.head.traits)


def _find_multiple(scene: Scene) -> None:
    for slot in scene.slots:
        for phrase in slot.phrase.conjuncts or (slot.phrase,):
            if phrase.of and not scene.standards and _is_multiple(phrase, slot, scene):
                scene.multiple = phrase
                standard = Scene(scene.sentence, "than", slots=[Slot("object", "", phrase.of)], start=phrase.span[0])
                scene.standards.append(standard)


def _is_multiple(phrase: Phrase, slot: Slot, scene: Scene) -> bool:
    """ "Half the number of ..." compares two amounts, where "half of the figs" takes a part of one."""
    amount, of = phrase.amount, phrase.of
    if not amount or not of or phrase.head or amount.degree:
        return False
    if amount.factor or not amount.number or not (amount.number.percent or amount.number.value < 1):
        return bool(amount.factor)
    is_equation = scene.verb in ("be", "cost", "weigh") and slot.key == "object"
    if is_equation and head_of(scene.subject) not in ("there", "this", "that", "which", "it"):
        return scene.link != "relative" and not (of.determiner and of.determiner.sense == "indefinite")
    is_other = of.of or (of.determiner and of.determiner.norm == "that") or head_of(of) == "number"
    is_measure = head_of(of) in ("number", "amount", "size") or measured_by(head_of(of)) not in ("", "money")
    return bool(is_measure and is_other and not of.modifiers)


def _mark_goal(scene: Scene, row: list[Scene]) -> None:
    """ "... to have 40" and "Her goal is ..." tell what is to be reached."""
    if _is_an_aim(scene, row) or (scene.root.verb == "be" and head_of(scene.root.subject) in listed("goals")):
        scene.flags = scene.flags - {"left"} | {"need", "goal"}


def _is_an_aim(scene: Scene, row: list[Scene]) -> bool:
    if scene.link not in ("to", "purpose") or not scene.has_amount:
        return False
    asked = {
        head_of(phrase) for each in row for phrase in each.phrases("asked") if phrase.amount and phrase.amount.degree
    }
    is_reached = scene.verb in ("have", "reach") or any(head_of(phrase) in asked for phrase in scene.phrases("object"))
    return is_reached and any("question" in each.flags and each.start < scene.start for each in row)


def _scene(clause: Clause, sentence: int) -> Scene:
    scene = Scene(sentence, clause.link, clause.verb.lemma if clause.verb else "", subject=clause.subject)
    scene.start = clause.span[0]
    if clause.subject:
        _take_phrase(scene, Slot("subject", "", clause.subject))
    _take_parts(scene, (*clause.fronted, *clause.parts))
    scene.flags.update(_MODALS[word.sense] for word in clause.auxiliaries if word.sense in _MODALS)
    scene.flags.update(f"joined by {word.norm}" for word in clause.joiners)
    scene.flags.update(name for name, holds in _truths(clause, scene).items() if holds)
    if (
        scene.verb == "get"
        and clause.question
        and "present" in scene.flags
        and any(word.lemma == "have" for word in clause.auxiliaries)
    ):
        scene.verb = "have"  # "How many has she got?"
    _undo_inversion(scene)
    return scene


def _truths(clause: Clause, scene: Scene) -> dict[str, object]:
    is_asking = clause.link == "embedded" or (clause.link == "command" and scene.verb in listed("finding"))
    return {
        "not": clause.negation,
        "passive": clause.passive,
        "question": clause.question or is_asking,
        "progressive": clause.verb and clause.verb.sense == "ing" and clause.auxiliaries,
        "after": clause.link == "after" or any(word.norm == "after" for word in clause.joiners),
        "off": scene.particle == "off" or scene.phrases("off"),
        "unreal": clause.form == "past" and any(word.norm in ("almost", "nearly") for word in scene.adverbs),
        "left": any(word.norm in listed("remaining") for word in scene.adjectives),
        "would": any(word.norm == "would" for word in clause.auxiliaries),
        "perfect": any(word.lemma == "have" for word in clause.auxiliaries),
        "beforehand": _is_beforehand(clause, scene),
        "past": clause.form == "past",
        "present": clause.form in ("s", "present", "base"),
    }


def _is_beforehand(clause: Clause, scene: Scene) -> bool:
    """ "Having lost 3", "she lost 3 a week ago"."""
    is_perfect = clause.link == "ing" and any(word.norm == "having" for word in clause.auxiliaries)
    return is_perfect or (clause.form == "past" and bool(scene.phrases("ago")))


def _undo_inversion(scene: Scene) -> None:
    """In "How old is Kofi?" the subject is Kofi."""
    subject, objects = scene.subject, scene.phrases("object")
    is_named = scene.verb == "have" and any(each.head and "name" in each.head.traits for each in objects)
    if (
        (scene.verb != "be" and not is_named)
        or not subject
        or not subject.amount
        or not subject.amount.asked
        or not objects
    ):
        return
    is_many = any(word.norm == "many" for word in subject.amount.cues)
    is_pointed_at = objects[0].determiner or objects[0].owner or not (subject.head or is_many)
    if not objects[0].amount and (is_pointed_at or (_is_named(objects[0]) and not (is_many and not subject.head))):
        keys = {id(subject): "asked", id(objects[0]): "subject"}
        scene.slots = [slot._replace(key=keys.get(id(slot.phrase), slot.key)) for slot in scene.slots]
        scene.subject = objects[0]


def _is_named(phrase: Phrase) -> bool:
    return bool(phrase.head and (phrase.head.traits & {"name", "pronoun"} or phrase.head.sense != "plural"))


def _take_phrase(scene: Scene, slot: Slot) -> None:
    scene.slots.append(slot)
    _take_parts(scene, slot.phrase.parts)


def _take_parts(scene: Scene, parts: Sequence[Part]) -> None:
    for part in parts:
        if part.phrase:
            _take_part(scene, part, part.phrase)
        elif part.word:
            _take_word(scene, part.kind, part.word)


def _take_part(scene: Scene, part: Part, phrase: Phrase) -> None:
    word = part.word
    if word and (word.norm == "than" or (word.norm == "as" and _awaits_as(scene))):
        scene.standards.append(Scene(scene.sentence, "than", slots=[Slot("object", "", phrase)]))
    elif part.kind == "apposition" and (each := phrase.head or phrase.determiner) and each.norm == "each":
        scene.adverbs.append(each)
    else:
        key = word.norm if word and part.kind not in _PHRASE_KINDS else part.kind
        _take_phrase(scene, Slot(key, word.sense if word else "", phrase))


def _awaits_as(scene: Scene) -> bool:
    amount = scene.slots[-1].phrase.amount if scene.slots else None
    return bool(amount and amount.asked and amount.degree and amount.degree.sense == "as")


def _take_word(scene: Scene, kind: str, word: Word) -> None:
    if kind == "degree":
        scene.degree = word
    elif kind == "particle":
        scene.particle = scene.particle if word.sense == "place" and scene.particle else word.norm
    elif kind in ("adjective", "manner") and word.norm not in ("left", "remaining"):
        scene.adjectives.append(word)
    else:
        scene.adverbs.append(word)
        scene.flags.add("left" if word.norm in ("left", "remaining") else word.sense)


def _compares(scene: Scene) -> bool:
    amounts = (inner.amount for slot in scene.slots for inner in within(slot.phrase) if inner.amount)
    is_fraction = any(
        each.amount and each.amount.number and each.amount.number.value < 1 and each.of
        for each in scene.phrases("object")
    )
    return bool(scene.degree) or is_fraction or any(amount.degree or amount.factor for amount in amounts)


def _host_for(scene: Scene, row: list[Scene]) -> Scene:
    last = row[-1]
    compared = last if last.standards else last.root
    is_after = compared.standards and compared.standards[-1].start > last.start
    return compared.standards[-1] if is_after and not scene.has_amount else last


def _attach(scene: Scene, host: Scene) -> None:
    scene.host = host
    host.tails.append(scene)
    scene.subject = scene.subject or _understood_subject(scene, host)
    scene.flags |= host.flags & {"question", "past", "present", "future", "unreal", "after"}
    if scene.link == "to" and not scene.has_amount and (host.phrases("asked") or host.verb == "have"):
        host.flags |= scene.flags & {"total"}
    if host.verb in ("dream", "imagine", "pretend") or (host.verb, scene.link) == ("wish", "relative"):
        scene.flags.add("unreal")
    if scene.link != "relative" and not host.has_amount:
        scene.flags |= host.flags - {"passive"}
        modes = (("unreal", "unreal"), ("owed", "need"), ("meant", "plan"))
        scene.flags.update(mode for name, mode in modes if host.verb in listed(name))
        if host.verb == "go" and host.flags >= {"progressive", "present"} and len(host.slots) < 2:
            scene.flags.add("going to")
        if host.verb == "use" and scene.link == "to" and len(host.slots) < 2 and "passive" not in host.flags:
            scene.flags.add("formerly")
        if _is_only_spoken_of(scene, host):
            scene.flags.add("unsure")


def _is_only_spoken_of(scene: Scene, host: Scene) -> bool:
    """ "Promised to give", "avoided eating": a verb that only embeds a deed must be known to bring it about."""
    is_a_complement = (
        len(host.slots) < 2 and not host.adjectives and "after" not in scene.flags and "passive" not in host.flags
    )
    return (
        is_a_complement
        and host.act in ("", "act", "give", "consume")
        and host.verb not in listed("effecting", "raising", "owed", "meant")
    )


def _understood_subject(scene: Scene, host: Scene) -> Phrase | None:
    if scene.link == "relative" and host.slots:
        last = host.standards[-1] if host.standards and host.standards[-1].slots else host
        return next((slot.phrase for slot in reversed(last.slots) if slot.key != "apposition"), host.subject)
    if head_of(host.subject) in ("it", "there"):
        return next((each for each in host.phrases("object") if not is_counted(each)), host.subject)
    return host.subject


def _share_subject(scene: Scene, before: Scene) -> None:
    scene.subject = (before if before.link in ("to", "ing") else before.root).subject
    scene.flags.add("same subject")
    carry_each(scene, before.root)
    if not before.has_amount:  # "Every day she goes out and picks 3"
        scene.slots += [slot for slot in before.slots if slot.key == "time" and _is_one_period(slot.phrase)]
    if before.link == "to" and not scene.flags & {"past", "already"}:
        scene.flags |= before.flags & {"plan", "need", "unreal"}


def _fill_gap(scene: Scene, row: list[Scene]) -> None:
    told = [earlier for earlier in row if earlier.has_amount] or row[-1:]
    model = next((each for each in reversed(told) if "restrictive" not in each.flags), told[-1])
    objects = scene.phrases("object", "extent")
    has_more = len(objects) > 1 or "passive" in model.flags
    if len(objects) > len(model.phrases("object", "extent")) and has_more and not is_counted(objects[0]):
        scene.slots = [slot._replace(key="subject") if slot.phrase is objects[0] else slot for slot in scene.slots]
        scene.subject = objects[0]
    scene.parallel, scene.verb, scene.particle = model, model.verb, scene.particle or model.particle
    scene.flags |= model.flags - {"each", "total", "same subject"} | {"gap", "" if scene.subject else "same subject"}
    scene.subject = scene.subject or model.subject
    carry_each(scene, model)


def _adopt_openers(row: list[Scene]) -> None:
    """ "After eating 3 figs, she had 9": an opening participle or infinitive takes the subject that follows."""
    if row and row[0].link in ("to", "ing"):
        main = next((scene for scene in row[1:] if scene.subject and scene.host is None), None)
        for scene in row[: row.index(main)] if main else ():
            scene.subject = scene.subject or (
                main.subject if main and main.subject and not is_counted(main.subject) else None
            )
        if main and row[0].link == "to":
            row[0].host = main
            main.tails.append(row[0])


def _raise_verb(scene: Scene) -> None:
    """In "4 decided to leave" and "How many does he have to buy?" the amount belongs to the infinitive."""
    tail = next((tail for tail in scene.tails if tail.link == "to" and not tail.has_amount), None)
    is_raising = scene.verb in listed("raising") or any(word.norm == "able" for word in scene.adjectives)
    if tail is None or not is_raising or any(map(is_counted, scene.phrases("object"))):
        return
    is_asked = bool(scene.phrases("asked"))
    if (
        is_asked and (scene.flags & {"left", "still"} or (scene.verb == "need" and tail.act != "pay"))
    ) or not scene.has_amount:
        return
    scene.flags |= {"need"} if scene.verb in listed("owed") else set()
    scene.verb, scene.particle, scene.act = tail.verb, tail.particle, tail.act


def _name_the_asked(scene: Scene) -> None:
    """ "What is the cost of ...?" and "Find the number of ..." ask for the amount that a noun names."""
    asked = _asked_by_name(scene) if "question" in scene.flags and not scene.host else None
    if asked:
        named = replace(asked, amount=Amount(asked=True))
        scene.slots = [Slot("asked", "", named) if slot.phrase is asked else slot for slot in scene.slots]
        if scene.link == "command":
            scene.verb, scene.act = "be", "have"
        if scene.subject is asked:
            scene.subject = None


def _asked_by_name(scene: Scene) -> Phrase | None:
    phrases = [slot.phrase for slot in scene.slots]
    if any(phrase.amount and phrase.amount.asked for phrase in phrases):
        return None
    for phrase in phrases:
        is_what = head_of(phrase) == "what" and (scene.verb != "be" or scene.particle == "worth")
        if is_what or (phrase.determiner and phrase.determiner.norm == "what"):
            return phrase
    named = [phrase for phrase in scene.phrases("object", "subject", "asked") if head_of(phrase) != "what"]
    is_asking = "what" in map(head_of, phrases) or (scene.link == "command" and scene.verb in listed("finding"))
    return named[0] if named and is_asking and not (named[0].amount and named[0].amount.number) else None
