"""Discount, tax, tip, commission, profit, a rise or a fall, and change from a bill: which part each amount plays."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.graph import Label
from wordstep.frames.statements import Amount, Cue, Flow, Kind, Mark, Role, Stated
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import NOUNS, Scale
from wordstep.lexicon.story_words import ADJUSTMENT_WAYS, ADJUSTMENTS, STAGES
from wordstep.reader.compose.describing import thing_kind
from wordstep.reader.compose.draft import MEMORY, Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT, in_use, is_money, kind_of, last_kind, latest, unit_kind
from wordstep.reader.compose.marks import marks_of
from wordstep.reader.compose.mentions import mention
from wordstep.reader.compose.phrases import (
    asks_with,
    is_attribute,
    is_each,
    is_measured,
    is_named,
    is_time,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import resolve
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics.story_figures import Figure, figures_of, said

_OF_ANYTHING = ("up", "down", "either")


def adjustment(draft: Draft, predication: Predication) -> bool:
    """Adds each rate itself. The other amounts are told as ever, and then given their parts."""
    figures = figures_of(predication)
    roles = {figure: role for figure in figures if (role := _role(draft, figure, figures))}
    is_adjusted = any(amount.role and amount.role.name for amount in draft.amounts[-MEMORY:])
    if not (roles or (is_adjusted and predication.question)) or predication.denied:
        return False
    rates = [figure for figure, role in roles.items() if role.part == "rate"]
    first, statements = len(draft.amounts), len(draft.statements)
    rest = _without(predication, rates)
    if rest is not None and not _tells_ends(roles, figures):
        mention(draft, rest, bool(tell(draft, rest)))
    else:
        marks_of(draft, predication, None)
        for figure in figures:
            if figure not in rates:
                _tell_alone(draft, figure, roles.get(figure))
    stated = {each.spans[0]: each.amount for each in draft.statements[statements:] if isinstance(each, Stated)}
    for figure, role in roles.items():
        count = number(figure.phrase)
        index = stated.get(count.span) if count else draft.asked
        if role.part == "rate":
            _tell_rate(draft, figure, role)
        elif index is not None and index >= first:
            draft.revise(index, role=role, cues=draft.amounts[index].cues | _order(figure, role))
    for figure in figures:
        if figure.is_asked and draft.asked is not None and draft.asked >= first:
            _ask_for_money(draft, draft.asked, figure)
    return True


def _tells_ends(roles: dict[Figure, Role], figures: list[Figure]) -> bool:
    """ "It rose from 8 to 10" and "the tax on a $60 hat is $3" tell two amounts of one adjustment, and no event."""
    is_defined = len(figures) > 1 and any(figure.title and role.part == "step" for figure, role in roles.items())
    return is_defined or {"from", "to"} <= {
        each.word for each, role in roles.items() if role.part in ("before", "after")
    }


def _ask_for_money(draft: Draft, index: int, asked: Figure) -> None:
    """ "How much change", "what is the tip" and "what is her share" ask for money, and name nothing to count."""
    amount = draft.amounts[index]
    role = amount.role or Role("after")
    is_named = role.part == "change" or (role.part == "step" and role.way not in _OF_ANYTHING)
    is_sum = asked.own & STAGES["sums"] or (asked.dimension == "" and asks_with(asked.phrase, "much"))
    is_open = not amount.kind.plural or (amount.kind.dimension == "count" and is_sum)
    if amount.status != "bare" and asked.unit is None and latest(draft, is_money) and (is_named or is_open):
        kind = in_use(draft, Scale("money"))
        label = Label(f"the {role.name or 'change'}", "is", "", "") if is_named else amount.label
        draft.revise(index, kind=kind, label=replace(label, singular=kind.singular, plural=kind.plural))


def _role(draft: Draft, figure: Figure, figures: list[Figure]) -> Role | None:
    named = _named_words(draft, figure)
    is_rate = figure.dimension == "percent" or _is_fraction(figure)
    is_rate = is_rate or (figure.is_asked and not STAGES["rate"].isdisjoint((*figure.own, *named)))
    if figure.degree is not None or (figure.phrase.amount and figure.phrase.amount.hedge):
        return None
    if name := _name(figure, is_rate, named if is_rate else ()):
        if name == "change" and not is_rate and "change" in figure.near:
            return Role("change")
        return Role("rate" if is_rate else "step", name, ADJUSTMENT_WAYS[name])  # type: ignore[arg-type]
    if figure.is_asked and not is_rate and figure.says.lemma in STAGES["receiving"]:
        earlier = [amount.role for amount in draft.amounts[-MEMORY:] if amount.role]
        if "back" in figure.around and Role("tender") in earlier:
            return Role("change")
        if tips := [role for role in earlier if role.name == "tip"]:
            return tips[0]._replace(part="step")
    return None if is_rate else _stage(draft, figure, figures)


def _is_fraction(figure: Figure) -> bool:
    return figure.value is not None and figure.value < 1 and figure.phrase.head is None


def _name(figure: Figure, is_rate: bool, named: Sequence[str] = ()) -> str:
    """The adjustment that it is the size of, by its noun, by the words after it, or by its verb."""
    says, words = figure.says, [*named]
    for phrase in filter(None, (figure.phrase, *reversed(figure.hosts), figure.title)):
        is_empty = noun(phrase) in STAGES["rate"] | {"amount"}
        words += [noun(phrase), *([word.lemma for word in phrase.modifiers] + [noun(phrase.of)] if is_empty else [])]
    for part in figure.after[:1]:
        is_naming = norm(part.word) in ("in", "as") or (norm(part.word) == "for" and is_rate)
        words.append(noun(part.phrase) if is_naming else "off" if norm(part.word) in ("off", "off of") else "")
    words += ["off"] if is_rate and any(norm(part.word) == "off" for part in says.parts) else []
    if is_rate and said(figure.phrase.of) & {"sales", "sale"} and says.lemma in STAGES["earning"]:
        words.append("commission")
    if (figure.word in ("", "by") and not figure.is_size and (figure.part or not says.parts)) or figure.is_asked:
        words += [verb for verb in _verbs(says) if (is_rate and verb != "charge") or verb in STAGES["moving"]]
    if is_rate and says.lemma in ("lose", "gain") and is_attribute(figure.phrase.of):
        words.append("decrease" if says.lemma == "lose" else "increase")
    if says.lemma in ("make", "earn") or not (is_rate or figure.dimension == "money"):  # "makes $2 off each hat"
        words = [word for word in words if word != "off"]
    if figure.phrase.of is not None or (figure.dimension == "count" and noun(figure.phrase) not in NOUNS["money"]):
        words = [word for word in words if word != "save"]
    words += [f"{says.lemma} {figure.word}"]  # "marked the price up 40%"
    if not is_rate and says.subject is not None and says.subject.size and says.lemma in STAGES["amounting"]:
        words += [noun(says.subject)] * (figure.part is not None)  # "A 15% tip came to $6"
    is_sized = is_rate or figure.is_asked or figure.dimension == "money" or _is_moved(says)
    return next((ADJUSTMENTS[word] for word in words if word in ADJUSTMENTS and is_sized), "")


def _verbs(says: Predication) -> list[str]:
    particles = [norm(part.word) for part in says.parts if part.kind == "particle"]
    return [*(f"{says.lemma} {particle}" for particle in particles), says.lemma]


def _is_moved(says: Predication) -> bool:
    return any(verb in STAGES["moving"] or ADJUSTMENTS.get(verb) in ("increase", "decrease") for verb in _verbs(says))


def _stage(draft: Draft, figure: Figure, figures: list[Figure]) -> Role | None:
    says = figure.says
    is_between = {"from", "to"} <= {each.word for each in figures}
    if figure.word in ("from", "to") and (_is_moved(says) or is_between) and not figure.is_size:
        is_change = _is_moved(says) or says.lemma in STAGES["going"] or figure.around & STAGES["rate"]
        return Role("before" if figure.word == "from" else "after") if is_change else None
    titled = figure.own.union(_named_words(draft, figure))
    words = titled | figure.near
    alone = [each for each in figures if each.dimension == figure.dimension or each.is_asked] == [figure]
    words |= figure.around - (STAGES["new"] & said(says.verb)) if alone else frozenset()
    if figure.dimension == "money" and _is_tender(figure):
        return Role("tender")
    is_sold = says.lemma in STAGES["sold"] or (words & STAGES["sold"] - {"sell"} and "tax" not in words)
    is_net = says.lemma in ("pay", "buy", "get") and any(_is_allowed_for(each) for each in figures)
    if own := [part for part in ("before", "after", "new") if STAGES[part] & titled and not is_sold]:
        return Role(own[0])  # type: ignore[arg-type]
    for part, holds in (("before", False), ("sold", is_sold), ("after", is_net), ("new", False)):
        if holds or (part != "sold" and words & STAGES[part]):
            return Role(part)  # type: ignore[arg-type]
    return None


def _named_words(draft: Draft, figure: Figure) -> list[str]:
    """The words of "the regular price of a hat", when it has been reworded as "a hat costs"."""
    named = [word.span for word in figure.says.group if word.sense == "named" and figure.word == ""]
    return [word for span in named if not figure.is_size for word in draft.words(span).lower().split()]


def _is_allowed_for(figure: Figure) -> bool:
    """ "She paid $30 with a 10% discount" tells what was left to pay."""
    return figure.word in ("with", "at") and figure.says.lemma == "pay" and _name(figure, True) == "discount"


def _is_tender(figure: Figure) -> bool:
    says = figure.says
    is_note = figure.is_size and noun(figure.hosts[-1]) in NOUNS["tender"] and figure.word != "on"
    is_handed = figure.word in ("with", "using") or (figure.word == "" and "for" not in figure.near)
    return (says.lemma in STAGES["tender"] and (is_handed or (is_note and figure.word != "for"))) or (
        is_note and figure.word == "from"
    )


def _without(predication: Predication, rates: list[Figure]) -> Predication | None:
    """The predication less its rates; None if they are what it is about."""
    for rate in rates:
        holder = rate.hosts[0] if rate.hosts else rate.phrase
        others = tuple(each for each in holder.conjuncts if each is not rate.phrase and each not in rate.hosts)
        if len(others) == 1 and rate.part is not None and rate.part.kind == "object":
            predication = predication.swapped(holder, others[0])
        elif rate.part in predication.adjuncts and rate.word != "by" and not others:
            dropped = [rate.part, *(part for part in rate.after[:1] if norm(part.word) == "off")]
            predication = predication.but(parts=[part for part in predication.parts if part not in dropped])
        else:
            return None
    return predication


def _things(draft: Draft, figure: Figure) -> tuple[Mark, ...]:
    """What an adjustment is made to, if its clause says."""
    says = figure.says
    phrases = [
        phrase for phrase in says.phrases if not is_measured(phrase) or phrase.size or number(phrase) is not None
    ]
    referents = [resolve(draft, phrase) for phrase in phrases if phrase is not figure.phrase]
    return tuple(Mark("agent" if "person" in each.classes else "thing", each) for each in referents if each)


def _order(figure: Figure, role: Role) -> frozenset[Cue]:
    """Whether an adjustment is said to come on top of the one before."""
    return frozenset({"later"} if role.name and figure.around & STAGES["on_top"] else ())


def _holds_once_of_all(figure: Figure) -> bool:
    """ "The second one is 50% off" and "it falls 5% each year" do not, so their rates are left with no part to play."""
    parts = [
        part for part in figure.says.parts if part.kind == "period" or is_each(part.phrase) or sense(part.word) == "per"
    ]
    is_repeated = _is_moved(figure.says) and any(part.phrase is None or is_time(part.phrase) for part in parts)
    things = [phrase for phrase in figure.says.phrases if not is_time(phrase)]
    return not is_repeated and not said(*things) & STAGES["some_only"]


def _tell_rate(draft: Draft, figure: Figure, role: Role) -> None:
    kind = NUMBER if _is_fraction(figure) and figure.dimension != "percent" else PERCENT
    label = Label(
        f"the percent {role.name}" if role.way in _OF_ANYTHING and kind is PERCENT else f"the {role.name} rate",
        "is",
        "",
        "",
    )
    span = figure.says.span
    amount = Amount(kind, label, span, "adjustment", "bare", draft.event, marks=_things(draft, figure))
    index = draft.add(replace(amount, cues=_order(figure, role), role=role if _holds_once_of_all(figure) else None))
    count = number(figure.phrase)
    draft.ask(index, span) if count is None else draft.state(index, count)


def _tell_alone(draft: Draft, figure: Figure, role: Role | None) -> None:
    """An amount in a clause that is about its adjustment: "a 15% tip on a $40 bill", "it rose from 8 to 10"."""
    phrase, says = figure.phrase, figure.says
    units = [each.unit for each in figures_of(says) if each.unit and each.dimension != "percent"]
    kind = figure.unit or (kind_of(draft, phrase) if is_named(phrase) else next(iter(units), _unnamed(draft, figure)))
    is_price = kind.dimension == "money"
    holder: Phrase | None = figure.hosts[-1] if figure.is_size else None
    names = {"before": "the old amount", "after": "the new amount", "step": f"the {role.name if role else ''}"}
    subject = names.get(role.part if role else "") or (
        f"the price{f' of the {noun(holder)}' if holder else ''}" if is_price else "there"
    )
    label = Label(subject, "are" if subject == "there" else "is", kind.singular, kind.plural)
    per = (unit_kind(figure.period),) if figure.period else ()
    per = per or ((thing_kind(draft, figure.per),) if figure.per and figure.per.head else ())
    amount = Amount(
        kind, label, says.span, "adjustment", "referred" if figure.is_asked else "told", draft.event,
        "cost" if is_price else "be", "price" if is_price else "holds", Flow(drift=-1 if is_price else None),
        marks=_things(draft, figure) if is_price else (), per=per,
    )  # fmt: skip
    index, count = draft.add(amount), number(phrase)
    draft.kinds.append(kind)
    draft.ask(index, says.span) if count is None else draft.state(index, count)


def _unnamed(draft: Draft, figure: Figure) -> Kind:
    return in_use(draft, Scale("money")) if figure.dimension == "money" else last_kind(draft)
