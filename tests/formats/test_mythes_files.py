import pytest

from nearword import formats
from nearword.models.entries import Detail, make_entry
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary

BROKEN = "UTF-8\ncalm|1\n|quiet\nloud|noisy|rowdy\nbig|1\n|large\n"


def test_a_line_links_its_headword_to_each_item_but_not_the_items(load, pairs):
    read = load("a.dat", b"ISO8859-1\nb\xeate|1\n(Adjectif)|sot|b\xeata\n")

    assert read.entries == [
        make_entry("list", ["bête"], ["sot", "bêta"], pos="adjective", cased=True)
    ]
    assert pairs(read) == {"bête/sot", "bêta/bête"}


def test_a_line_where_a_headword_is_due_is_an_error(load):
    with pytest.raises(FormatError, match=r"a\.dat, line 4: .*loud\|noisy.*--skip-bad"):
        load("a.dat", BROKEN)


def test_skip_bad_lists_the_line_and_reads_the_rest(load, pairs):
    read = load("a.dat", BROKEN, skip_bad=True)

    assert pairs(read) == {"calm/quiet", "big/large"}
    assert [skipped.line for skipped in read.skipped] == [4]


def test_the_lines_of_a_skipped_headword_join_no_other(load, pairs):
    content = b"UTF-8\ncalm|2\n|quiet\n|\xff\nb\xeate|1\n|sot\nbig|2\n|large\n|huge\n"

    assert pairs(load("a.dat", content, skip_bad=True)) == {"calm/quiet", "big/large", "big/huge"}


def test_a_file_cut_inside_a_block_is_an_error(load):
    with pytest.raises(FormatError, match="line 2: The file ends after 1 of this headword's 3"):
        load("a.dat", "UTF-8\nbig|3\n|large\n")


def test_a_count_that_is_too_high_does_not_swallow_the_next_headword(load, pairs):
    read = load("a.dat", "UTF-8\nspasiteľ|3\n-|mesiáš\nspasiť|1\n-|vykúpiť\n")

    assert pairs(read) == {"mesiáš/spasiteľ", "spasiť/vykúpiť"}
    assert sum(read.left_out.values()) == 2


@pytest.mark.parametrize(
    ("line", "relation"),
    [
        ("(noun)|b (generic term)", "broader"),
        ("(adj)|b (similar term)", "similar"),
        ("(adj)|b (related term)", "related"),
        ("(adj)|b (antonym)", "antonym"),
        ("-|b (ugs.) (Oberbegriff)", "broader"),
        ("(антоним)|b", "antonym"),
        ("(сходный термин)|b", "similar"),
        ("-|b (Antï¿½nimo)", "antonym"),
        ("-|b (pojęcie podrzędne)", "narrower"),
        ("[ant]|b", "antonym"),
        ("ant]|b", "antonym"),
        ("|b (andheiti)", "antonym"),
        ("|(пор.) b", "see_also"),
        ("(Sinônimo)b|b||", "synonym"),
    ],
)
def test_each_language_names_its_relations(load, line, relation):
    [entry] = load("a.dat", f"\ufeffUTF-8\na|1\n{line}\n\n").entries

    assert (entry.terms, entry.targets, entry.relation) == (("a",), ("b",), relation)


@pytest.mark.parametrize(
    ("field", "pos", "note"),
    [
        ("(Adjectif Nom)", "adjective,noun", None),
        ("(Determinant Pronom)", "determinant,pronom", None),
        ("(?)", None, None),
        ("   (-) ", None, None),
        ("(podst. jm.)", "noun", None),
        ("(verbo transitivo / pronominal)", "verb", None),
        ("(s.m. Cibo a base di agnello)", "noun", "Cibo a base di agnello"),
        ("(прил.)", "adjective", None),
        ("[v]", "verb", None),
        ("(U+265C)", None, None),
    ],
)
def test_parts_of_speech_are_named_in_english(load, field, pos, note):
    [entry] = load("a.dat", f"UTF-8\na|1\n{field}|b\n").entries

    assert (entry.pos, entry.note) == (pos, note)


def test_brackets_become_labels_and_hidden_spellings(load):
    [entry] = load("a.dat", "UTF-8\neilen|1\n-|(sich) sputen (ugs., fig.) (alt)|:-)\n").entries

    assert entry.targets == ("sputen", ":-)")
    assert entry.details == (Detail("sputen", ("ugs.", "fig.", "alt"), hidden=("sich sputen",)),)


def test_romanian_puts_its_labels_first(load):
    [entry] = load("th_ro_RO_v2.dat", "UTF-8\ntors|1\n(subst)|(rar) torcătură\n").entries

    assert entry.details == (Detail("torcătură", ("rar",)),)


def test_the_entries_of_one_line_share_its_sense(load):
    read = load("a.dat", "UTF-8\nbig|2\n(adj)|large|small (antonym)\n(adj)|grown\n")

    assert [(e.targets, e.detail("big").sense) for e in read.entries] == [
        (("large",), 1),
        (("small",), 1),
        (("grown",), 2),
    ]


def test_a_headword_takes_its_capitals_from_its_first_item(load):
    [entry] = load("a.dat", "UTF-8\nparis|1\n(noun)|Paris|City\u00a0of Light\n").entries

    assert (entry.terms, entry.targets) == (("Paris",), ("City of Light",))


def test_an_empty_headword_is_counted_and_a_repeated_one_kept(load, pairs):
    read = load("a.dat", "UTF-8\n|1\n-|x|y\na|1\n-|b\na|1\n-|c\n")

    assert pairs(read) == {"a/b", "a/c"}
    assert read.left_out == {"blocks without a headword": 1}


def test_the_first_line_names_the_encoding(load, pairs):
    assert pairs(load("a.dat", "CP-1251\nда|1\n|ага\n".encode("cp1251"))) == {"ага/да"}


def test_utf8_under_another_name_is_refused_rather_than_garbled(load, pairs):
    content = "ISO8859-1\nbête|1\n|sot\n"
    with pytest.raises(FormatError, match=r"line 1: .*--encoding utf-8"):
        load("a.dat", content)
    assert pairs(load("a.dat", content, encoding="utf-8")) == {"bête/sot"}


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("th_de_DE_v2.dat", "de"),
        ("thes_fr.dat", "fr"),
        ("th_gug_PY_v2.dat", "gug"),
        ("my_it.dat", None),
        ("th_new.dat", None),
    ],
)
def test_only_libreoffice_names_tell_the_language(load, name, language):
    assert load(name, "UTF-8\na|1\n|b\n").language == language


def test_the_export_has_each_headword_once_and_an_index_of_byte_offsets(tmp_path):
    entries = [
        make_entry("group", ["Été", "zone"], pos="noun"),
        make_entry("list", ["été"], ["belle saison"], labels=("soutenu",)),
        make_entry("antonym", ["été"], ["hiver"]),
    ]

    report = formats.write(Dictionary(entries), tmp_path / "th.dat", "mythes")

    data = (tmp_path / "th.dat").read_bytes()
    assert data.decode() == (
        "UTF-8\nhiver|1\n-|été (antonym)\nzone|1\n(noun)|Été\n"
        "été|2\n(noun)|Été|zone\n-|été|belle saison (soutenu)|hiver (antonym)\n"
    )
    encoding, count, *index = (tmp_path / "th.idx").read_bytes().splitlines()
    assert (encoding, count, report.written) == (b"UTF-8", b"3", 3)
    assert index == sorted(index)
    for headword, offset in (line.split(b"|") for line in index):
        assert data[int(offset) :].startswith(headword + b"|")


def test_terms_that_would_come_back_changed_are_left_out_and_counted(tmp_path, pairs):
    entries = [make_entry("group", ["map", "function", "f(x)", "a|b"])]

    report = formats.write(Dictionary(entries), tmp_path / "th.dat", "mythes")

    assert pairs(formats.read(tmp_path / "th.dat")) == {"function/map"}
    assert any("bar, brackets" in reason for reason in report.left_out)


def test_no_line_outgrows_the_buffer_of_libmythes(tmp_path, pairs):
    written = Dictionary([make_entry("list", ["a"], [f"synonym {n}" for n in range(4000)])])

    formats.write(written, tmp_path / "th.dat", "mythes")

    assert max(map(len, (tmp_path / "th.dat").read_bytes().splitlines())) < 16_384
    assert pairs(formats.read(tmp_path / "th.dat")) == pairs(written)


def test_each_line_has_the_capitals_of_its_own_item(load, shown):
    read = load(
        "a.dat", "UTF-8\nweg|3\n-|weg|fort\n-|Pfad|(der) Weg (geh.)\n-|hin|Weg (Oberbegriff)\n"
    )

    assert shown(read) == "weg: fort; Weg: Pfad; weg: hin; weg broader Weg"


def test_a_headword_that_other_lines_always_capitalise_is_capitalised(load, shown):
    read = load("a.dat", "UTF-8\nalá|1\n-|Dios\ndios|1\n-|Alá|deidad\ndeidad|1\n-|dios\n")

    assert shown(read) == "Alá: Dios; dios: Alá|deidad; deidad: dios"


def test_an_export_keeps_terms_apart_that_differ_in_capitals(tmp_path, shown):
    entries = [make_entry("list", ["Weg"], ["Pfad"]), make_entry("list", ["weg"], ["fort", "Weg"])]

    formats.write(Dictionary(entries), tmp_path / "th.dat", "mythes")

    assert shown(formats.read(tmp_path / "th.dat")) == "Weg: Pfad; weg: fort|Weg"


def test_romanian_items_lose_the_marks_of_the_phrases_among_them(load):
    line = "(subst)|alcool amilic|= pentanol; |spirt =|a)   (reg.) basamac;  b) rachiu (a; b)"

    [entry] = load("th_ro_RO_v2.dat", f"UTF-8\nalcool|1\n{line}\n").entries

    assert entry.targets == ("alcool amilic", "pentanol", "spirt", "basamac", "rachiu")


def test_a_danish_item_is_broader_if_its_own_block_says_so(load, shown):
    read = load("a.dat", "UTF-8\nfosse|1\n|strømme|bruse\nstrømme|1\n|fosse (underbegreb)\n")

    assert shown(read) == "fosse broader strømme; fosse: bruse; strømme narrower fosse"


def test_a_headword_keeps_its_apostrophe_and_is_found_by_either(tmp_path):
    formats.write(
        Dictionary([make_entry("list", ["м’яч"], ["куля"])]), tmp_path / "th.dat", "mythes"
    )

    assert "\nм’яч|1\n" in (tmp_path / "th.dat").read_text("utf-8")
    assert (tmp_path / "th.idx").read_text("utf-8") == "UTF-8\n2\nм'яч|6\nм’яч|6\n"


def test_only_the_lines_that_an_edit_touched_differ_from_the_imported_file(store, tmp_path):
    original = (
        "UTF-8\nà|1\n(Preposition)|chez|dans\nAfrique|1\n(?)|continent noir\ngros|2\n"
        "(Adjectif Nom)|épais|gras (fam.)|plier(se)|gras\n"
        "(Adjectif)|fort|grand|taille (Oberbegriff)\n"
    )
    (tmp_path / "in.dat").write_text(original, "utf-8")
    store.import_file(tmp_path / "in.dat")

    store.export_file(tmp_path / "out.dat")
    assert (tmp_path / "out.dat").read_text("utf-8") == original

    store.remove_synonym("gros", "fort")
    store.rename_term("taille", "mesure")
    store.export_file(tmp_path / "out.dat")
    edited = original.replace("fort|grand|taille", "grand|mesure") + "fort|0\n"
    assert (tmp_path / "out.dat").read_text("utf-8") == edited


def test_a_file_that_lists_its_headwords_gives_their_capitals_to_every_line(load, shown):
    content = (
        "UTF-8\nabend|2\n-|Abend|Nacht\n-|Westen\nfort|1\n-|fort|weg\ndie sau|1\n-|(die) Sau\n"
    )

    assert shown(load("a.dat", content)) == "Abend: Nacht; Abend: Westen; fort: weg; die Sau: Sau"


def test_elsewhere_a_line_without_its_headword_is_about_the_word_in_lower_case(load, shown):
    read = load("a.dat", "UTF-8\nturkey|2\n(noun)|Turkey|Türkiye\n(noun)|gobbler\n")

    assert shown(read) == "Turkey: Türkiye; turkey: gobbler"


def test_an_export_orders_lines_by_rank_and_repeats_no_line_or_item(tmp_path):
    second, first = ((Detail("big", sense=rank),) for rank in (2, 1))
    entries = [
        make_entry("related", ["big"], ["size"], "broader", details=first),
        make_entry("list", ["big"], ["grown"], details=second),
        make_entry("list", ["big"], ["large"], details=first),
        make_entry("related", ["big"], ["size", "extent"], "broader", details=first),
        *(make_entry("group", ["big", word]) for word in ("vast", "huge", "vast")),
    ]

    formats.write(Dictionary(entries), tmp_path / "a.dat", "mythes")

    assert (tmp_path / "a.dat").read_text().splitlines()[1:6] == [
        "big|4",
        "-|large|size (generic term)|extent (generic term)",
        "-|grown",
        "-|vast",
        "-|huge",
    ]
