"""Sentences to universal tags and dependency trees, by Stanza. Each distinct sentence is parsed once, and cached."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from commtrust import cache, languages, paths, workers
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.parsing import emoji

Parser = Callable[[Sequence[list[str]]], list[tuple[list[str], list[int], list[str]]]]

COLUMNS = ["tags", "heads", "relations"]
PROCESSORS = "tokenize,pos,lemma,depparse"
# For our small models and for Stanford's kind: rough speeds, which only decide how many processes to start,
# and chunks of about a second's work, which bound a worker's memory and what an interruption can lose.
WORDS_PER_SECOND = {True: 40_000, False: 1_000}
CHUNK_WORDS = {True: 25_000, False: 2_500}


def parse(sentences: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The sentences with their tags, heads and relations, each joined by spaces like the words."""
    folder = model_folder(p)
    small, checksum = _is_small(folder), model_checksum(p)
    shelf = cache.folder() / "parses" / checksum[:16]
    written = sentences["words"].astype("str")
    pictured = written[written.str.contains("[\u2600-\U0001faff]")]
    words = written.mask(written.index.isin(pictured.index), pictured.map(emoji.without)).astype("str")
    codes, distinct = pd.factorize(words.str.lower() if small else words)
    tables = [pd.DataFrame(columns=COLUMNS, dtype="str"), *cache.find(shelf, distinct)]
    missing = pd.Series(distinct).drop(pd.concat(tables).index)
    tables.append(pd.DataFrame("", missing.index[missing == ""], COLUMNS, dtype="str"))
    missing = missing[missing != ""]

    # Sorted by length, a chunk makes a few full batches. The chunks are the same for any number of workers.
    lengths = (missing.str.count(" ") + 1).sort_values(ascending=False, kind="stable")
    groups = missing[lengths.index].groupby(lengths.cumsum() // CHUNK_WORDS[small])
    chunks = [chunk for _, chunk in groups]
    job = partial(_parse_chunk, p=p, checksum=checksum)
    seconds = lengths.sum() / WORDS_PER_SECOND[small]
    for _, table in workers.as_finished(job, chunks, p, "Parsing", seconds, p.scheduler):
        cache.store(shelf, table)
        tables.append(table)

    parses = pd.concat(tables)[COLUMNS]
    parses = parses[~parses.index.duplicated()].loc[codes]
    parses = parses.set_axis(sentences.index)
    if len(pictured):
        bare = parses.loc[pictured.index].itertuples(index=False)
        parses.loc[pictured.index] = [emoji.attach(text, *tree) for text, tree in zip(pictured, bare, strict=True)]
    return sentences.assign(**{column: parses[column].array for column in COLUMNS})


def model_folder(p: Parameters) -> Path:
    if p.parser == "bundled":
        return languages.folder(p.language) / "parser"
    if p.parser == "stanford":
        folder = cache.folder() / "stanford" / p.language
        if not folder.exists():
            _download(p.language, folder)
        return folder
    folder = Path(p.parser)
    if not (folder / "resources.json").is_file() or not (_is_small(folder) or (folder / p.language).is_dir()):
        raise InputError(
            f"Bad parameter parser={p.parser!r}: should be a Stanza folder, with resources.json and {p.language}/."
        )
    return folder


def model_checksum(p: Parameters) -> str:
    """Identifies the models by their content, wherever they lie. Imports neither Stanza nor torch."""
    folder = model_folder(p)
    files = folder.glob("*.pt") if _is_small(folder) else [folder / "resources.json", *folder.glob(f"{p.language}/*/*")]
    digests = sorted(_digest(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files)
    return sha256("".join(digests).encode()).hexdigest()


@lru_cache
def _digest(path: Path, size: int, modified: int) -> str:
    """The size and time are there so that a changed file is read again."""
    return str(paths.checksum(path))


def _is_small(folder: Path) -> bool:
    """Whether these are models of the bundled kind, which read lower case and need no lemmas."""
    return (folder / "tagger.pt").exists()


def _download(language: str, folder: Path) -> None:
    import stanza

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


def _parse_chunk(sentences: pd.Series, p: Parameters, checksum: str) -> pd.DataFrame:
    if model_checksum(p) != checksum:
        raise InputError(f"A worker has a different model for parser={p.parser!r}. Install the same one everywhere.")
    parser = _load(model_folder(p), p.language, checksum)
    parses = parser([sentence.split(" ") for sentence in sentences])
    rows = [(" ".join(tags), " ".join(map(str, heads)), " ".join(relations)) for tags, heads, relations in parses]
    return sentences.to_frame("words").join(pd.DataFrame(rows, sentences.index, COLUMNS, dtype="str"))


@lru_cache(maxsize=2)
def _load(folder: Path, language: str, checksum: str) -> Parser:
    """Built once in each process, because a pipeline cannot be sent to one."""
    import stanza

    from commtrust.parsing.networks import Networks

    try:
        if _is_small(folder):
            return Networks(folder)
        # Stanza finds the vectors, character models and lemmatizer through the folder's resources.json.
        options = {"tokenize_pretokenized": True, "download_method": None, "logging_level": "ERROR"}
        return partial(_run_pipeline, stanza.Pipeline(language, str(folder), processors=PROCESSORS, **options))
    except Exception as error:  # a missing or damaged file can raise nearly anything
        reason = str(error).partition("\n")[0]
        raise InputError(f"Stanza could not load the parser in {folder} ({type(error).__name__}: {reason})") from error


def _run_pipeline(pipeline: Any, sentences: Sequence[list[str]]) -> list[tuple[list[str], list[int], list[str]]]:
    parsed = [sentence.words for sentence in pipeline(sentences).sentences]
    return [([w.upos for w in words], [w.head for w in words], [w.deprel for w in words]) for words in parsed]
