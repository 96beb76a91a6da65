import random

import pytest

from nearword import Store


@pytest.fixture
def web(tmp_path):
    """Make a store of random groups and antonyms among the terms t0, t1 and so on."""
    stores = []

    def make(terms=120, groups=90, **settings):
        rng = random.Random(0)
        words = [f"t{number}" for number in range(terms)]
        lines = [", ".join(rng.sample(words, rng.randint(2, 4))) for _ in range(groups)]
        (tmp_path / "web.txt").write_text("\n".join(lines))
        store = Store.create(tmp_path / f"web{len(stores)}.db", **settings)
        stores.append(store)
        store.import_file(tmp_path / "web.txt", "solr")
        with store.batch():
            for _ in range(10):
                store.add_antonym(*rng.sample(words, 2))
        return store

    yield make
    for store in stores:
        store.close()
