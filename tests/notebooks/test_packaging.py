import os
import subprocess
import sys
import zipfile

from known import ROOT

from course_utils.commands.cli import main
from course_utils.resources import lessons


def test_start_never_overwrites(tmp_path, capsys):
    assert main(["start", str(tmp_path), "--copy-only"]) == 0
    edited, deleted = (tmp_path / lesson.name for lesson in lessons()[:2])
    edited.write_text("my work")
    deleted.unlink()
    assert main(["start", str(tmp_path), "--copy-only"]) == 0
    assert edited.read_text() == "my work"
    assert sorted(path.name for path in tmp_path.iterdir()) == [lesson.name for lesson in lessons()]
    assert "(1 newly copied)" in capsys.readouterr().out


def test_a_mistake_is_one_sentence(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["start", str(tmp_path / "file"), "--copy-only"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_the_wheel_has_lessons_and_data_but_no_homework(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        notebooks = sorted(name for name in wheel.namelist() if name.endswith(".ipynb"))
        assert "course_utils/explore/engine/explorer.js" in wheel.namelist()
        assert any(name.endswith("config.d/course_utils.json") for name in wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    assert notebooks == [f"course_utils/notebooks/{lesson.name}" for lesson in lessons()]

    code = (
        "import course_utils as cu, course_utils.commands.cli as cli; "
        "assert 'installed' in cu.__file__; "
        "assert len(cu.load('gasoline').t) == 60; cli.main(['start', '--copy-only'])"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert len(list((tmp_path / "my-course").iterdir())) == 17
