def reasons(store, word, **options):
    return {each.term: each.reason for each in store.opposites(word, 100, **options)}


def test_an_antonym_comes_first_and_then_its_synonyms(example):
    antonym, synonym = example.opposites("big")

    assert (antonym.term, antonym.relation, antonym.via) == ("small", "antonym", ())
    assert (synonym.term, synonym.relation, synonym.via) == ("little", None, ("small",))
    assert antonym.similarity == example.similarity("big", "small") < 0
    assert synonym.reason == "synonym of small"


def test_only_the_opposed_sense_of_an_antonym_counts(english):
    sad = reasons(english, "sad")

    assert sad["glad"] == "antonym" and "happy" in sad and "gladiolus" not in sad
    assert "fair" not in reasons(english, "heavy") and "sell out" not in reasons(english, "buy")


def test_most_words_have_no_opposite(english, nearword):
    assert english.opposites("car") == []
    assert nearword("--db", english.path, "opposites", "car").stdout == "No opposite.\n"


def test_an_adjective_takes_the_antonyms_of_the_one_that_it_is_like(english):
    assert reasons(english, "huge")["small"] == "antonym of large"


def test_an_antonym_with_several_senses_gives_no_synonym_unless_the_entry_says_which(store):
    store.add_clique(["light", "bright", "sunny"])
    store.add_clique(["light", "weightless", "airy"])
    store.add_antonym("heavy", "light")

    assert reasons(store, "heavy") == {"light": "antonym"}


def test_a_subtracted_sense_takes_its_opposites_with_it(english):
    assert {"heavy", "dark"} <= reasons(english, "light").keys()
    left = reasons(english, "light", without="lightweight")
    assert "dark" in left and "massive" not in left


def test_a_removed_antonym_goes_with_its_synonyms(example):
    example.remove_link("big", "small")

    assert example.opposites("big") == []


def test_a_rare_sense_gives_all_its_opposites_if_no_commoner_one_has_any(english):
    assert reasons(english, "friend")["enemy"] == "synonym of foe"
