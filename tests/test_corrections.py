"""A correction holds over every source, whoever brought the term and whenever."""

import pytest
from contents import synonyms, vectors

from nearword import ConflictError, InputError, NotFoundError, Store


def relation(store, a, b):
    rows = store.sql("SELECT relation FROM links WHERE term = ? AND other = ?", (a, b))
    return rows[0][0] if rows else None


def test_what_you_added_and_removed_stays_out_of_a_later_file(store, load):
    store.add_synonym("a", "b")
    store.add_synonym("c", "d")
    store.remove_link("a", "b")
    store.remove_term("c")

    load("a, b, x\nc, d")

    assert synonyms(store) == {("a", "x"), ("b", "x")}
    assert "c" not in store
    assert [proposal.synonym for proposal in store.propose("a")] == []


def test_a_rename_of_your_own_term_reaches_a_later_file(store, load):
    store.add_synonym("colour", "hue")
    store.rename_term("colour", "color")

    load("Colour, tint")

    assert synonyms(store) == {("color", "hue"), ("color", "tint")}


def test_corrections_made_while_a_source_was_dropped_hold_when_it_returns(store, load):
    load("a, b\ncolour, hue")
    store.add_clique(["a", "colour", "mine"])
    dropped = store.drop_source("words.txt").revision
    store.remove_term("a")
    store.rename_term("colour", "color")

    store.undo(dropped)

    assert store.terms() == ["b", "color", "hue", "mine"]


def test_a_removal_that_is_undone_after_a_rename_has_the_new_spelling(store):
    store.add_synonym("colour", "hue")
    removal = store.remove_link("colour", "hue").revision
    store.rename_term("colour", "color")

    store.undo(removal)

    assert (store.terms(), synonyms(store)) == (["color", "hue"], {("color", "hue")})


def test_undoing_a_rename_takes_back_all_that_came_under_the_new_name(store, load):
    load("colour, hue, dye")
    rename = store.rename_term("colour", "color").revision
    load("colour, hue, dye\ncolour, tint")
    store.add_synonym("color", "shade")
    store.remove_link("color", "dye")

    store.undo(rename)

    assert {b for a, b in synonyms(store) if a == "colour"} == {"hue", "tint", "shade"}
    assert "color" not in store and store.verify() == []


def test_a_corrected_typo_stays_corrected_when_its_line_grows(store, load):
    load("big, larg\ncar, auto, banana")
    store.edit_entry(1, terms=["big", "large"])
    store.edit_entry(2, terms=["car", "auto"])

    load("big, larg, huge\ncar, auto, banana, motor")

    assert store.terms() == ["auto", "big", "car", "huge", "large", "motor"]
    assert ("huge", "large") in synonyms(store)


def test_a_corrected_entry_keeps_its_id_until_the_correction_is_undone(store, load):
    load("a, b\nc, d")
    before = store.entries("a")

    store.edit_entry(1, note="first")
    store.edit_entry(1, note="second")
    assert [(e.id, e.source, e.note) for e in store.entries("a")] == [(1, "user", "second")]

    store.undo()
    store.undo()
    assert store.entries("a") == before


def test_undoing_an_entrys_removal_does_not_bring_a_dropped_source_back(store, load):
    load("a, b\nc, d")
    removal = store.remove_entry(1).revision
    store.drop_source("words.txt")

    store.undo(removal)

    assert (store.terms(), store.sources()) == ([], [])


def test_repeating_what_a_batch_did_changes_nothing(store, load):
    load("a, b\nc, d\ne, f\ng, h")
    edits = (
        lambda: store.remove_term("a"),
        lambda: store.remove_link("a", "b"),
        lambda: store.rename_term("c", "x"),
        lambda: store.merge_terms("g", "f"),
        lambda: store.remove_entry(3),
    )
    with store.batch():
        for edit in edits:
            edit()

    assert [edit().revision for edit in edits] == [None] * 5


def test_a_new_term_can_take_a_name_that_a_rename_freed(store, load):
    load("a, x\nb, y")
    for old, new in ("at", "ba", "tb"):
        store.rename_term(old, new)
    store.add_synonym("t", "z")

    load("a, x, p\nb, y, q")

    assert synonyms(store) >= {("b", "x"), ("b", "p"), ("a", "y"), ("a", "q"), ("t", "z")}
    store.rename_term("a", "c")
    store.add_synonym("a", "new")
    store.remove_link("a", "new")
    assert store.cliques("a") == [("a",)] and store.verify() == []


def test_a_merge_joins_pairs_holds_for_files_and_can_be_undone(store, load):
    load("colour, hue, dye\ncolor, tint, dye\ncolour, color")
    store.remove_link("colour", "dye")
    before = vectors(store)

    merge = store.merge_terms("colour", "color")

    assert merge.terms_removed == ("colour",)
    assert {b for a, b in synonyms(store) if a == "color"} == {"hue", "tint", "dye"}
    assert load("colour, paint", "more.txt").terms_added == 1
    store.drop_source("more.txt")
    store.undo(merge.revision)
    assert vectors(store) == before


def test_adding_what_a_file_already_says_is_no_revision(store, load):
    load("a, b, c\nx => y")

    changes = (
        store.add_synonym("b", "a"),
        store.add_clique(["c", "a", "b"]),
        store.add_rule(["x"], ["y"]),
    )

    assert [(change.revision, change.summary) for change in changes] == [(None, "")] * 3
    assert store.add_synonym("a", "b", note="worth saying").revision == 2


def test_adding_a_pair_under_another_kind_changes_its_kind(store, load):
    load("oak, tree, wood")

    for kind in ("similar", "broader", "see_also", "related"):
        store.add_related("oak", "tree", kind)
        assert relation(store, "oak", "tree") == kind
    load("oak, tree, wood, timber")
    assert relation(store, "oak", "tree") == "related"
    store.add_synonym("oak", "tree")
    assert relation(store, "oak", "tree") == "synonym"
    store.remove_synonym("oak", "tree")
    assert relation(store, "oak", "tree") is None and store.verify() == []


def test_broader_and_narrower_refuse_each_other_until_one_is_removed(store, tmp_path):
    line = '{"kind":"related","terms":["oak"],"targets":["tree"],"relation":"broader"}'
    (tmp_path / "trees.jsonl").write_text(line)
    store.import_file(tmp_path / "trees.jsonl")

    for a, b, kind in (("oak", "tree", "narrower"), ("tree", "oak", "broader")):
        with pytest.raises(ConflictError, match='"tree" is broader than "oak"'):
            store.add_related(a, b, kind)
    store.remove_link("oak", "tree")
    store.add_related("tree", "oak", "broader")

    assert (relation(store, "tree", "oak"), relation(store, "oak", "tree")) == (
        "broader",
        "narrower",
    )


def test_a_rule_makes_a_pair_one_way_and_a_synonym_makes_it_two_way(store, load):
    load("iphone, smartphone")
    ways = "SELECT term, direction FROM synonyms ORDER BY term"

    store.add_rule(["iphone"], ["iphone", "smartphone"])
    assert store.sql(ways) == [("iphone", "forward"), ("smartphone", "backward")]

    store.add_synonym("iphone", "smartphone")
    assert store.sql(ways) == [("iphone", "both"), ("smartphone", "both")]


def test_removing_an_antonym_brings_back_the_link_that_it_hid(store, load):
    load("a, b")
    store.add_antonym("a", "b")

    store.remove_link("a", "b")

    assert synonyms(store) == {("a", "b")}


def test_a_label_goes_on_one_word_of_a_pair_and_moves_no_vector(store, load):
    load("voiture, bagnole, auto")

    assert store.label_term("bagnole", "voiture", ["familiar"]).recomputed == ()
    store.label_term("bagnole", "voiture", ["slang"])

    details = [(d.term, d.labels) for entry in store.entries("voiture") for d in entry.details]
    assert details == [("bagnole", ("slang",))]
    store.label_term("bagnole", "voiture", [])
    assert len(store.entries("voiture")) == 1
    store.remove_link("auto", "voiture")
    with pytest.raises(NotFoundError, match="not linked"):
        store.label_term("auto", "voiture", ["old"])


@pytest.mark.parametrize("text", ["\u200b", "\u2060 \ufeff", "\u3164", "\u2800", "\xad", "\ufe0f"])
def test_a_term_of_invisible_characters_is_refused(store, text):
    with pytest.raises(InputError, match="invisible"):
        store.add_synonym("a", text)


def test_an_export_names_no_removed_term_and_still_keeps_it_out(store, load, tmp_path):
    load("a, b, secret\ncolour, hue\nold, x")
    store.add_synonym("private", "a")
    store.rename_term("old", "hidden")
    store.remove_link("secret", "b")
    for term in ("secret", "private", "hidden"):
        store.remove_term(term)
    store.rename_term("colour", "color")
    store.add_synonym("colour", "flag")

    store.export_file(tmp_path / "all.jsonl")

    text = (tmp_path / "all.jsonl").read_text()
    assert [word for word in ("secret", "private", "hidden", '"old"') if word in text] == []
    Store.create_from(tmp_path / "new.db", tmp_path / "all.jsonl")
    with Store.open(tmp_path / "new.db") as new:
        assert vectors(new) == vectors(store)
        new.import_file(tmp_path / "words.txt", "solr", source="words.txt")
        assert vectors(new) == vectors(store)


def test_a_purge_leaves_no_byte_of_the_past_and_keeps_the_dictionary(store, load):
    load("# the quokka list\na, b, quokka\nc, d\nwombat, c")
    load("numbat, e", "dropped.txt")
    store.drop_source("dropped.txt")
    store.learn_text("A bandicoot came to tea.", "diary")
    store.drop_source("diary")
    store.add_synonym("echidna", "a", author="bilby")
    store.rename_term("wombat", "dunnart")
    for term in ("quokka", "echidna", "dunnart"):
        store.remove_term(term)
    store.sql("CREATE TABLE mine AS SELECT id FROM terms")
    before, latest = vectors(store), store.history(1)[0].revision

    report = store.purge()

    assert (report.revision, report.revisions, report.terms, report.texts) == (
        latest + 1,
        latest,
        3,
        1,
    )
    held = b"".join(file.read_bytes() for file in store.path.parent.glob("store.db*"))
    words = b"quokka numbat bandicoot echidna bilby wombat dunnart diary dropped.txt".split()
    assert [word for word in words if word in held] == []
    assert vectors(store) == before and store.verify() == []
    assert [revision.action for revision in store.history()] == ["purge"]
    assert store.sql("SELECT count(*) FROM mine JOIN terms USING (id)") == [(4,)]
    load("a, b, Quokka\nc, d\nwombat, c")
    assert store.terms() == list("abcd")
    store.add_synonym("quokka", "d")
    assert store.cliques("quokka") == [("d", "quokka")]
