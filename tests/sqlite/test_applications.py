"""A store that shares its file with an application's tables, indexes, views and migrations."""

import gzip
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
from trial_crashes import add_revision

from nearword import SqlError, Store, migrations, term_key
from nearword.models import views
from nearword.store.sqlite.guard import VIEWS, include_name

OLD_STORE = Path(__file__).parents[1] / "stores" / "0001.db.gz"
THEIRS = """
CREATE TABLE products (name TEXT);
INSERT INTO products VALUES ('BIG');
CREATE INDEX by_key ON products (term_key(name));
CREATE VIEW near AS SELECT name, term FROM products, neighbors(name, 1);
CREATE TABLE log (name TEXT);
CREATE TRIGGER noted AFTER INSERT ON products BEGIN INSERT INTO log VALUES (new.name); END;
"""
# Only another client can make these.
ON_OURS = """
CREATE INDEX by_frequency ON nw_terms (frequency);
CREATE TRIGGER watching AFTER INSERT ON nw_terms BEGIN SELECT 1; END;
CREATE TRIGGER asking INSTEAD OF INSERT ON synonyms BEGIN INSERT INTO log VALUES (new.term); END;
"""
ENV = """
from alembic import context
given = context.config.attributes
with given["engine"].connect() as connection:
    context.configure(connection, target_metadata=given["metadata"], include_name=given["include"])
    with context.begin_transaction():
        context.run_migrations()
"""


class Base(DeclarativeBase):
    pass


class Entry(Base):
    __tablename__ = "entries"  # Also the name of a table function.
    id: Mapped[int] = mapped_column(primary_key=True)
    word: Mapped[str]


def as_another_client(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.create_function("term_key", 1, term_key, deterministic=True)
        db.create_function("private", 1, str, deterministic=True)
        db.executescript(script)


def their_objects(store):
    rows = store.sql("SELECT name, sql FROM sqlite_schema WHERE sql NOTNULL")
    return {name: sql for name, sql in rows if include_name(name)}


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    (path := tmp_path / "old" / "old.db").write_bytes(gzip.decompress(OLD_STORE.read_bytes()))
    return path


def test_each_view_has_a_mapped_class_with_all_its_columns(example):
    mappers = {mapper.local_table.name: mapper for mapper in views.View.registry.mappers}

    assert mappers.keys() == VIEWS
    with Session(example.engine) as session:
        for name, mapper in mappers.items():
            rows = example.sql(f"SELECT * FROM {name}")
            assert set(mapper.columns.keys()) == set(rows.columns)
            assert len(set(session.scalars(sa.select(mapper)))) == len(rows) > 0


def test_a_row_and_an_edit_commit_together(example):
    Base.metadata.create_all(example.engine)

    def add(word):
        with example.batch(), Session(example.engine) as session, session.begin():
            session.add(Entry(word=word))
            session.flush()
            example.add_synonym(word, "big")

    add("Vast")
    with pytest.raises(ValueError, match="same term"):
        add("big")

    joined = sa.select(Entry.word, views.Synonym.synonym).outerjoin(
        views.Synonym, views.Synonym.key == sa.func.term_key(Entry.word)
    )
    with Session(example.engine) as session:
        assert session.execute(joined).all() == [("Vast", "big")]


def test_the_applications_alembic_sees_only_its_own(example, tmp_path):
    (tmp_path / "app" / "versions").mkdir(parents=True)
    (tmp_path / "app" / "env.py").write_text(ENV)
    shutil.copy(Path(migrations.__path__[0], "script.py.mako"), tmp_path / "app")
    config = Config()
    config.set_main_option("script_location", str(tmp_path / "app"))
    config.attributes.update(engine=example.engine, metadata=Base.metadata, include=include_name)

    script = command.revision(config, "first", autogenerate=True, rev_id="0001")
    command.upgrade(config, "head")
    command.check(config)

    written = Path(script.path).read_text()
    assert written.count("op.create_table") == 1 and "nw_" not in written
    with Store.open(example.path) as store:
        assert store.sql(
            "SELECT version_num, (SELECT count(*) FROM entries) FROM alembic_version"
        ) == [("0001", 0)]
        assert store.verify() == []


def test_reflection_needs_our_engine_or_our_filter(example):
    example.sql("CREATE TABLE mine (word)")
    plain, everything, theirs = (
        sa.create_engine(f"sqlite:///{example.path}"),
        *(sa.MetaData() for _ in "ab"),
    )

    everything.reflect(example.engine, views=True)
    theirs.reflect(plain, only=include_name)
    plain.dispose()

    assert everything.tables.keys() > {"mine", *VIEWS} and list(theirs.tables) == ["mine"]


def test_a_table_may_have_the_name_of_a_function(example):
    for _ in range(2):
        example.sql("DROP TABLE IF EXISTS sources")
        example.sql("CREATE TABLE sources (word)")
    pd.DataFrame({"word": ["big"]}).to_sql("map", example.engine, index=False)

    assert example.sql("SELECT * FROM sources UNION SELECT * FROM map") == [("big",)]


def test_the_users_indexes_are_no_damage(example):
    example.sql(THEIRS)
    assert example.verify() == []

    as_another_client(example.path, "CREATE INDEX by_private ON products (private(name))")
    assert example.verify() == []


def test_a_trigger_on_our_tables_is_refused_and_an_old_one_can_be_dropped(example):
    example.sql(THEIRS)
    for statement in ON_OURS.splitlines()[2:]:
        for kind in ("TRIGGER", "TEMP TRIGGER"):
            with pytest.raises(SqlError, match="would never fire"):
                example.sql(statement.replace("TRIGGER", kind))

    as_another_client(example.path, ON_OURS)
    example.sql("DROP TRIGGER watching; DROP TRIGGER asking; DROP INDEX by_frequency")

    with pytest.raises(SqlError, match="Only Nearword"):
        example.sql("DROP INDEX nw_terms_key")


def test_a_released_store_opens_with_all_that_its_user_added(old):
    as_another_client(old, THEIRS + ON_OURS + "INSERT INTO alembic_version VALUES ('theirs')")
    with closing(sqlite3.connect(old)) as db:
        rows = db.execute("SELECT name, sql FROM sqlite_schema WHERE sql NOTNULL")
        before = {name: sql for name, sql in rows if include_name(name)}

    with Store.open(old) as store:
        assert their_objects(store) == before
        assert store.sql("SELECT * FROM alembic_version") == [("theirs",)]
        assert store.sql("SELECT * FROM near") == [("BIG", store.neighbors("big", 1)[0].term)]
        assert store.verify() == []


def test_an_upgrade_leaves_no_version_table_for_an_application_to_trip_on(old):
    with Store.open(old) as store:
        assert "alembic_version" not in their_objects(store)
        assert store.sql("SELECT * FROM nw_version") == [migrations.REVISIONS[-1:]]


def test_a_later_migration_may_rename_update_and_drop(example, tmp_path, monkeypatch):
    example.sql(THEIRS)
    as_another_client(example.path, ON_OURS)
    before = their_objects(example)
    example.close()
    monkeypatch.setattr(migrations, "REVISIONS", migrations.REVISIONS)
    monkeypatch.setattr(migrations, "__path__", migrations.__path__)
    add_revision(
        tmp_path,
        "ALTER TABLE nw_places RENAME TO nw_later; ALTER TABLE nw_later ADD spare;"
        "ALTER TABLE nw_later RENAME spare TO other; ALTER TABLE nw_later DROP other;"
        "UPDATE nw_terms SET frequency = 0; DROP VIEW synonyms; CREATE VIEW synonyms AS SELECT 1",
    )

    with Store.open(example.path) as store:
        assert their_objects(store) == before
        assert store.sql("SELECT * FROM near") == [("BIG", "huge")]
    with pytest.raises(sqlite3.IntegrityError, match="Only Nearword writes nw_later"):
        as_another_client(example.path, "INSERT INTO nw_later DEFAULT VALUES")


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_released_store_answers_from_a_read_only_folder(old, tmp_path, journal):
    with Store.open(shutil.copy(old, tmp_path)) as twin:
        expected = twin.neighbors("big")
    before = old.read_bytes()
    (scratch := tmp_path / "scratch").mkdir()
    code = (
        "import sys, nearword; from nearword.store.sqlite import locks\n"
        f"locks.JOURNAL_MODE = {journal!r}; store = nearword.Store.open(sys.argv[1])\n"
        "print(store.neighbors('big'), store.verify()); store.add_synonym('a', 'b')"
    )
    # Root may write anywhere, unless it gives up that right.
    drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    old.parent.chmod(0o555)
    try:
        done = subprocess.run(
            [*drop, sys.executable, "-c", code, old],
            capture_output=True,
            text=True,
            env=os.environ | {"TMPDIR": str(scratch)},
        )
    finally:
        old.parent.chmod(0o755)

    assert done.stdout == f"{expected} []\n" and f"{old} is read-only" in done.stderr
    assert (list(old.parent.iterdir()), list(scratch.iterdir())) == ([old], [])
    assert old.read_bytes() == before
