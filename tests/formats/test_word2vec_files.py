import numpy as np
import pytest

from nearword import formats

TERMS = ["ice cream", "ice_cream", "New York", "été"]
ROWS = np.array([[127, 0, 0], [0, -127, 0], [3, -4, 0], [127, -1, 55]], np.int8)
UNIT = ROWS / np.linalg.norm(ROWS, axis=1, keepdims=True)
KEYS = ["ice_cream~2", "ice_cream", "New_York", "été"]


def test_the_text_form_has_distinct_keys_and_unit_rows(tmp_path):
    report = formats.write_vectors(TERMS, [ROWS[:3], ROWS[3:]], 3, tmp_path / "out.vec")

    head, *lines = (
        line.split(" ") for line in (tmp_path / "out.vec").read_text("utf-8").splitlines()
    )
    assert (head, report.written) == (["4", "3"], 4)
    assert [line[0] for line in lines] == KEYS
    assert np.array([line[1:] for line in lines], float) == pytest.approx(UNIT, abs=6e-6)


def test_a_bin_file_holds_floats(tmp_path):
    formats.write_vectors(["a"], [ROWS[2:3]], 3, tmp_path / "out.bin")

    assert (tmp_path / "out.bin").read_bytes() == b"1 3\na " + UNIT[2].astype(
        "<f4"
    ).tobytes() + b"\n"


@pytest.mark.parametrize("name", ["out.vec", "out.bin", "out.vec.gz"])
def test_gensim_loads_it(tmp_path, name):
    keyed = pytest.importorskip("gensim.models").KeyedVectors
    formats.write_vectors(TERMS, [ROWS], 3, tmp_path / name)

    loaded = keyed.load_word2vec_format(str(tmp_path / name), binary=name == "out.bin")

    assert loaded.index_to_key == KEYS
    assert loaded.vectors == pytest.approx(UNIT, abs=6e-6)
