"""Columns of CSV and other text, as people save them."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tool import CPU, DEVICES, count, expect_failure, histogram, output, run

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


@pytest.mark.parametrize("name, saved_as, flag", [
    ("Área", "utf-8", None), ("Área", "utf-8-sig", None), ("Área", "utf-16", None), ("Área", "cp1252", None),
    ("Größe €", "cp1252", "windows-1252"), ("Площадь", "cp1251", "CP1251"), ("面積", "shift_jis", "Shift_JIS"),
    ("Área", "utf-16-le", "UTF-16LE"), ("Área", "utf-16-be", "UTF-16BE"), ("Área", "utf-32", "UTF-32"),
    ("Área", "utf-8-sig", "utf-8"),
])
def test_a_name_is_read_in_its_encoding_from_a_file_or_a_pipe(name, saved_as, flag):
    text = f"{name},n\r\n1.5,1\r\n-2.25,2\r\n1200,3\r\n".encode(saved_as)
    flags = ["--column", name, *(["--encoding", flag] if flag else [])]
    got = read(text, *flags)
    assert (got["name"], summary(got)) == (name, [3, -2.25, 1200, 399.75])
    assert histogram("-", "--stats", *CPU, *flags, stdin=text) == got


@pytest.mark.parametrize("text, flags", [
    ("\ufeff1,a\n1234,é\n".encode("utf-16-be"), []),
    ("\ufeff1,a\n1234,é\n".encode("utf-16-le"), ["--encoding", "UTF-16LE"]),
    (b"\xef\xbb\xbf1,a\n1234,\xe9\n", []), ("1;a\n1’234;é\n".encode("cp1252"), []),
])
def test_a_byte_order_mark_and_a_typographic_apostrophe_lose_no_number(text, flags):
    assert summary(read(text, *flags)) == [2, 1, 1234, 617.5]


@pytest.mark.parametrize("name, typed", [
    ("Área", "área"), ("A\u0301rea", "área"), ("Größe", "GRÖSSE"), ("ΌΓΚΟΣ", "όγκος"),
])
def test_a_name_matches_in_any_letter_case_of_any_script(name, typed):
    text = f"Area,{name}\n1,2\n"
    assert read(text, "--column", typed)["stats"]["max"] == 2
    assert read(text, "--column", 0, "--column", 1, "--select", typed)["name"] == name


def test_the_encoding_holds_for_the_mask_and_the_weights_too():
    Path("mask").write_bytes("1\n0\n".encode("utf-16-le"))
    got = read("x,€\n1,5\n2,7\n".encode("utf-16-le"), "--encoding", "UTF-16LE", "--column", "x", "--bins", 1,
               "--weights", "in.csv", "--weights-column", "€", "--mask", "mask")
    assert got["sumw"] == [5]


def test_a_missing_name_that_latin_1_may_have_spoilt_points_to_the_flag():
    Path("in.csv").write_bytes("n,Preis € ›\n1,2\n".encode("cp1252"))
    expect_failure(1, ["no column 'Preis € ›'", "1 'Preis ? ?'", "Latin-1", "--encoding windows-1252"],
                   "in.csv", *CPU, "--column", "Preis € ›")
    for flags in ["--column", "mass"], ["--column", "€", "--encoding", "windows-1252"]:
        message = run("in.csv", *CPU, *flags).stderr
        assert b"no column" in message and b"--encoding" not in message


@pytest.mark.parametrize("text, encoding, words", [
    (b"1\n", "klingon", ["--encoding: 'klingon' is unknown"]), (b"\xe9\n1\n", "UTF-8", ["in.csv", "not text in UTF-8"]),
    (b"1\n2\x83", "Shift_JIS", ["not text in Shift_JIS"]), (b"1\0\n\0002", "UTF-16LE", ["not text in UTF-16LE"]),
    ("1\n23".encode("utf-16")[:-1], None, ["not text in UTF-16"]), (b"\xfe\xff\0001\0", None, ["not text in UTF-16"]),
    (b"\xff\xfe1\0\0\xd8", None, ["not text in UTF-16"]), ("1\n".encode("utf-16-le"), None, ["not text", "--encoding"]),
    (b"1\n2\0", None, ["not text"]), (b"1\n2\xe9", None, ["line 2", "'2é'"]),
])
def test_bytes_that_are_not_of_the_encoding_are_refused_up_to_the_last(text, encoding, words):
    Path("in.csv").write_bytes(text)
    expect_failure(1, words, "in.csv", *CPU, *(["--encoding", encoding] if encoding else []))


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


@pytest.mark.parametrize("text, column, expected", [
    ("Area,\n425,1\n181,2\n", "Area", [2, 181, 425, 303]), ("Area,\n425,1\n181,2\n", 0, [2, 181, 425, 303]),
    ("# note\n" * 1500 + PLAIN, "Size", [3, -2.25, 1200, 399.75]),
    ("#run 17\n" * 1500 + PLAIN, 1, [3, -2.25, 1200, 399.75]),
    ("#note, more\n" * 1500 + EUROPEAN, 1, [3, -2.25, 1200, 399.75]),
    ('# disks of 5, "inches\n' + PLAIN + '# and, "more\n', "Size", [3, -2.25, 1200, 399.75]),
    ("# x,y\n1,5\n2,7\n", 0, [2, 1, 2, 1.5]), ("a,2019\nb,2021\n", 1, [2, 2019, 2021, 2020]),
    ("x\n9007199254740992\n-1152921504606846976\n1e22\n", "x", [3, -2.0 ** 60, 1e22, pytest.approx(3.33295e21)]),
], ids=range(9))
def test_comments_and_unnamed_columns_change_no_number(text, column, expected):
    assert summary(read(text, "--column", column)) == expected


@pytest.mark.parametrize("text, column, words", [
    ("# my data\n1,5\n2,7\n30,12\n4,100\n", 0, ["line 2", "--delimiter"]),
    ("country,2023,2024\nA,1,2\nB,2,3\n", 2, ["line 1", "header or data"]),
    ("2023;2024\n1;2\n", 1, ["line 1", "header or data"]),
    (",0,1\n0,0.5,7\n1,2.5,8\n", 1, ["line 1", "header or data"]),
    ("x,y\n1,a\n#DIV/0!,b\n3,c\n", "x", ["line 3", "#DIV/0!"]), ("1\n#NAME?\n3\n", 0, ["line 2", "#NAME?"]),
    ("x,y\n#REF!,#REF!\n1,2\n", 0, ["line 2"]),
    ("x;y\n1;a\n#NV;b\n", "x", ["line 3", "#NV"]), ("x\n1\n9007199254740993\n", "x", ["line 3", "2^53"]),
    ("x;y\n-9 007 199 254 740 993;a\n", "x", ["line 2", "2^53"]), ("a,b,\n1,5,2,\n", "a", ["line 2", "cells"]),
])
def test_no_row_is_dropped_added_or_rounded_in_silence(text, column, words):
    Path("in.csv").write_text(text)
    expect_failure(1, words, "in.csv", *CPU, "--column", column)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("cells, flags", [
    ([f"0.{i}" for i in range(10)], ["--range", "0:1"]),
    ([f"{i / 100 - 0.35:.2f}" for i in range(70)], ["--range=-0.35:0.35"]),
    ([f"{i}e-9" for i in range(1001, 1031)], ["--range", "1.001e-6:1.031e-6"]),
    ([f"1e{i}" for i in range(-7, 5)], ["--log", "--range", "1e-7:1e5"]),
], ids=range(4))
def test_a_number_that_is_typed_as_an_edge_is_on_it(cells, flags, device):
    got = histogram("-", "--bins", len(cells), *flags, *device, stdin="\n".join(cells).encode())
    assert (got["counts"], got["edges"][:-1]) == ([1] * len(cells), list(map(float, cells)))


def test_an_automatic_range_has_decimal_edges_too():
    assert read("\n".join(f"{i / 10:.1f}" for i in range(1, 12)), "--bins", 10)["counts"] == [1] * 9 + [2]


def test_the_headings_of_csv_are_distinct():
    Path("in.csv").write_text("lo,bin,lo.1\n1,2,3\n")
    flags = ["in.csv", *CPU, "--format", "csv"]
    assert output(*flags, "--column", "lo").split()[0] == b"bin,lo,hi,lo.1"
    assert output(*flags, "--column", "bin").split()[0] == b"bin,lo,hi,bin.1"
    assert output(*flags, "--column", 0, "--column", 0, "--joint").startswith(b"bin,lo lo,lo hi,lo lo.1,lo hi.1,count")
