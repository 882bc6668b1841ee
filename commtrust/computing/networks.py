"""The one place that starts ONNX Runtime, which would otherwise report to its maker."""

import os
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load(path: Path) -> Any:
    """The network in an ONNX file, ready to run on one core. More cores are used by more workers."""
    # Read at import. `disable_telemetry_events` alone still connects, and writes a device id under the home folder.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # All that can be done if the user's program imported it first.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Batches differ in shape, so plans for their memory only cost time.
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
