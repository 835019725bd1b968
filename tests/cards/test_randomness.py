import random

import numpy as np
import pytest

from cardlab.cards.randomness import generator


def test_a_number_seeds_the_mersenne_twister():
    # The first value in the reference output of Matsumoto and Nishimura's mt19937ar.c
    # is 1067595299, for the key 0x123, 0x234, 0x345, 0x456. A float starts with its top
    # 27 bits.
    seed = 0x456 << 96 | 0x345 << 64 | 0x234 << 32 | 0x123
    assert int(generator(seed).random() * 2**27) == 1067595299 >> 5


def test_a_seed_and_its_negative_differ():
    assert generator(-7).random() == generator(-7).random() != generator(7).random()


def test_a_generator_is_used_as_it_is_and_numpy_integers_count_as_numbers():
    rng = np.random.default_rng(1)
    assert generator(rng) is rng
    assert generator(np.int64(3)).random() == generator(3).random()


def test_no_seed_leaves_global_state_alone():
    before = random.getstate()
    assert generator(None).random() != generator(None).random()
    assert random.getstate() == before


@pytest.mark.parametrize("bad", ["7", 1.5, [1]])
def test_other_seeds_are_refused(bad):
    with pytest.raises(ValueError, match="a seed is a whole number"):
        generator(bad)
