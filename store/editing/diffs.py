"""What changed between two revisions, or would change with an import."""

from dataclasses import replace

import orjson

from nearword.engine.history import diffs, encounters
from nearword.engine.history.reach import graphs_around
from nearword.engine.update.draft import Draft
from nearword.models.entries import USER, Entry
from nearword.models.files import ImportReport
from nearword.models.history import Diff, ImportPreview, Moment, checked_limit
from nearword.store.editing.allowance import Allowance
from nearword.store.editing.history import revision_at
from nearword.store.editing.past import PastEntries, correction_of, restore
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import entries, revisions


def diff(
    lexicon: Lexicon,
    start: Moment,
    end: Moment | None,
    limit: int | None,
    megabytes: int | None = None,
) -> Diff:
    """Without an `end` it is the present, with the edits of a batch that is under way."""
    limit, first = checked_limit(limit), revision_at(lexicon, start)
    last = revisions.LAST if end is None else revision_at(lexicon, end)
    earlier, later = sorted((first, last))
    allowance = Allowance(megabytes)
    rows = revisions.count_rows(lexicon.db, earlier, later, revisions.LAST)
    allowance.spend_on_rows(rows, at_once=True)
    draft = Draft(PastEntries(lexicon, later, allowance))
    restore(draft, revisions.replaced(lexicon.db, earlier, later), allowance)
    graphs = graphs_around(draft)
    found = diffs.compare(*(graphs if first <= last else graphs[::-1]), limit)
    return replace(found, start=first, end=lexicon.revision() if end is None else last)


def of_import(
    lexicon: Lexicon, report: ImportReport, first_new_id: int, limit: int | None
) -> ImportPreview:
    """For an import that has been written and not committed."""
    db, draft, start = lexicon.db, Draft(lexicon), lexicon.revision()
    rows = revisions.replaced(db, start, revisions.LAST)
    new = {correction_of(row[1]) for row in rows if row[0] == "suppression"}
    own = (orjson.loads(body) or {} for _, body, _ in entries.bodies_of(db, USER))
    antonyms = [
        (a, b) for e in own if e.get("kind") == "antonym" for a in e["terms"] for b in e["targets"]
    ]

    def of_file(entry: Entry) -> bool:
        return entry.source == report.source or entry.id >= first_new_id

    standing = draft.corrections.stored() - new
    brought = (encounters.brought(draft.corrections.today(each)) for each in sorted(new))
    return ImportPreview(
        replace(report, revision=None),
        diff(lexicon, start, None, limit),
        tuple(encounters.overruled(draft, standing, antonyms, of_file, first_new_id)[:limit]),
        tuple(dict.fromkeys(brought))[:limit],
        changes=report.revision is not None,
    )
