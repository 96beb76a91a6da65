import re

import pytest

from nearword.models.errors import FormatError

KITCHEN = "kettle: boiler|pot; lamp: light|lantern"


def advised(message):
    """The options of the first advice in a refusal that isn't about a row that holds terms."""
    advice = re.sub(r"If it holds terms, use --no-header[^.]*", "", message)
    columns = re.search(r"(?:such as|use) (--header )?--columns ([\w,]+)", advice)
    options = {"header": True} if re.search(r"(?:such as|use) --header", advice) else {}
    return options | ({"columns": columns[2].split(",")} if columns else {})


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('word,synonym\nkettle,"boiler, pot"\nlamp,light|lantern\n', KITCHEN),
        (
            'word,synonyms\nkettle,"[\'boiler\', \'pot\']"\nlamp,"[""light"",""lantern""]"\n',
            KITCHEN,
        ),
        ("Words,\tSynonyms\nkettle\tboiler, pot\nlamp\tlight, lantern\n", KITCHEN),
        ('Term,Item Synonyms,Category\nkettle,"boiler\npot",a\nlamp,light；lantern,a\n', KITCHEN),
        (',word,synonyms\n0,kettle,"[boiler, pot]"\n1,lamp,light、lantern\n', KITCHEN),
        (
            "word,synonyms\nkettle,[]\n# Lights, mostly\nlamp,\"{'light'}\"\n",
            "{kettle}; lamp: light",
        ),
        ('word,synonyms\nspirit,"1,2-diol; N,N-amine"\n', "spirit: 1,2-diol|N,N-amine"),
        ('word,synonyms\npot,"pan (deep, round), crock"\n', "pot: pan (deep, round)|crock"),
        ('Synonyms\n"""pot"",""pan"""\n"lamp, light"\n', "{pot|pan}; {lamp|light}"),
        ("id,label,synonyms\nX1,pot,pan\n", "pot: pan"),
        ("alias,canonical\nwoods,woody\n", "woody: woods"),
        ("id,word\n7,kettle\n8,lamp\n7,boiler\n", "{kettle|boiler}; {lamp}"),
        ("Synset ID,lemma,pos\na1,pot,n\na1,pan,n\n", "{pot|pan}"),
        ("word,one-way\ntv,television\n", "tv => television"),
        ("KETTLE,BOILER,POT\nlamp,light,lantern\n", "{KETTLE|BOILER|POT}; {lamp|light|lantern}"),
        ("Spring list\nkettle,boiler\nlamp,light\n", "{kettle|boiler}; {lamp|light}"),
        ("kettle|boiler\nlamp|light\n", "{kettle|boiler}; {lamp|light}"),
        ("big,large,huge\nbig,grown,adult\n", "{big|large|huge}; {big|grown|adult}"),
        ('pot\t"pan\nlamp\tlight\nnail\t2" spike\n', '{pot|"pan}; {lamp|light}; {nail|2" spike}'),
        ('pot\t"pan\nlamp\tlight\nnail\t2"\n', '{pot|"pan}; {lamp|light}; {nail|2"}'),
        ('pot\t"a ""b"""\n"big" apple\tNYC\n', '{pot|a "b"}; {"big" apple|NYC}'),
    ],
)
def test_a_sheet_is_read_as_its_author_meant(load, shown, content, expected):
    assert shown(load("a.csv", content)) == expected


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "header",
    [
        "from,to",
        "Preferred,Alternative",
        "query,replacement",
        "Suchbegriff,Ersetzung",
        "source_text,target_text",
        "ingredient,substitute",
        "old name,new name",
        "Column1,Column2",
    ],
)
def test_a_first_row_that_may_be_a_header_never_becomes_synonyms(load, shown, name, header):
    content = f"{header}\nkettle,boiler\nlamp,lantern\n"

    try:
        read = load(name, content)
    except FormatError as error:
        read = load(name, content, **advised(str(error)))

    assert {frozenset(entry.keys) for entry in read.entries} == {
        frozenset(("kettle", "boiler")),
        frozenset(("lamp", "lantern")),
    }


@pytest.mark.parametrize(
    "content",
    [
        "Gerät,Bezeichnung\nkessel,kocher\nlampe,leuchte\n",
        "veg,plant,aisle\n" + "pea,pod,green\nkale,cole,green\n" * 2,
        "veg,plant,votes\npea,pod,1\nkale,cole,2\nyam,tuber,3\n",
        "0,1\nkettle,boiler\nlamp,lantern\n",
        "veg_a,veg_b\nkettle,boiler\nlamp,lantern\n",
        "dish,gloss\n" + "".join(f"水{n}壶,水瓶{n}\n" for n in "一二三四五六"),
        "veg,plant\n" + "".join(f"{letter}x,{letter}y\n" for letter in "abcdefghij"),
    ],
)
def test_a_first_row_that_stands_out_is_asked_about_whatever_its_words(load, content):
    with pytest.raises(FormatError, match=r"line 1: .*may be a header"):
        load("a.csv", content)


@pytest.mark.parametrize(
    ("content", "cause", "expected"),
    [
        (
            'Item Name,Item Synonyms,Aisle\nkettle,"boiler, pot",Kitchen\nrug,mat,Home\n',
            "may be a header",
            "kettle: boiler|pot; rug: mat",
        ),
        ("word,synonyms,score\nrug,mat,3\n", "under 'score'", "rug: mat"),
        (
            "pot,pan,kitchen\nlamp,light,home\nrug,mat,home\n",
            "[Cc]olumn 3 holds categories",
            "{pot|pan}; {lamp|light}; {rug|mat}",
        ),
        (
            "both|pot|pan\nboth|lamp,light|torch\none|rug,mat|carpet\nboth|mend,fix|repair\n",
            r"'\|' as the separator.*'lamp,light'",
            "pan: pot; torch: lamp|light; carpet: rug|mat; repair: mend|fix",
        ),
        ('kettle,"boiler, pot"\nlamp,"light, lantern"\n', "column 2 holds lists", KITCHEN),
        ("1,pot\n1,pan\n2,rug\n", "Column 1 holds numbers", "{pot|pan}; {rug}"),
        ("GO:0001,pot,pan\nGO:0002,rug,mat\n", "Column 1 holds ids", "{pot|pan}; {rug|mat}"),
        ("1,\"['pot', 'pan']\"\n2,\"['rug']\"\n", "column 2 holds lists", "{pot|pan}; {rug}"),
        ("pot,pan,0.9\nrug,mat,0.9\n", "Column 3 holds numbers", "{pot|pan}; {rug|mat}"),
        ('from,to\nkettle,"boiler, pot"\n', "may be a header", "kettle: boiler|pot"),
        ('word,synonyms\n"sofa, couch",settee\n', "column 1 holds lists", "{sofa|couch|settee}"),
    ],
)
def test_the_advice_in_a_refusal_leads_to_the_right_result(load, shown, content, cause, expected):
    with pytest.raises(FormatError, match=cause) as refusal:
        load("a.csv", content)

    assert shown(load("a.csv", content, **advised(str(refusal.value)))) == expected


def test_no_header_does_not_turn_a_title_or_categories_into_terms(load, shown):
    assert shown(load("a.csv", "Spring list\nterm,word\n", header=False)) == "{term|word}"
    with pytest.raises(FormatError, match="categories"):
        load("a.csv", "pot,pan,home\nlamp,light,home\nrug,mat,home\n", header=False)


def test_a_stray_quotation_mark_costs_one_line_at_most(load, shown):
    read = load("a.csv", 'pot,"pan\nlamp,light\nnail,2" spike\nrug,mat\n', skip_bad=True)

    assert shown(read) == '{lamp|light}; {nail|2" spike}; {rug|mat}'
    assert [skipped.line for skipped in read.skipped] == [1]


def test_columns_are_groups_on_request(load, shown):
    read = load("a.csv", "kettle,lamp\nboiler,light\npot\n", transpose=True)

    assert shown(read) == "{kettle|boiler|pot}; {lamp|light}"


def test_any_character_can_be_named_as_the_separator(load, shown):
    content = "kettle boiler\nlamp light\nrug mat\n"
    with pytest.raises(FormatError, match=r"Lines 1, 2 and 3 would link nothing.*--separator ' '"):
        load("a.csv", content)

    assert (
        shown(load("a.csv", content, separator=" ")) == "{kettle|boiler}; {lamp|light}; {rug|mat}"
    )
    assert len(load("a.csv", content, columns=["term"]).entries[0].terms) == 1


@pytest.mark.parametrize(
    ("content", "format"),
    [("kettle: boiler, pot\nlamp: light, torch\n", "lists"), ("tv => telly\na, b\n", "solr")],
)
def test_a_file_that_is_only_named_csv_is_sent_to_its_format(load, content, format):
    with pytest.raises(FormatError, match=f"--format {format}"):
        load("a.csv", content)
