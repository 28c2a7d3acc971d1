"""Wordings that invite a wrong answer. Each may be refused; a gold of None means that it must be."""

import pytest

from wordstep import parse_and_solve

HAS, ASK = "Noor has 7 shells.", "How many shells does Noor have?"


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        (f"{HAS} She lost 2 shells twice. {ASK}", 3),
        (f"{HAS} She failed to sell 2 shells. {ASK}", 7),
        (f"{HAS} She forgot to sell 2 shells. {ASK}", 7),
        (f"{HAS} She usually loses 2 shells. {ASK}", None),
        (f"{HAS} Noor has 2 stones. She blorped 3. {ASK}", None),
        (f"Noor used to have 7 shells. {ASK}", None),
        (f"{HAS} How many more shells does Noor have?", None),
        (f"{HAS} How many shells are on the beach?", None),
        (f"Noor has 8 shells. She loses half of them. She finds 4 shells. She loses half of her shells. {ASK}", 4),
        (f"Noor has 8 shells. She loses half of them. She finds 2 shells. She loses half of them. {ASK}", None),
        ("Ida has 14 books. She puts them equally into just over 7 boxes. How many books are in each box?", None),
        ("2 of the cups are blue. The rest are red. How many cups are red?", None),
        (f"Noor did not have 9 shells. Then she got 2 shells. {ASK}", None),
        ("Omar has 9 plums. Anna does not have 2 plums. How many fewer plums does Anna have than Omar?", None),
        ("Ravi has 20 plums. Each jar does not hold 4 plums. How many jars can Ravi fill?", None),
        ("Ravi does not have 20 plums. Each jar holds 4 plums. How many jars can Ravi fill?", None),
        ("One melon costs $2. Anna did not buy 3 melons. How much did Anna spend?", None),
    ],
)
def test_the_answer_is_right_or_there_is_none(text, gold):
    result = parse_and_solve(text)
    assert result.status == "refused" or (gold is not None and result.value == gold), str(result)
