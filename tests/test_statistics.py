import pytest

from cardlab._statistics import interval


def test_the_interval_solves_wilsons_equation():
    for share in interval(81, 263):
        assert abs(81 / 263 - share) == pytest.approx(
            1.96 * (share * (1 - share) / 263) ** 0.5
        )
    # 1.96² / (10 + 1.96²)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=0.0001)
