"""The words that state each operation. The verifier keeps its own table, so that a slip in the reader's shows."""

from __future__ import annotations

from typing import NamedTuple


class Wording(NamedTuple):
    cues: frozenset[str]  # one of them must be there
    links: frozenset[str]  # any of them may be


def words(listed: str) -> frozenset[str]:
    """Split at spaces; a `~` joins the words of one entry."""
    return frozenset(word.replace("~", " ") for word in listed.split())


def _wording(cues: str, links: str = "") -> Wording:
    return Wording(words(cues), words(f"{links} the a an is are was be must should can then ,"))


_MORE = "more~than greater~than larger~than bigger~than higher~than"
_LESS = "less~than fewer~than smaller~than lower~than"
_ADDS = f"add adds added adding increase increases increased increasing exceeds {_MORE}"
_TAKES = f"""subtract subtracts subtracted subtracting take takes took taken taking decrease decreases decreased
    decreasing reduce reduces reduced reducing diminished lessened {_LESS}"""
_OF_A_LIST = "of : and have having with"
_GLOSSED = f"{_OF_A_LIST} ( )"

WORDINGS = {
    "add": _wording(f"+ plus sum total addition summation {_ADDS}", f"{_OF_A_LIST} to onto by up together more"),
    "subtract": _wording(f"- minus less {_TAKES}", "by from away"),
    "increase": _wording(_ADDS, "to with onto by more"),
    "decrease": _wording(_TAKES, "by from away"),
    "difference": _wording("difference", "of between : and"),
    "distance": _wording("difference differ distance", f"{_OF_A_LIST} between on number line"),
    "excess": _wording(
        "more greater larger bigger higher less fewer smaller lower " + f"{_MORE} {_LESS}", "by how much than"
    ),
    "multiply": _wording(
        "× * · x times product multiplication multiply multiplies multiplied multiplying",
        f"{_OF_A_LIST} by together as large big great much",
    ),
    "divide": _wording(
        "÷ / over \\frac quotient divide divides divided dividing out fraction", "of : and by to what { }"
    ),
    "ratio": _wording(": ratio to", "of by in between"),
    "fits": _wording("go many", "how times does into there in make equal equals"),
    "digit": _wording("value", "of digit in number"),
    "remainder": _wording("remainder", "when of if divided by"),
    "power": _wording("^ * to", "raise raised raising power exponent of"),
    "square": _wording("square squares squared squaring itself", "of multiplied by with"),
    "cube": _wording("cube cubes cubed cubing", "of"),
    "square_root": _wording("√ sqrt square~root", "of"),
    "cube_root": _wording("∛ cube~root", "of"),
    "negate": _wording("- minus negative opposite", "of"),
    "reciprocal": _wording("reciprocal", "of"),
    "absolute": _wording("| absolute", "value of"),
    "percent": _wording("% percent percentage"),
    "in_percent": _wording("percent percentage", "what of"),
    "rise": _wording("increase change", "percent percentage of from to"),
    "fall": _wording("decrease", "percent percentage of from to"),
    "mean": _wording("mean average halfway midway", f"{_GLOSSED} between arithmetic their its"),
    "median": _wording("median", f"{_GLOSSED} their its"),
    "mode": _wording("mode", f"{_GLOSSED} their its"),
    "range": _wording("range", f"{_GLOSSED} their its"),
    "gcd": _wording(
        "gcd gcf hcf common~factor common~divisor divides",
        f"{_GLOSSED} number that both evenly greatest highest largest their its",
    ),
    "lcm": _wording(
        "lcm common~multiple multiple divisible",
        f"{_GLOSSED} positive number that by both evenly least lowest smallest their its",
    ),
    "largest": _wording("larger greater bigger largest greatest biggest highest maximum", f"{_OF_A_LIST} their its"),
    "smallest": _wording("smaller lesser smallest least lowest minimum", f"{_OF_A_LIST} their its"),
    "group": _wording(
        """( [ { + result value number numbers fraction fractions decimal decimals integer integers quantity
        start starts started starting begin begins began beginning think thinks thought thinking pick picks picked
        choose chooses chose take have""",
        ") ] } mixed whole with of certain",
    ),
}

PAIRS = frozenset(cue for wording in WORDINGS.values() for cue in wording.cues if " " in cue)
PASSIVE = words("is are was be")
REVERSING = words(f"from {_LESS}")
EQUALS = words("""= is was are equals equal equivalent same gives give makes make yields becomes results be get gets got
    obtain obtains obtained leaves end ends ended""")
AROUND_EQUALS = words(", to the as in will would up with by of result")
CLAIMS = {
    "sign": _wording("_ , and or"),
    "=": _wording("= equal equivalent same", "to as does and ratios fractions solution of for equation equals"),
    ">": _wording(f"> {_MORE}"),
    "<": _wording(f"< {_LESS}"),
    "factor": _wording("factor divisor", "of"),
    "multiple": _wording("multiple divisible", "of by evenly"),
    "even": _wording("even", "number"),
    "odd": _wording("odd", "number"),
    "prime": _wording("prime", "number"),
}
EARLIER = words("it itself that this the your my his her final new resulting result answer value sum total addition "
                "summation difference product multiplication quotient")  # fmt: skip
MENTIONS = words("""a an the this that these those some my your his her their whose both all them it its itself what
    which one another number numbers integer integers fraction of 's certain same unknown original missing secret
    mystery starting did was i you he she with start starts started begin began think thought thinking""")
TRAITS = {
    "consecutive": "consecutive", "successive": "consecutive", "even": "even", "odd": "odd", "whole": "whole",
    "integer": "whole", "integers": "whole", "multiples": "whole", "positive": "positive", "natural": "positive",
    "counting": "positive", "negative": "negative",
}  # fmt: skip
POSITIONS = {"one": 0, "first": 0, "another": 1, "other": 1, "second": 1, "third": 2, "fourth": 3, "fifth": 4}
PLACE_VALUES = {"ones": 1, "tens": 10, "hundreds": 100, "thousands": 1000}
AROUND_UNITS = words("to into in of a an the = is are equal equals equivalent make there how many number _ ? , and")
