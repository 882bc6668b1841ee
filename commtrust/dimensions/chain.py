"""Lexical-LDA's Markov chain: the expressions as counts and cannot-link votes, and the topics read from them.

The pipeline calls this module. `commtrust.dimensions.lexical_lda` gives it gensim's interface, which is slow to import.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import gammaln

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
    """The state of the sampler. Each `group` is a model of its own, with the same random numbers as if it were alone.

    Expressions are sorted, so their order in the input changes nothing; `position` finds an input row again.
    `comments` is the number of comments: one number, or one for each expression's group.
    """

    def __init__(
        self,
        expressions: pd.DataFrame,
        num_topics: int = 7,
        iterations: int = 1000,
        cannot_link: float = 0.5,
        alpha: float = 0.1,
        beta: float = 0.01,
        random_state: int = 0,
        prior: np.ndarray | None = None,
        comments: int | np.ndarray | None = None,
        group: pd.Series | None = None,
    ) -> None:
        if num_topics not in range(1, 1001):
            raise InputError(f"Bad parameter num_topics={num_topics!r}: should be a whole number from 1 to 1000.")
        self.p = Parameters.of(
            iterations=iterations, cannot_link=cannot_link, alpha=alpha, beta=beta, seed=random_state
        )
        n, K = len(expressions), int(num_topics)
        self.prior, kind = _distinct_priors(prior, n, K)
        g = np.zeros(n, int) if group is None else _number(group)
        m, t = _number(g, documents(expressions)), _number(g, expressions["head"].astype(str))
        pair = _number(m, t)
        run = _number(pair, kind)
        order = np.argsort(run, kind="stable")
        self.position = np.argsort(order)
        self.g, self.m, self.t = g[order], m[order], t[order]
        self.pair, self.kind, self.run = pair[order], kind[order], run[order]

        t_first = _firsts(t)
        size = np.broadcast_to(expressions["row"].nunique() if comments is None else comments, n)
        self.cannot_link = cannot_links(expressions["row"].to_numpy(), t, size[t_first])
        self.voters = self._voters()

        # One line for each run, as `sampler.sweep` reads it. Only runs with a choice of topics are swept.
        start, group_start = _firsts(self.run), _firsts(self.g)[self.g]
        stop = start + np.bincount(self.run)
        V, voters = np.bincount(g[t_first])[self.g], (self.voters @ np.bincount(pair))[self.pair]
        columns = [x[start] for x in (self.g, self.m, self.t, self.pair, self.kind, V, voters, group_start)]
        free = ((self.prior > 0).sum(axis=1) > 1)[self.kind[start]]
        self.runs = np.column_stack([*columns, start, stop])[free].astype(np.uint32)
        self.draws = int((stop - group_start[start])[free].max(initial=0))

        self.sweeps = 0
        self.tally = np.zeros((self.run.max(initial=-1) + 1, K), int)
        self.trace: dict[int, float] = {}
        edges = self.prior.cumsum(axis=1)[self.kind]
        u = self.uniform(n)[np.arange(n) - group_start]
        self.assign((edges <= u[:, None] * edges[:, -1:]).sum(axis=1))

    def _voters(self) -> sparse.csr_array:
        """Pairs by pairs: 1 where two (modifier, head) pairs share the modifier and their heads cannot link."""
        first = _firsts(self.pair)
        m, t, V = self.m[first], self.t[first], self.cannot_link.shape[0]
        rivals = self.cannot_link[t].tocoo()
        other = pd.Index(m * V + t).get_indexer(m[rivals.row] * V + rivals.col)
        return _count(rivals.row[other >= 0], other[other >= 0], (len(first), len(first)))

    def assign(self, z: np.ndarray) -> None:
        """Give the sorted expressions these topics, and count them."""
        self.z = z.astype(np.uint16)
        self.n_tk, self.n_k, self.n_mk, n_pk = (
            _count(x, z, (x.max(initial=-1) + 1, self.prior.shape[1])).toarray().astype(float)
            for x in (self.t, self.g, self.m, self.pair)
        )
        self.votes = self.voters @ n_pk

    def uniform(self, size: int) -> np.ndarray:
        """This sweep's random numbers. Every group reads them from the start."""
        return np.random.default_rng([self.p.seed, self.sweeps]).random(size)

    def sweep(self) -> None:
        self.sweeps += 1
        if len(self.runs):
            from commtrust.dimensions.sampler import sweep

            counts = self.n_tk, self.n_k, self.n_mk, self.votes
            links = self.voters.indptr.view(np.uint32), self.voters.indices.view(np.uint32)
            p = self.p
            sweep(
                self.z, self.runs, self.prior, counts, links, self.uniform(self.draws), p.alpha, p.beta, p.cannot_link
            )

    def fit(self, trace: bool = False) -> "Chain":
        last = self.p.iterations
        tallied = set(np.linspace(last // 2 + 1, last, CHECKPOINTS).round())
        traced = {0, *np.geomspace(1, last, CHECKPOINTS).round()} if trace else set()
        cell = self.run * self.tally.shape[1]
        for done in range(last + 1):
            if done:
                self.sweep()
            if done in tallied:
                np.add.at(self.tally.ravel(), cell + self.z, 1)
            if done in traced:
                self.trace[done] = self.log_likelihood()
        return self

    def log_likelihood(self) -> float:
        """Plain LDA's log p(heads, topics) for one group. Eq. 5's vote belongs to no joint distribution."""
        return _log_polya(self.n_tk.T, self.p.beta) + _log_polya(self.n_mk, self.p.alpha)

    def expression_topics(self) -> np.ndarray:
        """For each input row, the commonest topic of expressions like it in the second half of the sweeps."""
        return self.tally.argmax(axis=1)[self.run][self.position]

    def head_topics(self) -> np.ndarray:
        """For each input row, its head's commonest topic in the last sweep: the paper's rule."""
        return self.n_tk.argmax(axis=1)[self.t][self.position]


def head_topics_by_group(
    expressions: pd.DataFrame, group: str | pd.Series, comments_per_group: pd.Series, **settings: Any
) -> np.ndarray:
    """A topic for each row, from a model fitted to its group alone, as the paper fits each seller.

    `group` is a column or its name, `comments_per_group` is indexed by group, and `settings` are `Chain`'s.
    """
    groups = expressions[group] if isinstance(group, str) else group
    comments = comments_per_group.reindex(groups).to_numpy(float)
    return Chain(expressions, comments=comments, group=groups, **settings).fit().head_topics()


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
