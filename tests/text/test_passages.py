"""Cutting text into sentences and words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword.engine.corpus.passages import SENTENCE_LENGTH, passages, tokenize


def sentences(*pieces):
    return [line for passage in passages(pieces) for line in passage.split("\n")]


def words(text):
    distinct, tokens = tokenize(text)
    return [distinct[token - 1] for token in tokens if token]


def test_sentences_end_at_stops_and_blank_lines_but_not_at_wrapped_lines():
    text = "Chapter 1\n\n“Is it let?” asked Mr. J. Bennet of\nhis wife. “It is.” So was I. Good"

    assert sentences(text) == [
        "Chapter 1",
        "“Is it let?” asked Mr. J. Bennet of his wife.",
        "“It is.”",
        "So was I.",
        "Good",
    ]


def test_other_languages_have_their_own_stops():
    assert sentences("« Viens ! » Il vint. 你好。再见！") == [
        "« Viens ! »",
        "Il vint.",
        "你好。",
        "再见！",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t _go_--it's well-known!", ["don't", "go", "it's", "well-known"]),
        ("Pe\u0302che PÊCHE", ["pêche", "pêche"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("我爱 tea", ["我", "爱", "tea"]),
    ],
)
def test_words_are_keys_in_any_script(text, expected):
    assert words(text) == expected


def test_lines_without_stops_become_sentences_of_their_own():
    assert sentences("red fish\nblue fish\n" * 500) == ["red fish", "blue fish"] * 500


@pytest.mark.parametrize(
    "run", ["word " * 9000, "x" * 45000, "." * 45000, ". " * 9000, "\n" * 45000]
)
def test_no_sentence_outgrows_the_limit_and_nothing_is_lost(run):
    found = sentences(run[:20000], run[20000:])

    assert max(map(len, found), default=0) <= SENTENCE_LENGTH
    assert "".join("".join(found).split()) == "".join(run.split())


@settings(derandomize=True, database=None, max_examples=300)
@given(st.text("aB Mr.!?”»\n。", max_size=40), st.integers(0, 40))
def test_where_a_file_is_cut_makes_no_difference(text, cut):
    assert sentences(text[:cut], text[cut:]) == sentences(text)
