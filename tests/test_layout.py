"""Data flows one way, and torch loads only when a network runs."""

import ast
import subprocess
import sys

import pytest

import commtrust
from commtrust.paths import PACKAGE

STEPS = [
    "reading",
    "preprocessing",
    "parsing",
    "expressions",
    "ratings",
    "dimensions",
    "trust",
    "study",
    "domains",
    "languages",
]
SHARED = ["analysis", "result", "criteria", "computing", "parameters", "paths", "errors"]
LATER = {"plots", "pages", "evaluation", "teaching", "runs", "runner", "verification", "sweep", "clearing", "cli"}


def imported(path):
    """The parts of the package that a file imports, inside functions too."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("commtrust.")}


@pytest.mark.parametrize("part", STEPS + SHARED)
def test_a_step_imports_nothing_that_comes_after_it(part):
    files = [*PACKAGE.glob(f"{part}/**/*.py"), *PACKAGE.glob(f"{part}.py")]
    assert files
    assert {path.name: imported(path) & LATER for path in files if imported(path) & LATER} == {}


def modules_after(program, *arguments):
    command = [sys.executable, "-c", f"import sys, commtrust; {program}; print(*sys.modules)", *arguments]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_package_loads_no_library():
    assert not modules_after("pass") & {"torch", "pandas", "numpy"}


def test_comments_that_are_cached_need_no_torch(awkward_file):
    commtrust.analyze(awkward_file)
    loaded = modules_after("import commtrust.runner; commtrust.analyze(sys.argv[1], m=3)", awkward_file)
    assert "pandas" in loaded and not loaded & {"torch", "stanza"}
