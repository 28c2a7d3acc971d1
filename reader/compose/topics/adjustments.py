"""Discount, tax, tip, commission, profit, a rise or a fall, and change from a bill: which part each amount plays."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Label
from wordstep.frames.statements import OF_ANYTHING, Amount, Cue, Flow, Kind, Mark, Role, Stated
from wordstep.lexicon.meanings import Scale
from wordstep.lexicon.story_words import GENERAL, STAGES
from wordstep.reader.compose.denominators import thing_kind
from wordstep.reader.compose.draft import MEMORY, Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT, in_use, is_money, kind_of, last_kind, latest, unit_kind
from wordstep.reader.compose.marks import marks_of
from wordstep.reader.compose.mentions import mention
from wordstep.reader.compose.phrases import (
    asks_with,
    is_definite,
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
from wordstep.reader.compose.topics.adjustment_roles import is_moved, may_have_roles, role_of
from wordstep.reader.compose.topics.story_figures import Figure, figures_of, said


def adjustment(draft: Draft, predication: Predication) -> bool:
    """Adds each rate itself. The other amounts are told as ever, and then given their parts."""
    is_adjusted = predication.question and any(each.role and each.role.name for each in draft.amounts[-MEMORY:])
    if predication.denied or not (is_adjusted or may_have_roles(draft, predication)):
        return False
    figures = figures_of(predication)
    roles = {figure: role for figure in figures if (role := role_of(draft, figure, figures))}
    if not (roles or is_adjusted):
        return False
    for figure, index in _tell_amounts(draft, predication, figures, roles).items():
        if role := roles.get(figure):
            draft.revise(index, role=role, cues=draft.amounts[index].cues | _order(figure, role))
        if figure.is_asked:
            _ask_for_money(draft, index, figure)
    for figure, role in roles.items():
        if role.part == "rate":
            _tell_rate(draft, figure, role)
    return True


def _tell_amounts(
    draft: Draft, says: Predication, figures: list[Figure], roles: dict[Figure, Role]
) -> dict[Figure, int]:
    rates = [figure for figure in figures if figure in roles and roles[figure].part == "rate"]
    others = [figure for figure in figures if figure not in rates]
    rest, told = _without(says, rates), len(draft.statements)
    if rest is None:
        marks_of(draft, says, None)
        return {figure: _tell_alone(draft, figure, roles.get(figure)) for figure in others}
    asked = draft.asked
    mention(draft, rest, bool(tell(draft, rest)))
    stated = {each.spans[0]: each.amount for each in draft.statements[told:] if isinstance(each, Stated) and each.spans}
    return _amounts_of(others, stated, draft.asked if asked is None else None)


def _amounts_of(figures: list[Figure], stated: dict[Span, int], asked: int | None) -> dict[Figure, int]:
    found = {figure: stated.get(count.span) for figure in figures if (count := number(figure.phrase))}
    found |= {figure: asked for figure in figures if figure.is_asked}
    return {figure: index for figure, index in found.items() if index is not None}


def _ask_for_money(draft: Draft, index: int, asked: Figure) -> None:
    """ "How much change", "what is the tip" and "what is her share" ask for money, and name nothing to count."""
    amount = draft.amounts[index]
    role = amount.role or Role("after")
    is_named = role.part == "change" or (role.part == "step" and role.way not in OF_ANYTHING)
    is_sum = asked.own & STAGES["sums"] or (asked.dimension == "" and asks_with(asked.phrase, "much"))
    is_open = not amount.kind.plural or (amount.kind.dimension == "count" and is_sum)
    if amount.status != "bare" and asked.unit is None and latest(draft, is_money) and (is_named or is_open):
        kind = in_use(draft, Scale("money"))
        label = Label(f"the {role.name or 'change'}", "is", "", "") if is_named else amount.label
        draft.revise(index, kind=kind, label=replace(label, singular=kind.singular, plural=kind.plural))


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
    """Whether an adjustment is said to come on top of the one before, or to be reckoned on the first price."""
    if role.part == "rate" and said(figure.phrase.of, *figure.after) & STAGES["first_price"]:
        return frozenset({"start"})
    return frozenset({"later"} if role.name and figure.around & STAGES["on_top"] else ())


def _holds_once_of_all(figure: Figure) -> bool:
    """ "The second one is 50% off" and "it falls 5% each year" do not, so their rates are left with no part to play."""
    parts = [
        part for part in figure.says.parts if part.kind == "period" or is_each(part.phrase) or sense(part.word) == "per"
    ]
    is_repeated = is_moved(figure.says) and any(part.phrase is None or is_time(part.phrase) for part in parts)
    things = [phrase for phrase in figure.says.phrases if not is_time(phrase)]
    return not is_repeated and not said(*things) & STAGES["some_only"]


def _tell_rate(draft: Draft, figure: Figure, role: Role) -> None:
    if (earlier := _told_before(draft, figure, role)) is not None and (count := number(figure.phrase)):
        draft.state(earlier, count)
        return
    kind = NUMBER if figure.is_fraction else PERCENT
    name = f"percent {role.name}" if role.way in OF_ANYTHING and kind is PERCENT else f"{role.name} rate"
    amount = Amount(kind, Label(f"the {name}", "is", "", ""), figure.says.span, "adjustment", "bare", draft.event)
    if role.way == "off" and not figure.around & GENERAL["total"]:
        amount = replace(amount, whole=_priced_in_this_sentence(draft))
    held = role if _holds_once_of_all(figure) else None
    _value(draft, figure, replace(amount, marks=_things(draft, figure), cues=_order(figure, role), role=held))


def _told_before(draft: Draft, figure: Figure, role: Role) -> int | None:
    """ "After the 20% discount" is no second discount."""
    if not any(map(is_definite, (figure.phrase, *figure.hosts))):
        return None
    recent = range(max(len(draft.amounts) - MEMORY, 0), len(draft.amounts))
    return next((at for at in recent if draft.amounts[at].role == role and draft.value(at) == figure.value), None)


def _priced_in_this_sentence(draft: Draft) -> tuple[int, ...]:
    """A discount that is told with a price is on that price, and not on all that went before."""
    start = draft.tokens[0].span[0]
    return tuple(index for index, each in draft.recent() if each.span[0] >= start and each.kind.dimension == "money")


def _tell_alone(draft: Draft, figure: Figure, role: Role | None) -> int:
    """An amount in a clause that is about its adjustment: "a 15% tip on a $40 bill", "it rose from 8 to 10"."""
    kind = figure.unit or (kind_of(draft, figure.phrase) if is_named(figure.phrase) else _unnamed(draft, figure))
    per = (unit_kind(figure.period),) if figure.period else ()
    per = per or ((thing_kind(draft, figure.per),) if figure.per and figure.per.head else ())
    label = Label(*_subject(figure, role, kind), kind.singular, kind.plural)
    amount = Amount(kind, label, figure.says.span, "adjustment", event=draft.event, verb="be", per=per)
    if kind.dimension == "money":
        amount = replace(amount, verb="cost", effect="price", flow=Flow(drift=-1), marks=_things(draft, figure))
    draft.kinds.append(kind)
    return _value(draft, figure, replace(amount, status="referred") if figure.is_asked else amount)


def _subject(figure: Figure, role: Role | None, kind: Kind) -> tuple[str, str]:
    if role is not None and role.part in ("before", "after", "step"):
        return {"before": "the old amount", "after": "the new amount"}.get(role.part, f"the {role.name}"), "is"
    if kind.dimension != "money":
        return "there", "are"
    return f"the {noun(figure.hosts[-1])}" if figure.is_size else "the price", "is"


def _value(draft: Draft, figure: Figure, amount: Amount) -> int:
    index, count = draft.add(amount), number(figure.phrase)
    return draft.ask(index, figure.says.span) if count is None else draft.state(index, count)


def _unnamed(draft: Draft, figure: Figure) -> Kind:
    units = [each.unit for each in figures_of(figure.says) if each.unit and each.dimension != "percent"]
    return units[0] if units else in_use(draft, Scale("money")) if figure.dimension == "money" else last_kind(draft)
