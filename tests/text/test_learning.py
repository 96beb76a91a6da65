"""Learned text as the user's data: sources, revisions and files."""

import gzip
import io
import json

import pytest
from test_spell import damage

from nearword import ConflictError, FormatError, InputError, NotFoundError, Store, StoreError

PETS = "The old cat drinks warm milk. The old dog drinks warm water.\n\nA café opened.\n" * 3
SEA = "The old whale drinks cold water. A ship sails on the water.\n" * 3


@pytest.fixture
def files(tmp_path):
    (tmp_path / "pets.txt").write_text(PETS, "utf-8")
    (tmp_path / "sea.txt").write_text(SEA, "utf-8")
    return tmp_path / "pets.txt", tmp_path / "sea.txt"


def answers(store):
    return (
        store.corpus_neighbors("cat", min_frequency=1),
        store.corpus_vector("cat", min_frequency=4).tolist(),
        store.contexonyms("drinks", min_frequency=1),
        store.collocations("old", min_frequency=1),
        [(each.sentence, each.similarity) for each in store.similar_sentences("a cat drinks")],
    )


def names(store):
    return [source.name for source in store.sources()]


def test_learning_in_turn_equals_learning_together(store, files, tmp_path):
    for file in reversed(files):
        store.learn(file)

    with Store.create(tmp_path / "together.db") as together:
        together.learn_text(PETS + "\n" + SEA)
        assert answers(store) == answers(together)


def test_a_report_counts_words_and_sentences(store, files):
    report = store.learn(files)

    assert report.revision == 1
    assert [(t.source, t.words, t.sentences) for t in report.learned] == [
        ("pets.txt", 45, 9),
        ("sea.txt", 36, 6),
    ]
    assert store.history()[0].summary == "Learned pets.txt and sea.txt"


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [
        (PETS.encode(), None),
        (PETS.replace("\n", "\r\n").encode("utf-8-sig"), None),
        (PETS.replace("\n", "\r").encode(), None),
        (PETS.replace("é", "e\u0301").replace("old", "\x1b[1mold\x1b[0m").encode(), None),
        (gzip.compress(PETS.encode()), None),
        (PETS.encode("utf-16"), "utf-16"),
        (PETS.encode("cp1252"), "cp1252"),
    ],
    ids=["same", "windows", "mac", "terminal", "gzip", "utf-16", "cp1252"],
)
def test_the_same_text_adds_nothing_however_it_is_saved(store, files, saved, encoding):
    store.learn(files[0])
    stream = io.BytesIO(saved)

    report = store.learn(stream, encoding=encoding)

    assert (report.revision, report.learned, report.unchanged[0].source) == (None, (), "pets.txt")
    assert store.sql("SELECT count(*) FROM nw_passages") == [(2,)]
    assert not stream.closed


def test_a_changed_file_replaces_its_source_and_a_namesake_does_not(store, files, tmp_path):
    store.learn(files[0])
    files[0].write_text("A new kitten.")
    (tmp_path / "other").mkdir()
    (namesake := tmp_path / "other" / "pets.txt").write_text("A new puppy.")

    store.learn([files[0], namesake])

    assert [(s.name, s.format, s.entries) for s in store.sources()] == [
        ("pets.txt", "text", 3),
        ("pets.txt (2)", "text", 3),
    ]
    store.undo()
    assert [(s.name, s.entries) for s in store.sources()] == [("pets.txt", 45)]
    assert store.verify() == []


def test_dropping_undoing_and_rebuilding_bring_back_the_same_answers(store, files):
    store.learn(files[0])
    alone = answers(store)
    store.learn(files[1])
    both = answers(store)

    store.drop_source("sea.txt")
    assert answers(store) == alone != both
    store.undo()
    assert answers(store) == both
    store.rebuild()
    with Store.open(store.path) as again:
        assert answers(again) == both
    store.undo()
    assert answers(store) == alone
    assert store.verify() == []


def test_undo_refuses_when_a_later_revision_touched_the_text(store):
    first = store.learn_text(PETS, "notes").revision
    store.learn_text(SEA, "notes")

    with pytest.raises(ConflictError):
        store.undo(first)


def test_an_open_store_sees_what_another_learned(store, files):
    store.learn(files[0])
    assert "whale" not in [each.term for each in store.corpus_neighbors("cat", min_frequency=1)]

    with Store.open(store.path) as other:
        other.learn(files[1])

    assert "whale" in [each.term for each in store.corpus_neighbors("cat", min_frequency=1)]


def test_learning_leaves_the_dictionary_s_answers_alone(example):
    def ask():
        return (
            example.terms(),
            example.neighbors("big"),
            example.spell("lage"),
            example.senses("big"),
        )

    before = ask()
    example.learn_text("The big lake is a huge lake. " * 20)

    assert ask() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PETS.encode("cp1252"), "--encoding"),
        (b"a\0b\0", "plain text"),
        (b" ... \n", "no words"),
        (None, "No such file"),
    ],
)
def test_a_bad_file_is_refused_with_all_that_came_with_it(store, files, tmp_path, content, cause):
    bad = tmp_path / "bad.txt"
    if content:
        bad.write_bytes(content)

    with store.batch():
        store.add_synonym("big", "large")
        with pytest.raises(FormatError, match=f"bad.txt.*{cause}"):
            store.learn([files[0], bad])

    assert names(store) == ["user"]
    assert store.sql("SELECT count(*) FROM nw_passages") == [(0,)]


def test_a_full_disk_is_named_and_loses_nothing(store, files):
    resource = pytest.importorskip("resource")
    store.learn(files[0])
    text = " ".join(f"word{number}." for number in range(200_000))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, limits[1]))
    try:
        with pytest.raises(StoreError, match="disk"):
            store.learn_text(text)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    assert names(store) == ["pets.txt"]
    assert store.verify() == []


def test_texts_and_dictionaries_cannot_share_a_name(store):
    store.import_file(io.BytesIO(b"big, large\n"), "solr", source="words")
    store.learn_text(PETS, "pets")

    with pytest.raises(InputError, match="dictionary"):
        store.learn_text(SEA, "words")
    with pytest.raises(InputError, match="learned text"):
        store.import_file(io.BytesIO(b"cat, puss\n"), "solr", source="pets")


def test_queries_say_so_when_nothing_is_learned(store):
    with pytest.raises(NotFoundError, match="`learn`"):
        store.contexonyms("cat")


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM nw_tokens",
        "UPDATE nw_tokens SET words = 'a'",
        "UPDATE nw_tokens SET tokens = x'01'",
        "INSERT INTO nw_tokens VALUES (99, '', x'')",
    ],
)
def test_verify_finds_damaged_tokens_and_rebuild_mends_them(store, files, harm):
    store.learn(files)
    damage(store, harm)

    assert store.verify()
    store.rebuild()
    assert store.verify() == []


def test_the_command_learns_files_and_standard_input(store, files, nearword):
    first = nearword("--db", store.path, "learn", files[0], "-", stdin=SEA).stdout
    second = nearword("--db", store.path, "learn", files[1], "--json").stdout

    assert f"Revision 1 of {store.path}" in first
    assert names(store) == ["pets.txt", "text"]
    assert json.loads(second)["unchanged"] == [{"source": "text", "words": 36, "sentences": 6}]
