"""Which column plays which role, judged by its header."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from commtrust.errors import InputError

_SHOP = "(seller|shop|store|company|vendor|merchant|retailer|supplier|business|hotel|restaurant)s?"
_REVIEW = "(buyer|customer|user|full)?(comment|review|feedback)s?"
_TEXT = "(text|content|body|message|comments?|description)"

# For each role, patterns of whole headers (lower case, letters and digits only) from the best fit to the worst.
# A role that is not here is known by its own name.
HEADERS = {
    "seller": ["sellers?", f"(ebay)?{_SHOP}(name|user|username)?|soldby|विक्रेता|दुकान", f"{_SHOP}(user)?id"],
    "comment": ["comments?", f"{_REVIEW}{_TEXT}?|टिप्पणी|समीक्षा", "text|content|body|message|remarks?|opinion"],
    "rating": [
        "ratings?",
        "(review|feedback|overall|star)?(rating|star)s?(type|value)?|(feedback|comment)type|रेटिंग",
        "(review)?score|overall",
    ],
    "date": [
        "date",
        f"when|({_REVIEW})?(date|time|timestamp)|(date)?(created|posted|published)(at|on|date)?|तारीख",
        "unixreviewtime",
    ],
    "buyer": ["(buyer|reviewer|author|customer|user)id", "(buyer|reviewer|author|customer|user)(name)?s?|from"],
    "feedback id": [f"{_REVIEW}(id|no|number)"],
    "head": ["heads?", "(noun|aspect|target)s?"],
    "criterion": ["criterion", "criteria|category|aspect|dimension"],
    "stars": ["stars?", "(star|average|mean)?(rating|stars)"],
    "count": ["count", "n|number|votes|(numberof|num)ratings|ratings?count"],
}


def plain(header: str) -> str:
    """Case, spacing and punctuation do not matter, and nor does a note in brackets: Rating (1-5)."""
    return re.sub(r"\([^()]*\)\s*$|[^\w\u0900-\u097f]|_", "", header.casefold())


@dataclass(frozen=True)
class Wanted:
    """The roles that a table must and may have, and the headers that parameters gave for some of them."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    named: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def roles(self) -> list[str]:
        return [*self.required, *self.optional]

    def fit(self, cells: Iterable[str]) -> int:
        """How many roles a row would fill if it were the header."""
        headers = {plain(cell) for cell in cells if len(cell) < 100}
        return sum(any(map(self._any_tier[role].fullmatch, headers)) for role in self.roles)

    def fits(self, role: str, header: str) -> bool:
        return role in self._any_tier and bool(self._any_tier[role].fullmatch(plain(header)))

    @cached_property
    def _any_tier(self) -> dict[str, re.Pattern[str]]:
        return {role: re.compile("|".join(self._patterns(role))) for role in self.roles}

    def choose(self, headers: Sequence[str], where: str, wordless: Sequence[int] = ()) -> dict[str, int]:
        """The position of each role's column. `wordless` columns are the comment only if nothing else fits."""
        chosen: dict[str, int] = {}
        for role in sorted(self.roles, key=lambda role: not self.named.get(role)):
            tiers = [[at for at in tier if at not in chosen.values()] for tier in self._tiers(role, headers)]
            if role == "comment":
                tiers = [[at for at in tier if at not in wordless] for tier in tiers] + tiers
            best = next(filter(None, tiers), [])
            if len(best) == 1:
                chosen[role] = best[0]
            elif best and (role in self.required or self.named.get(role)):
                rivals = " and ".join(repr(headers[at]) for at in best)
                raise InputError(f"In {where}, the columns {rivals} fit the {role} equally well. {self._advice(role)}")
            elif self.named.get(role):
                raise InputError(f"{role}_column={self.named[role]!r} is not in {where}, which has {_list(headers)}.")
            elif role in self.required and role != "seller":  # A file's name can stand for its seller.
                raise self.missing(role, headers, where)
        return chosen

    def missing(self, role: str, headers: Sequence[str], where: str) -> InputError:
        return InputError(f"There is no {role} column in {where}, which has {_list(headers)}. {self._advice(role)}")

    def _advice(self, role: str) -> str:
        return f"Choose with the parameter {role}_column." if role in self.named else "Rename a column."

    def _patterns(self, role: str) -> list[str]:
        if name := self.named.get(role):
            return [re.escape(plain(name))]
        return HEADERS.get(role, [f"{plain(role)}s?"])

    def _tiers(self, role: str, headers: Sequence[str]) -> list[list[int]]:
        """The positions of the headers that fit a role, from the best fit to the worst."""
        exact = [at for at, header in enumerate(headers) if header == self.named.get(role)]
        plains = list(enumerate(map(plain, headers)))
        return [exact, *([at for at, text in plains if re.fullmatch(tier, text)] for tier in self._patterns(role))]


def _list(headers: Sequence[str]) -> str:
    return ", ".join(repr(header[:30]) for header in headers[:12]) + (", ..." if len(headers) > 12 else "")
