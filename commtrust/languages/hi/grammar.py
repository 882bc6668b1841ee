"""Hindi inflection. The word classes and fixed phrases are in `grammar.yaml`."""

from commtrust import languages
from commtrust.languages.en import grammar as english

_ENDINGS = "(?<=..)(?:ियों|ियां|ाओं|ूंगा|ूंगी|ेंगे|ेगा|ेगी|ों|ें|या|[ाीेईए])$|(?<=^आ)(?:या|ई|ए)$"


def stem(word: str) -> str:
    """Without the ending for gender, number and case: अच्छा, अच्छी and अच्छे are one word."""
    return languages.stemmer(_ENDINGS)(english.stem(word))
