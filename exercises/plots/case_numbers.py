"""Where the number of a ringed case stands."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...solutions.language.value import Array
from .lettering import CAPITAL, width_of
from .shapes import Label, Shape

# The sides of a point, in order of preference, and how far from it a number starts.
_SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])
_AWAY = 11
# To cross a line costs 1, and to cover a point or a ring costs more the larger it is.
_NUMBER_COST, _OUTSIDE_COST = 1000, 100_000


def case_numbers(
    numbers: Iterable[int], points: Array, shapes: Sequence[Shape], corners: Array
) -> list[Label]:
    """Each goes to the side of its point where it covers least, between the drawing's `corners`."""
    # A row for each thing in the way: its place, half its width and height, and its cost.
    obstacles, labels = np.concatenate([_obstacles(shape) for shape in shapes]), []
    for number, point in zip(map(str, numbers), points, strict=True):
        if np.isnan(point).any():
            continue
        half = np.array([width_of(number), CAPITAL]) / 2
        centres = point + _SIDES * (_AWAY + half)
        near = obstacles[(abs(obstacles[:, :2] - point) < 4 * half + 2 * CAPITAL).all(axis=1)]
        touched = (abs(centres[:, None] - near[:, :2]) < half + near[:, 2:4]).all(axis=2)
        outside = ((centres - half < corners[0]) | (centres + half > corners[1])).any(axis=1)
        x, y = centres[np.argmin(touched @ near[:, 4] + _OUTSIDE_COST * outside)]
        obstacles = np.vstack([obstacles, [x, y, *half + 2, _NUMBER_COST]])
        labels.append(Label(number, x, y + CAPITAL / 2))
    return labels


def _obstacles(shape: Shape) -> Array:
    """Its points; or, for a line, points along it that are closer together than a digit is wide."""
    points = np.column_stack((shape.x, shape.y))
    if shape.look.marker:
        reach, cost = shape.look.size / 2 + 2, 2 * shape.look.size**2
    else:
        starts, steps = points[:-1], np.diff(points, axis=0)
        counts = np.ceil(np.nan_to_num(np.hypot(*steps.T)) / CAPITAL * 2).astype(int)
        shares = np.concatenate([[], *(np.arange(count) / count for count in counts)])
        points = starts.repeat(counts, axis=0) + shares[:, None] * steps.repeat(counts, axis=0)
        reach, cost = 1, 1
    return np.column_stack([points, np.tile([reach, reach, cost], (len(points), 1))])
