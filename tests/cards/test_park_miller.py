import pytest

from cardlab.cards import ParkMiller
from cardlab.cards.shuffles import uniform


def test_the_ten_thousandth_state_is_the_published_one():
    """The check value in Jain, The Art of Computer Systems Performance Analysis, as
    reported by programs that quote it. C++'s minstd_rand0 is tested with it too."""
    rng = ParkMiller(1)
    numbers = [rng.random() for _ in range(10_000)]
    assert rng.state == 1_043_618_065
    assert 0 < min(numbers) < max(numbers) < 1


def test_it_seeds_a_shuffle_that_can_be_worked_by_hand():
    """The numbers are 0.000008, 0.13 and 0.76: picks 0 of 4, 0 of 3 and 1 of 2."""
    assert uniform("ABCD", ParkMiller(1)) == list("ABDC")


@pytest.mark.parametrize("seed", [0, -1, 2**31 - 1, 1.5, "1", None])
def test_a_seed_that_would_stick_at_zero_or_is_no_number_is_refused(seed):
    with pytest.raises(ValueError, match="from 1 to 2,147,483,646"):
        ParkMiller(seed)
