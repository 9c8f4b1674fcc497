import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import ndimage

from levelmill.analysis.distances import farthest_pair, walking_distances
from levelmill.analysis.morphology import at_least_wide, grown
from levelmill.analysis.regions import can_block, label_regions
from levelmill.layouts.algorithms.tunnels import join_regions
from tests.generators.grids import count_regions, masks, steps_from


def cells_in(mask):
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


@given(masks(60))
def test_regions_are_those_that_scipy_finds(mask):
    labels, count = label_regions(mask)
    expected, expected_count = ndimage.label(mask)
    assert count == expected_count
    assert np.array_equal(labels, expected)


@given(masks(), st.data())
def test_distances_are_those_that_scipy_finds(mask, data):
    assume(mask.any())
    start = data.draw(st.sampled_from(cells_in(mask)))
    expected = np.nan_to_num(steps_from(mask, [start])[0], posinf=-1)
    assert np.array_equal(walking_distances(mask, start), expected)


@given(masks(16))
def test_no_pair_lies_farther_apart_than_the_farthest_pair(mask):
    assume(mask.any())
    labels, _ = ndimage.label(mask)
    region = labels == np.bincount(labels[mask]).argmax()
    first, (x, y) = farthest_pair(region, region)
    longest = steps_from(region, cells_in(region))[:, region].max()
    assert steps_from(region, [first])[0, y, x] == longest


@given(masks(8))
def test_a_cell_that_may_be_blocked_cuts_no_way(mask):
    for x, y in cells_in(mask):
        blocked = mask.copy()
        blocked[y, x] = False
        assert not can_block(mask, (x, y)) or count_regions(blocked) <= count_regions(mask)


@given(masks(), st.integers(1, 6))
def test_squares_agree_with_scipys_morphology(mask, side):
    opened = ndimage.binary_opening(np.pad(mask, side), np.ones((side, side)))
    assert np.array_equal(at_least_wide(mask, side), opened[side:-side, side:-side])
    assert np.array_equal(grown(mask), ndimage.binary_dilation(mask, np.ones((3, 3))))


@given(masks())
def test_tunnels_only_dig_and_always_leave_fewer_regions(mask):
    joined = join_regions(mask)
    if count_regions(mask) <= 1:
        assert joined is None
    else:
        assert joined[mask].all()
        assert count_regions(joined) < count_regions(mask)


def test_distances_hold_where_the_front_grows_wide_and_narrows_again():
    mask = np.random.default_rng(1).random((150, 200)) < 0.8
    mask[:, 100] = False
    mask[75, :] = True
    expected = np.nan_to_num(steps_from(mask, [(40, 75)])[0], posinf=-1)
    assert np.array_equal(walking_distances(mask, (40, 75)), expected)
