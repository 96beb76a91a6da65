"""Fuzz every reader: whatever the bytes and options, nothing but a NearwordError may come out.

    python scripts/fuzz_readers.py --examples 20000

Each input is a valid file with some parts cut, repeated or replaced. What a reader accepts must
also survive JSON Lines unchanged, which shows that a store could hold it.
"""

import argparse
import gzip
import io
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nearword import formats
from nearword.models.entries import make_entry
from nearword.models.errors import NearwordError
from nearword.models.files import Dictionary

SAMPLES = {
    "a.dat": "UTF-8\nbig|2\n(adj)|large|(sich) x (ugs.)|wee (ant)\n[n]a|size\nété|1\n-|summer\n",
    "a.txt": "# Note\nbig, large\n1\\,000, one thousand\ntv, telly => television\n",
    "b.txt": "# OpenThesaurus\n(sich) sputen (ugs.);eilen (a; b)\ngroß;klein (Gegenteil)\n",
    "a.csv": 'Title\nword,synonyms,pos,relation,note\nbig,"large, huge",adj,synonym,x\n\'=a,b\n',
    "b.csv": "big;large;huge\n\nsmall;little\n",
    "a.jsonl": '{"nearword": 1, "language": "en", "settings": {"dimensions": 64, "salt": "s"}}\n'
    '{"kind": "related", "terms": ["a"], "targets": ["b"], "relation": "broader", '
    '"joins": ["1", "2"], "details": [{"term": "a", "sense": 1, "forms": ["c"]}]}\n'
    '{"suppress": "synonym", "a": "x", "b": "y"}\n',
    "a.xml": '<?xml version="1.0" encoding="UTF-8"?>\n<LexicalResource><Lexicon language="en">\n'
    '<LexicalEntry id="a"><Lemma writtenForm="a" partOfSpeech="n"/><Form writtenForm="as"/>'
    '<Sense id="s" synset="1"><SenseRelation relType="antonym" target="t"/><Count>2</Count>'
    '</Sense></LexicalEntry>\n<LexicalEntry id="b"><Lemma writtenForm="b"/>'
    '<Sense id="t" synset="2"/></LexicalEntry>\n<Synset id="1" members="a"><Definition>d'
    '</Definition><SynsetRelation relType="hypernym" target="2"/>'
    '<SynsetRelation relType="exemplifies" target="2"/></Synset></Lexicon></LexicalResource>',
    "a.ttl": "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
    '<a> s:prefLabel "a (b)"@en ; s:hiddenLabel "h" ; s:definition "d" ; s:broader <b> .\n'
    '<b> s:altLabel "b", "c"@en-GB ; s:related [ s:prefLabel "e" ] .\n',
    "a.rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns:s="http://www.w3.org/2004/02/skos/core#">\n<s:Concept rdf:about="a">'
    '<s:prefLabel xml:lang="en">a</s:prefLabel><s:broader rdf:resource="b"/></s:Concept></rdf:RDF>',
    "c.csv": "id\tword\n1\t\"big\n1\t\"['large', 'a\\u00e9']\"\n2\twee\n",
    "c.txt": "# Note\nbig: large, huge (x, y)\n16:9: wide; ['a', 'b']\n",
    "a.syn": "postgres pgsql\nindices index*\ngogle googl\n",
    "a.ths": "# Note\nwater boiler : *kettle\na ? b : c\none two : twelve\n",
    "a.json": '{"big": ["large", "huge"], "wee": "a, b", "c": {"synonyms": ["d"], "pos": "n"}}',
    "b.json": '{"hits": [{"objectID": "1", "type": "oneWaySynonym", "input": "a", '
    '"synonyms": ["b"]}, {"id": 2, "synonyms": "c => d"}, {"root": "", "synonyms": ["e", "f"]}]}',
    "a.yml": "nlu:\n- synonym: big\n  examples: |\n    - large\n"
    "- intent: x\n  examples:\n  - text: a [NYC](city:New York)\n",
    "a.obo": 'format-version: 1.2\n[Term]\nid: X:1\nname: big ! c\ndef: "d" []\nis_a: X:2 {a="b"}\n'
    'synonym: "large" EXACT []\nsynonym: "x\\"y" BROAD []\n[Term]\nid: X:2\nname: size\n',
    "a.tab": "# Mini\tswe\n00000001-n\tswe:lemma\tstor\n00000001-n\tswe:count\tstor\t2\n"
    "00000001-n\tswe:def\t0\td\n00000001-n\tswe:lemma\tväldig\n00000002-s\tswe:lemma\tx\n",
    "a.pl": "s(100000001,1,'o''k',n,1,3).\ns(100000002,1,'b',n,2,0).\ng(100000001,'d').\n"
    "hyp(100000001,100000002).\nant(100000001,1,100000002,1).\ncls(100000001,0,100000002,0,u).\n",
    "a.tbx": '<martif><termEntry id="1"><descrip type="relatedConcept" target="1">x</descrip>'
    '<langSet xml:lang="en"><tig><term>a</term><termNote type="partOfSpeech">noun</termNote></tig>'
    "<tig><term>b<hi>c</hi></term></tig></langSet></termEntry></martif>",
    "b.jsonl": '{"word": "big", "lang_code": "en", "pos": "adj", "antonyms": [{"word": "wee"}], '
    '"senses": [{"glosses": ["g"], "tags": ["t"], "synonyms": [{"word": "large", "tags": []}]}]}\n',
    "data.adj": "00000001 00 a 02 asleep(p) 0 out 1 003 ! 00000002 s 0101 & 00000002 s 0000 "
    ";u 00000002 s 0100 | a gloss\n00000002 00 s 01 dozy 0 001 & 00000001 a 0000 | x\n",
    "index.adj": "asleep a 2 1 & 2 1 00000002 00000001\n",
    "adj.exc": "dozier dozy\n",
    "cntlist.rev": "dozy%5:00:00:asleep:00 1 3\n",
}
ARCHIVES = ("a.xlsx", "a.oxt")  # Their samples are exports, damaged outside and inside the zip.
WORDNET = ("data.adj", "index.adj", "adj.exc", "cntlist.rev")
TROUBLE = [
    *"\n\r\t\0 ,;|()[]{}<>\"'\\#&_-0\x1c\x85\xa0\u2028\ufeff²İ",
    *("=>", "\\ud800", "&#0;", "null", "[]", "-1", "1e999", "9" * 5000, "a" * 600, "utf-16"),
    *("sep=", "sep=x\n", "word", "pos", "idna", "unicode_escape"),
]
_INSERTS = st.sampled_from(TROUBLE).map(str.encode) | st.binary(max_size=3)
_OPTIONS = st.fixed_dictionaries(
    {"skip_bad": st.booleans()},
    optional={
        "format": st.sampled_from(formats.READABLE),
        "encoding": st.sampled_from(["latin-1", "utf-16", "utf-7", "cp1252", "big5", "idna"]),
        "language": st.sampled_from(["en", "uk"]),
        "header": st.booleans(),
        "separator": st.sampled_from(",;| "),
        "transpose": st.booleans(),
        "columns": st.lists(st.sampled_from(["word", "synonyms", "pos", "", "x"]), max_size=3),
    },
)


@st.composite
def damaged(draw: st.DrawFn, data: bytes) -> bytes:
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.integers(0, 12))
        middle = draw(_INSERTS | st.just(data[start:end] * 2) | st.just(b""))
        data = data[:start] + middle + data[end:]
    return data


@st.composite
def damaged_archive(draw: st.DrawFn, data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        chosen = draw(st.sampled_from(old.namelist()))
        for name in old.namelist():
            new.writestr(name, draw(damaged(old.read(name))) if name == chosen else old.read(name))
    return packed.getvalue()


def variations(name: str) -> st.SearchStrategy[bytes]:
    if name not in ARCHIVES:
        found = damaged(SAMPLES[name].encode())
        return st.one_of(found, found, found, found.map(gzip.compress))
    with tempfile.TemporaryDirectory() as scratch:
        path, entries = Path(scratch, name), [make_entry("group", ["big", "large"], pos="noun")]
        formats.write(Dictionary(entries, "en"), path, formats.export_format(path))
        return damaged(path.read_bytes()) | damaged_archive(path.read_bytes())


def fuzz(name: str, examples: int, *, seeded: bool) -> int:
    """Try variations of one sample, and return how many of them were accepted."""
    accepted = 0

    @settings(
        max_examples=examples,
        derandomize=seeded,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(variations(name), st.fixed_dictionaries({"skip_bad": st.booleans()}) | _OPTIONS)
    def read(data: bytes, options: dict[str, Any]) -> None:
        nonlocal accepted
        (folder / name).write_bytes(data)
        try:
            dictionary = formats.read(folder if name in WORDNET else folder / name, **options)
        except NearwordError:
            return
        accepted += 1
        formats.write(dictionary, folder / "copy.jsonl", "jsonl", force=True)
        assert formats.read(folder / "copy.jsonl").entries == dictionary.entries

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for other in WORDNET:
            (folder / other).write_text(SAMPLES[other], "utf-8")
        read()
    return accepted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", help="the samples to vary, by default all")
    parser.add_argument("--examples", type=int, default=5000, help="inputs for each sample")
    parser.add_argument("--seeded", action="store_true", help="try the same inputs on each run")
    args = parser.parse_args()
    for name in args.names or (*SAMPLES, *ARCHIVES):
        accepted = fuzz(name, args.examples, seeded=args.seeded)
        print(f"{name}: {accepted:,} of {args.examples:,} read, the rest refused", flush=True)


if __name__ == "__main__":
    main()
