"""Make the checkout's .venv and install Nearword in it. The argument lists extras, by commas."""

import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def main(extras: str) -> None:
    with (ROOT / "pyproject.toml").open("rb") as project:
        fcntl.flock(project, fcntl.LOCK_EX)  # Two first runs take turns.
        home, stamp, wanted = VENV / "home", VENV / f"ready-{extras}", project.read()
        if not home.exists() or home.read_text() != str(ROOT):
            if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
                sys.exit("Python couldn't make a virtual environment; see its message above.")
            home.write_text(str(ROOT))
        elif stamp.exists() and stamp.read_bytes() == wanted and (ROOT / ".dev").exists():
            return
        print(f"Setting up {VENV}, once...", flush=True)
        pip = [VENV / "bin" / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        target = f".[{extras}]" if extras else "."
        if subprocess.run([*pip, "install", "--editable", target], cwd=ROOT).returncode:
            sys.exit("The installation failed; see pip's message above.")
        # pip compiles the dependencies. Do the same for our folders, or each start may have to.
        folders = [link for link in (ROOT / ".dev" / "nearword").iterdir() if link.is_dir()]
        subprocess.run([VENV / "bin" / "python", "-m", "compileall", "-q", *folders])
        stamp.write_bytes(wanted)


if __name__ == "__main__":
    main(sys.argv[1])
