"""Ways of saying that someone has, or that something is, so much."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Cue
from wordstep.frames.syntax import Amount, Part, Phrase, Word
from wordstep.lexicon.meanings import IDIOMS, MODIFIERS, NOUNS, VERBS
from wordstep.reader.compose.attributes import about, valued
from wordstep.reader.compose.constructions import Constructions
from wordstep.reader.compose.phrases import (
    ASKED,
    adverbs,
    as_object,
    has,
    has_number,
    is_attribute,
    is_measured,
    is_named,
    is_person,
    is_plural,
    is_what,
    modifiers,
    norm,
    noun,
    number,
    times_as_much,
)
from wordstep.reader.compose.predications import Predication

RULES = Constructions()
_IDIOM_CUES: dict[str, Cue] = {"start": "start", "now": "now"}


@RULES.rule(
    "left with",
    verbs=["be", "leave"],
    good=["Bo is left with 5 figs.", "That left Bo with $3."],
    bad=["Bo left with his dog."],
)
def left_with(predication: Predication) -> Predication | None:
    held = next((part for part in predication.parts if norm(part.word) == "with" and is_measured(part.phrase)), None)
    is_left = predication.lemma == "be" and "left" in adverbs(predication.parts)
    is_left |= (
        predication.lemma == "leave" and held is not None and has(held.phrase, "money") and not predication.objects
    )
    if held is None or not (is_left or (predication.lemma == "leave" and any(map(is_person, predication.objects)))):
        return None
    return predication.with_verb("have").but(
        subject=predication.subject if is_left else predication.objects[0],
        parts=[as_object(held.phrase), *(part for part in predication.adjuncts if part is not held)],
        cues=predication.cues | {"left"},
        group=(),
        host=None,
    )


@RULES.rule(
    "left as it is", verbs=["leave"], good=["Bo left 4 plain.", "Bo left 4 empty."], bad=["Bo left 4 plain rolls."]
)
def left_as_it_is(predication: Predication) -> Predication | None:
    """To leave some plain takes none away: it says that they are plain."""
    things = predication.objects[0] if len(predication.objects) == 1 else None
    if things is None or not number(things) or things.head or not things.modifiers:
        return None
    conditions = [Part("adjective", word) for word in things.modifiers]
    return predication.with_verb("be").but(subject=replace(things, modifiers=()), parts=conditions, group=())


@RULES.rule(
    "leaving",
    verbs=["leave"],
    good=["Bo sold 3 figs, leaving 5 figs.", "That leaves 4 figs."],
    bad=["Bo leaves 3 figs on a dish."],
)
def leaving(predication: Predication) -> Predication | None:
    subject, objects = predication.subject, predication.objects
    is_outcome = predication.link == "ing" or (subject is not None and not is_named(subject) and not is_person(subject))
    if not is_outcome or len(objects) != 1 or not is_measured(objects[0]):
        return None
    cues = predication.cues | {"left"}
    return predication.with_verb("be").but(
        subject=objects[0], parts=predication.adjuncts, cues=cues, group=(), host=None
    )


@RULES.rule(
    "new total",
    verbs=["make", "bring"],
    good=["Some joined, making 20 in all.", "That brings the total to 9."],
    bad=["Bo is making 20 hats."],
)
def new_total(predication: Predication) -> Predication | None:
    objects, to = predication.objects, [part.phrase for part in predication.parts if norm(part.word) == "to"]
    if len(objects) != 1:
        return None
    is_made = predication.lemma == "make" and predication.link == "ing" and "total" in adverbs(predication.parts)
    is_brought = (
        predication.lemma == "bring" and noun(objects[0]) in NOUNS["counting"] and bool(to) and has_number(to[0])
    )
    if not (is_made or is_brought):
        return None
    count = objects[0] if is_made else to[0]
    return predication.with_verb("be").but(
        subject=count, parts=[], cues=predication.cues | {"now"}, group=(), host=None
    )


@RULES.rule(
    "come to be",
    verbs=VERBS["resizing"],
    good=["The club grew to 20.", "The herd fell to 9 cows."],
    bad=["The club grew by 20."],
)
def come_to_be(predication: Predication) -> Predication | None:
    """What grows or falls to so many has that many from then on."""
    to = next((part for part in predication.parts if norm(part.word) == "to" and number(part.phrase)), None)
    if to is None or predication.objects or predication.passive:
        return None
    if any(norm(part.word) in ("from", "by") for part in predication.parts) or has(to.phrase, "unit"):
        return None
    others = [part for part in predication.parts if part is not to]
    return predication.with_verb("have").but(
        parts=[as_object(to.phrase), *others], cues=predication.cues | {"now"}, group=()
    )


@RULES.rule("become", verbs=["become"], good=["Its weight becomes 6 kg."], bad=["Bo becomes a baker."])
def become(predication: Predication) -> Predication | None:
    if not any(map(is_measured, predication.objects)) or is_measured(predication.subject):
        return None
    return predication.with_verb("be").but(cues=predication.cues | {"now"}, group=())


@RULES.rule("gauge", verbs=VERBS["gauging"], good=["The scale reads 9 pounds."], bad=["Bo reads 9 pages."])
def gauge(predication: Predication) -> Predication | None:
    """What a scale or a counter shows is how things stand."""
    subject = predication.subject
    is_gauge = noun(subject) in NOUNS["gauges"] or (subject is not None and norm(subject.head) == "it")
    if not is_gauge or not any(map(is_measured, predication.objects)):
        return None
    return predication.with_verb("have")


@RULES.rule("debt", verbs=["owe"], good=["Bo owes Al $9.", "How much does he still owe?"], bad=["Bo paid Al $9."])
def debt(predication: Predication) -> Predication | None:
    """What is owed has to be paid."""
    return predication.with_verb("pay").but(mode="needed")


@RULES.rule(
    "left to someone", verbs=["leave"], good=["The mice left him 4.", "That left Bo 9 figs."], bad=["Bo left 4 figs."]
)
def left_to_someone(predication: Predication) -> Predication | None:
    """What an animal or an event leaves someone is what they have left. What a person leaves them may be a gift."""
    objects, subject = predication.objects, predication.subject
    if len(objects) != 2 or (is_person(subject) and not has(subject, "animal")):
        return None
    return predication.with_verb("have").but(
        subject=objects[0], parts=[as_object(objects[1])], cues=predication.cues | {"left"}, group=(), host=None
    )


@RULES.rule(
    "to go",
    verbs=["have", "be"],
    good=["Bo has 5 miles to go.", "There are 3 laps to go."],
    bad=["Bo has 5 places to go to."],
)
def to_go(predication: Predication) -> Predication | None:
    """What there is "to go" is what is left."""
    aside = next((each for each in predication.asides if each.lemma == "go" and not each.parts), None)
    if aside is None or aside.link != "to" or not predication.is_measured:
        return None
    return predication.but(
        asides=[each for each in predication.asides if each is not aside], cues=predication.cues | {"left"}
    )


@RULES.rule("have got", good=["Bo has got 5 figs.", "How many has she got?"], bad=["Bo got 5 figs."])
def have_got(predication: Predication) -> Predication | None:
    if [word.norm for word in predication.group] not in (["has", "got"], ["have", "got"]):
        return None
    return predication.with_verb("have").but(cues=predication.cues - {"past"}, group=())


@RULES.rule(
    "room for",
    verbs=["have", "be"],
    good=["A bus has room for 40 people.", "There is space for 9 cars."],
    bad=["Bo has a room for guests."],
)
def room_for(predication: Predication) -> Predication | None:
    room = next((each for each in predication.phrases if noun(each) in ("room", "space") and not each.determiner), None)
    parts = [*predication.parts, *(room.parts if room else ())]
    held = next((part for part in parts if norm(part.word) == "for" and is_measured(part.phrase)), None)
    if room is None or held is None or is_measured(room):
        return None
    others = [part for part in predication.adjuncts if part is not held]
    subject = None if room is predication.subject else predication.subject
    cues = predication.cues | {"able"}
    return predication.with_verb("hold").but(
        subject=subject, parts=[as_object(held.phrase), *others], cues=cues, group=()
    )


@RULES.rule(
    "left with someone", verbs=["be", "remain"], good=["5 figs are left with Bo."], bad=["5 figs are left with spots."]
)
def left_with_someone(predication: Predication) -> Predication | None:
    holder = next((part for part in predication.parts if norm(part.word) == "with" and is_person(part.phrase)), None)
    is_left = predication.lemma == "remain" or "left" in adverbs(predication.parts)
    if holder is None or not is_left or not is_measured(predication.subject) or is_measured(holder.phrase):
        return None
    parts = [as_object(predication.subject), *(part for part in predication.parts if part is not holder)]
    return predication.with_verb("have").but(
        subject=holder.phrase, parts=parts, cues=predication.cues | {"left"}, group=()
    )


@RULES.rule(
    "margin",
    verbs={"lose", *VERBS["beating"]},
    good=["Bo beat Al by 8 points.", "Bo lost to Al by 2 goals."],
    bad=["Bo beat 3 eggs."],
)
def margin(predication: Predication) -> Predication | None:
    """To beat someone by so much is to do so much more."""
    by = next((part for part in predication.parts if norm(part.word) == "by" and is_measured(part.phrase)), None)
    losers = (
        [part.phrase for part in predication.parts if norm(part.word) == "to"] if predication.lemma == "lose" else []
    )
    rivals = predication.objects if predication.lemma in VERBS["beating"] else losers
    if by is None or by.phrase is None or by.phrase.amount is None or len(rivals) != 1 or predication.verb is None:
        return None
    word = "fewer" if losers else "more"
    amount = replace(
        by.phrase.amount, degree=Word(predication.verb.span, word, word, word, "less" if losers else "more")
    )
    than = Predication(predication.span, "than", parts=[as_object(rivals[0])])
    return predication.with_verb("score").but(
        parts=[as_object(replace(by.phrase, amount=amount))], standard=than, group=()
    )


@RULES.rule(
    "idiom",
    verbs={verb for verb, _ in IDIOMS},
    good=["Bo starts with 5 figs.", "A cake calls for 2 eggs."],
    bad=["Bo starts with a song."],
)
def idiom(predication: Predication) -> Predication | None:
    """A verb and a preposition that the lexicon lists as a plainer verb."""
    part = next((each for each in predication.parts if _is_idiom(predication, each)), None)
    if part is None or part.word is None:
        return None
    verb, *cues = IDIOMS[predication.lemma, part.word.norm]
    places = [Part("preposition", replace(part.word, sense="place", norm="in"), each) for each in predication.objects]
    particles = [each for each in predication.parts if each.kind == "particle"]
    others = [each for each in predication.adjuncts if each is not part and each not in particles]
    group = (*predication.group, *(each.word for each in particles if each.word), part.word)
    return predication.with_verb(verb).but(
        parts=[as_object(part.phrase), *places, *others],
        cues=predication.cues | {_IDIOM_CUES[cue] for cue in cues},
        group=() if places else group,
    )


def _is_idiom(predication: Predication, part: Part) -> bool:
    meaning = IDIOMS.get((predication.lemma, norm(part.word)))
    if not meaning or not is_measured(part.phrase) or any(map(is_measured, predication.objects)):
        return False
    return has(part.phrase, "money") if meaning[0] == "cost" else not is_measured(predication.subject)


@RULES.rule(
    "equal to", verbs=["be"], good=["The cost of a hat is equal to the cost of a cap."], bad=["The piles are equal."]
)
def equal_to(predication: Predication) -> Predication | None:
    """ "Is equal to" and "is the same as" say "is", or "is as much as" when the other side has no number."""
    said = [part for part in predication.parts if _says_equal(part)]
    to = next((part for part in predication.parts if norm(part.word) == "to" and part.phrase), None)
    if not said or not (to or predication.standard):
        return None
    parts = [part for part in predication.parts if part is not said[0] and part is not to]
    than = predication.standard or Predication(predication.span, "than", parts=[as_object(to.phrase if to else None)])
    if than.objects and is_measured(than.objects[0]):
        return predication.but(parts=[*than.parts, *parts], standard=None)
    as_much = Phrase(said[0].span, amount=Amount(degree=Word(said[0].span, "as", "as", "as", "as")))
    return predication.but(parts=[as_object(as_much), *parts], standard=than)


def _says_equal(part: Part) -> bool:
    is_same = part.kind == "object" and part.phrase is not None and not is_named(part.phrase)
    words = modifiers(part.phrase) if is_same and part.phrase else {norm(part.word) or noun(part.phrase)}
    return part.kind in ("object", "adjective") and not MODIFIERS["equal"].isdisjoint(words)


@RULES.rule(
    "times a thing", verbs=["be"], good=["Bo's yard is 3 times Al's yard."], bad=["Bo's age is 3 times Al's age."]
)
def times_a_thing(predication: Predication) -> Predication | None:
    """One thing is so many times another when it is so many times as much."""
    value = predication.objects[0] if len(predication.objects) == 1 else None
    if value is None or predication.standard or not (as_much := times_as_much(value)):
        return None
    return predication.swapped(value, as_much)


@RULES.rule(
    "cut up", verbs=VERBS["cutting"], good=["Bo cut a pie into 8 slices."], bad=["Bo cut 8 feet of rope into 4 pieces."]
)
def cut_up(predication: Predication) -> Predication | None:
    """What is cut into parts is from then on so many parts of it."""
    into = next((part for part in predication.parts if norm(part.word) == "into" and number(part.phrase)), None)
    thing = predication.subject if predication.passive else next(iter(predication.objects), None)
    if into is None or into.phrase is None or not is_named(thing):
        return None
    if thing is None or is_measured(thing) or noun(into.phrase) not in NOUNS["cuts"] or is_plural(thing):
        return None
    whole = replace(thing, determiner=None, owner=None, modifiers=(), span=(thing.head or thing).span)
    others = [part for part in predication.adjuncts if part is not into and part.kind != "particle"]
    pieces = as_object(replace(into.phrase, of=into.phrase.of or whole))
    return predication.with_verb("have").but(subject=thing, parts=[pieces, *others], group=())


@RULES.rule(
    "attribute",
    verbs=["be", "equal", "total"],
    good=["The cost of a hat is $5.", "What is the number of figs?"],
    bad=["The hat is $5."],
)
def attribute(predication: Predication) -> Predication | None:
    """ "The number of figs that Bo ate is 5" is "Bo ate 5 figs"."""
    subject, objects = predication.subject, predication.objects
    if subject is None or len(objects) != 1:
        return None
    value = replace(objects[0], head=None, amount=ASKED) if is_what(objects[0]) else objects[0]
    if is_attribute(value) and not is_measured(value):
        subject, value = value, subject
    if noun(subject) in NOUNS["money"] and subject.owner is not None and subject.head is not None:
        subject = replace(subject, head=replace(subject.head, lemma="savings"))
    plain = about(subject, predication.but(parts=predication.adjuncts)) if is_measured(value) else None
    return valued(plain, value) if plain else None
