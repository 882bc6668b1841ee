"""Where each language's parser lies, and how it is loaded: ours, Stanford's, or a user's own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from commtrust import languages, paths
from commtrust.computing import cache, extras
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.parsing.networks import Networks, Parse

Parser = Callable[[Sequence[list[str]]], list[Parse]]

PROCESSORS = "tokenize,pos,lemma,depparse"


def model_folder(p: Parameters, language: str = "en") -> Path:
    """A user's folder serves the languages that it has, and the bundled models serve the other."""
    if p.parser == "stanford":
        folder = cache.folder() / "stanford" / language
        if not folder.exists():
            _download(language, folder)
        return folder
    if p.parser != "bundled" and language in _languages_in(Path(p.parser), p):
        return Path(p.parser)
    return languages.folder(language) / "parser"


def model_checksum(p: Parameters) -> str:
    """Identifies a run's parsers by their content, wherever they lie. Imports neither Stanza nor torch."""
    # Stanford's models for a second language are fetched only when a sentence needs them.
    names = [_main_language(p)] if p.parser == "stanford" or p.language == "en" else languages.CODES
    return sha256("".join(checksum(model_folder(p, name), name) for name in names).encode()).hexdigest()


def checksum(folder: Path, language: str) -> str:
    patterns = ["*.onnx", "*.pt"] if is_small(folder) else ["resources.json", f"{language}/*/*"]
    files = [path for pattern in patterns for path in folder.glob(pattern)]
    digests = sorted(_digest(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files)
    return sha256("".join(digests).encode()).hexdigest()


def is_small(folder: Path) -> bool:
    """Whether these are models of the bundled kind, which read lower case and need no lemmas."""
    return is_exported(folder) or (folder / "tagger.pt").exists()


def is_exported(folder: Path) -> bool:
    """Whether these are small models as ONNX graphs, which need no Stanza."""
    return (folder / "arcs.onnx").exists()


@lru_cache(maxsize=2)
def load(folder: Path, language: str, checksum: str, device: str) -> Parser:
    """Built once in each process, because a pipeline cannot be sent to one."""
    try:
        return Networks(folder) if is_exported(folder) else partial(_run_pipeline, _pipeline(folder, language, device))
    except InputError:
        raise
    except Exception as error:  # a missing or damaged file can raise nearly anything
        reason = str(error).partition("\n")[0]
        raise InputError(f"Could not load the parser in {folder} ({type(error).__name__}: {reason})") from error


def check_device(p: Parameters) -> None:
    if p.device == "cpu":
        return
    if p.parser == "bundled" or is_exported(Path(p.parser)):
        raise InputError(f"The parameter device={p.device!r} has no effect on the bundled parsers, which use the CPU.")
    torch = extras.require("torch", "stanza", f"The parameter device={p.device!r}")
    if not p.scheduler and not torch.cuda.is_available():
        raise InputError(f"Bad parameter device={p.device!r}: torch finds no GPU here.")


def _main_language(p: Parameters) -> str:
    return "hi" if p.language == "hi" else "en"


def _languages_in(folder: Path, p: Parameters) -> list[str]:
    if is_small(folder):
        return [_main_language(p)]
    found = [name for name in languages.CODES if (folder / name).is_dir()]
    if not (folder / "resources.json").is_file() or not (found if p.language == "auto" else p.language in found):
        raise InputError(
            f"Bad parameter parser={p.parser!r}: should be a Stanza folder, "
            f"with resources.json and {_main_language(p)}/."
        )
    return found


@lru_cache
def _digest(path: Path, size: int, modified: int) -> str:
    """The size and time are there so that a changed file is read again."""
    return str(paths.checksum(path))


def _pipeline(folder: Path, language: str, device: str) -> Any:
    """Stanza finds Stanford's kind of model through the folder's resources.json. Small ones have to be named."""
    stanza = extras.require("stanza", "stanza", f"The parser in {folder}")
    options: dict[str, Any] = {"processors": PROCESSORS, "download_method": None, "logging_level": "ERROR"}
    if is_small(folder):
        options |= {
            "package": None,
            "processors": dict.fromkeys(PROCESSORS.split(","), "default"),
            "allow_unknown_language": True,
            "lemma_use_identity": True,
            "pos_model_path": str(folder / "tagger.pt"),
            "pos_pretrain_path": str(folder / "vectors.pt"),
            "depparse_model_path": str(folder / "parser.pt"),
            "depparse_pretrain_path": str(folder / "vectors.pt"),
            "depparse_resolve_head_constraints": False,
        }
    return stanza.Pipeline(language, str(folder), tokenize_pretokenized=True, device=device, **options)


def _run_pipeline(pipeline: Any, sentences: Sequence[list[str]]) -> list[Parse]:
    parsed = [sentence.words for sentence in pipeline(sentences).sentences]
    return [([w.upos for w in words], [w.head for w in words], [w.deprel for w in words]) for words in parsed]


def _download(language: str, folder: Path) -> None:
    stanza = extras.require("stanza", "stanza", "The parameter parser='stanford'")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:  # so that half a download never looks whole
        fetched = Path(scratch) / language
        try:
            stanza.download(language, str(fetched), processors=PROCESSORS, logging_level="ERROR")
        except Exception as error:  # each of Stanza's HTTP clients has its own
            raise InputError(
                f"Could not download Stanford's models ({type(error).__name__}). "
                "Check the connection, or set parser to 'bundled' or to a Stanza folder."
            ) from error
        with suppress(OSError):  # another run finished first
            fetched.rename(folder)
