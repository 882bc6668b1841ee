"""What happens around a notebook's cells, so that no notebook has to ask for it."""

import os
import re
from typing import TYPE_CHECKING

from commtrust.runs.folder import Folder

if TYPE_CHECKING:
    from commtrust.plots.theme import Figure


def keep_figures(folder: Folder | None, step: str) -> None:
    """From now on, each figure that the notebook shows is also the step's file in figures/. None stops that."""
    from IPython import get_ipython

    if get_ipython() is None:
        return
    from commtrust.plots import theme

    names: dict[str, str] = {}  # by alt text, so a cell that is run again replaces its own figure

    def keep(figure: "Figure") -> None:
        if folder is None or folder.finished or step not in folder.record():
            return
        if figure.alt not in names:
            words = re.findall("[a-z0-9]+", figure.get_suptitle().lower())[:8]
            names[figure.alt] = "-".join([step[:2], f"{len(names) + 1:02}", *words])[:80]
        with folder.writing(step, f"figures/{names[figure.alt]}.pdf") as partial:
            partial.write_bytes(figure.pdf())

    theme.Figure.keep = staticmethod(keep)


def settle_after_cell(folder: Folder, step: str, name: str) -> None:
    """Record the checksum of a file that the running cell writes, once the cell has ended."""
    from IPython import get_ipython

    def settle(_: object) -> None:
        shell.events.unregister("post_run_cell", settle)
        folder.settle(step, name)

    if shell := get_ipython():
        shell.events.register("post_run_cell", settle)


def enter(path: str, step: str) -> None:
    """Make a kernel that has executed other notebooks ready for the next."""
    from IPython import get_ipython

    os.chdir(path)
    get_ipython().reset()
    keep_figures(Folder(path), step)
