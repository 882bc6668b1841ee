"""Join opinions of one sign whose vectors are near, by average linkage."""

import zlib

import numpy as np
import pandas as pd

from commtrust.dimensions.meanings import unit

# Two groups are one theme if the mean cosine between their opinions is so high. More opinions bear finer themes.
NEAR = {600: 0.47, 4000: 0.62}
STRAY = 0.55  # An opinion that stands alone joins a theme if its cosine with the centre is at least this.
NEIGHBOURS = 0.5  # How much the other opinions of its sentence add to what an opinion means.
SHARED = 0.5  # So much is taken away of what all of a market's opinions share, which tells none of them apart.
SAMPLE = 4000  # Linkage grows with the square, so the themes are found in so many opinions, and the rest join them.
CHUNK = 20_000


def in_context(vectors: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """In "they refused to pay, citing the small print", both complaints are of one thing."""
    numbers = pd.factorize(sentence)[0]
    return unit(vectors + NEIGHBOURS * centres(vectors, numbers)[numbers])


def groups(vectors: np.ndarray) -> np.ndarray:
    """A theme's number for each vector, whatever their order."""
    from scipy.cluster.hierarchy import fcluster, linkage  # It is slow to import, and no score needs it.

    keys = np.array([zlib.crc32(vector) for vector in (vectors * 100).round().astype(np.int8)])
    sample = vectors[np.unique(keys, return_index=True)[1][:SAMPLE]]
    if len(sample) < 2:
        return np.zeros(len(vectors), int)
    shared = SHARED * sample.mean(axis=0)
    sample, vectors = unit(sample - shared), unit(vectors - shared)
    near = np.interp(len(sample), list(NEAR), list(NEAR.values()))
    numbers = fcluster(linkage(sample, "average", "cosine"), 1 - near, "distance") - 1
    found = centres(sample, numbers)
    recurring = found[np.bincount(numbers) > 1]
    if len(recurring):
        is_stray = (np.bincount(numbers) == 1) & (nearest(found, recurring)[1] >= STRAY)
        found = found[~is_stray]
    return nearest(vectors, found)[0]


def centres(vectors: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """The direction of each numbered group's vectors."""
    totals = np.zeros((numbers.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(totals, numbers, vectors)
    return unit(totals)


def nearest(vectors: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each vector, which of the `others` is nearest, and its cosine."""
    found = np.concatenate([(vectors[at : at + CHUNK] @ others.T).argmax(1) for at in range(0, len(vectors), CHUNK)])
    return found, np.einsum("ij,ij->i", vectors, others[found])
