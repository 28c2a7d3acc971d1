"""The notation for grammar rules, and their compiled form.

    @NOUNS.rule("Core -> DETERMINER Amount? Nominal", good=["the 5 red cups"], bad=["the"])
    def determined(determiner, amount, nominal): ...

UPPER is a word class, CamelCase is a phrase, and anything else is that very word. `a|b` is a choice and `x?` may be
left out (the function then gets None). The function builds the phrase's value, or returns None when its features do
not fit. Values must be immutable: the chart merges equal ones.

A `mark` says how unusual a construction is. Only the least marked readings of a sentence survive, so a rare part of
speech or a missing stop is used only where nothing plainer fits, and a fixed phrase (mark -1) beats its words.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import msgspec

from wordstep.reader.tables import MAX_TABLES, Item, Starters, Step, Steps

Builder = TypeVar("Builder", bound=Callable[..., Any])


class Marked(msgspec.Struct, frozen=True, gc=False):
    """A builder's value, when the features make it more unusual than its rule is."""

    value: Any
    mark: int

    def __iter__(self) -> Iterator[Any]:
        return iter((self.value, self.mark))


class Rule(NamedTuple):
    production: str
    build: Callable[..., Any]
    mark: int
    good: Sequence[str]  # must parse as the rule's phrase
    bad: Sequence[str]  # must not


class Family:
    def __init__(self) -> None:
        self.rules: list[Rule] = []

    def rule(
        self, production: str, *, mark: int = 0, good: Sequence[str] = (), bad: Sequence[str] = ()
    ) -> Callable[[Builder], Builder]:
        def register(build: Builder) -> Builder:
            self.rules.append(Rule(production, build, mark, good, bad))
            return build

        return register

    def alias(self, production: str, *, mark: int = 0, good: Sequence[str] = (), bad: Sequence[str] = ()) -> None:
        """A rule whose value is that of its one child."""
        self.rule(production, mark=mark, good=good, bad=bad)(same)


def same(value: Any) -> Any:
    return value


Ending = tuple[Callable[..., Any], Callable[..., Any] | None, int, int]  # builder, padding, mark, phrase


Place = tuple[list[int], bool]  # the symbols that may stand there, and whether it may be left out
Path = tuple[Rule, Sequence[Place], tuple[bool, ...]]  # a rule, its places, and which of those so far were left out


class Node:
    """A place in the rules of one phrase; rules that begin alike share their nodes."""

    def __init__(self, phrase: int) -> None:
        self.phrase = phrase
        self.paths: list[Path] = []

    @cached_property
    def onward(self) -> tuple[dict[int, Node], tuple[Ending, ...]]:
        """Where each next symbol leads, and the rules that end here. Most nodes are never reached, so it is put off."""
        edges: dict[int, Node] = defaultdict(partial(Node, self.phrase))
        endings = []
        for rule, places, skipped in self.paths:
            for symbols, is_optional in places[len(skipped) :]:
                path = rule, places, (*skipped, False)
                for symbol in symbols:
                    edges[symbol].paths.append(path)
                if not is_optional:
                    break
                skipped += (True,)
            else:
                endings.append((rule.build, _padding(skipped), rule.mark, self.phrase))
        return dict(edges), tuple(endings)


@cache
def _padding(skipped: tuple[bool, ...]) -> Callable[..., Any] | None:
    """For a rule with places left out: picks its builder's arguments from the children with one None after them."""
    if not any(skipped):
        return None
    children = count()
    return itemgetter(*[-1 if left_out else next(children) for left_out in skipped])


class Grammar:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.symbols: dict[str, int] = {}
        self._roots: dict[int, Node] = {}
        self._places: dict[str, Place] = {}
        for rule in self.rules:
            self._add(rule)
        self.names = list(self.symbols)
        self.bits = [1 << symbol for symbol in range(len(self.names))]
        self.phrases = sum(1 << phrase for phrase in self._roots)
        self.corners = self._left_corners()
        self.followers = self._followers()
        self.begun: list[list[Node]] = [[] for _ in self.names]  # where each symbol leads, as a rule's first
        for root in self._roots.values():
            for symbol, node in root.onward[0].items():
                self.begun[symbol].append(node)
        self.shared_items: dict[tuple[Node, ...], list[Item]] = {}
        self.shared_steps: dict[Step, Step] = {}
        self.starters = lru_cache(MAX_TABLES)(partial(Starters, self))
        self.steps = lru_cache(MAX_TABLES)(partial(Steps, self))

    def inside(self, phrase: str) -> set[str]:
        """The phrase, with every phrase and word that it may hold."""
        found, unopened = {self.symbols[phrase]}, [self.symbols[phrase]]
        while unopened:
            paths = root.paths if (root := self._roots.get(unopened.pop())) else ()
            new = {symbol for _, places, _ in paths for symbols, _ in places for symbol in symbols} - found
            found |= new
            unopened += new
        return {self.names[symbol] for symbol in found}

    def _symbol(self, name: str) -> int:
        return self.symbols.setdefault(name, len(self.symbols))

    def _place(self, written: str) -> Place:
        if written not in self._places:
            is_optional = len(written) > 1 and written.endswith("?") and not written.endswith("|?")
            names = (written[:-1] if is_optional else written).split("|")
            self._places[written] = [*map(self._symbol, names)], is_optional
        return self._places[written]

    def _add(self, rule: Rule) -> None:
        name, _, *places = rule.production.split()
        phrase = self._symbol(name)
        if phrase not in self._roots:
            self._roots[phrase] = Node(phrase)
        self._roots[phrase].paths.append((rule, [*map(self._place, places)], ()))

    def _left_corners(self) -> list[int]:
        """For each symbol, the mask of itself and of all that can begin it."""
        begins = [(phrase, symbol) for phrase, root in self._roots.items() for symbol in root.onward[0]]
        return _spread(list(self.bits), begins)

    def _followers(self) -> list[int]:
        """For each phrase, the mask of the symbols that can come next, and of the end of the sentence."""
        follow, ends = [1 << len(self.names)] * len(self.names), set()
        for phrase, root in self._roots.items():
            for _, places, _ in root.paths:
                after, may_end = 0, True
                for symbols, is_optional in reversed(places):
                    first = after if is_optional else 0
                    for symbol in symbols:
                        first |= self.corners[symbol]
                        if symbol in self._roots:
                            follow[symbol] |= after
                            if may_end:
                                ends.add((symbol, phrase))
                    after, may_end = first, may_end and is_optional
        return _spread(follow, ends)


def _spread(masks: list[int], links: Collection[tuple[int, int]]) -> list[int]:
    """The masks, grown until the first of each link holds all that the second does."""
    before = None
    while masks != before:
        before = list(masks)
        for taker, giver in links:
            masks[taker] |= masks[giver]
    return masks
