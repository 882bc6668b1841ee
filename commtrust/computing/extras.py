"""Import a library that only one of the package's extras installs."""

import json
from importlib import import_module, metadata
from types import ModuleType

from commtrust.errors import InputError
from commtrust.paths import PACKAGE


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """The module. If it is missing, the error says that `purpose` needs it, and how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise InputError(f"{purpose} needs {error.name}, which is not installed: {install_command(extra)}") from None


def install_command(extra: str) -> str:
    """The package is not on PyPI, so this names the folder, wheel or git URL that it came from."""
    if (PACKAGE.parent / "pyproject.toml").is_file():
        return f'pip install -e "{PACKAGE.parent}[{extra}]"'
    installed = next(iter(metadata.distributions(name="commtrust")), None)
    if not (record := installed and installed.read_text("direct_url.json")):
        return f'pip install ".[{extra}]", in a copy of the project'
    origin = json.loads(record)
    if git := origin.get("vcs_info"):
        return f'pip install "commtrust[{extra}] @ git+{origin["url"]}@{git["commit_id"]}"'
    return f'pip install "commtrust[{extra}] @ {origin["url"]}"'
