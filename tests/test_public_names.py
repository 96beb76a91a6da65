"""What `import nearword` and `help()` give."""

import inspect
from dataclasses import is_dataclass
from typing import get_args, get_origin, get_type_hints

import nearword
from nearword import NearwordError, Store

PUBLIC = {name: getattr(Store, name) for name in dir(Store) if not name.startswith("_")}


def our_classes(annotation, found):
    """Those that an annotation names, and those of their fields."""
    ours = get_origin(annotation) is None and inspect.isclass(annotation)
    if ours and annotation.__module__.startswith("nearword") and annotation not in found:
        found.add(annotation)
        if is_dataclass(annotation) or hasattr(annotation, "_fields"):
            for field in get_type_hints(annotation).values():
                our_classes(field, found)
    for argument in get_args(annotation):
        our_classes(argument, found)
    return found


def subclasses(base):
    return {base}.union(*map(subclasses, base.__subclasses__()))


def test_every_public_method_has_a_docstring():
    assert [name for name, member in PUBLIC.items() if member and not inspect.getdoc(member)] == []


def test_every_result_type_is_exported():
    functions = [*PUBLIC.values(), nearword.lint, nearword.diff_files]
    results = set()
    for function in filter(inspect.isroutine, functions):
        our_classes(getattr(function, "__annotations__", {}).get("return"), results)

    assert len(results) > 40
    assert {
        each.__name__ for each in results if getattr(nearword, each.__name__, None) is not each
    } == set()


def test_every_error_is_exported_or_is_a_kind_of_one_that_is():
    exported = {getattr(nearword, name) for name in nearword.__all__} - {NearwordError}

    assert [
        e for e in subclasses(NearwordError) - {NearwordError} if exported.isdisjoint(e.__mro__)
    ] == []
