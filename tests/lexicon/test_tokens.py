from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.runs import INVISIBLE, markup_in
from wordstep.lexicon.tokens import Token, Tokenizer, token_at, tokenize


def shown(text):
    """Norms, with the less usual kinds in angle brackets and a bar at each sentence's end."""
    return " ".join(
        token.norm + ("" if token.kind in ("word", "number", "punct") else f"<{token.kind}>") + " |" * token.last
        for token in tokenize(text)
    ).removesuffix(" |")


WORDS = [
    ("Ida’s cat, Ben 's dog", "ida 's cat , ben 's dog"),
    ("can't CANNOT won't do n't they've I'm", "can not can not will not do not they have i am"),
    ("we cannot see O'Neil at six o'clock", "we can not see o'neil at six o'clock"),
    ("Zoe\u0308 and Zoë", "zoë and zoë"),
    ("twenty-five two-thirds T-shirt second-newest", "twenty-five two-thirds t-shirt second-newest"),
    ("her twenty-first third-grade class", "her twenty-first third-grade class"),
    ("5-pound five-pound twenty-two-year-old", "5 - pound five - pound twenty-two - year - old"),
    ("5kg 7pm 9cm² 4m^3 mp3 M&Ms", "5 kg 7 pm 9 cm2 4 m3 mp3 m&ms"),
    ("\ufeffsix\u00a0ap\u200bples \u200b left", "six apples left"),
    ("pears,4 figs(ripe)", "pears , 4 figs ( ripe )"),
]
NUMERALS = [
    ("1,200 3.5 .5 3/4 -5 −6 –7", "1,200 3.5 .5 3/4 -5 -6 -7"),
    ("½ 2½ 1⁄4 １２ 5/8ths", "1/2 2 1/2 1/4 12 5/8"),
    ("3rd 21ST 3:30 2:3", "3rd<ordinal> 21st<ordinal> 3:30<clock> 2 :<symbol> 3"),
    (r"\$4 $.50 8% 3€", "$<symbol> 4 $<symbol> .50 8 %<symbol> 3 €<symbol>"),
    ("-$3 4-6", "-<symbol> $<symbol> 3 4 -<symbol> 6"),
    ("size:.5 or Rs.50 or Rs20", "size : .5 or rs 50 or rs 20"),
    ('a 2" nail marked "No 2"', 'a 2 inches<symbol> nail marked " no 2 "'),
    ("1.5/2 5² (x-y)³", "1.5/2 5 ^2<symbol> ( x - y ) ^3<symbol>"),
    (r"**12** $7$, \(1{,}200\) `3` **$4**.", "12 7 , 1,200 3 $<symbol> 4 ."),
    (r"$\frac{1}{3}$ 2\times \text{six}", "1/3 2 ×<symbol> six"),
    ("2**3 2*3*4", "2 *<symbol> *<symbol> 3 2 *<symbol> 3 *<symbol> 4"),
    ("5 + ? = ___ + □", "5 +<symbol> _<symbol> =<symbol> _<symbol> +<symbol> _<symbol>"),
]
SENTENCES = [
    ("I won 5.How many ? Say 3 . Go", "i won 5 . | how many ? | say 3 . | go"),
    ("I ate figs.4 are left!?", "i ate figs . | 4 are left ?"),
    ("Mrs.Roy met Dr. Wu and Mr . Li", "mrs roy met dr wu and mr .<label> li"),
    ("J. K. Roy met A.J. Wu. Ann met A.J. He left", "j k roy met a.j wu . | ann met a.j | he left"),
    ("Ann is in team B. Bo is not", "ann is in team b . | bo is not"),
    ("It is 6 ft. Ann cuts 2 ft. off", "it is 6 ft | ann cuts 2 ft off"),
    ("It is 6 ft. 2 in. tall. Six came in. Go", "it is 6 ft 2 in tall . | six came in . | go"),
    ("IT IS 6 FT. LONG OR 2 YD. HOW FAR", "it is 6 ft long or 2 yd | how far"),
    ("it is 6 ft. long or 2 yd. how far", "it is 6 ft long or 2 yd | how far"),
    ("Is it 6 sq. ft.? Yes", "is it 6 sq ft ? | yes"),
    ("By 8 a.m. Ann woke. Bo woke at 9 a.m. Cy slept", "by 8 a.m ann woke . | bo woke at 9 a.m | cy slept"),
    ("Bo left at 9 p.m. Friday", "bo left at 9 p.m friday"),
    ('He said "Go." She read "Why?" twice', 'he said " go . " | she read " why ? " twice'),
    ("Count 2, 4, ... and stop… What next", "count 2 , 4 , ... and stop ... | what next"),
    ("Ann gave\r\nBo a total of\n5. He left", "ann gave bo a total of 5 . | he left"),
    ("Ann has 5\nHow many\n\nBo has 2", "ann has 5 | how many | bo has 2"),
    ("y = 10\n-x = 2\nand", "y =<symbol> 10 | - x =<symbol> 2 and"),
    ("If Ann has 5\nHow many", "if ann has 5 how many"),
]
MARKERS = [
    ("12. Ann ran", "12.<label> ann ran"),
    ("(3) Ann ran. 4) Bo ran", "(3)<label> ann ran . | 4)<label> bo ran"),
    ("12 ran (3) laps", "12 ran ( 3 ) laps"),
    ("Problem 3: Ann ran", "problem<label> 3:<label> ann ran"),
    ("Question 3 is hard", "question 3 is hard"),
    ("Q: Who ran\nA:", "q:<label> who ran | a:<label>"),
    ("A: 4 figs", "a : 4 figs"),
    ("Who?\nOptions:\n(A) Ann\n(B) Bo", "who ? | options:<label> (a)<option> ann | (b)<option> bo"),
    ("Who? a) Ann b) Bo.", "who ? | (a)<option> ann | (b)<option> bo ."),
    ("Who?\nA. Ann\nB. Bo", "who ? | (a)<option> ann | (b)<option> bo"),
    ("It is: (A) 5 (B) 6", "it is : | (a)<option> 5 | (b)<option> 6"),
    ("Mark it (A) or\n(F) now", "mark it ( a ) or ( f ) now"),
]
CASES = WORDS + NUMERALS + SENTENCES + MARKERS


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_tokens_and_sentence_ends(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "numeral",
    [
        "1,23",
        "1,2345",
        "0,500",
        "1.2.3",
        "1.200,50",
        "1/0",
        "3/4/2021",
        "007",
        "5²/3",
        "1e5",
        "1_000",
        "1'000",
        "٣",
        "1٣",
        "½5",
        "1.5½",
        "1990s",
        "1:30:15",
        "①",
        "Ⅳ",
        pytest.param("9" * 101, id="101 digits"),
    ],
)
def test_an_ambiguous_numeral_is_one_unreadable_token(numeral):
    assert [(token.text, token.kind) for token in tokenize(f"has {numeral} figs")][1:-1] == [(numeral, "other")]


def test_a_hundred_digits_are_a_number():
    assert tokenize("has " + "9" * 100)[1].kind == "number"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [("the boys' hats", ["word"]), ("the girls ' hats", ["word"]), ("play 'jacks' now", ["punct", "punct"])],
)
def test_a_possessive_apostrophe_is_a_word_and_a_quote_is_not(text, kinds):
    assert [token.kind for token in tokenize(text) if token.text == "'"] == kinds


def test_tokens_come_as_soon_as_they_are_certain():
    tokenizer = Tokenizer()
    chunks = ["Ann ", "h", "as 1", ".", "5 ft. ", "Go", ". ", "Why"]
    given_out = [[token.text for token in tokenizer.feed(chunk)] for chunk in chunks]
    assert given_out == [[], ["Ann"], ["has"], [], ["1.5"], [], ["ft.", "Go", "."], []]
    assert tokenizer.close() == [Token("Why", (20, 23), "why", "word", True)]
    assert tokenizer.close() == []
    with pytest.raises(ValueError, match="closed"):
        tokenizer.feed("more")


@pytest.mark.parametrize(
    ("word", "norm", "kind", "last"),
    [
        ("Figs", "figs", "word", False),
        ("2½", "2 1/2", "number", False),
        ("?", "?", "punct", True),
        ("Mr.", "mr", "word", False),
        ("n't", "not", "word", False),
        ("'", "'", "word", False),
        ("5.", "5.", "other", False),
        ("a b", "a b", "other", False),
        ("", "", "other", False),
    ],
)
def test_token_at(word, norm, kind, last):
    assert token_at(word, 4) == Token(word, (4, 4 + len(word)), norm, kind, last)


def fed(chunks):
    tokenizer = Tokenizer()
    return [token for chunk in chunks for token in tokenizer.feed(chunk)] + tokenizer.close()


def test_a_character_at_a_time_gives_the_same_tokens():
    long_sentence = "At " + "9 and " * 20 + "then Bo left at 9 a.m. Ann ran."
    for text in [long_sentence, *(text for text, _ in CASES)]:
        assert fed(text) == tokenize(text)


FRAGMENTS = sorted({run for text, _ in CASES for run in text.split()} | set(".,:?'\"()-/\ud800İ\u200b"))
TEXTS = st.lists(
    st.tuples(st.sampled_from(FRAGMENTS) | st.text(max_size=3), st.sampled_from([" ", " ", "", "\n", "\r\n\n"])),
    max_size=25,
).map(lambda parts: "".join(fragment + gap for fragment, gap in parts))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS, st.lists(st.integers(0, 120), max_size=30))
def test_any_cutting_gives_the_same_tokens(text, cuts):
    assert fed(text[start:end] for start, end in pairwise([0, *sorted(cuts), None])) == tokenize(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS)
def test_tokens_tile_the_visible_text(text):
    tokens, at = tokenize(text), 0
    hidden = {*INVISIBLE, *(run[place] for run in text.split() for place in markup_in(run))}
    for token in tokens:
        start, end = token.span
        assert at <= start < end
        assert token.text == text[start:end]
        assert all(character.isspace() or character in hidden for character in text[at:start])
        assert token.kind != "number" or read_number([token.norm]) is not None
        at = end
    assert all(character.isspace() or character in hidden for character in text[at:])
    assert not tokens or tokens[-1].last
