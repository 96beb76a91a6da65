import pytest

from nearword import formats


@pytest.fixture
def load(tmp_path):
    """Read a file of the given name and content."""

    def load(name, content, *format, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return formats.read(path, *format, **options)

    return load


@pytest.fixture
def pairs():
    """The pairs of one family in a dictionary, each as `a/b`."""

    def pairs(dictionary, family="synonym"):
        entries = (entry for entry in dictionary.entries if entry.family == family)
        return {"/".join(pair) for entry in entries for pair in entry.pairs()}

    return pairs


@pytest.fixture
def shown():
    """Entries as `{a|b}` for a group, `a: b|c` for a list and `a => b` for a rule."""

    def one(entry):
        terms, targets = ("|".join(side) for side in (entry.terms, entry.targets))
        link = {"list": ":", "rule": " =>"}.get(entry.kind, f" {entry.relation}")
        return f"{{{terms}}}" if entry.kind == "group" else f"{terms}{link} {targets}"

    return lambda dictionary: "; ".join(map(one, dictionary.entries))
