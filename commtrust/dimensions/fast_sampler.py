"""The draws of `sampler.sweep`, compiled by Numba. `chain` prepares the arrays.

    p(z_i = k)  ∝  prior(k)  *  (1 + strength * f(k))  *  (n_tk + beta) / (n_k + V * beta)  *  (n_mk + alpha)

Eq. 4 also divides by n_m + K * alpha, which is the same for every k and cancels. Three more things save time.
The counts are kept, not made afresh. Like expressions are taken together, in a run: a head is never its own rival,
so f is the same for all of them, and a move changes only two of their K weights.
And `lanes` weighs four topics at once.
"""

import numba
import numpy as np

from commtrust.computing import cache
from commtrust.dimensions.arrays import LANES, Counts
from commtrust.dimensions.lanes import add_up, load, spread, store


@numba.njit(cache=cache.for_numba(), error_model="numpy", fastmath={"contract"})
def sweep(
    z: np.ndarray,
    runs: np.ndarray,
    prior: np.ndarray,
    counts: Counts,
    first_link: np.ndarray,
    linked: np.ndarray,
    uniform: np.ndarray,
    alpha: float,
    beta: float,
) -> None:
    """Draw a new topic for each expression in `runs` (see `arrays.RUN`). `z` and `counts` change in place."""
    # Indices are made unsigned, which spares Numba a test for negative ones at each use.
    n_tk, n_k, n_mk, rivals = counts
    K = np.uint32(prior.shape[1])
    factor, weight = np.empty((1, K)), np.empty((1, K))
    # (n_mk + alpha) / (n_k + V * beta) for the modifier in hand, and the same with one expression left out of k.
    share, share_without = np.empty((1, K)), np.empty((1, K))
    fours, in_hand = weight.reshape(-1, 4), -1

    for run in runs:
        g, m, t, kind, pair, V_beta = run.group, run.modifier, run.head, run.kind, run.pair, run.V * beta
        if m != in_hand:
            in_hand = m
            for k in range(0, K, LANES):
                above, below = load(n_mk, m, k) + alpha, load(n_k, g, k) + V_beta
                store(above / below, share, 0, k)
                store((above - 1.0) / (below - 1.0), share_without, 0, k)

        totals = spread(0.0)
        for k in range(0, K, LANES):
            factors = load(prior, kind, k) * (spread(run.with_none) - load(rivals, pair, k) * run.for_each)
            weights = factors * (load(n_tk, t, k) + beta) * load(share, 0, k)
            store(factors, factor, 0, k)
            store(weights, weight, 0, k)
            totals = totals + weights
        total = add_up(totals)

        for i in range(np.uint64(run.start), np.uint64(run.stop)):
            # Most expressions stay where they are, so try that first: it needs no update.
            old = z[i]
            stay = factor[0, old] * (n_tk[t, old] - 1 + beta) * share_without[0, old]
            others = total - weight[0, old]
            left = uniform[np.uint32(i - run.skipped)] * (stay + others) - stay
            if left < 0:
                continue

            weight[0, old], new = 0.0, old
            for four in range(len(fours)):  # Find the four topics on which the number falls, and then the one.
                a, b, c, d = fours[four, 0], fours[four, 1], fours[four, 2], fours[four, 3]
                if left < a + b + c + d:
                    new = np.uint16(4 * four + (left >= a) + (left >= a + b) + (left >= a + b + c))
                    break
                left -= a + b + c + d
            z[i] = new
            for topic, step in ((old, -1), (new, 1)):
                n_tk[t, topic] += step
                n_k[g, topic] += step
                n_mk[m, topic] += step
                share[0, topic] = (n_mk[m, topic] + alpha) / (n_k[g, topic] + V_beta)
                share_without[0, topic] = (n_mk[m, topic] - 1 + alpha) / (n_k[g, topic] - 1 + V_beta)
            for link in range(first_link[pair], first_link[pair + 1]):  # The pairs to which it is a rival.
                other = linked[np.uint32(link)]
                rivals[other, old] -= 1
                rivals[other, new] += 1
            weight[0, old], others = stay, others - weight[0, new]
            weight[0, new] = factor[0, new] * (n_tk[t, new] + beta) * share[0, new]
            total = others + stay + weight[0, new]
