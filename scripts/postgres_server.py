"""A PostgreSQL server of one's own, on a socket in a temporary folder. Needs Debian's package."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)


@dataclass(frozen=True)
class Server:
    socket: Path  # The socket's folder.
    dictionaries: Path  # Where the server looks for .syn and .ths files.

    def sql(self, text: str, **variables: str) -> list[str]:
        """The rows of a script, which reads each variable as `:'name'`."""
        command = ["psql", "-XAtq", "-h", str(self.socket), "-p", "5432", "-U", "postgres"]
        for name, value in {"ON_ERROR_STOP": "1", **variables}.items():
            command += "-v", f"{name}={value}"
        done = subprocess.run(
            command,
            input=text,
            capture_output=True,
            encoding="utf-8",
            env={"PATH": os.environ["PATH"], "PGCLIENTENCODING": "UTF8"},
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout.splitlines()


@contextmanager
def running() -> Iterator[Server]:
    """The server finds its files from its own path, so a copy of it leaves the system's alone."""
    assert PROGRAMS, "Install Debian's postgresql."
    home, user = PROGRAMS.parent.parent, "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="postgres-", dir="/tmp") as scratch:
        folder = Path(scratch)
        copy, share = folder / "lib/postgresql" / home.name, folder / "share/postgresql" / home.name
        (copy / "bin").mkdir(parents=True)
        for name in ("postgres", "initdb", "pg_ctl"):
            shutil.copy(home / "bin" / name, copy / "bin")
        (copy / "lib").symlink_to(home / "lib")
        shutil.copytree(Path("/usr/share/postgresql", home.name), share, symlinks=True)
        if user:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(copy / "bin" / program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postgres", "-A", "trust", "--no-sync", "--locale=C.UTF-8")
        run("pg_ctl", "start", "-l", "log", "-o", f"-k {folder} -p 5432 -h '' -F")
        try:
            yield Server(folder, share / "tsearch_data")
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
