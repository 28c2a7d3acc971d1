"""Tells random problems about classes and individuals, in varied wordings."""

from __future__ import annotations

from itertools import pairwise
from random import Random

from wordstep.evals.logic.oracle import Categorical, class_verdict
from wordstep.frames.terms import term_id

# Some share a head word or a modifier, which must not merge them.
_CLASSES = (
    ("wooden spoon", "wooden spoons"), ("wooden chair", "wooden chairs"), ("silver spoon", "silver spoons"),
    ("night nurse", "night nurses"), ("old oak tree", "old oak trees"), ("field mouse", "field mice"),
    ("tall person", "tall people"), ("paper box", "paper boxes"), ("wild berry", "wild berries"),
    ("sheep", "sheep"), ("otter", "otters"), ("thief", "thieves"), ("child", "children"), ("glimp", "glimps"),
    ("quorbus", "quorbuses"), ("early riser", "early risers"),
)  # fmt: skip
_INDIVIDUALS = ("Noor", "Ravi", "Mary Ann", "the green lamp", "Unit seven", "Z")
_WORDINGS = {
    "all": ("all {Ss} are {Ps}", "every {S} is {aP}", "each {S} is {aP}", "{Ss} are {Ps}", "no {S} is not {aP}",
            "all things that are {Ss} are {Ps}", "everything that is {aS} is {aP}", "only {Ps} are {Ss}"),
    "no": ("no {Ss} are {Ps}", "no {S} is {aP}", "{Ss} are not {Ps}", "every {S} is not {aP}",
           "nothing that is {aS} is {aP}"),
    "some": ("some {Ss} are {Ps}", "some {S} is {aP}", "a certain {S} is {aP}", "there is {aS} that is {aP}",
             "at least one {S} is {aP}"),
    "some_not": ("some {Ss} are not {Ps}", "not every {S} is {aP}", "not all {Ss} are {Ps}", "one {S} is not {aP}"),
    "is": ("{S} is {aP}",),
    "is_not": ("{S} is not {aP}",),
}  # fmt: skip
_QUESTIONS = {"all": "is every {S} {aP}?", "some": "is some {S} {aP}?", "is": "is {S} {aP}?"}
_QUANTIFIED = ("all", "no", "some", "some_not")

Noun = tuple[str, str]
Sentence = tuple[str, Noun, Noun]


def membership_problem(random: Random) -> tuple[str, str | None]:
    classes = random.sample(_CLASSES, random.randint(3, 7))
    name = random.choice(_INDIVIDUALS)
    premises: list[Sentence] = [(random.choice(("all", "all", "all", "no")), a, b) for a, b in pairwise(classes)]
    premises.append((random.choice(("is", "is", "is", "is_not")), (name, name), random.choice(classes[:2])))
    random.shuffle(premises)
    first, second = sorted(random.sample(range(len(classes)), 2))
    if random.randrange(4):
        claim = (random.choice(("is", "is", "is_not")), (name, name), classes[second])
    else:
        claim = (random.choice(_QUANTIFIED), classes[first], classes[second])
    if claim[0] in _QUESTIONS and random.randrange(3):
        question = _filled(_QUESTIONS[claim[0]], claim)
    else:
        question = f"Is the following statement true, false, or unknown? {_told(claim, random)}"
    text = " ".join([*(_told(premise, random) for premise in premises), question[0].upper() + question[1:]])
    return text, _agreed(*_verdicts(premises, claim))


def syllogism_problem(random: Random) -> tuple[str, str | None]:
    classes = random.sample(_CLASSES, random.choice((3, 3, 4, 5)))
    premises: list[Sentence] = []
    for pair in pairwise(classes):
        subject, predicate = pair if random.randrange(3) else pair[::-1]
        premises.append((random.choice(("all", "all", *_QUANTIFIED)), subject, predicate))
    ends = (classes[0], classes[-1]), (classes[-1], classes[0])
    claims = [(form, subject, predicate) for form in _QUANTIFIED for subject, predicate in ends]
    # Few random conclusions follow, so half the time one that does is chosen, if there is one.
    following = [claim for claim in claims if "yes" in _verdicts(premises, claim)]
    claim = random.choice(following if following and random.randrange(2) else claims)
    conclusion = f"{random.choice(('Therefore,', 'So', 'Hence'))} {_filled(random.choice(_WORDINGS[claim[0]]), claim)}."
    text = " ".join([*(_told(premise, random) for premise in premises), conclusion])
    return text, _agreed(
        *(verdict and ("valid" if verdict == "yes" else "invalid") for verdict in _verdicts(premises, claim))
    )


def _verdicts(premises: list[Sentence], claim: Sentence) -> tuple[str | None, str | None]:
    """Without existential import, and with it."""
    told = [_categorical(premise) for premise in premises]
    return class_verdict(told, _categorical(claim), False), class_verdict(told, _categorical(claim), True)


def _agreed(without: str | None, inhabited: str | None) -> str | None:
    return without if inhabited in (without, None) else None


def _categorical(sentence: Sentence) -> Categorical:
    form, subject, predicate = sentence
    subject_id = term_id(subject[1], "individual" if form.startswith("is") else "class")
    return Categorical(form, subject_id, term_id(predicate[1], "class"))


def _told(sentence: Sentence, random: Random) -> str:
    text = _filled(random.choice(_WORDINGS[sentence[0]]), sentence)
    return f"{text[0].upper()}{text[1:]}."


def _filled(wording: str, sentence: Sentence) -> str:
    _, (subject, subjects), (predicate, predicates) = sentence
    a_subject, a_predicate = (f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}" for noun in (subject, predicate))
    return wording.format(S=subject, Ss=subjects, aS=a_subject, Ps=predicates, aP=a_predicate)
