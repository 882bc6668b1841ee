"""Write docs/parameters.md from the declaration: python tools/docs/parameters_page.py"""

from pathlib import Path
from typing import Any

from commtrust.parameters import PRESETS, Parameters

PAGE = Path(__file__).resolve().parents[2] / "docs" / "parameters.md"
STEPS = {
    1: "Reading and preprocessing",
    2: "Parsing, extraction and ratings",
    3: "Dimensions",
    4: "Trust",
    5: "The user study",
    10: "Criteria reputation",
}
LIMITS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
OPENING = """# Parameters

<!-- Written by tools/docs/parameters_page.py from commtrust/parameters/. -->

A parameter has one name everywhere: `analyze(file, K=4)`, `-p K 4`, `K: 4` in the YAML file of `-f`, or its notebook's
parameters cell. `None` asks for the default, which may depend on the method. On the command line, lists take commas.
"""


def page() -> str:
    lines = [OPENING]
    declared = Parameters.model_json_schema()["properties"]
    for step, title in STEPS.items():
        lines += [f"## {title} (notebook {step:02})\n", "| Name | Default | Meaning |", "|---|---|---|"]
        for name, schema in declared.items():
            if schema["step"] == step:
                lines.append(f"| `{name}` | {default(name)} | {schema['description']}{values(schema)} |")
        lines.append("")
    return "\n".join(lines)


def default(name: str) -> str:
    by_method = {method: preset[name] for method, preset in sorted(PRESETS.items()) if name in preset}
    shown = [f"{method}: {code(value)}" for method, value in by_method.items()]
    return "; ".join(shown) or code(Parameters.model_fields[name].default)


def code(value: Any) -> str:
    return ", ".join(f"`{item}`" for item in (value if isinstance(value, tuple | list) else [value]))


def values(schema: dict[str, Any]) -> str:
    """What the default and the description do not show."""
    schema = schema | schema.get("anyOf", [{}])[0]
    if "type" not in schema:
        return " See [own steps](own-steps.md)."
    limits = ", ".join(f"{sign}{schema[key]}" for key, sign in LIMITS.items() if key in schema)
    return f" ({shown})" if (shown := code(schema.get("enum", [])) or limits) else ""


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
