"""The notebooks of a run, what each is given, and the key that says whether its files are up to date."""

import hashlib
import json
import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from commtrust import __version__
from commtrust.parameters import OWN_STEPS, Parameters, of_step
from commtrust.paths import checksum, example, package_checksum

# Each of these needs the tables of those before it.
PIPELINE = {
    "01_preprocessing": ["comments", "sentences"],
    "02_extraction": ["parses", "rated"],
    "03_lexical_lda": ["expressions"],
    "04_trust": ["ranking", "profiles"],
}
OVERVIEW = "00_overview"
# In the order that they execute. The last ones need the pipeline's tables, and nothing of each other's.
STEPS = [*PIPELINE, "11_time", "05_user_study", OVERVIEW]
FIRST = STEPS[0]

RESULT_TABLES = ["comments", "expressions", "profiles", "ranking"]
CSV_TABLES = ["expressions", "ranking", "profiles", "themes", "history", "changes", "user_study"]
FILE_PARAMETERS = ["file", "parser", "lexicon", "expressions", "examples", "domain", "themes", "judgements"]
LIBRARIES = ["onnxruntime", "tokenizers", "nltk", "gensim", "numba", "numpy", "scipy", "pandas", "symspellpy"]
LIBRARIES += ["papermill", "stanza", "torch"]  # the last two need not be installed
THEMES, DOMAIN = "themes.yaml", "domain.yaml"


def before(step: str) -> list[str]:
    """The steps whose tables `step` needs."""
    return [name for name in STEPS[: STEPS.index(step)] if name in PIPELINE]


def after(step: str) -> list[str]:
    """The steps that need the tables of `step`."""
    return [name for name in STEPS if step in before(name)]


def table_file(name: str) -> str:
    return f"tables/{name}.parquet"


def files_of_a_run(p: Parameters) -> list[str]:
    """What a whole run writes, its figures aside."""
    public = [name for name in CSV_TABLES if name != "user_study" or p.judgements]
    tables = [name for names in PIPELINE.values() for name in names] + public
    files = [f"{step}.ipynb" for step in STEPS] + ["report.html", "survey.html", THEMES] + ([DOMAIN] if p.K else [])
    return files + [f"{name}.csv" for name in public] + [table_file(name) for name in tables]


def parameters_of(step: str) -> list[str]:
    """The names in a step's parameters cell, `out` aside."""
    names = of_step(int(step[:2]))
    return ["file", *names] if step == FIRST else names


def input_path(file: str | Path | None, p: Parameters) -> Path:
    """The comments' file or folder; None is the example."""
    return example(p.language) if file is None else Path(file).expanduser().resolve()


def values_of(step: str, file: str | Path | None, p: Parameters) -> dict[str, Any]:
    """The step's own parameters, as JSON keeps them."""
    values = p.model_dump(mode="json") | {"file": None if file is None else str(input_path(file, p))}
    return {name: values[name] for name in parameters_of(step)}


def inputs(values: dict[str, Any]) -> dict[str, Path]:
    """The files that parameters name. `Parameters` has made each such path absolute."""
    named = {name: values.get(name) for name in FILE_PARAMETERS}
    named |= {name: str(values.get(name)).rpartition(":")[0] for name in OWN_STEPS}
    if "file" in values:
        named["file"] = values["file"] or str(example(values["language"]))
    return {name: Path(path) for name, path in named.items() if isinstance(path, str) and Path(path).is_absolute()}


def given(step: str, values: dict[str, Any], record: dict[str, Any]) -> dict[str, Any]:
    """A step's entry in the record. Its files are up to date for as long as this gives the same key.

    The key covers the code, the step's parameters, the files that they name, and the earlier steps' keys and tables.
    """
    checksums = {name: checksum(path) for name, path in inputs(values).items()}
    if values.get("parser") == "stanford":  # the only models that are neither in the package nor at a given path
        from commtrust.parsing import model_checksum

        language = record[FIRST]["parameters"]["language"]
        checksums["parser"] = model_checksum(Parameters.of(parser="stanford", language=language))
    covered = json.dumps([step, package_checksum(), versions(), values, checksums, made_from(before(step), record)])
    return {"key": hashlib.sha256(covered.encode()).hexdigest(), "parameters": values, "checksums": checksums}


def made_from(names: list[str], record: dict[str, Any]) -> list[Any]:
    """These steps' keys, and the checksums of their tables."""
    return [
        (record[name]["key"], [record[name]["files"].get(table_file(table)) for table in PIPELINE[name]])
        for name in names
    ]


@cache
def versions() -> dict[str, str]:
    found = {"commtrust": __version__, "python": platform.python_version()}
    for name in LIBRARIES:
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found
