"""Xu et al.'s quantities, against values worked out by hand."""

import numpy as np
import pytest

from hanmo.core.data import Sample
from hanmo.hand.bank import Bank
from hanmo.hand.xu import cases, shapes, topology
from hanmo.hand.xu.engine import Xu
from hanmo.ink.curves import boxes
from hanmo.recognise.decompose import Decomposition
from hanmo.script.standard import standard, standard_characters

TWO_BOXES = np.array([[(0.1, 0.2), (0.5, 0.3)], [(0.4, 0.1), (0.6, 0.9)]])


def bar(length, width, angle=0.0):
    line = np.linspace(0, length, 8)[None, :, None] * (np.cos(angle), np.sin(angle))
    return shapes.parametrise(line, width / 2)


def engine(**written):
    """Learn from characters given as their centrelines."""
    examples = []
    for character, strokes in written.items():
        sample, count = Sample(character, np.zeros((1, 1), np.uint8), 100, "made up"), len(strokes)
        radii, flaws, links = (
            np.full(strokes.shape[:2], 0.02),
            np.zeros(count),
            np.zeros((count, 2)),
        )
        examples.append((sample, Decomposition(strokes, radii, flaws, (), links, 0.1, False)))
    return Xu(Bank(examples))


def test_topology_holds_overlaps_and_gives_back_the_boxes():
    fx, fy = matrices = topology.topology(TWO_BOXES)
    assert fx == pytest.approx(np.array([[0.4, 0.1], [0.5, 0.2]]))
    assert fy == pytest.approx(np.array([[0.1, 0.2], [0.7, 0.8]]))
    assert topology.boxes_of(matrices, TWO_BOXES.mean((0, 1))) == pytest.approx(TWO_BOXES)


def test_topology_distance_adds_two_frobenius_norms():
    moved = TWO_BOXES + np.array([[(0, 0)], [(0.1, 0.2)]])
    found = topology.topology_distance(topology.topology(TWO_BOXES), topology.topology(moved))
    assert found == pytest.approx(2**0.5 * 0.1 + 2**0.5 * 0.2)


def test_context_lists_the_nearest_strokes_first_and_pads_with_zeros():
    strokes = np.array([np.linspace((0, y), (1, y), 32) for y in (0.5, 0.1, 0.6)])
    context = topology.contexts(strokes)
    assert context[0] == pytest.approx(np.array([[1, 1, 0, 0], [-0.1, 0.4, 0, 0]]))
    assert topology.context_distance(context[0], 0 * context[0]) == pytest.approx(
        2**0.5 + 0.17**0.5
    )


def test_shape_distance_ignores_place_turn_and_scale():
    assert shapes.shape_distance(bar(0.6, 0.06), bar(0.3, 0.03, 1.0) + np.array([1, 2, 0])) < 0.03


def test_shape_distance_is_one_less_the_best_overlap():
    # The thin bar lies inside the thick one; made any larger, it sticks out as fast as it fills.
    assert shapes.shape_distance(bar(0.8, 0.06), bar(0.8, 0.03)) == pytest.approx([0.5], abs=0.05)
    corner = shapes.parametrise(standard("口").strokes[1:2], 0.02)
    assert shapes.shape_distance(bar(0.6, 0.04), corner) > 0.6


def test_the_standard_strokes_fall_into_50_types():
    forms = map(standard, standard_characters())
    assert {kind for form in forms for kind in shapes.kinds(form.strokes, form.types)} == set(
        range(50)
    )


def test_stability_counts_neighbours_within_a_tenth_of_the_spread():
    values = np.array([0, 0.5, 1, 10])
    assert cases.stability(values, values, lambda a, b: abs(a - b)) == pytest.approx(
        [0.75, 0.75, 0.75, 0.25]
    )
    assert cases.stability(values[:1], values[:1], lambda a, b: abs(a - b)) == [1]


def test_weights_are_recovered_and_averages_are_not_stored():
    sources = np.random.default_rng(0).random((4, 32, 3))
    weights = np.array([0.1, 0.2, 0.3, 0.4])
    mixed = cases.average(weights, sources)
    assert cases.fit_weights(mixed, sources) == pytest.approx(weights)
    assert cases.distinctive(np.array([*sources, mixed, mixed + 1]), 0.01, 10) == [0, 1, 2, 3, 5]


def test_draws_follow_stability_over_distance_among_the_nearest_five():
    random = np.random.default_rng(0)
    distances, stabilities = np.array([1, 1, 2, 2, 4, 5.0]), np.array([1, 0.5, 1, 0.5, 1, 1])
    first = [cases.draw(distances, stabilities, random)[0][0] for _ in range(3000)]
    assert np.bincount(first, minlength=6) / 3000 == pytest.approx(
        [0.4, 0.2, 0.2, 0.1, 0.1, 0], abs=0.03
    )


def test_only_consecutive_strokes_with_nearby_ends_fuse_and_at_most_twice():
    chain = np.array([np.linspace((x, 0), (x + 0.2, 0), 4) for x in (0, 0.25, 0.5, 0.75, 2)])
    ways = [tuple(groups) for groups in topology.fusions(chain)]
    assert len(ways) == 1 + 3 + 3 and (0, 0, 1, 1, 2) in ways and (0, 0, 0, 0, 1) not in ways
    assert topology.fused(TWO_BOXES, np.array([0, 0])).tolist() == [[[0.1, 0.1], [0.6, 0.9]]]


def test_a_layout_comes_from_a_character_with_as_many_strokes():
    wide = (standard("土").strokes - 0.5) * (1.06, 1) + 0.5
    layouts, random = engine(土=wide).layouts, np.random.default_rng(0)
    three, one = standard("工").strokes, standard("一").strokes
    assert np.ptp(layouts.draw(three, random)[0][..., 0]) > np.ptp(three[..., 0]) + 0.03
    assert layouts.draw(one, random)[0] == pytest.approx(boxes(one))


def test_a_character_can_borrow_a_layout_by_fusing_strokes():
    kai = standard("二").strokes
    near = np.array(
        [
            *kai[:1],
            np.linspace((0.1, 0.7), (0.45, 0.7), 25),
            np.linspace((0.5, 0.7), (0.9, 0.7), 25),
        ]
    )
    assert engine(二=kai).layouts.draw(near, np.random.default_rng(0))[1].tolist() == [0, 1, 1]


def test_a_written_radical_is_reused():
    habit = standard("河").strokes.copy()
    habit[0] -= (0.1, 0)
    strokes = engine(河=habit).draw(standard("江"), np.random.default_rng(0)).strokes
    assert strokes[0, :, 0].mean() < standard("江").strokes[0, :, 0].mean() - 0.07


def test_a_written_stroke_lends_its_shape_to_its_type():
    arch = standard("一").strokes - np.sin(np.linspace(0, np.pi, 25))[:, None] * (0, 0.15)
    strokes = engine(一=arch).draw(standard("十"), np.random.default_rng(0)).strokes
    assert strokes[0, 16, 1] < strokes[0, [0, -1], 1].mean() - 0.03
