"""Execute notebooks through papermill, all in one kernel, so that the libraries are imported once."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import papermill
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient.exceptions import DeadKernelError
from papermill.clientwrap import PapermillNotebookClient
from papermill.engines import Engine, NotebookExecutionManager, papermill_engines

from commtrust.errors import InputError, NotebookError
from commtrust.paths import replacing

OPTIONS = [
    "--HistoryManager.enabled=False",
    "--InteractiveShellApp.ignore_cwd=True",  # nothing in a run's folder is imported
    "--IPKernelApp.capture_fd_output=False",  # progress bars reach the terminal, not the notebook
]


class Kernel:
    """A kernel of this interpreter, whatever "python3" names on this machine. It starts when first needed."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self.manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self.manager.connection_file = str(scratch / "kernel.json")
        if os.name == "posix":  # private to this user, and needs no network
            self.manager.transport, self.manager.ip = "ipc", str(scratch / "k")
        self.client: Any = None

    def execute(self, source: Path, folder: Path, parameters: dict[str, Any]) -> None:
        """Execute `source` in `folder` with an empty namespace, and keep it there however it ends."""
        target = folder / source.name
        progress = sys.stderr.isatty() and {"desc": source.stem, "leave": False}
        try:
            papermill.execute_notebook(
                nbformat.read(source, as_version=4),
                None,
                parameters,
                engine_name="commtrust",
                progress_bar=progress,
                kernel=self,
                target=target,
            )
        except papermill.PapermillExecutionError as error:
            if error.ename == "InputError":
                raise InputError(error.evalue) from None
            cause = error.evalue.partition("\n")[0]
            raise NotebookError(f"{error.ename}: {cause}. The failed notebook is {target}") from None
        except DeadKernelError:
            raise NotebookError(f"Python was killed, perhaps for lack of memory, in {target}") from None

    async def enter(self, folder: Path) -> None:
        if self.client is None:
            # The kernel works in another folder, and reads none of the user's IPython start-up files.
            names = [name for name in ("COMMTRUST_CACHE", "COMMTRUST_DATA") if os.environ.get(name)]
            env = os.environ | {name: str(Path(os.environ[name]).expanduser().resolve()) for name in names}
            env |= {"IPYTHONDIR": str(self._scratch), "MPLBACKEND": "inline", "COMMTRUST_BATCH": "1"}
            await self.manager.start_kernel(extra_arguments=OPTIONS, env=env)
            self.client = self.manager.client()
            self.client.start_channels()
            await self.client.wait_for_ready(timeout=300)
        code = f"__import__('os').chdir({str(folder)!r}); get_ipython().reset()"
        await self.client.execute_interactive(code, silent=True, allow_stdin=False)

    def stop(self, now: bool) -> None:
        if self.manager.has_kernel:
            run_sync(self.manager.shutdown_kernel)(now=now)
        if self.client is not None:
            self.client.stop_channels()


@contextmanager
def shared_kernel() -> Iterator[Kernel]:
    loop = ensure_event_loop(prefer_selector_loop=True)  # ZeroMQ's need on Windows
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        kernel = Kernel(Path(scratch))
        try:
            yield kernel
            kernel.stop(now=False)
        except BaseException:
            loop.set_exception_handler(lambda *_: None)  # after Ctrl-C, abandoned tasks would each print a traceback
            kernel.stop(now=True)
            raise


class _SharedKernelEngine(Engine):
    @classmethod
    def execute_managed_notebook(cls, nb_man: NotebookExecutionManager, kernel_name: str, **given: Any) -> None:
        kernel, target = given["kernel"], given["target"]
        nb_man.nb.metadata.papermill.update(input_path=target.name, output_path=target.name)
        _save(nb_man.nb, target)  # all that a kill leaves
        try:
            run_sync(kernel.enter)(target.parent)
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
