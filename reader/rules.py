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

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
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


class Node:
    """A place in the rules of one phrase; rules that begin alike share their nodes. Masks are sets of symbols."""

    __slots__ = ("edges", "endings", "first", "follow", "phrase")

    def __init__(self, phrase: int) -> None:
        self.phrase = phrase
        self.edges: dict[int, Node] = {}
        self.endings: tuple[Ending, ...] = ()
        self.first = 0  # the symbols that can carry a rule on from here, with all that can begin them
        self.follow = 0  # the symbols that can come next if a rule ends here


@cache
def _padding(skipped: tuple[bool, ...]) -> Callable[..., Any] | None:
    """For a rule with places left out: picks its builder's arguments from the children with one None after them."""
    if not any(skipped):
        return None
    children = count()
    return itemgetter(*[-1 if left_out else next(children) for left_out in skipped])


@cache
def _is_optional(place: str) -> bool:
    return len(place) > 1 and place.endswith("?") and not place.endswith("|?")


@cache
def _names_of(place: str) -> list[str]:
    return (place[:-1] if _is_optional(place) else place).split("|")


class Grammar:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.symbols: dict[str, int] = {}
        self._roots: dict[int, Node] = {}
        self._nodes: list[Node] = []
        self._children: dict[str, set[str]] = {}
        for rule in self.rules:
            self._add(rule)
        self.names = list(self.symbols)
        self.bits = [1 << symbol for symbol in range(len(self.names))]
        self.phrases = sum(1 << phrase for phrase in self._roots)
        self.corners = self._left_corners()
        self._look_ahead()
        self.begun: list[list[Node]] = [[] for _ in self.names]  # where each symbol leads, as a rule's first
        for root in self._roots.values():
            for symbol, node in root.edges.items():
                self.begun[symbol].append(node)
        self.shared_items: dict[tuple[Node, ...], list[Item]] = {}
        self.shared_steps: dict[Step, Step] = {}
        self.starters = lru_cache(MAX_TABLES)(partial(Starters, self))
        self.steps = lru_cache(MAX_TABLES)(partial(Steps, self))

    def inside(self, phrase: str) -> set[str]:
        """The phrase, with every phrase and word that it may hold."""
        found, unopened = {phrase}, [phrase]
        while unopened:
            new = self._children.get(unopened.pop(), set()) - found
            found |= new
            unopened += new
        return found

    def _symbol(self, name: str) -> int:
        return self.symbols.setdefault(name, len(self.symbols))

    def _node(self, phrase: int) -> Node:
        self._nodes.append(Node(phrase))
        return self._nodes[-1]

    def _add(self, rule: Rule) -> None:
        name, _, *places = rule.production.split()
        phrase = self._symbol(name)
        if phrase not in self._roots:
            self._roots[phrase] = self._node(phrase)
        self._children.setdefault(name, set()).update(*map(_names_of, places))
        root = self._roots[phrase]
        # Where the places so far lead, and which of them were left out on the way.
        paths: list[tuple[Node, tuple[bool, ...]]] = [(root, ())]
        for place in places:
            symbols, onward = [*map(self._symbol, _names_of(place))], []
            for node, skipped in paths:
                edges, taken = node.edges, (*skipped, False)
                for symbol in symbols:
                    if symbol not in edges:
                        edges[symbol] = self._node(phrase)
                    onward.append((edges[symbol], taken))
                if _is_optional(place):
                    onward.append((node, (*skipped, True)))
            paths = onward
        for node, skipped in paths:
            if node is not root:
                node.endings += ((rule.build, _padding(skipped), rule.mark, phrase),)

    def _left_corners(self) -> list[int]:
        corners = list(self.bits)
        growing = True
        while growing:
            growing = False
            for phrase, root in self._roots.items():
                before = corners[phrase]
                for symbol in root.edges:
                    corners[phrase] |= corners[symbol]
                growing |= corners[phrase] != before
        return corners

    def _look_ahead(self) -> None:
        for node in self._nodes:
            for symbol in node.edges:
                node.first |= self.corners[symbol]
        follow = [0] * len(self.names)
        inherits = set()
        for node in self._nodes:
            for symbol, child in node.edges.items():
                follow[symbol] |= child.first
                if child.endings and symbol in self._roots:
                    inherits.add((symbol, node.phrase))
        growing = True
        while growing:
            growing = False
            for symbol, phrase in inherits:
                if follow[phrase] & ~follow[symbol]:
                    follow[symbol] |= follow[phrase]
                    growing = True
        end = 1 << len(self.names)
        for node in self._nodes:
            node.follow = follow[node.phrase] | end if node.endings else 0
