"""Which part a figure plays in a discount, a tax, a rise or a payment, by the words around it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, cast

from wordstep.frames.statements import Role, Way
from wordstep.lexicon.meanings import NOUNS
from wordstep.lexicon.story_words import ADJUSTMENT_WAYS, ADJUSTMENTS, GENERAL, STAGES
from wordstep.reader.compose.draft import MEMORY, Draft
from wordstep.reader.compose.phrases import (
    norm,
    noun,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics.story_figures import Figure, figures_of, said
from wordstep.reader.compose.topics.wordings import words_of

_STAGES: tuple[Literal["before", "after", "new"], ...] = ("before", "after", "new")
_CUES = frozenset(word for name in ADJUSTMENTS for word in name.split() if word != "go").union(
    {"off of"},
    *(STAGES[name] for name in (*_STAGES, "sold", "takings", "worth")),
    STAGES["moving"],
)


def may_have_roles(draft: Draft, says: Predication) -> bool:
    """Whether it has any word that `role_of` goes by. Most clauses have none, and are spared the search."""
    words = draft.said | words_of(says)
    if not words.isdisjoint(_CUES) or {"from", "to"} <= words or any(word.sense == "named" for word in says.group):
        return True
    is_paying = says.lemma in STAGES["tender"] or not words.isdisjoint(NOUNS["tender"])
    return is_paying or (says.lemma in STAGES["receiving"] and any(each.role for each in draft.amounts[-MEMORY:]))


def role_of(draft: Draft, figure: Figure, figures: list[Figure]) -> Role | None:
    amount, named = figure.phrase.amount, _named_words(draft, figure)
    if sense(figure.degree) not in ("", "extra") or (amount is not None and amount.hedge):
        return None
    is_rate = figure.dimension == "percent" or figure.is_fraction
    if is_rate or (figure.is_asked and not STAGES["rate"].isdisjoint((*figure.own, *named))):
        name = _first_name([*named, *_nouns(figure), *_rate_words(figure)])
        return _sized("rate", name) if name and _is_plain_what_of(draft, figure, figures, name) else None
    name = _first_name([*_nouns(figure), *_step_words(figure)]) if _may_be_step(figure) else ""
    if name:
        return Role("change") if name == "change" and "change" in figure.near else _sized("step", name)
    return _received(draft, figure) or _stage(figure, figures, named)


def _sized(part: Literal["rate", "step"], name: str) -> Role:
    return Role(part, name, cast(Way, ADJUSTMENT_WAYS[name]))


def _first_name(words: Iterable[str]) -> str:
    return next((ADJUSTMENTS[word] for word in words if word in ADJUSTMENTS), "")


def _named_words(draft: Draft, figure: Figure) -> list[str]:
    """The words of "the regular price of a hat", when it has been reworded as "a hat costs"."""
    named = [word.span for word in figure.says.group if word.sense == "named" and figure.word == ""]
    return [word for span in named if not figure.is_size for word in draft.words(span).lower().split()]


def _nouns(figure: Figure) -> Iterator[str]:
    """ "A 5% tax", "the rate of tax", "$5 in tax"."""
    for phrase in filter(None, (figure.phrase, *reversed(figure.hosts), figure.title)):
        yield noun(phrase)
        if noun(phrase) in STAGES["rate"] | {"amount"}:
            yield from (*(word.lemma for word in phrase.modifiers), noun(phrase.of))
    yield from (noun(part.phrase) for part in figure.after[:1] if norm(part.word) in ("in", "as"))


def _is_off(figure: Figure) -> bool:
    """ "20% off" and "takes off $2", but not "laid off half" or "makes $2 off each hat"."""
    says = figure.says
    offs = [part for part in says.parts if norm(part.word) in ("off", "off of")]
    nearest = [each for each in figures_of(says) if offs and each.phrase.span < offs[0].span][-1:]
    is_followed = any(each.phrase is figure.phrase for each in nearest)
    is_taken = bool(offs) and not nearest and says.lemma in STAGES["taking"] and figure.word == ""
    is_mover = figure.phrase is says.subject and says.lemma != "be" and not says.passive  # "half get off"
    return says.lemma not in ("make", "earn") and (is_followed or is_taken) and not is_mover


def _verbs(says: Predication) -> list[str]:
    particles = [norm(part.word) for part in says.parts if part.kind == "particle"]
    return [*(f"{says.lemma} {particle}" for particle in particles), says.lemma]


def _is_said_by_verb(figure: Figure) -> bool:
    is_argument = figure.word in ("", "by") and not figure.is_size and bool(figure.part or not figure.says.parts)
    return is_argument or figure.is_asked


def _rate_words(figure: Figure) -> Iterator[str]:
    says, whole = figure.says, figure.phrase.of
    yield from (noun(part.phrase) for part in figure.after[:1] if norm(part.word) == "for")
    if _is_off(figure):
        yield "off"
    if said(whole) & STAGES["takings"] and says.lemma in STAGES["earning"]:
        yield "commission"
    if _is_said_by_verb(figure) and (whole is None or noun(whole) in STAGES["worth"]):  # Not "saves 20% of her pay".
        yield from (verb for verb in _verbs(says) if verb != "charge")
    if says.lemma in ("lose", "gain") and noun(whole) in STAGES["worth"]:
        yield "decrease" if says.lemma == "lose" else "increase"
    yield f"{says.lemma} {figure.word}"  # "marked the price up 40%"


def _may_be_step(figure: Figure) -> bool:
    return figure.is_asked or figure.dimension == "money" or is_moved(figure.says)


def _step_words(figure: Figure) -> Iterator[str]:
    says = figure.says
    if figure.dimension == "money" and _is_off(figure):
        yield "off"
    is_things = figure.phrase.of is not None or (
        figure.dimension == "count" and noun(figure.phrase) not in NOUNS["money"]
    )
    if _is_said_by_verb(figure) and not (is_things and says.lemma == "save"):
        yield from (verb for verb in _verbs(says) if verb in STAGES["moving"])
    if says.subject is not None and says.subject.size and says.lemma in STAGES["amounting"] and figure.part:
        yield noun(says.subject)  # "A 15% tip came to $6"


def is_moved(says: Predication) -> bool:
    return any(verb in STAGES["moving"] or ADJUSTMENTS.get(verb) in ("increase", "decrease") for verb in _verbs(says))


def _is_plain_what_of(draft: Draft, figure: Figure, figures: list[Figure], name: str) -> bool:
    """Where several amounts could be what rises or falls, that is left to the general rules, which find it by name."""
    if ADJUSTMENT_WAYS[name] not in ("up", "down") or figure.is_asked or len(figures) > 1:
        return True
    told = [each for _, each in draft.recent() if each.status == "told" and "weak" not in each.cues]
    return len(told) < 2 or sum(each.kind.dimension == "money" for each in told) == 1


def _received(draft: Draft, figure: Figure) -> Role | None:
    """What is got back after paying is change, and what is got after a tip is left is the tip."""
    if not figure.is_asked or figure.says.lemma not in STAGES["receiving"]:
        return None
    earlier = [amount.role for amount in draft.amounts[-MEMORY:] if amount.role]
    if "back" in figure.around and Role("tender") in earlier:
        return Role("change")
    return (
        _sized("step", "tip")
        if any(role.name == "tip" for role in earlier) and not figure.around & GENERAL["total"]
        else None
    )


def _stage(figure: Figure, figures: list[Figure], named: list[str]) -> Role | None:
    """Whether it comes before an adjustment or after: by its own words, and then by those of its clause."""
    says, titled = figure.says, figure.own.union(named)
    if figure.word in ("from", "to") and not figure.is_size and _is_a_change(figure, figures):
        return Role("before" if figure.word == "from" else "after")
    if figure.dimension == "money" and _is_tender(figure):
        return Role("tender")
    words = titled | _clause_words(figure, figures)
    if says.lemma in STAGES["sold"] or (words & STAGES["sold"] - {"sell"} and "tax" not in words):
        return Role("before" if words & STAGES["before"] else "sold")
    is_paid = says.lemma in STAGES["paying"] or (says.lemma in STAGES["buying"] and figure.word == "for")
    words |= {"after"} if is_paid and any(map(_is_allowed_for, figures)) else set()
    return next((Role(part) for each in (titled, words) for part in _STAGES if each & STAGES[part]), None)


def _clause_words(figure: Figure, figures: list[Figure]) -> frozenset[str]:
    """All of them if it is the clause's one amount. But "a $70 coat is on sale" tells the old price."""
    near = figure.near if figure.part else frozenset()
    if [each for each in figures if each.dimension == figure.dimension or each.is_asked] != [figure]:
        return near
    return near | figure.around - (STAGES["new"] & said(figure.says.verb) if figure.part else STAGES["new"])


def _is_a_change(figure: Figure, figures: list[Figure]) -> bool:
    is_between = {"from", "to"} <= {each.word for each in figures}
    is_said_so = figure.says.lemma in STAGES["going"] or bool(figure.around & STAGES["rate"])
    return is_moved(figure.says) or (is_between and is_said_so)


def _is_allowed_for(figure: Figure) -> bool:
    """ "She paid $30 with a 10% discount" and "got it for $30 at 10% off" tell what was left to pay."""
    return figure.word in ("with", "at") and (_first_name(_nouns(figure)) == "discount" or _is_off(figure))


def _is_tender(figure: Figure) -> bool:
    is_note = figure.is_size and noun(figure.hosts[-1]) in NOUNS["tender"] and figure.word not in ("on", "for")
    is_handed = is_note or figure.word in ("with", "using") or (figure.word == "" and "for" not in figure.near)
    return (figure.says.lemma in STAGES["tender"] and is_handed) or (is_note and figure.word == "from")
