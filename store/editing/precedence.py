"""Where an import and the user's edits disagree, the edits win."""

from collections import Counter

from nearword.models.entries import FAMILIES, USER, Entry, Suppression
from nearword.models.files import Dictionary
from nearword.models.terms import term_key
from nearword.store.editing.draft import Draft, digest_of
from nearword.store.editing.edits import respelled


def respect_edits(draft: Draft, dictionary: Dictionary, left_out: Counter[str]) -> list[Entry]:
    """The entries with the user's renames, and without those that the user removed or corrected.

    The dictionary's own suppressions, which a store's export has, go into the draft.
    """
    held, brought = draft.suppressions_on(), set(dictionary.suppressions)
    renames = {a: b for kind, a, b in held if kind == "rename"}
    for suppression in sorted(brought - held):
        if _contradicts(draft, suppression, renames):
            left_out["removals and renames that your own edits contradict"] += 1
        else:
            draft.suppress(suppression)
    refused = {digest for kind, _, digest in held if kind == "entry"}
    if not (renames or refused):
        return dictionary.entries

    # An export already has the renames that it lists, and may use their old names anew.
    unlisted = {a: b for a, b in renames.items() if Suppression("rename", a, b) not in brought}
    products = {term_key(new): new for new in renames.values() if term_key(new) not in renames}
    kept = []
    for entry in dictionary.entries:
        keys, rules = entry.keys, unlisted if entry.source else renames
        for key in () if entry.source else products.keys() & keys:
            # Now a file has this name too, so renaming it again must reach that file.
            draft.suppress(Suppression("rename", key, products.pop(key)))
        forms = [entry] if rules.keys().isdisjoint(keys) else [entry, respelled(entry, rules)]
        if refused and entry.source != USER and not refused.isdisjoint(map(digest_of, forms)):
            left_out["entries that you removed or corrected"] += 1
            continue
        if forms[-1] != entry:
            left_out["spellings that you renamed"] += 1
        kept.append(forms[-1])
    return kept


def _contradicts(draft: Draft, suppression: Suppression, renames: dict[str, str]) -> bool:
    kind, a, b = suppression
    if kind == "rename":
        return a in renames
    own = (entry for entry in draft.mentioning([a]) if entry.source == USER)
    if kind in FAMILIES:
        return any(entry.family == kind and any(entry.pairs((a, b))) for entry in own)
    return kind == "term" and any(own)
