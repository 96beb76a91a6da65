"""Fuzz every reader: whatever the bytes and options, nothing but a NearwordError may come out.

    python scripts/fuzz_readers.py --examples 20000

Each input is a valid file with some parts cut, repeated or replaced. What a reader accepts must
also survive JSON Lines unchanged, which shows that a store could hold it.
"""

import argparse
import gzip
import tempfile
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nearword import formats
from nearword.models.errors import NearwordError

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
    "data.adj": "00000001 00 a 02 asleep(p) 0 out 1 003 ! 00000002 s 0101 & 00000002 s 0000 "
    ";u 00000002 s 0100 | a gloss\n00000002 00 s 01 dozy 0 001 & 00000001 a 0000 | x\n",
    "index.adj": "asleep a 2 1 & 2 1 00000002 00000001\n",
    "adj.exc": "dozier dozy\n",
    "cntlist.rev": "dozy%5:00:00:asleep:00 1 3\n",
}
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
        "columns": st.lists(st.sampled_from(["word", "synonyms", "pos", "", "x"]), max_size=3),
    },
)


@st.composite
def damaged(draw: st.DrawFn, sample: str) -> bytes:
    data = sample.encode()
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.integers(0, 12))
        middle = draw(_INSERTS | st.just(data[start:end] * 2) | st.just(b""))
        data = data[:start] + middle + data[end:]
    return gzip.compress(data) if draw(st.integers(0, 15)) == 15 else data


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
    @given(damaged(SAMPLES[name]), st.fixed_dictionaries({"skip_bad": st.booleans()}) | _OPTIONS)
    def read(data: bytes, options: dict[str, Any]) -> None:
        nonlocal accepted
        (folder / name).write_bytes(data)
        try:
            dictionary = formats.read(folder if name in WORDNET else folder / name, **options)
        except NearwordError:
            return
        accepted += 1
        formats.write(dictionary, folder / "copy.jsonl", "jsonl")
        assert formats.read(folder / "copy.jsonl").entries == dictionary.entries

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for other in WORDNET:
            (folder / other).write_text(SAMPLES[other], "utf-8")
        read()
    return accepted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--examples", type=int, default=5000, help="inputs for each sample")
    parser.add_argument("--seeded", action="store_true", help="try the same inputs on each run")
    args = parser.parse_args()
    for name in SAMPLES:
        accepted = fuzz(name, args.examples, seeded=args.seeded)
        print(f"{name}: {accepted:,} of {args.examples:,} read, the rest refused", flush=True)


if __name__ == "__main__":
    main()
