"""Clause frames as one line of text: `have(subject: Noor, object: [7] shells)`."""

from __future__ import annotations

from wordstep.frames.syntax import Amount, Clause, Part, Phrase
from wordstep.lexicon.numbers import format_number


def show_clause(clause: Clause) -> str:
    slots = [f"subject: {show_phrase(clause.subject)}"] if clause.subject else []
    slots += map(_show_part, (*clause.fronted, *clause.parts))
    words = [*clause.auxiliaries, *filter(None, [clause.negation])]
    verb = " ".join([*(word.norm for word in words), clause.verb.lemma if clause.verb else "..."])
    link = "" if clause.link == "main" else f"{clause.link}: "
    return f"{link}{verb}{' (passive)' * clause.passive}({', '.join(slots)})"


def show_phrase(phrase: Phrase) -> str:
    words = [f"{show_phrase(phrase.owner)}'s"] if phrase.owner else []
    words += [phrase.determiner.norm] if phrase.determiner else []
    words += [f"[{_show_amount(phrase.amount)}]"] if phrase.amount else []
    words += [f"({show_phrase(phrase.size)})"] if phrase.size else []
    words += [word.text for word in (*phrase.modifiers, phrase.head, phrase.scale) if word]
    words += ["{" + "; ".join(map(show_phrase, phrase.conjuncts)) + "}"] if phrase.conjuncts else []
    words += [f"of ({show_phrase(phrase.of)})"] if phrase.of else []
    words += [f"<{_show_part(part)}>" for part in phrase.parts]
    words += [f"<{show_clause(phrase.relative)}>"] if phrase.relative else []
    return " ".join(words)


def _show_amount(amount: Amount) -> str:
    words = [word.norm for word in (amount.hedge, amount.quantifier) if word] + ["?"] * amount.asked
    for number, sign in ((amount.number, ""), (amount.factor, "x")):
        words += [format_number(number.value) + "%" * number.percent + sign] if number else []
    return " ".join(words + ([amount.degree.norm] if amount.degree else []))


def _show_part(part: Part) -> str:
    if part.phrase is None:
        return f"{part.kind}: {part.word.norm if part.word else ''}"
    return f"{part.word.norm if part.word else part.kind}: {show_phrase(part.phrase)}"
