# Sourced by the other scripts. `ready EXTRAS` makes .venv hold Nearword with those extras.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)
bin=$root/.venv/bin

ready() {
    stamp=$root/.venv/ready-$1
    # The environment holds its own path, so a moved checkout needs a new one.
    if cmp -s "$root/pyproject.toml" "$stamp" && [ -d "$root/.dev" ] &&
        [ "$(cat "$root/.venv/home")" = "$root" ]; then
        return
    fi
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -I "$root/scripts/set_up.py" "$1" >&2 || exit 1
            return
        fi
    done
    echo "Nearword needs Python 3.11 or later, and none is on the PATH." >&2
    exit 1
}
