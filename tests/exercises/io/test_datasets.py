import openpyxl
import pandas as pd
import pyreadstat
import pytest
from byhand.exercises.io.datasets import open_data, read_used_columns
from byhand.exercises.io.spreadsheets import xlsx_bytes
from byhand.solutions.errors import ByhandError


def read_dataset(path, names=None):
    file = open_data(path)
    return file.read(names or file.variables()).columns


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "data.csv"
        path.write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n-1.5,1200\n0.25,15000.5\n",
        "x;y\n-1,5;1200\n0,25;15000,5\n",
        "x;y\n−1,5;1.200\n,25;15.000,5\n",
        "x;y\n-1,5;1\u202f200\n0,25;15 000,5\n",
        "x;y\n-1.5;1'200\n.25;15’000.5\n",
        'x,y\n-1.5,"1,200"\n+0.25,"15,000.5"\n',
        '"","x","y"\n"a",-1.5,1200\n"b",0.25,15000.5\n',
        'x,y\n-1.5%,"$1,200"\n0.25 %,"$15,000.5"\n',
        '"x","y"\n"Mazda RX4",-1.5,1200\n"Valiant",0.25,15000.5\n',
        '"x","y"\n"1",-1.5,1200\n"2",0.25,15000.5\n',
        '"x" "y"\n"3" -1.5 1200\n"7" 0.25 15000.5\n',
        "x,y\n-1.5,1200\n0.25,15000.5\nSource: a survey\n",
        "Unnamed: 0,x,y\n0,-1.5,1200.\n1,0.25,15000.5\n",
    ],
)
def test_notations(file, text):
    assert read_dataset(file(text)) == {"x": ["-1.5", "0.25"], "y": ["1200", "15000.5"]}


def test_digits_are_kept_exactly(file):
    long = "230843528." + "9918046540" * 10
    data = read_dataset(file(f"x,y\n{long},2E-03\n1.234,1.500e+3\n"))
    assert data == {"x": [long, "1.234"], "y": ["2e-3", "1.500e3"]}


def test_a_decimal_comma_elsewhere_settles_three_decimals(file):
    assert read_dataset(file("x;y\n1,234;2,5\n"))["x"] == ["1.234"]


def test_a_workbook_with_numbers_stored_as_text(tmp_path):
    path = tmp_path / "data.xlsx"
    path.write_bytes(xlsx_bytes([["x", "y"], [1.234, "2.5"]]))
    assert read_dataset(path) == {"x": ["1.234"], "y": ["2.5"]}
    path.write_bytes(xlsx_bytes([["x", "y"], ["1.200", "15.000,5"]]))
    with pytest.raises(ByhandError, match="Convert the cells"):
        read_dataset(path)


def test_only_the_named_columns_need_numbers(file):
    path = file("who,Age,y\nAnn,20,1\n,30,2\n")
    assert read_dataset(path, ["y", "age"]) == {"y": ["1", "2"], "age": ["20", "30"]}
    with pytest.raises(ByhandError, match="Did you mean 'Age'"):
        read_dataset(path, ["ages"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,NA\n,2\n", "every row has a gap: 1 in 'x' and 1 in 'y'"),
        ("x,y\n1,1\n2,2 kg\n", "line 3, column 'y': '2 kg' is not a number"),
        ("x,y\n1,1\n2,1.2.3\n", "not a number"),
        ("x,y\n1,1\n2,1e999999999\n", "not a number"),
        ("x,y\n1,0.15\n2,15%\n", "'15%' is not a number"),
        ("x,y\n1,1\n2," + "1" * 501, "longer than 500"),
        ("x;y\n1,234;2\n", "could mean 1.234 or 1234"),
        ("x;y\n1.234;2\n", "Write it as 1.2340 or as 1234"),
        ("x;y\n1.234;2,5\n", "could mean"),
        ("x,y\n1,5,2,5\n", "has 4 cells"),
        ("#DIV/0!,5.25,10\n2,7,12\n3,8,9\n", "line 1, column 'V1': '#DIV/0!' is not a number"),
        ("x,y\n", "no rows"),
        ("x,x\n1,2\n", "2 columns are named 'x'"),
        ("x,,y\n1,2,3\n", "column 2 has no name"),
        (",x,y\na,1,2\nb,3,4\nTotal,4,6\n", "line 4: the row 'Total' is not a case"),
    ],
    ids=lambda value: value[:20],
)
def test_data_refusals(file, text, message):
    with pytest.raises(ByhandError, match=message):
        read_dataset(file(text))


@pytest.mark.parametrize(
    "text",
    [
        "  1  5\n  2  7\n  1  5\n\x1a",
        "1,5\n2,7\n1,5\n",
        "Table 3\n1\t5\n2\t7\n1\t5\n",
    ],
)
def test_a_file_with_no_header_keeps_its_first_case_and_its_repeats(file, text):
    assert read_dataset(file(text)) == {"V1": ["1", "2", "1"], "V2": ["5", "7", "5"]}


def test_no_header_above_a_column_of_names(file):
    data = open_data(file("north 1 5\nsouth 2 7\n")).read(["V2", "V3"])
    assert (data.cases, data.columns["V3"]) == (["north", "south"], ["5", "7"])
    assert "line 1" in data.warnings[0]


@pytest.mark.parametrize(
    ("text", "names"), [("x,2019\n1,5\n2,7\n", ["x", "2019"]), (",0,1\n0,1,5\n1,2,7\n", ["0", "1"])]
)
def test_numbers_can_be_headings(file, text, names):
    assert list(read_dataset(file(text))) == names


def test_an_exercise_reads_only_the_columns_that_it_uses(file):
    path = file("Dose level,y,notes,age\nnone,1,,NA\nLow,2,2 kg,4\nNA,3,,5\nhigh,.,,6\nhigh,5,,\n")
    data, names = read_used_columns(path, {"Dose_level", "y", "slope"})
    assert data.columns == {"Dose_level": ["none", "Low", "high"], "y": ["1", "2", "5"]}
    assert data.levels == {"Dose_level": ["high", "Low", "none"]}
    assert (data.cases, data.left_out) == (["1", "2", "5"], 2)
    assert names == ["Dose_level", "y", "notes", "age"]


def test_groups_that_differ_only_in_capitals_are_pointed_out(file):
    data = open_data(file("sex,y\nMale,1\nmale,2\nfemale,3\n")).read(["sex"])
    assert data.warnings == ["in 'sex', 'male' and 'Male' count as two groups."]


def test_a_workbooks_sheet_is_found_by_name_or_by_its_columns(tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Codebook": [["name", "meaning"], ["x", "hours"], ["y", "score"]],
        "Spring": [["x", "y"], [1, 5]],
        "Autumn": [["x", "y"], [2, 7]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")
    data = read_used_columns(path, ["y"])[0]
    assert data.columns == {"y": ["5"]}
    assert "'Spring' was read" in data.warnings[0]
    assert read_used_columns(path, ["y"], "autumn")[0].columns == {"y": ["7"]}
    with pytest.raises(ByhandError, match="Did you mean 'Autumn'"):
        open_data(path, "Autum")


def test_an_spss_file_gives_its_labels_and_its_declared_gaps(tmp_path):
    frame = pd.DataFrame({"arm": [2.0, 1, 2], "mood": [1.0, 2, 1], "y": [0.1, 2.5, -99]})
    pyreadstat.write_sav(
        frame,
        path := tmp_path / "trial.sav",
        variable_value_labels={"arm": {1: "placebo", 2: "drug"}, "mood": {1: "low", 2: "high"}},
        variable_measure={"arm": "nominal", "mood": "ordinal"},
        missing_ranges={"y": [-99]},
    )
    data = open_data(path).read(["arm", "mood", "y"])
    assert data.columns == {"arm": ["drug", "placebo"], "mood": ["1", "2"], "y": ["0.1", "2.5"]}
    assert (data.levels, data.left_out) == ({"arm": ["placebo", "drug"]}, 1)


@pytest.mark.parametrize("version", [114, 118])
def test_a_stata_file_gives_the_decimals_that_were_typed(tmp_path, version):
    frame = pd.DataFrame({"x": pd.array([0.1, 12.345, None], "float32"), "who": ["a", "b", "c"]})
    frame.to_stata(path := tmp_path / "survey.dta", write_index=False, version=version)
    assert read_dataset(path) == {"x": ["0.1", "12.345"], "who": ["a", "b"]}


def test_a_damaged_stata_file_is_named(tmp_path):
    (path := tmp_path / "survey.dta").write_bytes(b"<stata_dta><header>")
    with pytest.raises(ByhandError, match=r"survey\.dta: this cannot be read as a file of Stata"):
        open_data(path)


@pytest.mark.parametrize(
    ("word", "encoding"), [("Łukasz", "cp1250"), ("Zoë", "mac-roman"), ("王伟", "gbk")]
)
def test_an_old_code_page_is_never_assumed_in_silence(tmp_path, word, encoding):
    (path := tmp_path / "data.csv").write_bytes(f"who,y\n{word},1\n".encode(encoding))
    (warning,) = open_data(path).table.warnings
    assert f"Windows-1252, which gives '{word.encode(encoding).decode('cp1252')}'" in warning
    path.write_bytes(f"who,y\n{word},1\n".encode())
    assert not open_data(path).table.warnings


def saved_workbook(path, rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return open_data(path)


def test_merged_cells_stand_in_each_of_their_rows(tmp_path):
    rows = [["g", "Measured", None, "y"], [None, "x\n(cm)", "z"]]
    rows += [["a", 1, 2, 5], [None, 2, 4, 7], ["b", 3, 1, 8], [], [None, 4, 3, 6]]
    merged = ["A1:A2", "B1:C1", "D1:D2", "A3:A4", "A5:A7"]
    file = saved_workbook(tmp_path / "d.xlsx", rows, merged)
    assert file.table.header == ("g", "x (cm)", "z", "y")
    assert file.read(["g", "y"]).columns == {"g": list("aabb"), "y": list("5786")}


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("Mean,2,7\nSD,1,2\n", "line 5: the row 'Mean' is not a case"),
        ("\n,2,7\n", "line 6: this row holds the columns' means"),
        ("\n,6,21\n", "line 6: this row holds the columns' totals"),
    ],
)
def test_summaries_below_the_cases_are_refused(write, ending, message):
    file = open_data(write("d.csv", "who,x,y\nAnn,1,5\nBo,2,7\nCy,3,9\n" + ending))
    with pytest.raises(ByhandError, match=message):
        file.read(["x", "y"])


@pytest.mark.parametrize("ending", ["Max,2,7\n", "\nDi,2,8\n", "Di,２,７\n"])
def test_a_last_case_is_not_taken_for_a_summary(write, ending):
    file = open_data(write("d.csv", "who,x,y\nAnn,1,5\nBo,2,7\nCy,3,9\n" + ending))
    assert file.read(["x", "y"]).columns["x"] == ["1", "2", "3", "2"]


def test_groups_that_may_be_no_groups_are_pointed_out(write):
    text = "g,day\nlow,2024-01-05\nhigh,2024-01-06\nlow.,2024-01-05\n"
    spelling, dates = open_data(write("d.csv", text)).read(["g", "day"]).warnings
    assert "'low' and 'low.' count as two groups" in spelling
    assert "'day' holds dates" in dates
