"""Regenerate the executed notebooks in papermill_runs/: python tools/docs/reference_runs.py [NAME]...

The evaluation and the experiments download the public data, unless COMMTRUST_DATA names a folder that holds it.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import papermill

from commtrust.paths import checksum, read_json, write_json
from commtrust.runs.folder import LOCK, RECORD
from commtrust.runs.manifest import MANIFEST
from commtrust.runs.steps import STEPS

ROOT = Path(__file__).resolve().parents[2]
LESSON = "12_from_scratch.ipynb"
COMMANDS = {
    "example": ["run"],
    "example_paper": ["run", "-p", "method", "paper"],
    "published_tables": ["notebook", "published_tables"],
    "evaluation": ["notebook", "evaluation"],
    "experiments": ["notebook", "experiments"],
    "sweep": ["notebook", "sweep"],
    "criteria_reputation": ["notebook", "criteria_reputation"],
}


def regenerate(name: str) -> None:
    """The old run is replaced only by a whole new one."""
    with TemporaryDirectory() as scratch:
        made, kept = Path(scratch) / name, ROOT / "papermill_runs" / name
        if subprocess.run([sys.executable, "-m", "commtrust", *COMMANDS[name], "--out", made]).returncode:
            sys.exit(f"To keep the failed notebook, run: commtrust {' '.join(COMMANDS[name])}")
        for private in (".gitignore", LOCK):  # these runs alone are for git
            (made / private).unlink(missing_ok=True)
        for inner in list(made.glob(f"*/{MANIFEST}")):  # a sweep's own runs
            shutil.rmtree(inner.parent)
        for path in made.glob("*.ipynb"):
            text = tidied(nbformat.read(path, as_version=4), made)
            if leaked := [
                folder for folder in (scratch, str(ROOT), sys.prefix, str(Path.home())) if f"{folder}/" in text
            ]:
                sys.exit(f"{path.name} shows a path of this machine: {leaked[0]}")
            path.write_text(text, encoding="utf-8", newline="\n")
            record_edit(path)
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(made, kept)


def regenerate_lesson() -> None:
    """It uses nothing of commtrust's, so papermill alone executes it."""
    os.environ.pop("MPLBACKEND", None)  # or pyplot's figures would not reach the notebook
    source, kept = ROOT / "notebooks" / LESSON, ROOT / "papermill_runs" / "from_scratch" / LESSON
    notebook = papermill.execute_notebook(source, None, cwd=source.parent, progress_bar=False)
    notebook.metadata.pop("papermill")
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    kept.parent.mkdir(exist_ok=True)
    kept.write_text(tidied(notebook, kept.parent), encoding="utf-8", newline="\n")


def tidied(notebook: nbformat.NotebookNode, run: Path) -> str:
    for cell in notebook.cells:
        cell.metadata.pop("papermill", None)  # timings, which would change every cell in every commit
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(?<=\]\()[^()#:\s]+(?=[#)])", lambda link: moved(link[0], run), cell.source)
    return nbformat.writes(notebook) + "\n"


def record_edit(notebook: Path) -> None:
    """The edited copy is still the run's own to replace, but its links suit no other folder, so it is never reused."""
    record, manifest = read_json(notebook.parent / RECORD), read_json(notebook.parent / MANIFEST)
    record[notebook.stem]["files"][notebook.name] = manifest["outputs"][notebook.name] = checksum(notebook)
    record[notebook.stem].pop("source", None)
    write_json(record, notebook.parent / RECORD)
    write_json(manifest, notebook.parent / MANIFEST)


def moved(link: str, run: Path) -> str:
    """A link written for notebooks/, as seen from a reference run."""
    if link.startswith("../"):
        return f"../{link}"
    if (run / link).exists() or not link.endswith(".ipynb"):
        return link
    stem = Path(link).stem
    return f"../{'example' if stem in STEPS else stem.partition('_')[2]}/{link}"


if __name__ == "__main__":
    names = [*COMMANDS, "from_scratch"]
    if unknown := set(sys.argv[1:]) - set(names):
        sys.exit(f"No reference run is called {min(unknown)}: choose from {', '.join(names)}.")
    for chosen in sys.argv[1:] or names:
        regenerate(chosen) if chosen in COMMANDS else regenerate_lesson()
