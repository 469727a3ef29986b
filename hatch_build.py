"""What goes into a wheel: the package, data and lessons, but not the homework or its solutions."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, files = Path(self.root), build_data["force_include"]
        if version == "editable":
            # Python 3.11 on Windows misreads a .pth file unless it is ASCII, as "Müller" is not.
            self.scratch = TemporaryDirectory()
            link = Path(self.scratch.name, "course_utils.pth")
            link.write_text(f"import sys; sys.path.append({self.root!a})\n", encoding="ascii")
            files[str(link)] = link.name
            return
        files["course_utils"] = "course_utils"
        for path in [root / "data", *root.glob("notebooks/*.ipynb")]:
            files[str(path)] = f"course_utils/{path.relative_to(root).as_posix()}"
