"""The package's four tiers, with no circle among its imports, and nothing heavy loaded before it is needed."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import commtrust
from commtrust.paths import PACKAGE

TIERS = {
    "method": "analysis parameters result display errors paths opinions expressions ratings dimensions domains trust "
    "own_steps study",
    "text": "reading preprocessing languages parsing computing",
    "additions": "themes time criteria pages",
    "compendium": "__init__ __main__ cli runner runs verification sweep plots teaching evaluation simulation",
}
TIER_OF = {part: tier for tier, parts in TIERS.items() for part in parts.split()}
MAY_IMPORT = {"method": {"method", "text"}, "text": {"method", "text"}, "additions": {"method", "text", "additions"}}
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if ".ipynb_checkpoints" not in path.parts
}


def imported(path):
    """The package's modules that a file imports, inside functions and for type checking too."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    ours = [name.removeprefix("commtrust.") for name in names if name.startswith("commtrust.")]
    return {name if name in FILES else name.rpartition(".")[0] for name in ours} - {""}


IMPORTS = {module: imported(path) for module, path in FILES.items()}


def part(module):
    return module.partition(".")[0]


def test_every_part_has_a_tier_and_few_files_are_loose():
    assert set(map(part, FILES)) == set(TIER_OF)
    assert len(list(PACKAGE.glob("*.py"))) <= 13


def test_no_tier_imports_a_later_one_except_that_a_result_offers_themes_and_time():
    upward = {
        (module, part(other))
        for module, others in IMPORTS.items()
        for other in others
        if TIER_OF[part(other)] not in MAY_IMPORT.get(TIER_OF[part(module)], TIERS)
    }
    assert upward == {("result", "themes"), ("result", "time")}


def test_no_files_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(FILES)  # A circle raises an error that names it.


def modules_after(program, *arguments):
    command = [sys.executable, "-c", f"import sys, commtrust; {program}; print(*sys.modules)", *arguments]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_package_loads_no_library():
    assert not modules_after("pass") & {"torch", "pandas", "numpy"}


@pytest.mark.slow
def test_comments_that_are_cached_need_no_network_runtime(awkward_file):
    commtrust.analyze(awkward_file)
    loaded = modules_after("commtrust.analyze(sys.argv[1], m=3)", awkward_file)
    assert "pandas" in loaded and not loaded & {"torch", "stanza", "onnxruntime", "matplotlib"}


def test_the_manual_names_files_that_exist():
    layout = (PACKAGE.parent / "docs" / "api.md").read_text(encoding="utf-8").partition("## The package's layout")[2]
    names = re.findall(r"`([\w/.]+)`", layout)
    assert [name for name in names if not ((PACKAGE / name).exists() or name in FILES)] == []
