"""The model of spelling errors."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword.engine.spelling import edit_costs
from nearword.engine.spelling.signatures import spellings

WORD = st.text("abckeh ", max_size=7).map(str.encode)


def by_recursion(written, meant):
    after_written, after_meant = written + b"\0", meant + b"\0"

    @cache
    def cost(i, j):
        ways = [] if i or j else [0]
        if i:
            ways.append(cost(i - 1, j) + edit_costs._INSERTING[written[i - 1]][after_written[i]])
        if j:
            ways.append(cost(i, j - 1) + edit_costs._OMITTING[meant[j - 1]][after_meant[j]])
        if i and j:
            ways.append(cost(i - 1, j - 1) + edit_costs._REPLACING[written[i - 1]][meant[j - 1]])
        if i > 1 and j > 1 and written[i - 2 : i] == meant[j - 2 : j][::-1]:
            ways.append(cost(i - 2, j - 2) + edit_costs.SWAPPED)
        return min(ways)

    return cost(len(written), len(meant))


@settings(derandomize=True, database=None, max_examples=200)
@given(WORD, WORD)
def test_the_table_finds_the_cheapest_slips(written, meant):
    cost, least = edit_costs.slip_cost(written, meant), by_recursion(written, meant)

    has_cheap_letter = any(re.search(rb"(.)\1|e$", word) for word in (written, meant))
    assert cost >= least if has_cheap_letter else cost == least


@pytest.mark.parametrize(
    ("written", "meant"),
    [(b"hapy", b"happy"), (b"acomodate", b"accommodate"), (b"untill", b"until"), (b"se", b"see")],
)
def test_a_doubled_letter_is_cheap_wherever_it_stands(written, meant):
    assert edit_costs.slip_cost(written, meant) == by_recursion(written, meant) < 20


@pytest.mark.parametrize(
    ("a", "b"), [("physics", "fizix"), ("knight", "nite"), ("nation", "nashun"), ("дом", "dom")]
)
def test_words_that_sound_alike_share_a_sound(a, b):
    _, (first, second, other) = spellings([a, b, "table"])

    assert first == second != other


@settings(derandomize=True, database=None, max_examples=200)
@given(st.lists(st.text("knmbghaw1-é\u0301", min_size=1, max_size=4), min_size=1, max_size=5))
def test_a_key_is_reduced_the_same_alone_as_in_company(keys):
    together = list(zip(*spellings(keys), strict=True))

    assert together == [next(zip(*spellings([key]), strict=True)) for key in keys]
