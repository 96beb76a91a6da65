import pytest
from writing import ask, offered, rewritten


@pytest.mark.parametrize(
    ("marked", "pos"),
    [
        ("This ^study examines the effect.", "noun"),
        ("These ^studies agree.", "noun"),
        ("See you at our next ^meeting.", "noun"),
        ("Thank you for your ^kind offer.", "adjective"),
        ("Let me know if Tuesday ^works.", "verb"),
        ("They will ^book a room.", "verb"),
        ("I read the ^book.", "noun"),
        ("The village was ^quiet.", "adjective"),
        ("^Polish your shoes.", "verb"),
    ],
)
def test_the_sentence_decides_the_part_of_speech(english, marked, pos):
    assert [each.pos for each in ask(english, marked, k=2)] == [pos] * 2


@pytest.mark.parametrize(
    ("line", "marked", "ready", "unready"),
    [
        ("turn off, switch off, kill", "^turn it off", ["kill it", "switch it off"], []),
        ("turn off, cut", "She ^turned the light off.", ["She cut the light."], []),
        ("turn, become", "Please ^turn it off.", [], ["Please become it off."]),
        ("lower, turn down", "They ^lowered it.", ["They turned it down."], []),
        ("run out, exhaust", "We ^ran out of milk.", ["We exhausted milk."], []),
        ("run out, end", "We ^ran out of milk.", [], ["We ended of milk."]),
        ("listen, hear", "She ^listened to music.", ["She heard music."], []),
        ("depend, rely", "It ^depends on you.", ["It relies on you."], []),
        (
            "say, tell, state",
            "He ^said that it works",
            ["He stated that it works"],
            ["He told that it works"],
        ),
        ("want, wish, require", "I ^want to go.", ["I wish to go."], ["I require to go."]),
        ("decide, make up one's mind", "She ^decided.", ["She made up her mind."], []),
        ("decide, make up one's mind", "Jo ^decided.", [], ["Jo made up one's mind."]),
        ("put, place", "Yesterday I ^put it there.", ["Yesterday I placed it there."], []),
        ("put, place", "They will ^put it there.", ["They will place it there."], []),
        ("child, kid", "the ^children's toys", ["the kids' toys"], []),
        ("child, kid", "the ^kids’ toys", ["the children’s toys"], []),
        ("tag, metadata", "two ^tags", [], ["two metadata"]),
        ("hour, hr", "in an ^hour", ["in an hr"], []),
        ("advice, suggestion", "He gave ^advice.", [], ["He gave suggestion."]),
        ("big, enormous", "a~^big one", ["an~enormous one"], []),
        ("big, enormous", "an~^enormous one", ["a~big one"], []),
    ],
)
def test_a_replacement_keeps_the_sentence_whole_or_is_not_ready(made, line, marked, ready, unready):
    store = made(line)
    assert sorted(rewritten(store, marked)) == ready
    assert rewritten(store, marked, ready=False) == unready


def test_forms_that_a_dictionary_lists_are_not_all_in_use(english):
    assert "Taxis" in offered(english, "^Cabs wait outside.", k=30)


def test_a_rare_preposition_is_not_taken_for_its_namesake(english):
    assert offered(english, "Wait ^till he comes.") == []
    assert offered(english, "He had no relations, ^except a father.") == []
    assert "exclude" in offered(english, "They ^except him from the rule.")


def test_let_us_is_left_whole(english):
    assert offered(english, "Come, ^let’s leave.") == offered(english, "^Let's go.") == []
    assert offered(english, "They ^let him go.")


def test_a_singular_that_looks_like_a_plural_follows_its_determiner(english):
    assert offered(english, "This ^species of slavery still subsists.")[0] == "kind"


def test_other_joins_its_article(english):
    found = rewritten(english, "An ^additional one", k=200) + rewritten(
        english, "An ^additional one", ready=False, k=200
    )
    assert "Another one" in found and "An other one" not in found


def test_those_that_are_not_ready_come_last(english):
    ready = [each.ready for each in ask(english, "He ^said that it works.", k=60)]
    assert ready == sorted(ready, reverse=True) and not all(ready)


@pytest.mark.parametrize(
    ("marked", "term"),
    [
        ("The rain ^hit the roof.", "hit"),
        ("The village was ^quiet.", "quiet"),
        ("He ^went to the shop.", "go"),
        ("She ^bought it.", "buy"),
        ("They ^gave up.", "give up"),
        ("Please ^turn it off.", "turn off"),
        ("Of ^course it is.", "of course"),
        ("The ice ^cream melted.", "ice cream"),
    ],
)
def test_a_phrase_leads_only_where_it_is_clearly_meant(english, marked, term):
    assert ask(english, marked)[0].original == term


def test_an_idiom_that_may_be_meant_can_still_be_chosen(english):
    text = "Dad hit the roof."
    idiom = next(m for m in english.word_at(text, 4).meanings if m.term == "hit the roof")
    assert {each.end for each in english.suggest(text, 4, sense=idiom.sense)} == {16}


def test_capitals_tell_words_apart(english):
    assert "Shine" not in offered(english, "He speaks ^Polish.")
    assert "Burnish" in offered(english, "^Polish your shoes.")
    assert ask(english, "^Turkey is a large country.")[0].original == "Turkey"


def test_a_word_for_a_people_is_not_replaced_in_its_other_senses(english):
    assert "evil" not in offered(english, "The ^black man spoke.")
    assert "dark" in offered(english, "The ^black night fell.")


@pytest.mark.parametrize(
    "marked",
    [
        "We use two ^datasets.",
        "We use two ^chatbots.",
        "We asked ^Okafor about it.",
        "^Smyth said so.",
        "We asked Mr. ^Baker about it.",
        "We use ^numPy here.",
    ],
)
def test_names_and_new_words_are_not_taken_for_misspellings(english, marked):
    assert [each for each in ask(english, marked) if each.relation == "spelling"] == []


def test_a_persons_name_is_not_replaced(english):
    assert ask(english, "We asked Mr. ^Baker.") == ask(english, "We asked Tom ^Baker.") == []


@pytest.mark.parametrize(
    "marked",
    [
        r"\begin{^table}",
        r"see \ref{fig:^big} and \cite[p. 3]{x}",
        r"\usepackage[^big]{x}",
        "see https://example.com/big/^house now",
        "write to ^house@example.com",
        "open ^house.txt or /usr/big",
        "open /usr/^house",
        "call `big ^house` here",
        "call my_^house here",
        "```python\nbig = 1\n\n^house\n```",
        "```\nx\n```\ntext\n```\n^house\n```",
        "[a link](^house)",
        '<a class="^house">x</a>',
        "<code>a ^house</code>",
        "so $x + ^house$ holds",
        "\\begin{equation}\na ^house\n\\end{equation}",
        "---\n^title: x\n---\n",
    ],
)
def test_markup_and_code_are_left_alone(english, marked):
    assert ask(english, marked) == []


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (r"a ^na\"ive man", "a simple man"),
        (r"a na\"{\i}^ve man", "a simple man"),
        ("a na&iuml;^ve man", "a simple man"),
        (r"the ^car\-pet", "the rug"),
        ("the ^car\u00adpet", "the rug"),
        ("the car-\r\n^pets", "the rugs"),
        ("a ^well-\nknown man", "a famous man"),
        ("`x` or ^carpet or `y`", "`x` or rug or `y`"),
        ("```\nx\n```\nthe ^carpet", "```\nx\n```\nthe rug"),
        ("$5 for the ^carpet, or $6", "$5 for the rug, or $6"),
        ("``the ^carpet'' and ``it''", "``the rug'' and ``it''"),
        ("[the ^carpet](a.html)", "[the rug](a.html)"),
        (r"\caption{The ^carpet}", r"\caption{The rug}"),
    ],
)
def test_prose_is_read_through_its_markup(made, marked, expected):
    store = made("naïve, simple\ncarpet, rug\ncar, auto\npet, darling\nwell-known, famous")
    assert rewritten(store, marked) == [expected]
