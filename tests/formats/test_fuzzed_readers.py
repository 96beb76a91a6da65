import runpy
from pathlib import Path

import pytest

FUZZER = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "fuzz_readers.py"))


@pytest.mark.parametrize("name", [*FUZZER["SAMPLES"], *FUZZER["ARCHIVES"]])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name):
    accepted = FUZZER["fuzz"](name, 40, seeded=True)

    assert 0 < accepted < 40
