"""Quick runs of the trials in scripts/, which assert as they go."""

import pytest
import trial_concurrency
import trial_crashes
import trial_limits
import trial_scale

from nearword.models import limits


@pytest.mark.parametrize("full", [False, True], ids=["killed", "out of disk"])
def test_a_writer_cut_short_leaves_the_store_whole(tmp_path, full):
    cut = trial_crashes.trial(tmp_path, 5, full=full)

    assert (cut.total(), cut["migration"]) == (5, 1)


def test_writers_and_readers_share_a_store(tmp_path):
    assert min(trial_concurrency.sharing(tmp_path, 6).values()) > 0


def test_readers_and_writers_follow_restores_and_moves(tmp_path):
    assert trial_concurrency.replacing(tmp_path, 8).keys() >= {"saw a", "saw b"}


def test_an_import_does_not_stop_reads(tmp_path):
    assert trial_concurrency.reads_during_an_import(tmp_path, 5000)["reads"] > 1


def test_the_file_stops_growing_under_adds_and_removes(tmp_path):
    sizes = trial_concurrency.growth(tmp_path, 2000)

    assert sizes[-1] <= sizes[0] + 50


@pytest.mark.parametrize("case", trial_limits.CASES)
def test_input_past_a_limit_is_refused_by_name_and_changes_nothing(store, case, monkeypatch):
    if case.startswith("cliques on a term"):
        monkeypatch.setattr(limits, "CLIQUES_ON_A_TERM", 200)
    if case.endswith("by a merge"):
        monkeypatch.setattr(limits, "LINKS_ON_A_TERM", 200)

    assert "limit" in trial_limits.refusal(store, case)[1]


def test_generated_dictionaries_grow_from_their_model(tmp_path):
    model = tmp_path / "model.dat"
    model.write_text("UTF-8\n" + "".join(f"w{n}|1\n|w{n + 1}|w{n + 2}\n" for n in range(98)))

    assert trial_scale.trial(model, 1000, tmp_path, count=10)["terms"] == 1000
