"""Which quantities a sheet's relations fix, and which relations bear on one of them. It works out no value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from wordstep.reader.infer.sheet import Sheet
from wordstep.reader.infer.trial import INVERTIBLE


class Reach:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._members = [sheet.members(relation) for relation in sheet.relations]
        sheet.budget.spend(len(self._members))
        self._uses: dict[int, list[int]] = defaultdict(list)
        for index, members in enumerate(self._members):
            for node in dict.fromkeys(members):
                self._uses[node].append(index)
        self._given = {sheet.leader(given.quantity) for given in sheet.givens}
        self._fixed = set(self._given)
        self._propagate(range(len(self._members)))
        self._solve_systems()

    def fixes(self, node: int) -> bool:
        return self._sheet.leader(node) in self._fixed

    def _open(self, index: int) -> list[int]:
        return [node for node in dict.fromkeys(self._members[index]) if node not in self._fixed]

    def _solvable_for(self, index: int) -> list[int]:
        if self._sheet.relations[index].operation in INVERTIBLE:
            return self._open(index)
        return [node for node in self._members[index][:1] if node not in self._fixed]

    def _propagate(self, indexes: Iterable[int]) -> None:
        pending = list(indexes)
        while pending:
            index = pending.pop()
            unknown = self._open(index)
            if len(unknown) == 1 and self._solvable_for(index):
                self._fixed.add(unknown[0])
                pending += self._uses[unknown[0]]

    def _solve_systems(self) -> None:
        """Pairs unknowns with relations. An unknown stays open if it can be left over, or rests on one that is."""
        owners: dict[int, int] = {}
        for index in range(len(self._members)):
            if len(self._open(index)) > 1:
                self._assign(index, owners, set())
        solved_by = {index: node for node, index in owners.items()}
        loose = [node for node in self._uses if node not in self._fixed and node not in owners]
        for node in loose:
            loose += [solved_by.pop(index) for index in self._uses[node] if index in solved_by]
        self._fixed.update(solved_by.values())

    def _assign(self, index: int, owners: dict[int, int], seen: set[int]) -> bool:
        self._sheet.budget.spend(1)
        for node in sorted(self._solvable_for(index), key=owners.__contains__):
            if node not in seen:
                seen.add(node)
                if node not in owners or self._assign(owners[node], owners, seen):
                    owners[node] = index
                    return True
        return False

    def open_near(self, node: int) -> list[int]:
        """The unknowns that keep `node` open, nearest first."""
        found = [] if self.fixes(node) else [self._sheet.leader(node)]
        seen = set(found)
        for unknown in found:
            for index in self._uses[unknown]:
                fresh = [member for member in self._open(index) if member not in seen]
                seen.update(fresh)
                found += fresh
        return found

    def bearing_on(self, wanted: Iterable[int]) -> list[int]:
        """The relations joined to the wanted, less those that only work out something that nothing needs."""
        asked = set(map(self._sheet.leader, wanted))
        kept = set(range(len(self._members)))
        pending = list(self._uses) if all(map(self.fixes, asked)) else []
        while pending:
            leaf = pending.pop()
            uses = [index for index in self._uses[leaf] if index in kept]
            if len(uses) == 1 and leaf not in asked and leaf not in self._given:
                kept.remove(uses[0])
                pending += self._members[uses[0]]
        joined, nodes, seen = set(), sorted(asked), set(asked)
        for member in nodes:
            for index in self._uses[member]:
                if index in kept and index not in joined:
                    joined.add(index)
                    nodes += [other for other in dict.fromkeys(self._members[index]) if other not in seen]
                    seen.update(self._members[index])
        return sorted(joined)
