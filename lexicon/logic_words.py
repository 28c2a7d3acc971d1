"""The closed lists of words that logic sentences are built from."""

from collections.abc import Iterable

from wordstep.lexicon.tokens import Token


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("'s '")
PREPOSITIONS = _words(
    "of in on at by with from to for inside into within near under over across through during about around outside"
)
DETERMINERS = _words("this that these those my your his her its our their")
COPULAS = _words("is are was were")
PRONOUNS = _words("he she it they we you him her them us me himself herself itself themselves who what which")
INDEFINITES = _words(
    "everyone everybody everything anyone anybody anything someone somebody something nobody nothing others else"
)
NEGATIONS = _words("not no none neither nor nobody nothing never without")
QUANTIFIERS = _words("all every each some any most many few several both either only certain various other another")
COMPARATORS = _words("than more less fewer least fewest as")
MODALS = _words("can could may might must shall should will would")
HEDGES = _words(
    "almost nearly hardly barely scarcely rarely seldom sometimes often usually always probably possibly perhaps"
    " maybe except unless if but also too just even then so because although when while therefore thus hence however"
)
AUXILIARIES = _words("do does did has have had be been am")

NEVER_IN_SLOT = (
    COPULAS | NEGATIONS | QUANTIFIERS | COMPARATORS | MODALS | HEDGES | AUXILIARIES | INDEFINITES | _words("and or")
    | (PRONOUNS - {"her"})
)  # fmt: skip
"""Words that would change a sentence's logic unseen if a slot of several words took them."""

WIDE_ONLY = ARTICLES | PREPOSITIONS | DETERMINERS | {"order"}
"""Words that a slot of several words may hold under `wide_terms` alone."""

CONCLUDERS = _words("therefore thus hence so consequently")
JOINERS = _words("and but while if then given that suppose")
"""These join premises to one another, or to a question."""

RANK_FILLERS = _words("the from to on at in of far very place position end")
"""The words of a place that add nothing to its ordinal and its end: "second from the left", "in last place"."""

FRAME_WORDS = (
    ARTICLES | COPULAS | NEGATIONS - {"never", "without"} | INDEFINITES | COMPARATORS | CONCLUDERS | RANK_FILLERS
    | _words(
        "all every each some any one certain both either and or also too there that who which what it them these"
        " they do does did can must most exactly just much far still same equally true false unknown uncertain"
        " following statement statements claim sentence conclusion argument syllogism valid invalid follows we conclude"
        " options choices compare with sort order rank list arrange put ascending descending increasing decreasing"
        " items things by this be correct holds logically further farther located positioned placed somewhere"
        " if then only exists exist many people"
    )
)  # fmt: skip
"""Every word that a logic sentence may use outside its slots, its scale wording and a scene."""

ORDER_CUES = _words("order ordered sequence sorted ranked ranking ascending descending respectively turn succession")
"""In a scene, these may say that the list which follows is in order."""


def mixes_tenses(tokens: Iterable[Token]) -> bool:
    norms = {token.norm for token in tokens}
    return bool(norms & _words("was were had did") and norms & _words("is are has does do"))
