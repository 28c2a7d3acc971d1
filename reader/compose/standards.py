"""The other side of a comparison: the predication again, with what the standard says in place of its like."""

from __future__ import annotations

from collections.abc import Collection

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.meanings import NOUNS, SCALES
from wordstep.reader.compose.attributes import about
from wordstep.reader.compose.phrases import (
    POINTED,
    as_object,
    has,
    is_definite,
    is_indefinite,
    is_measured,
    is_named,
    is_person,
    is_plural,
    is_same_amount,
    is_time,
    norm,
    noun,
    sense,
    times_as_much,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot

_WHEN = ("now", "start", "earlier", "left", "before", "after")


def standard_of(predication: Predication, spot: Spot, than: Predication, deeds: Collection[str] = ()) -> Predication:
    """`deeds` are the verbs that the story has told amounts of."""
    theme, than = _pointing(predication, spot.phrase), _as_deed(_as_clause(than, spot.phrase), deeds)
    if other := next((part for part in than.parts if part.kind == "adjective" and norm(part.word) in SCALES), None):
        # "as long as it is wide"
        theme, than = replace(theme, scale=other.word), than.but(parts=[p for p in than.parts if p is not other])
    plain = predication.swapped(spot.whole, theme).but(
        standard=than.standard, span=than.span, question=False, host=None
    )
    plain.parts = [part for part in plain.parts if part.phrase is theme or _is_kept(part)]
    if theme.modifiers and (sort := _other_sort(than)):
        return plain.swapped(theme, replace(theme, modifiers=(sort,), parts=()))
    if than.verb is not None:
        plain = _by_clause(plain, theme, than)
    for part in than.parts:
        is_object = part.kind == "object" and part.phrase is not None
        plain = _by_object(plain, theme, part.phrase, than) if part.phrase and is_object else _by_part(plain, part)
    return plain.but(asides=than.asides) if than.asides and plain.rule != "attribute" else plain


def _is_kept(part: Part) -> bool:
    return part.kind != "degree" and (not is_measured(part.phrase) or is_time(part.phrase))


def _pointing(predication: Predication, phrase: Phrase) -> Phrase:
    if is_same_amount(phrase) or (phrase.head is None and phrase.of is not None):
        phrase = (
            phrase.of if phrase.of is not None and noun(phrase.of) not in NOUNS["counting"] else Phrase(phrase.span)
        )
    degrees = [part.word for part in (*predication.parts, *phrase.parts) if sense(part.word) == "comparative"]
    parts = tuple(part for part in phrase.parts if part.kind not in ("than", "degree", "share"))
    return replace(phrase, amount=POINTED, parts=parts, scale=phrase.scale or next(iter(degrees), None))


def _by_clause(plain: Predication, theme: Phrase, than: Predication) -> Predication:
    has_particle = any(part.kind == "particle" for part in than.parts)
    is_repeated = (than.lemma in ("do", plain.lemma) and not has_particle) or (than.lemma == "be" and not than.parts)
    if not is_repeated:
        plain = plain.but(verb=than.verb, group=than.group, passive=than.passive, mode=than.mode, asides=than.asides)
        plain.parts = [part for part in plain.parts if part.phrase is theme]
    plain.denied, plain.cues = than.denied, than.cues
    if than.subject is not None and plain.subject is not theme:
        return plain.but(subject=than.subject)
    if than.subject is not None and than.subject.head is not None and not has(than.subject, "pronoun"):
        return _by_object(plain, theme, than.subject, than)
    return plain


def _says_when(part: Part) -> bool:
    return is_time(part.phrase) or part.kind == "shift" or sense(part.word) in _WHEN


def _by_part(plain: Predication, new: Part) -> Predication:
    def is_like(part: Part) -> bool:
        if part.phrase is not None and part.phrase.amount is POINTED:
            return False
        if new.phrase is not None and new.phrase.head is None and new.phrase.modifiers:  # "than on the second"
            return part.phrase is not None and bool(part.phrase.modifiers)
        if _says_when(new) or _says_when(part):
            return _says_when(new) and _says_when(part) and sense(part.word) != "per"
        return part.kind == new.kind and sense(part.word) == sense(new.word)

    return plain.but(parts=[*(part for part in plain.parts if not is_like(part)), new])


def _by_object(plain: Predication, theme: Phrase, new: Phrase, than: Predication) -> Predication:
    if all(phrase is not theme for phrase in plain.phrases):
        return plain
    if named := about(new, plain.but(parts=[], asides=than.asides, cues=frozenset())):
        is_bare_count = noun(new) in NOUNS["counting"] and named.lemma == "be" and not named.parts
        return plain.swapped(theme, named.subject) if is_bare_count and named.subject else named.but(rule="attribute")
    if plain.lemma in ("be", "cost", "weigh") and (as_much := times_as_much(new)):
        return plain.swapped(theme, replace(theme, amount=as_much.amount, parts=as_much.parts)).but(rule="nested")
    if new.amount is not None and (new.amount.degree or new.amount.factor or (new.head is None and new.of)):
        shared = replace(theme, amount=new.amount, parts=(Part("share", phrase=new),) if new.of else ())
        return plain.swapped(theme, new if new.head is not None else shared).but(rule="nested")
    if is_time(new) and not has(theme, "time"):
        return _by_part(plain, Part("time", phrase=new))
    return _by_thing(plain, theme, new, than)


def _by_thing(plain: Predication, theme: Phrase, new: Phrase, than: Predication) -> Predication:
    if like := next((phrase for phrase in plain.phrases if phrase is not theme and _is_like(phrase, new)), None):
        return plain.swapped(like, new)
    has_own_verb = than.subject is not None or (than.verb is not None and plain.subject is theme)
    if has_own_verb and than.subject is not new:
        return _by_own_object(plain, theme, new)
    counts_doers = plain.subject is theme and is_person(theme) and bool(plain.objects)
    if _is_kind(plain, theme, new) and (is_person(new) or not counts_doers):
        return plain.swapped(theme, _as_theme(theme, new))
    return _by_other_slot(plain, theme, new)


def _by_other_slot(plain: Predication, theme: Phrase, new: Phrase) -> Predication:
    """The standard is no kind of the things counted, so it stands for their object, their place or their holder."""
    if plain.subject is theme and len(plain.objects) == 1 and is_named(plain.objects[0]):
        return plain.swapped(plain.objects[0], new)
    if plain.subject is theme:
        return _by_part(plain, Part("preposition", Word(new.span, "in", "in", "in", "place"), new))
    things = [part.phrase for part in plain.parts if part.phrase and part.phrase is not theme and is_named(part.phrase)]
    if things and is_person(plain.subject) and not is_person(new) and not is_time(things[-1]):
        return plain.swapped(things[-1], new)
    return plain.but(subject=new)


def _by_own_object(plain: Predication, theme: Phrase, new: Phrase) -> Predication:
    """The standard is a clause with an object: "than chose milk", "as Al has cats", "as he played chess"."""
    if plain.subject is theme:
        return plain.but(parts=[as_object(new), *plain.adjuncts], asides=[])
    if is_plural(new) and is_named(theme) and not has(theme, "unit"):
        return plain.swapped(theme, _as_theme(theme, new))
    return plain.but(parts=[as_object(new), *(part for part in plain.parts if part.phrase is theme)])


def _is_like(phrase: Phrase, new: Phrase) -> bool:
    is_elided = new.head is None and bool(new.modifiers) and bool(phrase.modifiers)
    return is_elided or (noun(phrase) == noun(new) != "" and not has(new, "pronoun"))


def _is_kind(plain: Predication, theme: Phrase, new: Phrase) -> bool:
    """Whether the standard names other things, and not another holder of the same."""
    if has(new, "name", "pronoun") or (theme.head is None and plain.subject is not theme):
        return False
    is_general = is_plural(new) or not (is_definite(new) or is_indefinite(new))
    if plain.subject is theme:
        return is_general
    is_holder = is_person(new) and (is_definite(new) or not (is_person(theme) or _is_named_against(plain, new)))
    return is_general and not is_holder and not (has(theme, "unit") and theme.of is None)


def _as_theme(theme: Phrase, new: Phrase) -> Phrase:
    if noun(new) in ("", "one") and not new.conjuncts:
        return replace(theme, modifiers=new.modifiers or theme.modifiers, parts=new.parts)
    if theme.of is not None and theme.head is not None and new.of is None and noun(new) != noun(theme):
        return replace(theme, of=new)
    return replace(new, amount=POINTED, determiner=None)


def _as_clause(than: Predication, theme: Phrase) -> Predication:
    """ "than those he bought" is "than he bought"."""
    relative = next((each for each in than.asides if each.link in ("relative", "ing")), None)
    if than.verb is not None or relative is None or len(than.objects) != 1:
        return than
    things = than.objects[0]
    if things.amount is not None or (things.of is not None and noun(things.of) != noun(theme)):
        return than
    if noun(things) not in ("", "one", noun(theme), *NOUNS["counting"]):
        return than
    is_own = relative.subject is not None and relative.subject.span[0] >= relative.span[0]
    parts = [part for part in relative.parts if part.span[0] >= relative.span[0]]
    rest = [each for each in than.asides if each is not relative]
    return relative.but(subject=relative.subject if is_own else None, parts=parts, asides=rest, standard=than.standard)


def _other_sort(than: Predication) -> Word | None:
    """The "green" of "twice as many red figs as green"."""
    is_adjective = than.verb is None and [part.kind for part in than.parts] == ["adjective"]
    return than.parts[0].word if is_adjective else None


def _as_deed(than: Predication, deeds: Collection[str]) -> Predication:
    """In "how much farther did she bike than walk", the walk is a verb."""
    if than.verb is None and len(than.parts) == 1 and (adjective := than.parts[0].word) and adjective.lemma in deeds:
        return than.but(verb=adjective, parts=[]) if than.parts[0].kind == "adjective" else than
    word = than.objects[0] if than.verb is None and len(than.objects) == 1 else None
    if word is None or word.head is None or word.determiner or word.modifiers or is_plural(word):
        return than
    return than.but(verb=word.head, parts=than.adjuncts) if word.head.lemma in deeds else than


def _is_named_against(plain: Predication, new: Phrase) -> bool:
    """Bare "horses" are no rival to Jun, who draws them."""
    return has(plain.subject, "name") and has(new, "animal") and is_plural(new)
