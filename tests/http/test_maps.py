from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from nearword import InputError
from nearword.interfaces.drawing import svg

WORDS = ["bank", "light", "give up", "aardvark", "Church of Jesus Christ of Latter-Day Saints"]


def corners(label):
    signs = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    return (label.x, label.y) + signs * (label.width / 2, label.height / 2)


def beyond(polygon, points):
    """For each side of a convex polygon and each point, how far outside the point lies."""
    polygon = np.array(polygon)
    sides = np.roll(polygon, -1, axis=0) - polygon
    long = np.hypot(*sides.T) > 1  # Rounding can turn a very short side any way.
    outward = sides[long, ::-1] * (1, -1) / np.hypot(*sides[long].T)[:, None]
    return ((np.array(points) - polygon[long, None]) * outward[:, None]).sum(axis=2)


def apart(one, other):
    return max(beyond(a, b).min(axis=1).max() for a, b in ((one, other), (other, one))) > -0.01


@pytest.mark.parametrize("width", [345, 960])
@pytest.mark.parametrize("word", WORDS)
def test_labels_lie_in_their_regions_and_nothing_collides(english, word, width):
    found = english.map(word, width=width)

    assert found.regions and found.width <= width * 1.05
    for region in found.regions:
        boxes = [corners(label) for label in region.labels]
        assert beyond(region.outline, np.concatenate(boxes)).max() < 0
        assert all(apart(*pair) for pair in combinations(boxes, 2))
        assert (
            np.min(region.outline) > 0
            and (np.max(region.outline, 0) < (found.width, found.height)).all()
        )
    shapes = [corners(found.head), *(region.outline for region in found.regions)]
    assert all(apart(*pair) for pair in combinations(shapes, 2))


def test_a_region_holds_the_terms_of_its_sense_and_each_term_once(english):
    found = english.map("happy", k=30)

    shown = [label.term for region in found.regions for label in region.labels]
    assert len(set(shown)) == len(shown) <= 30
    assert set(found.senses) == set(english.senses("happy"))
    for region in found.regions:
        sense = found.senses[region.sense - 1]
        for label in region.labels:
            assert label.term in (sense.terms if label.relation else sense.cohort)
            assert label.similarity == pytest.approx(english.similarity("happy", label.term))


def test_a_subtracted_sense_leaves_the_map(english):
    money = next(s.terms for s in english.map("bank").senses if "banking company" in s.terms)

    found = english.map("bank", without=money)

    shown = {label.term for region in found.regions for label in region.labels}
    assert "slope" in shown and shown.isdisjoint(money)


def test_a_term_without_links_is_alone_on_its_map(example):
    example.remove_synonym("small", "little")

    found = example.map("little")

    assert (found.head.term, found.regions) == ("little", ())


def test_any_term_is_text_in_the_picture(store):
    terms = ['<img src=x onerror="alert(1)">', "a & b", "]]>", "猫", "x" * 500, "y " * 249 + "z"]
    store.add_clique(["head", *terms])

    picture = ElementTree.fromstring(svg(store.map("head")))

    assert {node.get("data-term") for node in picture.iter()} == {None, "head", *terms}
    tags = {node.tag.partition("}")[2] for node in picture.iter()}
    assert tags == {"svg", "title", "rect", "g", "text", "path", "circle"}


@pytest.mark.parametrize("options", [{"k": 0}, {"k": 301}, {"width": 10}, {"width": "wide"}])
def test_a_size_out_of_range_is_refused(example, options):
    with pytest.raises(InputError, match=next(iter(options))):
        example.map("big", **options)


def test_the_command_saves_the_picture_that_the_page_shows(nearword, dictionary, api, tmp_path):
    nearword("--db", dictionary.path, "map", "big", "-o", tmp_path / "map.svg")

    assert (tmp_path / "map.svg").read_text() == api.get("map?term=big").json()["svg"]


def test_the_command_overwrites_no_other_kind_of_file(nearword, example):
    done = nearword("--db", example.path, "map", "big", "-o", example.path, status=1)

    assert ".svg" in done.stderr and example.verify() == []
