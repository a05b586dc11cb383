"""What holds for every plot: its size, its bytes, and words that can be read."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import matplotlib
import numpy as np
import pytest
from byhand.exercises.plots import canvas
from matplotlib.transforms import Bbox
from PIL import Image

NAN = float("nan")
LONG = "Price at which the house was sold at its most recent auction"
PLOTS = [
    {"kind": "scatter", "x": [1, 2, 4], "y": [3, 1, 8], "line": [1, 1.5], "mark": 2},
    {"kind": "cases", "y": [0.1, 0.7, 0.2], "cutoff": 0.5},
    {"kind": "scatter", "x": [NAN, NAN], "y": [NAN, NAN], "line": [NAN, 1], "cutoff": NAN},
    {"kind": "trace", "x": [0, 0.1], "y": [[100, -200], [50, -10]], "names": [LONG]},
    {"kind": "histogram", "x": [5, 5, 5, 1e308, -1e308]},
    {"kind": "box", "y": list(range(8)), "group": [f"Northumberland{at}" for at in range(8)]},
    {"kind": "panels", "panels": [{"kind": "qq", "y": [1]}, {"kind": "scree", "y": [2, 1]}]},
]


def test_both_forms_have_one_size(drawn):
    plot = drawn(**PLOTS[0])
    assert (plot.svg.get("width"), plot.svg.get("height")) == ("540", "330")
    assert Image.open(io.BytesIO(plot.figure.image("png"))).size == (540, 330)


@pytest.mark.parametrize("form", ["svg", "png"])
def test_bytes_depend_on_no_earlier_plot_thread_or_setting(drawn, form):
    figures, first = [drawn(**plot).figure for plot in PLOTS], []
    for figure in figures:
        canvas._letters.cache_clear()
        first.append(canvas.render(figure.panels, form))
    canvas._letters.cache_clear()
    settings = {"font.style": "italic", "path.simplify": False, "text.antialiased": False}
    with matplotlib.rc_context(settings), ThreadPoolExecutor(4) as threads:
        again = list(threads.map(lambda own: canvas.render(own.panels, form), figures[::-1] * 2))
    assert again == first[::-1] * 2
    assert [figure.image(form) for figure in figures * 2] == first * 2


@pytest.mark.parametrize("text", ['</text><a href="x"> & $\\frac$', "1.23456pt", "身長"])
def test_any_label_stays_text(drawn, text):
    plot = drawn("scatter", x=[1, 2], y=[1, 2], group=[text, "b"], x_label=text)
    assert plot.texts.count(text) == 2
    assert plot.figure.image("png").startswith(b"\x89PNG")


def test_a_line_break_or_control_character_in_a_label_is_a_space(drawn):
    assert "Area (m²) x" in drawn("cases", y=[1], y_label="Area\n(m²)\x01x").texts


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        ([0, 3_000_000], "0, 1 000 000, 2 000 000, 3 000 000"),
        ([1_500_001, 1_500_004], "1 500 001, 1 500 002, 1 500 003, 1 500 004"),
        ([2019, 2020, 2021], "2019, 2020, 2021"),
        ([-0.1, 0.1], "−0.10, −0.05, 0.00, 0.05, 0.10"),
        ([1e-8, 4e-8], "1e−08, 2e−08, 3e−08, 4e−08"),
        ([20231231, 20240102], "2023-12-31, 2024-01-01, 2024-01-02"),
        (["2023-11-20", "2024-03-10"], "2023-12, 2024-01, 2024-02, 2024-03"),
        (["2001-06-01", "2005-06-01"], "2002, 2003, 2004, 2005"),
        ([20_000_000, 20_240_101], "20 000 000, 20 100 000, 20 200 000"),
    ],
)
def test_ticks_read_as_prices_years_and_dates_are_written(drawn, x, expected):
    ticks = drawn("scatter", x=x, y=list(range(len(x)))).x_ticks
    assert ", ".join(ticks).replace("\xa0", " ") == expected


def test_there_is_no_case_0_or_half_a_case(drawn):
    assert drawn("cases", y=[1, 2, 3]).x_ticks == ["1", "2", "3"]
    assert drawn("cases", y=[1] * 30).x_ticks[0] == "5"


def random_plot(random):
    def values():
        spread = 10.0 ** random.integers(-7, 14)
        return (random.normal(size=12) + random.choice([0, 10, 1e4])) * spread

    def words():
        return LONG[: random.choice([4, 11, 25, 60])]

    kind = random.choice(["scatter", "dates", "box", "histogram"])
    plot = {"kind": kind, "x_label": words(), "y_label": words()}
    groups = [f"{at % 3}{name}" for name in [words()] for at in range(12)]
    if kind == "dates":
        days = np.datetime64("2020-01-01") + random.integers(0, 4 ** random.integers(1, 8), 12)
        return plot | {"kind": "scatter", "x": list(map(str, days)), "y": values()}
    if kind == "histogram":
        return plot | {"x": values()}
    return plot | {"y": values(), "group": groups} | ({} if kind == "box" else {"x": values()})


# Beside another panel, 135 and 1527 leave a drawing hardly any width, and 405 crowds two dates.
SEEDS = sorted({*range(int(os.environ.get("BYHAND_PLOTS", 24))), 135, 405, 1527})


@pytest.mark.parametrize("seed", SEEDS)
def test_words_are_whole_and_cover_neither_the_drawing_nor_each_other(drawn, seed):
    random = np.random.default_rng(seed)
    several = {"kind": "panels", "panels": [random_plot(random) for _ in range(2)]}
    plot = drawn(**(random_plot(random) if seed % 3 else several))
    for axes in plot.axes:
        assert axes.width > 89 and axes.height > 140
        across, up = plot.ticks(axes)
        assert len(set(across)) == len(across) > 1 and len(set(up)) == len(up) > 1
    page = Bbox.from_extents(0, 0, 540, int(plot.svg.get("height")))
    assert all(
        page.contains(*box.min) and page.contains(*box.max) for box in map(plot.box, plot.words)
    )
    upright = (text for text in plot.words if "(-45" not in text.get("transform", ""))
    boxes = [*plot.axes, *map(plot.box, upright)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    # At 45 degrees, lines of 16 pixels are clear of each other when their ends are 23 apart.
    slanted = [text for text in plot.words if "(-45" in text.get("transform", "")]
    ends = [np.array([text.get("x"), text.get("y")], float) for text in slanted]
    assert all(np.hypot(*(one - other)) >= 23 for one, other in combinations(ends, 2))


@pytest.mark.parametrize(("count", "columns"), [(3, 1), (4, 2)])
def test_narrow_panels_stand_one_below_another_if_a_page_holds_them(drawn, count, columns):
    panel = {"kind": "cases", "y": [-2e11, 2e11], "y_label": LONG}
    plot = drawn("panels", panels=[panel] * count)
    assert len({axes.x0 for axes in plot.axes}) == columns


def test_a_png_has_the_words_and_points_of_the_svg_on_white(drawn):
    groups = [f"Northumberland{at % 4}" for at in range(8)]
    plot = drawn("box", y=[1, 2, 3, 4, 5, 6, 7, 8], group=groups, y_label=LONG)
    grey = np.array(Image.open(io.BytesIO(plot.figure.image("png"))).convert("L"))
    assert grey[0, 0] == 255
    for box in [*map(plot.box, plot.words), plot.axes[0]]:
        assert grey[int(box.y0) : int(box.y1), int(box.x0) : int(box.x1)].min() < 100
    for box in [*map(plot.box, plot.words), plot.axes[0]]:
        left, top, right, bottom = box.padded(5).extents.clip(0).astype(int)
        grey[top:bottom, left:right] = 255
    assert grey.min() == 255


@pytest.mark.parametrize("seed", range(6))
def test_the_numbers_of_cases_cover_no_point_and_not_each_other(drawn, seed):
    x, y = np.random.default_rng(seed).uniform(size=(2, 80))
    marked = np.argsort(np.hypot(x - 1, y - 0.5))[:3] + 1
    plot = drawn("scatter", x=x, y=y, mark=marked)
    points = [(float(own.get("x")), float(own.get("y"))) for own in plot.svg.iterfind(".//{*}use")]
    boxes = [plot.box(text) for text in plot.words if text.text in map(str, marked)]
    assert len(boxes) == 3 and all(
        plot.axes[0].count_contains(box.get_points()) == 2 for box in boxes
    )
    assert not any(box.padded(3).count_contains(points) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
