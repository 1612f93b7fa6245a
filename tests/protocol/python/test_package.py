import doctest
import importlib.metadata
import importlib.util
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import SOURCE, run

import damier


def python(*arguments: object, folder: Path | None = None) -> str:
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=folder, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def test_the_manuals_examples_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```python\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert outcome.attempted > 20
    assert outcome.failed == doctest.testmod(damier).failed == 0


@pytest.mark.parametrize(
    ("example", "needs", "floor"), [("evolve_with_cma", "cma", 60), ("fit_with_numpy", "numpy", 75)]
)
def test_an_example_beats_the_piece_counter(tmp_path: Path, example: str, needs: str, floor: int) -> None:
    if importlib.util.find_spec(needs) is None:
        pytest.skip(f"{needs} is not installed")
    [share] = re.findall(r"scores (\d+)%", python(SOURCE / f"docs/example/{example}.py", folder=tmp_path))
    assert int(share) >= floor


def test_the_version_is_the_programs() -> None:
    assert damier.__version__ == importlib.metadata.version("damier") == run("damier", "--version").split()[1]


def test_the_module_needs_no_more_of_boost_than_pip_would_fetch() -> None:
    folders = ("engine", "training/games", "training/arrays", "protocol/python")
    sources = [file for name in folders for file in (SOURCE / name).rglob("*.?pp") if file.name != "settings_file.cpp"]
    headers = {header for file in sources for header in re.findall(r"#include <(boost/.*)>", file.read_text("utf-8"))}
    assert headers == {"boost/locale/encoding_utf.hpp"}


def test_the_board_and_the_engine_need_no_numpy() -> None:
    script = "import damier, sys; damier.Engine().search(damier.Board(), depth=1); print('numpy' in sys.modules)"
    assert python("-c", script) == "False\n"


def test_every_class_function_and_method_has_a_docstring() -> None:
    for name in set(damier.__all__) - {"BLACK", "WHITE", "Colour"}:
        thing = getattr(damier, name)
        members = [member for key, member in vars(thing).items() if key[0] != "_"] if inspect.isclass(thing) else []
        for documented in [thing, *members]:
            # A native function's begins with its signature, and a named tuple's fields are described in the source.
            assert re.search(r"[^.]\.(\s|$)|Alias for field", documented.__doc__), (name, documented)
