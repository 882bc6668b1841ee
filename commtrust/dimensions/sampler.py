"""One Gibbs sweep of Lexical-LDA: Eq. 5 of the CommTrust paper, compiled by Numba.

    p(z_i = k)  ∝  (1 + strength * f(k))  *  (n_tk + beta) / (n_k + V * beta)  *  (n_mk + alpha)

Expression i has modifier m and head t, and the counts leave i out. The paper also divides the last term
by its sum over k, which is the same for every k and cancels. `commtrust.dimensions.chain` prepares the arrays.
"""

import numpy as np
from numba import njit


# Cached on disk, so it compiles once. The options let the loop over topics use vector instructions.
@njit(cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})
def sweep(
    z: np.ndarray,
    runs: np.ndarray,
    prior: np.ndarray,
    counts: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    links: tuple[np.ndarray, np.ndarray],
    uniform: np.ndarray,
    alpha: float,
    beta: float,
    strength: float,
) -> None:
    """Draw a new topic for each expression in `runs`, updating `z` and `counts` in place.

    A run is a stretch of expressions with the same modifier, head and prior. A head never votes on itself,
    so they all see the same votes, and a move changes only two of the K weights that they share.
    `g` is the run's model, of V heads, and `votes[pair]` is where its `voters` are.
    """
    n_tk, n_k, n_mk, votes = counts
    first_link, linked = links
    K = np.uint64(n_k.shape[1])
    factor, weight, moved = np.empty(K), np.empty(K), np.zeros(K)

    for g, m, t, pair, kind, V, voters, group_start, start, stop in runs:
        per_voter = 1 / voters if voters else 0.0
        total = 0.0
        for k in range(K):
            f = (voters - 2 * votes[pair, k]) * per_voter  # Those outside k, less those in it.
            factor[k] = prior[kind, k] * (1 + strength * f)
            weight[k] = factor[k] * (n_tk[t, k] + beta) / (n_k[g, k] + V * beta) * (n_mk[m, k] + alpha)
            total += weight[k]

        changed = False
        for i in range(start, stop):
            # Most expressions stay where they are, so try that first: it needs no update.
            old = z[i]
            stay = factor[old] * (n_tk[t, old] - 1 + beta) / (n_k[g, old] - 1 + V * beta) * (n_mk[m, old] - 1 + alpha)
            others = total - weight[old]
            u = uniform[i - group_start] * (stay + others) - stay
            if u < 0:
                continue

            weight[old], new = 0.0, old
            for k in range(K):
                if weight[k] > 0:
                    new = np.uint16(k)
                    u -= weight[k]
                    if u < 0:
                        break
            for k, step in ((old, -1), (new, 1)):
                n_tk[t, k] += step
                n_k[g, k] += step
                n_mk[m, k] += step
                moved[k] += step
            z[i], changed = new, True
            weight[old], others = stay, others - weight[new]
            weight[new] = factor[new] * (n_tk[t, new] + beta) / (n_k[g, new] + V * beta) * (n_mk[m, new] + alpha)
            total = others + stay + weight[new]

        if changed:  # Pass the run's net moves on to the pairs that it votes on.
            for k in range(K):
                if moved[k]:
                    step = moved[k]
                    for link in range(first_link[pair], first_link[pair + 1]):
                        votes[linked[link], k] += step
                    moved[k] = 0
