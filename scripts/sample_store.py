"""Write a small store with every kind of data in it, and the answers that it gives.

Run it once for each schema revision, into tests/stores/. Later versions must give the same answers.
"""

import argparse
import gzip
import os
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from nearword import Store, migrations

_FILE = b"""\
{"kind":"group","terms":["big","large","huge"],"pos":"adjective","ref":"g1","note":"of great size"}
{"kind":"group","terms":["mouse","Mus"],"pos":"noun","ref":"g2","labels":["zoology"],"details":[\
{"term":"mouse","sense":1,"frequency":14,"forms":["mice"],"hidden":["mous"],"labels":["common"]}]}
{"kind":"group","terms":["rodent","gnawer"],"pos":"noun","ref":"g3"}
{"kind":"related","terms":["mouse","Mus"],"targets":["rodent","gnawer"],"relation":"broader",\
"joins":["g2","g3"]}
{"kind":"list","terms":["small"],"targets":["little","tiny","wee","minute"]}
{"kind":"rule","terms":["tv"],"targets":["television"]}
{"kind":"antonym","terms":["big"],"targets":["small"]}
{"kind":"antonym","terms":["huge"],"targets":["tiny"]}
{"kind":"related","terms":["tv"],"targets":["radio"],"relation":"see_also"}
{"kind":"group","terms":["colour","hue"]}
{"kind":"group","terms":["wrong","entry"]}
{"kind":"group","terms":["Turkey","Anatolia"],"cased":true,"strengths":[900,400]}
{"kind":"group","terms":["turkey","gobbler"],"cased":true,"strengths":[1024,300]}
{"kind":"association","terms":["big"],"targets":["gobbler","tall"],"strengths":[512,90,200]}
{"kind":"paradigm","terms":["big"],"inflections":[["bigger","comparative"]]}
"""


def fill(store: Store) -> None:
    store.import_file(BytesIO(_FILE), "jsonl", source="sample", language="en")
    store.import_file(BytesIO(b"gone, dropped"), "solr", source="dropped")
    store.drop_source("dropped")
    store.add_clique(["été", "Straße", "🚲"], pos="noun", labels=["mixed"], note="any script")
    store.remove_synonym("large", "huge")
    store.remove_antonym("huge", "tiny")
    store.remove_related("tv", "radio")
    store.remove_term("wee")
    store.remove_entry(store.entries("wrong")[0].id)
    store.rename_term("colour", "color")
    store.add_synonym("colour", "flag", author="keeper", reason="The old name is free.")
    store.merge_terms("gnawer", "rodent")
    store.add_rule(["big"], ["large"])
    store.label_term("gobbler", "turkey", ["informal"])
    store.edit_entry(store.entries("television")[0].id, note="corrected")
    store.import_file(BytesIO(b"# A comment\nsofa, couch"), "solr", source="rules")
    store.reject_proposal("little", "minute")
    store.request(lambda: store.add_synonym("sofa", "settee"), author="volunteer")
    store.add_token("volunteer", "requester")
    store.learn_text("A big mouse ate. A small mouse ate. A big rodent ran. " * 6, "tales")
    store.learn_text("This text was dropped again.", "forgotten")
    store.drop_source("forgotten")
    store.build_index("complex")
    store.sql("CREATE TABLE mine AS SELECT id, 5 AS stars FROM terms WHERE key = 'big'")
    store.sql("CREATE VIEW starred AS SELECT term, stars FROM mine JOIN terms USING (id)")
    with store.batch():
        store.add_related("big", "size", "broader")
        store.add_antonym("large", "little")
    store.undo(store.add_synonym("big", "vast").revision)


def answers(store: Store) -> Any:
    """What the store holds, through the public API, as JSON values."""
    info, terms = store.info(), store.terms()
    found = {
        "settings": [info.dimensions, info.nonzeros, info.salt, info.language],
        "terms": store.sql("SELECT id, term FROM terms ORDER BY id"),
        "entries": sorted({e for term in terms for e in store.entries(term)}, key=lambda e: e.id),
        "suppressions": [list(suppression) for suppression in store.suppressions()],
        "sources": store.sources(),
        "history": store.history(),
        "neighbors": {term: store.neighbors(term) for term in terms},
        "vectors": store.sql("SELECT rowid, hex(embedding) FROM term_vectors ORDER BY rowid"),
        "aliases": [store.lookup(text).term for text in ("mice", "mous", "STRASSE")],
        "collocations": [(found.phrase, found.count) for found in store.collocations("mouse")],
        "requests": store.requests(),
        "tokens": store.tokens(),
        "indexes": [index.architecture for index in store.indexes()],
        "the user's view": store.sql("SELECT * FROM starred"),
    }
    return orjson.loads(orjson.dumps(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    target = parser.parse_args().folder / migrations.REVISIONS[-1]
    os.environ["NEARWORD_AUTHOR"] = "sample"
    with TemporaryDirectory() as scratch:
        with Store.create(path := Path(scratch, "sample.db"), 32, 4, salt="sample") as store:
            fill(store)
            expected = answers(store)
        with target.with_suffix(".db.gz").open("xb") as file:
            file.write(gzip.compress(path.read_bytes(), mtime=0))
    target.with_suffix(".json").write_bytes(orjson.dumps(expected) + b"\n")


if __name__ == "__main__":
    main()
