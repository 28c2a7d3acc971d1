"""Turns text into tokens and marks the ends of sentences, the same however the text is cut into chunks."""

from __future__ import annotations

import re

import msgspec
from msgspec.structs import replace

from wordstep.lexicon import boundaries
from wordstep.lexicon.boundaries import ABBREVIATIONS, ABBREVIATIONS_AFTER_AMOUNT, LONGEST_OPENING, TITLES
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.runs import Piece, cut_run, is_surely_visible


class Token(msgspec.Struct, frozen=True, gc=False):
    text: str
    span: tuple[int, int]
    norm: str
    kind: str
    """One of word, number, ordinal, clock, punct, symbol, label, option and other."""
    last: bool = False
    """Whether this token ends its sentence."""


# What the newest token is, as far as the end of its sentence goes.
_NOTHING, _PLAIN, _STOP, _PAUSE, _ABBREVIATION, _HEADING, _MARKER, _BULLET = range(8)

_STOPS = (".", "?", "!")
_OPERATORS = ("+", "-", "×", "÷", "*")
_BULLETS = ("-", "–", "*", "•")
_PRIMES = {"'": "ft", '"': "inches"}
_CLOSERS = (")", "]", '"', "'")
_HEADINGS = frozenset(["q", "question", "problem", "exercise", "example", "task", "part"])
_OPTION_HEADINGS = frozenset(["options", "choices"])
_BEFORE_UNIT = frozenset(["sq", "square", "cu", "cubic", "per", "/"])
_NUMBERING = re.compile(
    r"(?:#?[0-9]{1,3}[a-z]?\.?\)|\([0-9]{1,3}\)|\((?:i{1,3}|iv)\)|\[[0-9]{1,3}\]|q[0-9]{1,3}[.:)]|#[0-9]{1,3}[.:])"
)
_HEADING_NUMBER = re.compile(r"#?[0-9]{1,3}[a-z]?[.:)]")
_HEADING_LETTER = re.compile(r"[a-h][.:)]|\([a-h]\)")
_OPTION = re.compile(r"\(([a-z])\)|([a-z])\)|([a-z])\.$")
_LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"


class Tokenizer:
    """Reads a run of text when white space ends it, and gives out a token once it knows if the sentence goes on."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        self._offset = 0
        self._closed = False
        self._tokens: list[Token] = []
        self._given = 0
        self._role = _NOTHING
        self._sentence_start = 0
        self._new_line = True
        self._line_feeds = 0
        self._next_option = "a"
        self._in_options = False
        self._asked = False
        self._after_colon = False
        self._equated = False  # The sentence so far has an "=".
        self._open_quotes: set[str] = set()

    def feed(self, chunk: str) -> list[Token]:
        """The tokens that this chunk makes certain."""
        if self._closed:
            raise ValueError("cannot feed a tokenizer that is closed")
        if not chunk:
            return []
        unfinished = "" if chunk[-1].isspace() else chunk.rsplit(None, 1)[-1]
        if len(unfinished) < len(chunk):
            self._read("".join(self._unread) + chunk[: len(chunk) - len(unfinished)])
            self._unread.clear()
        if unfinished:
            self._unread.append(unfinished)
        # More text on the same line shows that a plain word was not the last.
        if not self._awaits_marker() and is_surely_visible(unfinished):
            return self._give(len(self._tokens))
        return self._give(len(self._tokens) - (self._role != _NOTHING))

    def close(self) -> list[Token]:
        """The tokens that remain at the end of the text."""
        self._read("".join(self._unread))
        self._unread.clear()
        self._closed = True
        self._end_sentence()
        return self._give(len(self._tokens))

    def _give(self, end: int) -> list[Token]:
        if end <= self._given:
            return []
        certain, self._given = self._tokens[self._given : end], end
        # Keep only what later decisions look at: the sentence's opening and its newest tokens.
        start = self._sentence_start
        surplus = max(0, end - 2 - start - LONGEST_OPENING)
        del self._tokens[start + LONGEST_OPENING : start + LONGEST_OPENING + surplus]
        finished = min(start, end)
        del self._tokens[:finished]
        self._given -= surplus + finished
        self._sentence_start -= finished
        return certain

    def _read(self, text: str) -> None:
        append = self._tokens.append
        for line in text.splitlines(keepends=True):
            offset, at, find = self._offset, 0, line.find
            midway = False
            for run in line.split():
                start = find(run, at)
                at = start + len(run)
                # Most runs are a bare word or count in the middle of a sentence, where nothing needs deciding.
                if midway and run.isascii():
                    if run.isalpha():
                        if (norm := run.lower()) != "cannot":
                            append(Token(run, (offset + start, offset + at), norm, "word", False))
                            continue
                    elif run.isdigit() and run[0] != "0" and at - start < 10:
                        append(Token(run, (offset + start, offset + at), run, "number", False))
                        continue
                is_near_bullet = run in _BULLETS or self._role == _BULLET
                (self._read_near_bullet if is_near_bullet else self._read_run)(run, offset + start)
                midway = self._role == _PLAIN and not self._new_line and not self._after_colon
            self._offset += len(line)
            if line[-1] in _LINE_BREAKS:
                self._new_line = True
                self._line_feeds += line[-1] == "\n"

    def _read_run(self, run: str, offset: int) -> None:
        pieces = cut_run(run)
        if not pieces:
            return
        at = 0
        if len(pieces) > 1 and self._awaits_marker():
            at = self._read_marker(run, offset, pieces)
        while at < len(pieces):
            start, end, norm, kind = pieces[at]
            at += 1
            if self._role != _PLAIN or self._new_line:
                self._settle(run[start:end], norm, joined=at > 1)
            role = _PLAIN
            if kind == "word":
                if at < len(pieces) and pieces[at].norm == "." and self._takes_dot(run[start:end], norm):
                    end, role = pieces[at].end, _ABBREVIATION
                    at += 1
                elif "." in norm and run[end - 1] == ".":
                    role = _ABBREVIATION
                elif norm in _HEADINGS and self._sentence_start == len(self._tokens):
                    role = _HEADING
            elif kind == "punct":
                kind, role = self._punctuation(
                    norm, joined=at > 1, leads=at < len(pieces) and pieces[at].kind == "word"
                )
                norm = _PRIMES.get(norm, "_") if kind == "symbol" else norm
            self._tokens.append(Token(run[start:end], (offset + start, offset + end), norm, kind, False))
            self._role, self._new_line, self._line_feeds = role, False, 0
            self._after_colon, self._equated = norm == ":", self._equated or norm == "="
        if self._role == _STOP:
            self._end_sentence()

    def _read_near_bullet(self, run: str, offset: int) -> None:
        if self._role == _BULLET:
            self._settle_bullet(run)
        opens_line = self._new_line
        self._read_run(run, offset)
        if run in _BULLETS and opens_line and self._sentence_start == len(self._tokens) - 1:
            self._role = _BULLET

    def _settle_bullet(self, following: str) -> None:
        """A dash that opens a line is a bullet before a word with a capital, and may be a minus before a number."""
        is_word = following[0].isupper() and (following[1:2].islower() or following in ("A", "I"))
        self._role = _PLAIN
        if is_word or self._tokens[-1].norm == "•":
            self._tokens[-1] = replace(self._tokens[-1], kind="label")
            self._role, self._sentence_start = _MARKER, len(self._tokens)

    def _awaits_marker(self) -> bool:
        """Whether a label or an option letter may come next."""
        return self._role != _PLAIN or self._new_line or self._in_options or self._after_colon

    def _previous(self) -> Token | None:
        return self._tokens[-1] if self._sentence_start < len(self._tokens) else None

    def _end_sentence(self) -> None:
        if self._role != _NOTHING:
            text, span, norm, kind, _ = msgspec.structs.astuple(self._tokens[-1])
            self._tokens[-1] = Token(text, span, norm, kind, True)
            self._role, self._sentence_start = _NOTHING, len(self._tokens)
            self._equated = False

    def _settle(self, following: str, norm: str, joined: bool) -> None:
        """Decide whether the newest token ended its sentence, now that the next is known."""
        role = self._role
        if role in (_NOTHING, _MARKER):
            return
        previous, first = self._tokens[-1], self._tokens[self._sentence_start].text
        if role in (_STOP, _PAUSE) and joined and norm in _CLOSERS:
            return
        if role == _STOP:
            ends = norm not in (",", ";")
        elif role == _PAUSE:
            ends = boundaries.pause_ends(first, following)
        elif role == _ABBREVIATION:
            opening = self._tokens[self._sentence_start : self._sentence_start + LONGEST_OPENING]
            ends = boundaries.abbreviation_ends(previous.norm, [token.text for token in opening], following)
        elif self._new_line and self._equated and boundaries.equation_ends(previous.norm, following):
            ends = True
        else:
            ends = (
                self._new_line
                and previous.kind != "punct"
                and boundaries.line_ends(first, following, blank_line=self._line_feeds > 1)
            )
        if ends:
            self._end_sentence()

    def _takes_dot(self, word: str, norm: str) -> bool:
        if norm in ABBREVIATIONS:
            return True
        if len(word) > 1 and norm not in ABBREVIATIONS_AFTER_AMOUNT:
            return False
        previous = self._previous()
        if previous is None or previous.norm in TITLES or (self._role == _ABBREVIATION and len(previous.norm) == 1):
            return len(word) == 1 and word.isupper()  # An initial.
        return norm in ABBREVIATIONS_AFTER_AMOUNT and (previous.norm in _BEFORE_UNIT or is_number_word(previous.norm))

    def _punctuation(self, norm: str, joined: bool, leads: bool) -> tuple[str, int]:
        """The kind and role of a mark. `joined` and `leads` say that it touches what precedes, and a following word."""
        if norm in _STOPS:
            return self._stop(norm, joined)
        if norm == "...":
            return "punct", _PAUSE
        if norm not in _CLOSERS:
            return "punct", _PLAIN
        previous = self._previous()
        if norm in self._open_quotes:
            self._open_quotes.remove(norm)
        elif norm in "\"'":
            if previous is not None and joined and previous.kind == "number":
                return "symbol", _PLAIN  # Feet or inches.
            if norm == "'" and previous is not None and previous.norm.endswith("s") and not leads:
                return "word", _PLAIN  # The possessive of a plural.
            if norm == '"' or leads:
                self._open_quotes.add(norm)
        closes_sentence = joined and self._role in (_STOP, _PAUSE, _ABBREVIATION)
        return "punct", _PAUSE if closes_sentence else _PLAIN

    def _stop(self, norm: str, joined: bool) -> tuple[str, int]:
        before = self._tokens[-1].norm if self._role == _PLAIN else ""
        if norm == "?" and before in _OPERATORS:
            return "symbol", _PLAIN  # The blank of "5 + ? = 8".
        if norm == "?":
            self._asked = True
            if before == "=":
                return "symbol", _PAUSE  # A blank too, which ends its sentence unless a unit or a divisor follows.
        elif not joined and before in TITLES:
            return "label", _PLAIN  # The dot of "Mrs . Lee" says nothing.
        return "punct", _STOP

    def _read_marker(self, run: str, offset: int, pieces: tuple[Piece, ...]) -> int:
        """Read a label or an option letter at the start of a run, and say how many pieces it took."""
        marker = ""
        for count, piece in enumerate(pieces[:5], start=1):
            marker += piece.norm
            if piece.norm not in (".", ":", ")", "]") or (count < len(pieces) and pieces[count].norm == ")"):
                continue
            if count < len(pieces) and piece.norm == ":" and pieces[count].end == piece.end + 1 == len(run):
                return 0  # "A:B" is a ratio.
            kind = self._marker_kind(marker, whole_run=count == len(pieces), is_lower=run.islower())
            if kind is None:
                return 0
            if self._role == _HEADING:
                self._tokens[-1] = replace(self._tokens[-1], kind="label")
            elif self._role != _MARKER:
                self._end_sentence()
            if kind == "option":
                marker, self._next_option = f"({self._next_option})", chr(ord(self._next_option) + 1)
            self._in_options = kind == "option" or marker[:-1] in _OPTION_HEADINGS
            self._asked = self._asked or marker in ("q:", "question:")
            start = pieces[0].start
            self._tokens.append(Token(run[start : piece.end], (offset + start, offset + piece.end), marker, kind))
            self._role, self._sentence_start = _MARKER, len(self._tokens)
            self._new_line, self._line_feeds = False, 0
            return count
        return 0

    def _option_kind(self, option: re.Match[str], whole_run: bool, is_lower: bool) -> str | None:
        between_sentences = self._role in (_NOTHING, _MARKER)
        if option[0] == "q." and self._new_line and between_sentences:
            return "label"
        # Letters must run from A, so that "male (M)" and "J. Lee" stay text.
        if option[option.lastindex or 0] != self._next_option:
            return None
        if option[3]:
            # A capital with a dot is an initial, unless a question has come.
            follows_a_question = (self._asked or is_lower) and (between_sentences or self._new_line)
            return "option" if whole_run and (self._in_options or follows_a_question or self._after_colon) else None
        return "option" if between_sentences or self._new_line or self._in_options or self._after_colon else None

    def _marker_kind(self, marker: str, whole_run: bool, is_lower: bool) -> str | None:
        if self._role == _HEADING:
            return "label" if _HEADING_NUMBER.fullmatch(marker) or _HEADING_LETTER.fullmatch(marker) else None
        between_sentences = self._role in (_NOTHING, _MARKER)
        if (option := _OPTION.fullmatch(marker)) and (marker != "(i)" or self._next_option == "i"):
            return self._option_kind(option, whole_run, is_lower)
        if not between_sentences and not self._new_line:
            return None
        if marker.endswith(":"):
            name = marker[:-1]
            if (
                name in _HEADINGS - {"part"}
                or name in _OPTION_HEADINGS
                or name == "answer"
                or (name == "a" and self._asked)
            ):
                return "label"
        if not between_sentences:
            return None  # A wrapped line may start with the "5." that ends its sentence.
        if _NUMBERING.fullmatch(marker) or (self._new_line and _HEADING_NUMBER.fullmatch(marker) and marker[-1] == "."):
            return "label"
        return None


def tokenize(text: str) -> list[Token]:
    """All the tokens of a whole text."""
    tokenizer = Tokenizer()
    tokenizer._read(text)
    tokenizer._end_sentence()
    return tokenizer._tokens


def token_at(word: str, start: int) -> Token:
    """One word or mark as a token that begins at `start`. Text that is not exactly one token has the kind "other"."""
    span = (start, start + len(word))
    tokens = tokenize(word)
    if len(tokens) != 1:
        return Token(word, span, word.lower(), "other")
    token = tokens[0]
    if token.norm == "'":
        return Token(word, span, "'", "word")  # Alone, it is more often a possessive than a quote.
    if token.kind == "label" and token.norm[:-1].isdigit() and token.norm[-1] == ".":
        return Token(word, span, word, "other")  # Alone, "5." may as well be an amount and a stop.
    return Token(word, span, token.norm, token.kind, token.norm in _STOPS)
