"""Hatch hook that gathers the root folders under the import name `nearword`."""

import shutil
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOP_FILES = {"__init__.py": "interfaces/python.py", "py.typed": "interfaces/py.typed"}


class PackageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if version != "editable":
            for name, source in TOP_FILES.items():
                build_data["force_include"][str(root / source)] = name
            return
        package = root / ".dev" / "nearword"
        shutil.rmtree(package, ignore_errors=True)
        package.mkdir(parents=True)
        folders = {name: name for name in self.build_config.target_config["only-include"]}
        for name, source in (folders | TOP_FILES).items():
            (package / name).symlink_to(Path("..", "..", source))
