"""Lexical-LDA's Markov chain: each expression's topic, the counts of Eq. 5, and the topics read from many sweeps."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import gammaln

from commtrust.dimensions.arrays import LANES, RUN, Counts
from commtrust.errors import InputError
from commtrust.parameters import Parameters

CHECKPOINTS = 50  # How often a fit records its likelihood, and how often it counts the topics.


def documents(expressions: pd.DataFrame) -> pd.Series:
    """Each expression's document: its modifier, or the modifier's negation, such as "not-good"."""
    modifier = expressions["modifier"].astype(str)
    return modifier.mask(expressions["negated"].astype(bool), "not-" + modifier)


def cannot_links(row: np.ndarray, head: np.ndarray, comments: np.ndarray) -> sparse.csr_array:
    """Heads by heads: 1 where two share at least max(3, 0.1%) of the comments. `comments` is given by head."""
    least = np.maximum(3, comments / 1000)
    holds = (_count(_number(row), head, (len(row), len(least))) > 0).astype(np.int32)
    holds = holds.multiply(holds.sum(axis=0) >= least).tocsr()
    holds.eliminate_zeros()
    shared = (holds.T @ holds).tocoo()
    keep = (shared.data >= least[shared.row]) & (shared.row != shared.col)
    return _count(shared.row[keep], shared.col[keep], shared.shape)


class Chain:
    """The state of the sampler.

    Expressions are sorted, so their order in the input changes nothing; `position` finds an input row again.
    `comments` is the number of comments. Given one for each seller, each seller is a group: a model of its own,
    with the same random numbers as if it were alone.
    """

    def __init__(
        self, expressions: pd.DataFrame, comments: int | dict, K: int, p: Parameters, prior: np.ndarray | None = None
    ) -> None:
        n, self.K, self.p = len(expressions), K, p
        self.prior, kind = _distinct_priors(prior, n, self.K)
        if isinstance(comments, int):
            g, size = np.zeros(n, int), np.full(n, comments)
        else:
            g, size = _number(expressions["seller"]), expressions["seller"].map(comments).to_numpy(float)
        m, t = _number(g, documents(expressions)), _number(g, expressions["head"].astype(str))
        run = _number(m, t, kind)
        order = np.argsort(run, kind="stable")
        self.position = np.argsort(order)
        self.g, self.m, self.t, self.kind, self.run = g[order], m[order], t[order], kind[order], run[order]

        self.cannot_link = cannot_links(expressions["row"].to_numpy(), t, size[_firsts(t)])
        self.pair, self.rival_pairs = self._rival_pairs()
        self.runs = self._runs()
        self.draws = int((self.runs["stop"] - self.runs["skipped"]).max(initial=0))

        self.sweeps = 0
        self.tally = np.zeros((self.run.max(initial=-1) + 1, self.K), np.int32)
        self.trace: dict[int, float] = {}
        self.assign(self._drawn_from_prior())

    def _rival_pairs(self) -> tuple[np.ndarray, sparse.csr_array]:
        """Each expression's (modifier, head) pair, and a 1 for two pairs with one modifier whose heads cannot link."""
        pair = _number(self.m, self.t)
        first = _firsts(pair)
        m, t, V = self.m[first], self.t[first], self.cannot_link.shape[0]
        numbered = sparse.csr_array((np.arange(len(first), dtype=np.int32) + 1, (m, t)), (m.max(initial=-1) + 1, V))
        found = self.cannot_link[t].multiply(numbered[m]).tocoo()  # Each pair's rival heads that its modifier has too.
        one, other = found.row, found.data - 1
        # Most pairs have no rival. They all get the number 0, which keeps the table of rivals small.
        has_rivals = np.bincount(one, minlength=len(first)) > 0
        number, size = has_rivals.cumsum() * has_rivals, has_rivals.sum() + 1
        return number[pair], _count(number[one], number[other], (size, size))

    def _runs(self) -> np.ndarray:
        """The runs that a sweep visits: those whose prior leaves a choice of topics."""
        is_free = (np.count_nonzero(self.prior, axis=1) > 1)[self.kind]
        free_before = is_free.cumsum() - is_free
        free_before_in_group = free_before - free_before[_firsts(self.g)][self.g]
        start = _firsts(self.run)
        start = start[is_free[start]]
        rivals = (self.rival_pairs @ np.bincount(self.pair, minlength=self.rival_pairs.shape[0]))[self.pair[start]]

        runs = np.zeros(len(start), RUN)
        runs["start"], runs["stop"] = start, start + np.bincount(self.run)[self.run[start]]
        runs["modifier"], runs["head"], runs["kind"] = self.m[start], self.t[start], self.kind[start]
        runs["pair"] = self.pair[start]
        runs["with_none"] = 1 + self.p.cannot_link * (rivals > 0)
        runs["for_each"] = 2 * self.p.cannot_link / np.maximum(rivals, 1)
        runs["group"], runs["V"] = self.g[start], np.bincount(self.g[_firsts(self.t)])[self.g[start]]
        runs["skipped"] = start - free_before_in_group[start]
        return runs

    def _drawn_from_prior(self) -> np.ndarray:
        place_in_group = np.arange(len(self.g)) - _firsts(self.g)[self.g]
        uniform = self.uniform(len(self.g))[place_in_group]
        edges = self.prior.cumsum(axis=1)[self.kind]
        return (edges <= uniform[:, None] * edges[:, -1:]).sum(axis=1)

    def assign(self, z: np.ndarray) -> None:
        """Give the sorted expressions these topics, and count them."""

        def by(owner: np.ndarray, owners: int = 0) -> np.ndarray:
            return _count(owner, z, (owners or owner.max(initial=-1) + 1, self._padded_prior.shape[1])).toarray()

        self.z = z.astype(np.uint16)
        self._padded_prior = np.pad(self.prior, [(0, 0), (0, -self.K % LANES)])
        rivals = self.rival_pairs @ by(self.pair, self.rival_pairs.shape[0])
        self._padded = Counts(by(self.t), by(self.g), by(self.m), rivals)
        self.n_tk, self.n_k, self.n_mk, self.rivals = (table[:, : self.K] for table in self._padded)

    def uniform(self, size: int) -> np.ndarray:
        """This sweep's random numbers. Every group reads them from the start."""
        return np.random.default_rng([self.p.seed, self.sweeps]).random(size)

    def sweep(self) -> None:
        self.sweeps += 1
        if len(self.runs):
            from commtrust.dimensions.fast_sampler import sweep  # Numba is slow to import.

            links = self.rival_pairs.indptr.view(np.uint32), self.rival_pairs.indices.view(np.uint32)
            settings = self.p.alpha, self.p.beta
            sweep(self.z, self.runs, self._padded_prior, self._padded, *links, self.uniform(self.draws), *settings)

    def fit(self, trace: bool = False) -> "Chain":
        last = self.p.iterations
        tallied = set(np.linspace(last // 2 + 1, last, CHECKPOINTS).round())
        traced = {0, *np.geomspace(1, last, CHECKPOINTS).round()} if trace else set()
        cell = self.run * self.tally.shape[1]
        for done in range(last + 1):
            if done:
                self.sweep()
            if done in tallied:
                np.add.at(self.tally.ravel(), cell + self.z, np.int32(1))
            if done in traced:
                self.trace[done] = self.log_likelihood()
        return self

    def log_likelihood(self) -> float:
        """Plain LDA's log p(heads, topics) for one group. The cannot-link factor belongs to no joint distribution."""
        return _log_polya(self.n_tk.T, self.p.beta) + _log_polya(self.n_mk, self.p.alpha)

    def expression_topics(self) -> np.ndarray:
        """For each input row, the commonest topic of expressions like it in the second half of the sweeps."""
        return self.tally.argmax(axis=1)[self.run][self.position]

    def topics_by_head(self) -> np.ndarray:
        """For each input row, its head's commonest topic in the last sweep: the paper's rule."""
        return self.n_tk.argmax(axis=1)[self.t][self.position]


def _distinct_priors(prior: np.ndarray | None, n: int, K: int) -> tuple[np.ndarray, np.ndarray]:
    """The prior's distinct rows in sorted order, and which of them each expression has."""
    if prior is None:
        return np.ones((1, K)), np.zeros(n, int)
    prior = np.asarray(prior, float)
    if prior.shape != (n, K) or not (np.isfinite(prior).all() and (prior >= 0).all() and prior.any(axis=1).all()):
        raise InputError(f"prior should be {n} rows of {K} finite weights, none negative and no row all zero.")
    kind = _number(*prior.T)
    return np.ascontiguousarray(prior[_firsts(kind)]), kind


def _number(*keys: Any) -> np.ndarray:
    """Number the distinct combinations of `keys` from 0, in sorted order."""
    number = np.zeros(len(keys[0]), int)
    for key in keys:
        codes, values = pd.factorize(key, sort=True)
        number = pd.factorize(number * len(values) + codes, sort=True)[0]
    return number


def _firsts(numbers: np.ndarray) -> np.ndarray:
    return np.unique(numbers, return_index=True)[1]


def _count(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, ...]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32))), shape)


def _log_polya(counts: np.ndarray, prior: float) -> float:
    """The log probability of each row's draws, under a symmetric Dirichlet prior, summed."""
    totals, mass = counts.sum(axis=1), counts.shape[1] * prior
    cells = gammaln(counts[counts > 0] + prior) - gammaln(prior)
    return float(cells.sum() - (gammaln(totals[totals > 0] + mass) - gammaln(mass)).sum())
