"""English words in Hindi sentences. The Hindi parser knows few, so it reads a Hindi word of the same kind instead."""

from functools import cache, lru_cache

from commtrust import languages

_STAND_INS = languages.spellings("hi", "loans")


@cache
def _stand_ins() -> dict[str, str]:
    lines = (languages.folder("en") / "word_tags.tsv").read_text(encoding="utf-8").splitlines()
    by_tag = {word: _STAND_INS[tag] for word, tag in map(str.split, lines) if tag in _STAND_INS}
    return by_tag | _STAND_INS


@lru_cache(maxsize=2**17)
def _stand_in(form: str) -> str:
    if not (form.isascii() and form.replace("'", "").isalpha()):
        return form
    return _stand_ins().get(form.lower(), _STAND_INS["NOUN"])


def with_stand_ins(forms: str) -> str:
    return " ".join(map(_stand_in, forms.split(" ")))
