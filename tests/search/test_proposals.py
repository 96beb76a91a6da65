from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword import InputError, Store
from nearword.engine.ragged import pack, unpack
from nearword.engine.space import proposals

graphs = st.sets(st.tuples(st.integers(1, 12), st.integers(1, 12)).filter(lambda p: p[0] < p[1]))


def packed(pairs):
    return np.sort(pack(*np.array([*pairs], np.int64).reshape(-1, 2).T))


@given(graphs, st.integers(1, 5), st.sampled_from([1, 10, 1000]))
def test_the_best_pairs_are_those_of_a_search_through_all(edges, k, at_once):
    near = {n: {a + b - n for a, b in edges if n in (a, b)} for n in range(1, 13)}
    scores = {
        (a, b): round(sum(1 / len(near[z]) for z in near[a] & near[b]), 9)
        for a, b in combinations(near, 2)
        if near[a] & near[b] and b not in near[a]
    }
    floor = min(sorted(scores.values())[-k:], default=0)
    links = packed(edges | {(b, a) for a, b in edges})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proposals, "_PATHS_AT_ONCE", at_once)
        found = proposals.for_all(links, links, np.ones(13, bool), k)

    pairs = zip(*(side.tolist() for side in unpack(found.pairs)), strict=True)
    assert dict(zip(pairs, found.scores.round(9), strict=True)) == pytest.approx(
        {pair: score for pair, score in scores.items() if score >= floor}
    )


@given(graphs)
def test_a_component_is_named_by_its_least_term(edges):
    least = list(range(13))
    for a, b in [*edges] * 12:
        least[a] = least[b] = min(least[a], least[b])

    assert proposals.components(packed(edges), 13).tolist() == least


def pairs(found):
    return [(each.term, each.synonym) for each in found]


def test_a_removed_pair_stays_out_under_a_new_name(store, load):
    load("a, b, c, d\n")
    store.remove_synonym("a", "d")
    store.rename_term("d", "e")

    assert store.propose() == store.propose("a") == store.propose("e") == []


def test_an_offensive_term_is_proposed_only_when_asked(tmp_path):
    with Store.create(tmp_path / "s.db", language="en") as store:
        store.add_clique(["rubbish", "nonsense", "bullshit"])
        store.add_clique(["rubbish", "nonsense", "twaddle"])

        assert store.propose() == store.propose("twaddle") == []
        assert pairs(store.propose(offensive=True)) == [("bullshit", "twaddle")]


def test_the_lines_of_a_rules_file_are_no_islands(example, load):
    example.add_clique(["big", *"abcdefgh"])
    before = example.check()

    load("rug, mat\n")

    assert example.check() == before != []


def test_a_list_of_groups_has_no_islands_but_a_lone_term_is_told(store):
    for group in (["rug", "mat"], ["sofa", "couch", "settee"], ["lamp", "light"]):
        store.add_clique(group)
    store.add_clique(["kettle", "pot"])
    store.remove_term("pot")

    assert [(found.kind, found.terms) for found in store.check()] == [("isolated", ("kettle",))]


def test_another_store_gives_synonyms_in_the_sense_of_the_group(store, load, english):
    load("trunk, torso\nboot, luggage compartment\nhotel, hot, htl\ncar, auto\n")

    found = pairs(store.propose_from(english, k=100))

    synonyms = {synonym for _, synonym in found[:12]}
    assert "automobile" in synonyms and ("torso", "body") in found
    assert {"bole", "tree trunk", "proboscis", "railcar", "kick"}.isdisjoint(synonyms)
    assert "hot" not in {term for term, _ in found}


def test_what_was_added_removed_or_rejected_is_not_borrowed(store, load, english):
    load("car, auto, motorcar\n")
    store.remove_term("motorcar")
    assert pairs(store.propose_from(english, "auto", 1)) == [("auto", "automobile")]

    store.add_synonym("car", "automobile")
    store.remove_synonym("car", "automobile")
    store.add_synonym("sofa", "couch")
    assert ("sofa", "lounge") in pairs(store.propose_from(english))
    store.reject_proposal("sofa", "lounge")

    offered = {found.synonym for found in store.propose_from(english, k=100)}
    assert {"automobile", "motorcar", "lounge"}.isdisjoint(offered)


def test_frequent_words_of_a_query_log_are_led_to_ones_own_terms(store, load, english, tmp_path):
    load("sofa, chesterfield\nrefrigerator, cooler\n")
    (tmp_path / "log.txt").write_text("red couches\nthe fridge\n" * 20 + "red zebra\n")
    store.learn(tmp_path / "log.txt")

    found = pairs(store.propose_from(english, k=50))

    assert {("couch", "sofa"), ("fridge", "refrigerator")} <= set(found[:4])
    assert {"the", "zebra"}.isdisjoint(term for term, _ in found)


def test_a_store_of_another_language_is_refused(english, tmp_path):
    with Store.create(tmp_path / "fr.db", language="fr") as french:
        with pytest.raises(InputError, match="same language"):
            french.propose_from(english)
        with pytest.raises(InputError, match="open Store"):
            french.propose_from("english.db")


def test_a_bare_from_takes_the_built_in_store(store, load, english, nearword):
    load("car, auto\n")

    for arguments in (["--from"], ["--from", "-k", 3], ["car", "--from", english.path]):
        assert "automobile" in nearword("--db", store.path, "propose", *arguments).stdout
