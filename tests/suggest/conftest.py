import pytest

from nearword import Store


@pytest.fixture
def made(tmp_path):
    """A store in a language, from the text of a dictionary file."""
    stores = []

    def make(text, format="solr", language="en"):
        (file := tmp_path / f"{len(stores)}.txt").write_text(text, "utf-8")
        stores.append(Store.create(file.with_suffix(".db"), 64, 8, language))
        stores[-1].import_file(file, format)
        return stores[-1]

    yield make
    for store in stores:
        store.close()
