from nearword.models.links import Link


def test_links_are_the_pairs_that_stand_with_their_kind_and_direction(store, load):
    load("car, auto, motor\ncar => vehicle\nbanger => car\n")
    store.remove_link("car", "motor")
    store.add_antonym("car", "bicycle")
    store.add_related("coupe", "car", "broader")

    assert [(link.term, link.relation, link.direction) for link in store.links("car")] == [
        ("auto", "synonym", "both"),
        ("banger", "synonym", "from"),
        ("bicycle", "antonym", "both"),
        ("coupe", "narrower", "both"),
        ("vehicle", "synonym", "to"),
    ]


def test_a_label_on_one_word_is_told_from_those_of_its_entry(store):
    store.add_synonym("voiture", "bagnole", labels=["transport"])

    store.label_term("bagnole", "voiture", ["familiar"])

    labels = ("transport", "familiar")
    assert store.links("voiture") == [Link("bagnole", "synonym", "both", labels, labels[1:], False)]
    assert store.links("bagnole") == [Link("voiture", "synonym", "both", labels[:1], (), False)]


def test_offensive_links_are_hidden_until_asked_for(store):
    store.add_clique(["villager", "rustic", "yokel"])
    store.label_term("yokel", "villager", ["offensive"])

    assert [link.term for link in store.links("villager")] == ["rustic"]
    assert [link.offensive for link in store.links("villager", offensive=True)] == [False, True]
