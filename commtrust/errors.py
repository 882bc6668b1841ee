"""The failures that the command line reports in one line."""


class InputError(ValueError):
    """A bad file or parameter. The message is one line and names the cause."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows the line, and not our call stack."""
        return [f"InputError: {self}"]


class NotebookError(RuntimeError):
    """A notebook stopped for a reason other than its input. The message says where it is kept."""
