"""Controls that redraw a view. The kernel holds all of their state, so they still work after the browser reloads."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from IPython import get_ipython
from IPython.display import display

from commtrust.plots.theme import Figure

Input = tuple[str, Any, tuple[int, int] | None]  # A label, a first value, and a slider's ends or None for text.


def live(view: Callable[..., list[Any]], inputs: Sequence[Input]) -> None:
    """Show what `view` returns for the inputs' values. A notebook that papermill executes gets the first view alone."""
    if os.environ.get("COMMTRUST_BATCH") or get_ipython() is None:
        for shown in view(*(value for _, value, _ in inputs)):
            display(shown)
        return
    from ipywidgets import IntSlider, Output, Text, VBox

    look = {"continuous_update": False, "style": {"description_width": "9em"}, "layout": {"width": "90%"}}
    controls = [
        IntSlider(value, *ends, description=name, **look) if ends else Text(value, description=name, **look)
        for name, value, ends in inputs
    ]
    screen = Output()

    def redraw(_: object = None) -> None:
        try:
            screen.outputs = tuple(_as_output(shown) for shown in view(*(control.value for control in controls)))
        except Exception as error:  # Jupyter would only log it, and leave the old view looking current.
            screen.outputs = ({"output_type": "stream", "name": "stderr", "text": f"{type(error).__name__}: {error}"},)

    for control in controls:
        control.observe(redraw, "value")
    redraw()
    display(VBox([*controls, screen]))


def _as_output(shown: Any) -> dict[str, Any]:
    if isinstance(shown, Figure):
        shown.keep = None  # Play is no part of the run.
    data, metadata = get_ipython().display_formatter.format(shown)
    return {"output_type": "display_data", "data": data, "metadata": metadata}
