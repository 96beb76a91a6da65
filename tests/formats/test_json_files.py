import json

import pytest

from nearword.models.errors import FormatError, LimitError

FILTER = {"type": "synonym_graph", "lenient": True, "synonyms": ["pot, pan", "tv => telly"]}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ({"kettle": ["boiler", "pot"], "rug": []}, "kettle: boiler|pot; {rug}"),
        (
            {"kind": ["nice"], "synonyms": ["equals"], "senses": ["wits"]},
            "kind: nice; synonyms: equals; senses: wits",
        ),
        ({"_comment": "Mine", "grab": "take, get", "two": [2]}, "grab: take|get; two: 2"),
        ({"1": ["pot", "pan"], "2": ["rug", "mat"]}, "{pot|pan}; {rug|mat}"),
        ({"version": "1", "synonyms": {"car": ["auto"]}}, "car: auto"),
        ({"big": {"synonyms": ["large"], "antonyms": ["wee"]}}, "big: large; big antonym wee"),
        ([["pot", "pan"], ["rug", "mat"]], "{pot|pan}; {rug|mat}"),
        ([{"word": "big", "synonyms": "large, huge", "score": 1}], "big: large|huge"),
        ([{"id": 1, "label": "big", "synonyms": ["large"]}], "big: large"),
        ({"version": ["edition"], "synonyms": ["equals"]}, "version: edition; synonyms: equals"),
        ({"alternative": ["option"]}, "alternative: option"),
        # Elasticsearch
        (
            {
                "count": 2,
                "synonyms_set": [{"id": "a", "synonyms": "pot, pan"}, {"synonyms": "tv => telly"}],
            },
            "{pot|pan}; tv => telly",
        ),
        (
            {"shop": {"settings": {"analysis": {"filter": {"own": FILTER}}}}},
            "{pot|pan}; tv => telly",
        ),
        # Solr's managed synonyms
        ({"initArgs": {"ignoreCase": True}, "managedMap": {"mad": ["angry"]}}, "mad: angry"),
        # Algolia
        (
            [
                {"objectID": "a", "type": "synonym", "synonyms": ["pot", "Paris, France"]},
                {"objectID": "b", "type": "oneWaySynonym", "input": "tv", "synonyms": ["telly"]},
                {"objectID": "c", "type": "altcorrection1", "word": "a", "corrections": ["b"]},
                {"objectID": "d", "type": "placeholder", "placeholder": "<x>", "replacements": []},
            ],
            "{pot|Paris, France}; tv => tv|telly; a => a|b",
        ),
        (
            {"hits": [{"objectID": "a", "type": "synonym", "synonyms": ["a", "b"]}], "nbHits": 1},
            "{a|b}",
        ),
        # Typesense
        ({"synonyms": [{"id": "a", "root": "", "synonyms": ["pot", "pan"]}]}, "{pot|pan}"),
        (
            {"name": "x", "items": [{"id": "a", "root": "tv", "synonyms": ["telly"]}]},
            "tv => tv|telly",
        ),
        ({"synonyms": ["pot", "pan"]}, "{pot|pan}"),
        # Meilisearch
        ({"stopWords": ["the"], "synonyms": {"phone": ["iphone"]}}, "phone => phone|iphone"),
        # Rasa
        (
            {"rasa_nlu_data": {"entity_synonyms": [{"value": "NYC", "synonyms": ["big apple"]}]}},
            "NYC: big apple",
        ),
    ],
)
def test_each_shape_of_json_is_read(load, shown, document, indent, expected):
    assert shown(load("a.json", json.dumps(document, indent=indent))) == expected


def test_a_repeated_key_loses_nothing(load, shown):
    assert shown(load("a.json", '{"big": ["large"], "big": ["huge"]}')) == "big: large|huge"


def test_records_may_come_one_a_line(load, shown):
    content = '{"word": "big", "synonyms": ["large"]}\n{"id": "a", "synonyms": ["pot", "pan"]}\n'

    assert shown(load("a.jsonl", content)) == "big: large; {pot|pan}"


def test_a_bare_map_is_one_way_if_it_is_said_to_be_from_meilisearch(load, shown):
    assert shown(load("a.json", '{"tv": ["telly"]}', "meilisearch")) == "tv => tv|telly"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"big": ["large",]\n}', "line 2: The JSON is broken"),
        ('{"verbs": {"grab": "take"}, "articles": ["a", "the"]}', "what is under 'verbs'"),
        ('[{"match": ["a"], "expand": ["b"]}]', "No telling"),
        ('[{"question": "Why?", "answer": "So."}]', "No telling"),
        ('{"big": [["large"]]}', "what is under 'big'"),
        ('["big", "large", "huge"]', "No telling"),
        ('{"synonyms_set": []}', "holds no terms"),
        ("[" * 100_000, "nested too deep"),
    ],
    ids=range(8),
)
def test_json_of_another_shape_is_refused_with_its_cause(load, content, message):
    with pytest.raises(FormatError, match=message):
        load("a.json", content)


def test_rasa_has_synonyms_in_blocks_lists_and_annotations(load, shown):
    read = load(
        "nlu.yml",
        'version: "3.1"\nnlu:\n- synonym: no\n  examples: |\n    - nope\n    - off\n'
        "- synonym: 12\n  examples:\n  - text: dozen\n"
        "- lookup: cities\n  examples: |\n    - Rome\n"
        "- intent: go\n  examples: |\n    - to [NYC](city:New York) or [Rome](city)\n"
        '    - to [LA]{"entity": "city", "value": "Los Angeles"}\n',
    )

    assert shown(read) == "{no|nope|off}; {12|dozen}; {New York|NYC}; {Los Angeles|LA}"
    assert sum(read.left_out.values()) == 2


def test_other_yaml_has_the_shapes_of_json(load, shown):
    assert (
        shown(load("a.yaml", "big: &b [large, huge]\nrug:\n  - mat\nvast: *b\n"))
        == "big: large|huge; rug: mat; vast: large|huge"
    )


@pytest.mark.parametrize(
    "content",
    [
        "a0: &a0 b\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        "a: " + "[" * 100_000,
        "a: b: c\n",
    ],
    ids=range(3),
)
def test_yaml_that_is_broken_or_would_multiply_is_refused(load, content):
    with pytest.raises((FormatError, LimitError), match=r"line \d"):
        load("a.yml", content)
