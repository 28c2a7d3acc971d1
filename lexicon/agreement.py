"""An answer with its unit, which is singular after 1."""

from __future__ import annotations

from wordstep.lexicon.units import unit_of


def with_unit(answer: str, unit: str | None) -> str:
    return f"{answer} {_singular(unit) if answer == '1' else unit}" if unit else answer


def _singular(unit: str) -> str:
    from wordstep.lexicon.vocabulary import default_lexicon

    if " per " in unit:
        counted, per, base = unit.partition(" per ")
        return _singular(counted) + per + base
    if (measure := unit_of(unit)) is not None and measure.plural == unit:
        return measure.name
    lexicon = default_lexicon()
    modifiers, space, noun = unit.rpartition(" ")
    # "glasses" and "people" are singular nouns too, so a reading as a plural comes first.
    lemmas = [found.lemma for found in lexicon.analyses(noun) if found.form == "plural" and found.lemma != noun]
    return modifiers + space + (lemmas[0] if lemmas else lexicon.singular(noun))
