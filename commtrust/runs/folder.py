"""The record of what commtrust wrote in a folder. Nothing else is ever deleted or replaced, and never an input."""

import shutil
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from commtrust.errors import InputError
from commtrust.paths import checksum, files_in, is_clutter, read_json, replacing, write_json
from commtrust.runs import steps, upgrade
from commtrust.runs.manifest import FORMAT, MANIFEST, is_manifest

RECORD = ".steps.json"
LOCK = ".steps.lock"
UNFINISHED = "unfinished-run"  # inside a finished run, what will replace it
EARLIER = "an earlier run"  # the record's entry for files that only a manifest accounts for
GITIGNORE = "# Written by commtrust, because a run holds the text of comments.\n"
COPIES = ["*.edited-[0-9]*", ".*.partial", ".ipynb_checkpoints/"]  # of a run's files, under other names


class Folder:
    """The record gives each step an entry, whose `files` are names with checksums: None for one being written."""

    def __init__(self, path: str | Path, inputs: Iterable[Path] = ()) -> None:
        self.path, self.inputs = Path(path).expanduser().resolve(), list(inputs)

    @property
    def finished(self) -> bool:
        return is_manifest(read_json(self.path / MANIFEST))

    def record(self) -> dict[str, Any]:
        """A missing or damaged record means that no step has run."""
        entries = read_json(self.path / RECORD)
        return {step: entry for step, entry in entries.items() if self._is_entry(entry)}

    def holds(self, step: str) -> bool:
        """Whether every file of the step is as it was written."""
        files = self.record()[step]["files"]
        return all(written and checksum(self.path / name) == written for name, written in files.items())

    def check(self, names: Iterable[str], overwrite: bool) -> None:
        """Refuse now, before anything changes, if writing these names would be refused later."""
        if self.path.is_file():
            raise InputError(f"{self.path} is a file, not a folder.")
        for given in self.inputs:
            if self.path.is_relative_to(given):
                raise InputError(f"The out folder must be outside the input {given}.")
        if self.finished and not overwrite:
            raise InputError(f"{self.path} holds a finished run: choose another out folder, or run with --overwrite.")
        ours = self._written()
        if self.finished or (self.path / RECORD).exists():
            ours[MANIFEST] = None
        elif not overwrite and self._holds_other_files():
            raise InputError(f"{self.path} holds other files: choose another out folder, or run with --overwrite.")
        for name in filter(self.takes, [*names, MANIFEST]):
            self._check_free(name, ours)

    @contextmanager
    def making(self) -> Iterator["Folder"]:
        """Yield the folder to fill and `finish`. A finished run stays whole until its successor, inside it, is too."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / LOCK).acquire(timeout=0)  # the system drops it if this process is killed
        except Timeout:
            raise InputError(f"Another run is writing to {self.path}.") from None
        with lock:
            new = Folder(self.path / UNFINISHED, self.inputs) if self.finished else self
            new.check([], overwrite=new is self or new.finished)
            new.claim()
            yield new
            if new is not self:
                self._replace_with(new)

    def finish(self, details: Mapping[str, Any]) -> None:
        """Write the manifest, which makes this a finished run."""
        outputs = {name: written for entry in self.record().values() for name, written in entry["files"].items()}
        manifest = {"format": FORMAT, **details, "outputs": outputs, "versions": steps.versions()}
        write_json(manifest, self.path / MANIFEST)

    def claim(self) -> None:
        """Make the folder an unfinished run, once `check` has passed."""
        record = self.record()
        recorded = {name for entry in record.values() for name in entry["files"]}
        others = {name: written for name, written in self._written().items() if name not in recorded}
        write_json(record | {EARLIER: {"files": others | record.get(EARLIER, {}).get("files", {})}}, self.path / RECORD)
        self._keep_out_of_git()
        if self.finished:
            (self.path / MANIFEST).unlink()
        elif (self.path / MANIFEST).exists():
            self._set_aside(MANIFEST)
        self.drop([EARLIER])

    def update(self, step: str, **values: Any) -> None:
        """Start the step's entry, or add to it."""
        record = self.record()
        write_json(record | {step: record.get(step, {"files": {}}) | values}, self.path / RECORD)

    def drop(self, names: Iterable[str]) -> None:
        """Delete what these steps wrote, and forget them."""
        record = self.record()
        dropped = [record.pop(step) for step in names if step in record]
        for entry in dropped:
            for name, written in entry["files"].items():
                self._remove(name, written)
        if dropped:
            write_json(record, self.path / RECORD)

    def reserve(self, step: str, name: str) -> Path:
        """A free path for one of the step's files. It is recorded first, so a kill leaves nothing unaccounted for."""
        files = self.record()[step]["files"]
        self._check_free(name, files)
        if name in files:
            self._remove(name, files[name])
        self.update(step, files=files | {name: None})
        self._ignore([f"/{name}"])
        return self.path / name

    def settle(self, step: str, name: str) -> None:
        """Record the checksum of a reserved file, so that a later edit shows. One never written is forgotten."""
        files = self.record().get(step, {}).get("files", {})
        if name in files:
            files[name] = checksum(self.path / name)
            if files[name] is None:
                del files[name]
            self.update(step, files=files)

    @contextmanager
    def writing(self, step: str, name: str) -> Iterator[Path]:
        """Yield a path to write to, which becomes the step's file `name` when it is whole."""
        path = self.reserve(step, name)
        try:
            with replacing(path) as partial:
                yield partial
        finally:
            self.settle(step, name)

    def takes(self, name: str) -> bool:
        """A run's themes.yaml that is passed back where it lies is the user's now, and is left as it is."""
        return not (name == steps.THEMES and self._is_input(name))

    def _replace_with(self, new: "Folder") -> None:
        record = new.record()
        self.check([name for entry in record.values() for name in entry["files"]], overwrite=True)
        for inner in list(new.path.glob(f"*/{MANIFEST}")):  # a sweep's own runs
            Folder(self.path / inner.parent.name, self.inputs)._replace_with(Folder(inner.parent))
        self.claim()
        self.drop(self.record())
        for step, entry in record.items():
            self.update(step, **entry | {"files": {}})
            for name in filter(self.takes, entry["files"]):
                with self.writing(step, name) as partial:
                    (new.path / name).replace(partial)
        self.finish(read_json(new.path / MANIFEST))
        new.drop(record)
        (new.path / MANIFEST).unlink()
        if not files_in(new.path):
            shutil.rmtree(new.path)

    def _is_entry(self, entry: Any) -> bool:
        return isinstance(entry, dict) and isinstance(entry.get("files"), dict) and all(map(_is_inside, entry["files"]))

    def _written(self) -> dict[str, str | None]:
        """A manifest still tells what a run wrote when the record is lost."""
        manifest = read_json(self.path / MANIFEST) if self.finished else {}
        outputs = manifest.get("outputs")
        files = upgrade.files(self.path, manifest)
        files |= outputs if isinstance(outputs, dict) else {}
        for entry in self.record().values():
            files |= entry["files"]
        return {name: written for name, written in files.items() if _is_inside(name)}

    def _is_input(self, name: str) -> bool:
        return any((self.path / name).resolve().is_relative_to(given) for given in self.inputs)

    def _check_free(self, name: str, ours: dict[str, str | None]) -> None:
        path = self.path / name
        if self._is_input(name):
            raise InputError(f"The output {path} would overwrite an input: move that, or choose another out folder.")
        if name not in ours and (path.exists() or path.is_symlink()):
            raise InputError(
                f"{path} is in the way, and this run did not write it: move it, or choose another out folder."
            )

    def _remove(self, name: str, written: str | None) -> None:
        path = self.path / name
        if self._is_input(name) or not path.exists():
            return
        if path.is_file() and written in (None, checksum(path)):
            path.unlink()
        else:
            self._set_aside(name)

    def _set_aside(self, name: str) -> None:
        path = self.path / name
        candidates = (path.with_stem(f"{path.stem}.edited-{number}") for number in count(1))
        kept = path.rename(next(candidate for candidate in candidates if not candidate.exists()))
        warnings.warn(f"{name} has changed since commtrust wrote it, so it is kept as {kept.name}.", stacklevel=2)

    def _holds_other_files(self) -> bool:
        """Runs inside this one, such as a sweep's, do not count."""
        ours = self._written().keys() | ({MANIFEST} if self.finished else set())
        for top in self.path.glob("*"):
            if is_clutter(top.name) or (top / RECORD).exists():
                continue
            for path in top.rglob("*") if top.is_dir() else [top]:
                name = path.relative_to(self.path).as_posix()
                if path.is_file() and not is_clutter(name) and name not in ours:
                    return True
        return False

    def _keep_out_of_git(self) -> None:
        """Among someone's other files, only the run's own are ignored, each as it is written."""
        path = self.path / ".gitignore"
        if not path.exists():
            is_shared = self._holds_other_files() or (self.path / ".git").exists()
            path.write_text(GITIGNORE + ("" if is_shared else "*\n"), encoding="utf-8")
        elif not path.read_bytes().startswith(GITIGNORE.strip().encode()):
            warnings.warn(f"{path} is yours, so add the run's files to it: they hold comments' text.", stacklevel=2)
        self._ignore(COPIES + [f"/{name}" for name in [path.name, RECORD, LOCK, MANIFEST, *self._written()]])

    def _ignore(self, patterns: list[str]) -> None:
        path = self.path / ".gitignore"
        lines = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.exists() else []
        if GITIGNORE.strip() in lines[:1] and "*" not in lines:
            with path.open("a", encoding="utf-8") as file:
                file.writelines(f"{pattern}\n" for pattern in patterns if pattern not in lines)


def store(out: str | Path, files: Mapping[str, bytes], details: Mapping[str, Any], overwrite: bool = False) -> None:
    """Make `out` a finished folder of these files, with the `details` in its manifest."""
    folder = Folder(out)
    folder.check(files, overwrite)
    with folder.making() as new:
        new.drop(new.record())
        new.update("stored")
        for name, content in files.items():
            with new.writing("stored", name) as partial:
                partial.write_bytes(content)
        new.finish(details)


def _is_inside(name: str) -> bool:
    """A damaged record must not lead out of the folder."""
    return not Path(name).anchor and ".." not in Path(name).parts and bool(Path(name).name)
