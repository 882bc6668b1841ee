"""What a run in format 1 wrote. Its record lists no files, and its manifest lists only some."""

from pathlib import Path
from typing import Any

from commtrust.paths import read_json

EXECUTED = ".executed.json"
FILES = {
    "01_preprocessing": ["tables/comments.parquet", "tables/sentences.parquet"],
    "02_extraction": ["tables/parses.parquet", "tables/rated.parquet"],
    "03_lexical_lda": ["tables/expressions.parquet", "expressions.csv"],
    "04_trust": ["tables/ranking.parquet", "tables/profiles.parquet", "ranking.csv", "profiles.csv", "report.html"],
    "05_user_study": ["survey.html"],
    "09_sweep": ["sweep.csv"],
    "10_criteria_reputation": ["ranking.csv", "profiles.csv"],
}


def files(folder: Path, manifest: dict[str, Any], record: dict[str, Any]) -> dict[str, str | None]:
    """Names with their checksums, or with None where only the name is known."""
    steps = [step for step, entry in record.items() if isinstance(entry, dict) and "files" not in entry]
    if manifest.get("format") == 1 and isinstance(manifest.get("steps"), dict):
        steps += manifest["steps"]
    names = [name for step in steps for name in FILES.get(step, [])]
    if "05_user_study" in steps and (folder / "tables/user_study.parquet").exists():
        names += ["tables/user_study.parquet", "user_study.csv"]
    for step in steps:
        if "papermill" in read_json(folder / f"{step}.ipynb").get("metadata", {}):
            names.append(f"{step}.ipynb")

    found: dict[str, str | None] = dict.fromkeys(names)
    for made in read_json(folder / EXECUTED).values() if steps else []:
        if isinstance(made, dict) and isinstance(made.get("files"), dict):
            found |= made["files"] | {EXECUTED: None}
    return found
