"""One kernel for all of a run's notebooks, so that the libraries are imported once."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import ensure_event_loop, run_sync

from commtrust.paths import cache_folder

LONGEST_TMPDIR = 70  # bytes, of about 100 that a Unix socket's whole path may have
OPTIONS = [
    "--HistoryManager.enabled=False",
    "--IPKernelApp.capture_fd_output=False",  # progress bars reach the terminal, not the notebook
    "--InteractiveShellApp.ignore_cwd=True",  # nothing in a run's folder is imported
    "--InteractiveShellApp.exec_lines=import commtrust.plots.theme",  # while the caller checks its input
]


class Kernel:
    """A kernel of this interpreter, whatever "python3" names on this machine."""

    def __init__(self) -> None:
        self.manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self.client: Any = None

    async def start(self, scratch: Path) -> None:
        self.manager.connection_file = str(scratch / "kernel.json")
        if os.name == "posix":  # private to this user, and needs no network
            self.manager.transport, self.manager.ip = "ipc", str(scratch / "k")
        # The kernel works in another folder, and reads none of the user's IPython start-up files.
        names = [name for name in ("COMMTRUST_CACHE", "COMMTRUST_DATA") if os.environ.get(name)]
        env = os.environ | {name: str(Path(os.environ[name]).expanduser().resolve()) for name in names}
        env |= {"IPYTHONDIR": str(scratch), "MPLBACKEND": "inline", "COMMTRUST_BATCH": "1"}
        env.setdefault("MPLCONFIGDIR", str(cache_folder().resolve() / "matplotlib"))  # or its fonts' list goes home
        env.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")  # loky announces its tidying up after `stop`
        await self.manager.start_kernel(extra_arguments=OPTIONS, env=env)

    async def enter(self, folder: Path, step: str) -> None:
        """Work in `folder`, with an empty namespace."""
        if self.client is None:
            self.client = self.manager.client()
            self.client.start_channels()
            await self.client.wait_for_ready(timeout=300)
        code = f"from commtrust.runs.hooks import enter; enter({str(folder)!r}, {step!r})"
        await self.client.execute_interactive(code, silent=True, allow_stdin=False)

    async def stop(self) -> None:
        """All is saved by now. A polite shutdown would wait seconds for the worker processes."""
        if self.manager.has_kernel:
            await self.manager.signal_kernel(signal.SIGTERM)
            await self.manager.finish_shutdown(pollinterval=0.02)
            await self.manager.cleanup_resources()
        if self.client is not None:
            self.client.stop_channels()


@contextmanager
def shared_kernel() -> Iterator[Kernel]:
    """Launch a kernel without waiting for it, and stop it afterwards."""
    loop, kernel = ensure_event_loop(prefer_selector_loop=True), Kernel()  # ZeroMQ needs that loop on Windows
    too_long = os.name == "posix" and len(os.fsencode(gettempdir())) > LONGEST_TMPDIR
    with TemporaryDirectory(dir="/tmp" if too_long else None, ignore_cleanup_errors=True) as scratch:
        try:
            run_sync(kernel.start)(Path(scratch))
            yield kernel
        except BaseException:
            loop.set_exception_handler(lambda *_: None)  # after Ctrl-C, abandoned tasks would each print a traceback
            raise
        finally:
            run_sync(kernel.stop)()
