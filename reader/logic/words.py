"""The word classes that only the logic rules use."""

from __future__ import annotations

from wordstep.lexicon import logic_words as closed
from wordstep.lexicon.numbers import is_number_word, read_ordinal
from wordstep.lexicon.scales import graded, scale_table, scale_words
from wordstep.lexicon.vocabulary import Lexicon

_NOT_IN_SCENE = (closed.NEVER_IN_SLOT - closed.COPULAS - {"has", "have", "had", "and"}) | {"how"}
_ENDS = frozenset({"last", "left", "right", "top", "bottom"})
_NOT_OPEN = closed.NEVER_IN_SLOT | closed.ARTICLES | closed.PREPOSITIONS | closed.POSSESSIVES | {"how", "there"}


def logic_classes(norm: str, kind: str, lexicon: Lexicon) -> list[str]:
    """The classes of a token.

    SLOT    may stand in a slot of several words       SCENE   may stand in a scene
    DOES    may be a main verb                         GRADED  may follow "more", "less" or "as"
    ER      a comparative                              EST     a superlative, "leftmost" too
    RANK    a place in one word: "second-newest"       NTHMOST "second-most", "third-least"
    MEASURE "height" in "the same height"
    """
    if kind != "word":
        return []
    classes = []
    numeral = is_number_word(norm)
    if norm not in closed.NEVER_IN_SLOT and norm not in ("how", "there"):
        classes.append("SLOT")
    if norm not in _NOT_IN_SCENE and not numeral:
        classes.append("SCENE")
    if norm in ("has", "have", "had"):
        classes.append("DOES")
    if norm in _NOT_OPEN or numeral:
        return classes
    classes.append("GRADED")
    analyses = lexicon.analyses(norm)
    if not analyses or any(a.pos == "verb" and a.form in ("base", "s", "past") for a in analyses):
        classes.append("DOES")
    if norm in scale_table().nouns:
        classes.append("MEASURE")
    first, _, rest = norm.partition("-")
    if rest and (read_ordinal(first) or first == "next"):
        end = rest.rpartition("-")[2]
        if rest in ("most", "least"):
            classes.append("NTHMOST")
        elif end in _ENDS or _is_superlative(end, lexicon) or rest.startswith(("most-", "least-")):
            classes.append("RANK")
    elif _is_superlative(norm.replace("-most", "most"), lexicon):
        classes.append("EST")
    elif graded(norm, lexicon)[1] == "comparative":
        classes.append("ER")
    return classes


def _is_superlative(norm: str, lexicon: Lexicon) -> bool:
    return graded(norm, lexicon)[1] == "superlative" or (norm.endswith("most") and norm in scale_words())
