import zlib

import numpy as np
import pytest


@pytest.fixture(scope="session")
def word_counts():
    """A text encoder that needs no download."""

    def word_counts(texts):
        hashes = [[zlib.crc32(word.encode()) % 64 for word in text.lower().split()] for text in texts]
        return np.array([np.bincount(words, minlength=64) for words in hashes], float)

    return word_counts
