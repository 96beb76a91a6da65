"""Asking for suggestions as a writer would. `^` marks the cursor."""


def ask(store, marked, **options):
    return store.suggest(marked.replace("^", ""), marked.index("^"), **options)


def offered(store, marked, **options):
    return [each.replacement for each in ask(store, marked, **options)]


def rewritten(store, marked, ready=True, **options):
    text = marked.replace("^", "")
    found = [each for each in ask(store, marked, **options) if each.ready == ready]
    return [text[: each.start] + each.replacement + text[each.end :] for each in found]
