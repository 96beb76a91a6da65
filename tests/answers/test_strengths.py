from io import BytesIO

from nearword import formats
from nearword.formats.strengths import with_strengths
from nearword.models.entries import Detail, make_entry


def synset(ref, word, other, labels=(), **detail):
    details = (Detail(word, **detail),)
    return make_entry("group", [word, other], pos="noun", ref=ref, labels=labels, details=details)


def test_a_term_is_stronger_in_its_commoner_and_its_earlier_senses():
    pet, man, whip = with_strengths(
        [
            synset("a", "cat", "feline", sense=1, frequency=18),
            synset("b", "cat", "guy", sense=2),
            synset("c", "cat", "whip", sense=3),
        ]
    )

    assert pet.strengths[0] > 2 * man.strengths[0] > 2 * whip.strengths[0] > 0
    assert pet.strengths[1] == man.strengths[1]


def test_an_offensive_sense_is_faint():
    plain, slur = with_strengths(
        [synset("a", "frog", "toad", sense=2), synset("b", "frog", "Gaul", ("slur",), sense=1)]
    )

    assert plain.strengths[0] > 3 * slur.strengths[0]


def test_a_relation_is_weaker_than_a_synset():
    groups = [synset("a", "cat", "puss", frequency=3), synset("b", "feline", "felid")]
    broader = make_entry("related", groups[0].terms, groups[1].terms, "broader", joins=("a", "b"))

    cat, feline, relation = with_strengths([*groups, broader])

    own = cat.strengths + feline.strengths
    assert all(0 < a < b for a, b in zip(relation.strengths, own, strict=True))


def test_groups_without_ranks_or_counts_stay_plain():
    groups = [make_entry("group", ["sofa", "couch"], ref="a")]

    assert with_strengths(groups) == groups


def test_mobys_lists_are_associations_and_a_long_one_is_weaker(store):
    text = b"sofa,couch,divan\r\n\r\nbig,large,huge,great,vast,big,\r\nalone\r\n"

    short, long, alone = formats.read(BytesIO(text), "moby").entries
    store.import_file(BytesIO(text), "moby")

    assert (short.kind, short.terms, short.targets) == (
        "association",
        ("sofa",),
        ("couch", "divan"),
    )
    assert long.targets == ("large", "huge", "great", "vast") and alone.terms == ("alone",)
    assert long.strengths[1] < short.strengths[1]
    found = {(each.term, each.relation) for each in store.synonyms("sofa")}
    assert found == {("couch", "association"), ("divan", "association")}
