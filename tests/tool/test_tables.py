"""Columns of CSV and other text, as people save them."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tool import count, expect_failure, histogram, output

CPU = ["--device", "cpu"]
PLAIN = "id,Size,note\n1,1.5,a\n2,-2.25,b\n3,1200,c\n"
EUROPEAN = "id;Size;note\n1;1,5;a, b\n2;-2,25;c\n3;1.200,0;d\n"


def read(text, *flags):
    Path("in.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return histogram("in.csv", "--stats", *CPU, *flags)


def summary(got):
    return [got["stats"][key] for key in ("count", "min", "max", "mean")]


@pytest.mark.parametrize("column", ["size", "1"])
@pytest.mark.parametrize("text", [
    PLAIN, EUROPEAN, PLAIN.replace(",", "\t"), PLAIN.replace(",", " | "), PLAIN.replace(",", "   "),
    PLAIN.replace("\n", "\r\n"), PLAIN.replace("\n", "\r"), PLAIN.rstrip(), "\ufeff" + PLAIN, PLAIN.encode("utf-16"),
    PLAIN.replace("a\n", "\xe9\n").encode("cp1252"), PLAIN.replace("\n", ",\n"), "sep=;\n" + EUROPEAN,
    PLAIN.replace("\n", "\n\n,,\n"), "Size\n\n" + PLAIN, "Sizes, March 2024\n" + PLAIN, "Run,7\n" + PLAIN,
    "Report;;\n;;\n" + EUROPEAN, "# " + PLAIN + "# the end\n", PLAIN.replace("id", ""), PLAIN.replace("-", "\u2212"),
    '"id","Size","note"\n"1","1,5","x\n""y"",\n"\n"2"," -2,25 ",""\n"3","1 200",z\n',
    PLAIN.replace("1200", '"1,200.0"'),
    PLAIN.replace("1200", "+1.2E3"),
])
def test_every_form_gives_the_same_column(text, column):
    got = read(text, "--column", column)
    assert (got["name"], summary(got)) == ("Size", [3, -2.25, 1200, 399.75])


@pytest.mark.parametrize("text, flags", [
    ("1.5\n-2.25\n1200\n", []), ("Size\n1,5\n-2,25\n1200\n", []), ("Sizes of the parts\nSize\n1.5\n-2.25\n1200\n", []),
    ("a,1.5\nb,-2.25\nc,1200\n", []), ("1,5\n-2,25\n1200,0\n", ["--decimal", "comma"]),
    ("1,5\n-2,25\n1200,0\n", ["--delimiter", "none"]), ("x;y\n1,500;0,5\n-2,250;1\n1200;2\n", ["--column", "x"]),
    ("land,2019,2020\na,1.5,0\nb,-2.25,0\nc,1200,0\n", ["--column", 2019]),
    ("size,Size\n0,1.5\n0,-2.25\n0,1200\n", ["--column", "Size"]),
])
def test_the_column_and_the_decimal_mark_are_found_where_the_file_tells(text, flags):
    assert summary(read(text, *flags)) == [3, -2.25, 1200, 399.75]


def test_missing_values_are_nan_and_are_reported():
    got = read("a,b\n1,\n2,NaN\n3,n/a\n4,-INF\n5,7\n", "--column", "b")
    assert (got["nan"], got["below"], sum(got["counts"])) == (3, 1, 1)


def test_weights_may_be_another_column():
    got = read(EUROPEAN, "--column", "id", "--bins", 3, "--weights", "in.csv", "--weights-column", "size")
    assert got["sumw"] == [1.5, -2.25, 1200]


@pytest.mark.parametrize("text, column, words", [
    ("1,5\n2,25\n", None, ["line 1", "--delimiter"]), ("x\n1,234\n5,678\n", None, ["line 2", "1,234", "--decimal"]),
    ("x;y\n1.234;a\n", "x", ["line 2", "--decimal"]), ("x;y\n1.5;a\n2,5;b\n", "x", ["line 2", "line 3"]),
    (PLAIN, None, ["--column", "1 'Size'"]), (PLAIN, "mass", ["'mass'", "line 1", "'note'"]), (PLAIN, 7, ["'7'"]),
    ("a,A,a\n1,2,3\n", "a", ["line 1", "two columns"]), (PLAIN + "4,1,5,d\n", "Size", ["line 5", "4 cells"]),
    (PLAIN + "4\n", "Size", ["line 5", "ends before"]), (PLAIN + "4,oops,d\n", 1, ["line 5", "'oops'"]),
    (PLAIN + '4,5,"d\n6,7,e\n', 1, ["line 5", "quote"]), (PLAIN + "Total,1199.25,\n", 1, ["line 5", "total"]),
    (PLAIN + "4,1e999,d\n", 1, ["line 5", "double"]), ("x\nabout 1.5\n2\n", None, ["line 2", "header or data"]),
    ("1.5x\n2\n", None, ["line 1", "header or data"]), ("name,x\na,?\nb,2\n", 1, ["line 2", "header or data"]),
    ("id,2019,2020\n1,2,3\n", 1, ["line 1", "header or data"]), ("a b\n1 2\n3\n4 5\n", "a", ["line 3"]),
    ("only words\n", None, ["no numbers"]), ("1\n\0\n", None, ["not text"]), ("\n\n", None, ["no rows"]),
])
def test_a_doubtful_file_is_refused_with_its_line(text, column, words):
    Path("in.csv").write_text(text)
    expect_failure(1, ["in.csv", *words], "in.csv", *CPU, *([] if column is None else ["--column", column]))


@pytest.mark.parametrize("name", ['=1+1,"<b>&\\\u00e9', "@x\n\x1b[2J"])
@pytest.mark.parametrize("flags", [[], ["--column", 1], ["--column", 1, "--joint"]])
def test_a_name_stays_text_in_every_format(name, flags):
    with open("in.csv", "w", newline="") as file:
        csv.writer(file).writerows([[name, "y"], [1, 2], [3, 4]])
    flags = ["in.csv", *CPU, "--bins", 2, "--column", 0, *flags]
    assert b"\x1b" not in output(*flags, "--plot", "out.svg")
    assert count(*flags)["histograms"][0]["name"].startswith(name)
    shown = name.replace("\n", "\ufffd").replace("\x1b", "\ufffd")
    assert any(text.startswith(shown) for text in ElementTree.parse("out.svg").getroot().itertext())
    rows = list(csv.reader(io.StringIO(output(*flags, "--format", "csv").decode())))
    assert len(set(map(len, rows))) == 1
    assert {cell[:len(name) + 1] for row in rows for cell in row if name in cell} == {"'" + name}
