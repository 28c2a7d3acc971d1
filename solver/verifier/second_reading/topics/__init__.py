"""Questions with a method of their own.

A topic gives the answer, or None. Before it gives None it may rewrite the sheet's lots, and so leave the rest of the
problem to the general rules: a rectangle's sides become its area, a price and its tax become one cost.
"""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.topics.ages import ages
from wordstep.solver.verifier.second_reading.topics.averages import averages
from wordstep.solver.verifier.second_reading.topics.chance import chance, counting
from wordstep.solver.verifier.second_reading.topics.changes import changes
from wordstep.solver.verifier.second_reading.topics.choosing import choosing
from wordstep.solver.verifier.second_reading.topics.clock import clock
from wordstep.solver.verifier.second_reading.topics.dates import dates
from wordstep.solver.verifier.second_reading.topics.divisors import divisors
from wordstep.solver.verifier.second_reading.topics.earnings import commission, interest, profit
from wordstep.solver.verifier.second_reading.topics.geometry import geometry
from wordstep.solver.verifier.second_reading.topics.grouping import grouping
from wordstep.solver.verifier.second_reading.topics.letters import letters
from wordstep.solver.verifier.second_reading.topics.levels import levels
from wordstep.solver.verifier.second_reading.topics.motion import motion
from wordstep.solver.verifier.second_reading.topics.polygons import angles
from wordstep.solver.verifier.second_reading.topics.portions import portions
from wordstep.solver.verifier.second_reading.topics.proportions import bundles, currencies, direct, inverse
from wordstep.solver.verifier.second_reading.topics.provisos import Topic, plain
from wordstep.solver.verifier.second_reading.topics.ratios import ratios
from wordstep.solver.verifier.second_reading.topics.series import series
from wordstep.solver.verifier.second_reading.topics.systems import exchange, systems, two_purchases
from wordstep.solver.verifier.second_reading.topics.tariffs import tariffs
from wordstep.solver.verifier.second_reading.topics.unknowns import compared_parts, restated
from wordstep.solver.verifier.second_reading.topics.verdicts import verdicts
from wordstep.solver.verifier.second_reading.topics.work import work

TOPICS: tuple[Topic, ...] = (
    plain(choosing),
    plain(chance, "plan"),
    plain(angles),
    plain(ratios, "denial"),
    plain(motion),
    plain(clock),
    plain(dates),
    plain(series, "scaling"),
    plain(divisors, "denial"),
    plain(counting),
    plain(geometry),
    plain(ages),
    plain(interest, "inclusion"),
    plain(commission, "inclusion"),
    plain(profit),
    plain(currencies),
    plain(bundles),
    plain(exchange),
    plain(two_purchases),
    plain(systems, "inclusion"),
    plain(changes, "inclusion"),
    plain(tariffs, "inclusion"),
    plain(verdicts),
    plain(averages),
    plain(work),
    plain(portions, "denial"),
    plain(inverse),
    plain(direct),
    plain(grouping, "denial", "removal"),
    plain(restated),
    plain(compared_parts, "inclusion"),
    plain(levels),
    letters,
)
