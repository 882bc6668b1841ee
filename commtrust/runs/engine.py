"""Execute a notebook through papermill, in a kernel that is already running."""

import sys
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_core.utils import run_sync
from nbclient.exceptions import DeadKernelError
from papermill.clientwrap import PapermillNotebookClient
from papermill.engines import Engine, NotebookExecutionManager, papermill_engines

from commtrust.errors import InputError, NotebookError
from commtrust.paths import replacing
from commtrust.runs.kernel import Kernel


def execute(kernel: Kernel, source: Path, folder: Path, parameters: dict[str, Any]) -> None:
    """Execute `source` in `folder`, and keep it there however it ends."""
    # papermill is given no paths, because it would read braces in them as templates.
    notebook, target = nbformat.read(source, as_version=4), folder / source.name
    progress = sys.stderr.isatty() and {"desc": source.stem, "leave": False}
    try:
        papermill.execute_notebook(
            notebook, None, parameters, engine_name="commtrust", progress_bar=progress, kernel=kernel, target=target
        )
    except papermill.PapermillExecutionError as error:
        if error.ename == "InputError":
            raise InputError(error.evalue) from None
        cause = error.evalue.partition("\n")[0]
        raise NotebookError(f"{error.ename}: {cause}. The failed notebook is {target}") from None
    except DeadKernelError:
        raise NotebookError(f"Python was killed, perhaps for lack of memory, in {target}") from None


class _SharedKernelEngine(Engine):
    @classmethod
    def execute_managed_notebook(cls, nb_man: NotebookExecutionManager, kernel_name: str, **given: Any) -> None:
        kernel, target = given["kernel"], given["target"]
        nb_man.nb.metadata.papermill.update(input_path=target.name, output_path=target.name)
        _save(nb_man.nb, target)  # all that a kill leaves
        try:
            run_sync(kernel.enter)(target.parent, target.stem)
            client = PapermillNotebookClient(nb_man, km=kernel.manager, record_timing=False)
            client.kc = kernel.client
            client.execute()
        finally:
            nb_man.notebook_complete()
            _save(nb_man.nb, target)


def _save(notebook: nbformat.NotebookNode, target: Path) -> None:
    with replacing(target) as partial:
        partial.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


papermill_engines.register("commtrust", _SharedKernelEngine)
