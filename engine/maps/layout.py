"""Packing convex shapes in the plane, similar ones side by side. It draws no random numbers.

A shape is its support function: how far it reaches from its own origin in each of a fixed set of
directions. Hulls are then maxima, margins are sums, and one test tells whether two shapes overlap,
so the same packing serves for the labels in a region and for the regions on a map.
"""

import numpy as np

from nearword.engine.ragged import Floats
from nearword.engine.space.algebra import Matrix, Vector

Shape = Floats  # (directions,)
Points = Floats  # (n, 2)

_SIDES = 48
_STEP = 2 * np.pi / _SIDES
_DIRECTIONS = np.stack([np.cos(_STEP * np.arange(_SIDES)), np.sin(_STEP * np.arange(_SIDES))])
RIGHT, DOWN, LEFT, UP = range(0, _SIDES, _SIDES // 4)

_TRIES = 64  # Places tried around each shape that is already down.
_KINSHIP = 0.6  # The pull of similar shapes, against 1 for the pull of the middle.
_OVERFLOW = 1000.0  # The cost of each pixel past the width allowed.
_SOFTNESS = np.array([1, 2, 3, 4, 5, 4, 3, 2, 1]) / 25


def box(width: float, height: float) -> Shape:
    shape: Shape = np.array([width / 2, height / 2]) @ np.abs(_DIRECTIONS)
    return shape


def hull(shapes: Matrix, places: Points) -> Shape:
    return np.max(shapes + places @ _DIRECTIONS, axis=0)  # type: ignore[no-any-return]


def pebble(shape: Shape, margin: float) -> Shape:
    """A shape without corners or straight sides that holds this one, with a margin."""
    shifts = np.arange(len(_SOFTNESS)) - len(_SOFTNESS) // 2
    soft: Shape = _SOFTNESS @ np.array([np.roll(shape, shift) for shift in shifts])
    return soft + float(np.max(shape - soft)) + margin


def outline(shape: Shape) -> Points:
    """The corners of a shape: where each side meets the next."""
    (cos, sin), (next_cos, next_sin) = _DIRECTIONS, np.roll(_DIRECTIONS, -1, axis=1)
    following = np.roll(shape, -1)
    corners = shape * next_sin - following * sin, following * cos - shape * next_cos
    points: Points = np.stack(corners, axis=1) / np.sin(_STEP)
    return points


def pack(shapes: Matrix, similarities: Matrix, gap: float, aspect: float, width: float) -> Points:
    """Where to put each shape so that none is within `gap` of another. The first is at (0, 0).

    Each in turn goes against those before it, near the middle and near those that it resembles.
    The whole tends to be `aspect` times as wide as high, and is no wider than `width` if it can be.
    """
    places = np.zeros((len(shapes), 2))
    stretch = np.array([1, aspect])
    for new, shape in enumerate(shapes[1:], 1):
        # Row i is where the new shape's origin can't be, because of shape i.
        barred = shapes[:new] + places[:new] @ _DIRECTIONS + np.roll(shape, _SIDES // 2) + gap
        spots = np.concatenate([_around(zone) for zone in barred])
        for zone in barred:
            spots = spots[(spots @ _DIRECTIONS > zone - 1e-6).any(axis=1)]
        reach = np.maximum(spots + shape[[RIGHT, DOWN]], shape[[LEFT, UP]] - spots)
        cost = np.hypot(*(reach * stretch).T)
        cost += _KINSHIP * _distance_to_kin(spots, places[:new], similarities[new, :new])
        cost += _OVERFLOW * np.maximum(reach[:, 0] - width / 2, 0)
        places[new] = spots[cost.round(6).argmin()]
    return places


def _around(shape: Shape) -> Points:
    """Points at equal steps along the edge."""
    corners = outline(shape)
    ring = np.concatenate([corners, corners[:1]])
    along = np.concatenate([[0], np.hypot(*np.diff(ring, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], _TRIES, endpoint=False)
    return np.stack([np.interp(steps, along, axis) for axis in ring.T], axis=1)


def _distance_to_kin(spots: Points, places: Points, similarities: Vector) -> Vector:
    """A weighted mean, which fades where nothing is similar."""
    weights = np.maximum(similarities, 0) ** 2
    sums: Vector = np.linalg.norm(spots[:, None] - places, axis=2) @ weights
    return sums / (float(weights.sum()) + 1e-3)
