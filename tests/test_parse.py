import itertools
import json
import pprint
import re
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import reference
from boards import SAMPLE, SAMPLE_ANSWER, SAMPLE_ROWS, SAMPLE_TEXT, boards, empty
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from solver import Board, BoardError, parse_board, read_board


def between_cells(gap):
    return lambda text: re.sub("(?<=[.#@])(?=[.#@])", gap, text)


# In the order in which they could befall a file, so that any two can be combined.
FORMS = {
    "spaces": between_cells(" "),
    "tabs": between_cells("\t"),
    "commas": lambda text: between_cells(",")(text).replace("5", "5,,,,") + ",,,,\n",
    "semicolons": between_cells("; "),
    "quoted cells": lambda text: re.sub("[^\n]", r'"\g<0>",', text),
    "no-break spaces": between_cells("\xa0"),
    "wide spaces": between_cells("\u3000\u2009\u2800"),
    "ellipsis": lambda text: text.replace("...", "…"),
    "one line": lambda text: text.replace("\n", " "),
    "run together": lambda text: text.replace("\n", "", 4),
    "indented": lambda text: "\n   " + text.replace("\n", "  \n\n   "),
    "title": lambda text: "Sample input #2\n" + text,
    "numbered title": lambda text: "1064\n1. Шлях коня, me@school\n2.\n\n" + text,
    "words round the size": lambda text: text.replace("5", "Test 2, size n = 5 (rows)", 1),
    "remark": lambda text: text + "\nSo... why does test 12 fail, @bob? Thanks...\nImpossible\n",
    "fenced": lambda text: f"```text\n{text}\n```\n",
    "quoted": lambda text: "On 3 May, me@school wrote:\n> > " + text.replace("\n", "\n> > "),
    "full-width": lambda text: text.translate({ord(c): ord(c) + 0xFEE0 for c in "5.#@"}),
    "no final newline": lambda text: text.rstrip("\n"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "line separator": lambda text: text.replace("\n", "\u2028"),
    "ctrl-z": lambda text: text + "\x1a",
    "invisible": lambda text: re.sub("[@#5]", "\u200b\\g<0>\u2060\xad\ufe0f", text),
    "bom": lambda text: "\ufeff" + text,
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_in_each_encoding(form):
    text = FORMS[form](SAMPLE_TEXT)
    assert text != SAMPLE_TEXT
    assert parse_board(text) == SAMPLE
    # UTF-16 with no byte order mark is known only by an ASCII first character.
    for encoding in [name for name in ENCODINGS if text[0].isascii() or name[-1] != "e"]:
        assert parse_board(text.encode(encoding)) == SAMPLE, encoding


def test_any_two_forms_at_once():
    for first, second in itertools.combinations(FORMS, 2):
        text = FORMS[second](FORMS[first](SAMPLE_TEXT))
        assert parse_board(text.encode()) == SAMPLE, (first, second)


@pytest.mark.parametrize("form", ["spaces", "commas", "ellipsis", "indented", "fenced", "remark"])
def test_the_size_line_may_be_left_out(form):
    assert parse_board(FORMS[form](SAMPLE_TEXT[2:])) == SAMPLE


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Пример 2", "cp1251"), ("Exemple n° 2…", "cp1252"), ("例\u30002", "shift_jis")],
)
def test_a_title_in_a_legacy_encoding(title, encoding):
    assert parse_board(f"{title}\n{SAMPLE_TEXT}".encode(encoding)) == SAMPLE


def test_a_word_processors_text_in_a_windows_code_page():
    assert parse_board(("\xa0" + SAMPLE_TEXT.replace("...", "…")).encode("cp1252")) == SAMPLE


@pytest.mark.parametrize(
    "size",
    ["n=5", "Size: 5.", "5x5", "5 5", "2\t5", "5 # rows", "size-5", "5.0", "N = 5\nThe board:"],
)
def test_the_size_among_words_and_numbers(size):
    assert parse_board(size + SAMPLE_TEXT[1:]) == SAMPLE


@pytest.mark.parametrize("form", ["`{}`", "```{}```", "Input: {}", "> {}\nsee test 3", "'{}'"])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_quoting_marks_may_touch_the_board(form, gap):
    assert parse_board(form.format(gap.join(SAMPLE_TEXT.split()))) == SAMPLE


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("@,,.,.\n.,,.,@\n.,,#,.\n", "@.. ..@ .#."),
        ("@;;#;;#\n#;;#;;@\n#;;#;;#\n", "@## ##@ ###"),
        ("board.csv\n@\t\t#\n#\t\t@\nThanks.", "@# #@"),
        ("2,,\n@,,#\n,,\n#,,@\n", "@# #@"),
        ("Size: 2,,\n@,#,\n#,@,\n,,\n", "@# #@"),
        ("@,,.,.,.\n,,,,\n.,,.,@,.\n.,,.,.,.\n.,,.,.,.\n", "@... ..@. .... ...."),
        ("Task 3\nBFS\nC++\nNew\n2\n@.\n.@", "@. .@"),
        ("Test 2\nC#\nF#\n2\n@.\n.@\nTest 2\nis\nok", "@. .@"),
    ],
)
def test_spacers_and_titles_that_are_no_part_of_the_board(text, rows):
    assert parse_board(text).rows == tuple(rows.split())


@pytest.mark.parametrize("show", [repr, json.dumps, partial(pprint.pformat, width=30)])
@pytest.mark.parametrize("form", ["{}", "Out[3]: {}", "5\n>>> grid\n{}\nwhy?", "grid = {}"])
def test_what_python_prints_for_rows(show, form):
    cells = [list(row) for row in SAMPLE_ROWS]
    for rows in (SAMPLE.rows, SAMPLE_ROWS, cells, SAMPLE_TEXT.splitlines(keepends=True)):
        assert parse_board(form.format(show(rows))) == SAMPLE


@pytest.mark.parametrize("form", ["ellipsis", "fenced", "remark", "crlf", "full-width"])
def test_the_size_and_the_line_breaks_may_both_be_lost(form):
    assert parse_board(FORMS[form](" ".join(SAMPLE_ROWS) + "\n")) == SAMPLE


def test_a_row_that_could_be_a_board_is_still_a_row():
    assert parse_board("@. .@\n.. ..\n.. ..\n.. ..").rows == ("@..@", "....", "....", "....")


def with_row(index, row):
    return "5\n" + "\n".join([*SAMPLE_ROWS[:index], row, *SAMPLE_ROWS[index + 1 :]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: found nothing"),
        (" \n\n", "1:1: found nothing"),
        ("3\n000\n010\n000", "1:1: found 0 marks"),
        (SAMPLE_TEXT[:-6], "5:6: found the end after 4 rows, expected 5"),
        (SAMPLE_ANSWER, "3:2: found 6 marks (@), expected 2; is this an answer"),
        (with_row(0, "@...."), "2:1: found 1 mark (@)"),
        (with_row(0, "....."), "1:1: found 0 marks (@)"),
        (with_row(0, "o..@@"), "2:1: found 'o', expected . # or @"),
        ("Title\n" + with_row(0, "@.o@."), "3:3: found 'o'"),
        (with_row(2, "…x."), "4:2: found 'x'"),
        (with_row(1, "..#\u200b."), "3:1: found 4 cells on this line"),
        ("2\n@,.,a remark\n.,@,another", "2:5: found 'a'"),
        ("Test 2\n" + SAMPLE_TEXT[2:], "2:1: found 5 cells on this line, expected 2 in a row, as"),
        ("3\n@00\n000\n00@", "2:2: found '0'"),
        (with_row(1, "\x1b[2J."), "3:1: found U+001B (ESCAPE)"),
        (with_row(1, "..\x1f##."), "3:3: found U+001F"),
        (with_row(1, "..##.\x1a"), "3:6: found U+001A (CTRL-Z)"),
        (with_row(1, "..#é.").encode("cp1252"), "3:4: found byte 0xE9"),
        (with_row(1, "..#o.").replace("\n", "\r\n"), "3:4: found 'o'"),
        ("5\n@..@\n...##.\n.....\n.....\n.....\n", "2:1: found 4 cells on this line, expected 5"),
        ("5 @..@ ...##. ..... ..... .....", "1:3: found a gap inside a row"),
        ("5 @..@. ..#o. ..... ..... .....", "1:12: found 'o'"),
        ("5 @..@. ..##. ..... ..... ..... .....", "1:3: found 30 cells"),
        ("4" + SAMPLE_TEXT[1:], "2:1: found 5 cells on this line, expected 4"),
        ("5 x 4" + SAMPLE_TEXT[1:], "2:1: found 5 cells on this line, expected 4"),
        ("n = -" + SAMPLE_TEXT, "1:5: found size -5"),
        ("2." + SAMPLE_TEXT, "1:1: found size 2.5"),
        ("1\n@\n", "1:1: found size 1, expected 2 to 1,000"),
        ("1001" + SAMPLE_TEXT[1:], "1:1: found size 1001, expected 2 to 1,000"),
        ("9" * 5000 + SAMPLE_TEXT[1:], "1:1: found size 999"),
        ("@@" + "." * 999, "1:1: found 1,001 cells on this line, expected a row of 2 to 1,000"),
        (SAMPLE_TEXT * 2, '8:1: found "@..@." after the 5 rows'),
        (SAMPLE_TEXT[2:] + SAMPLE_TEXT, '7:1: found "@..@." after the 5 rows'),
        (with_row(0, "@.o@.") + "\n" + SAMPLE_TEXT, "1:1: found another board, of size 5"),
        ("3\n@oo\nooo\noo@\n" + SAMPLE_TEXT, "1:1: found another board, of size 3"),
        ("Input: 3 @.. ..@ ...\n" + SAMPLE_TEXT, "1:1: found another board, of size 3"),
        (SAMPLE_TEXT + "3\n@oo\nooo\noo@\n", "7:1: found another board, of size 3"),
        (SAMPLE_TEXT + "why?\n..o..", '8:1: found "..o.." after the 5 rows'),
        (SAMPLE_TEXT + "@ooo@", '7:1: found "@ooo@"'),
        (SAMPLE_TEXT + "or else it could be .@..@ here", '7:1: found "or else'),
        (SAMPLE_TEXT + "x\n" * 10_002, "10008:1: found more than 10,000 lines"),
        ("@,,#,\n,,,\n,,,\n,#,,@\n", "1:2: found an empty field, expected a dot in every open"),
        ("Sheet 2\n@\t\t#\n\t\t\n#\t\t@\n", "2:2: found an empty field"),
        ("3\n@;;.\n.;.;.\n.;.;@\n", "2:2: found an empty field"),
        ("3\n@,,\n,,\n,,@\n", "2:2: found an empty field"),
        ('"@","","."\n"","",""\n".","","@"\n', "1:4: found an empty field"),
        ("board.csv\n@,#,,\n#,@,,\n,,,\n,,,\n", "2:4: found an empty field"),
        ("@,#,,\n#,@,,\n,,,\n,,,\nThanks...", "1:4: found an empty field"),
        ("Sheet 2\n@,#,,\n#,@,,\n,,,\n,,,\n", "2:4: found an empty field"),
        ("@,,#\n,#,@\n", "1:2: found an empty field"),
        ("board.txt\n@ #\n   \n# @\n", "2:2: found a space"),
        (SAMPLE_TEXT + "or else it could be ..##. here", '7:1: found "or else'),
        ("5\n.....\n..#..\n" + SAMPLE_TEXT, "1:1: found another board, of size 5"),
        ("3\n@.o\n.o.\no..\n" + SAMPLE_TEXT, "1:1: found another board, of size 3"),
        (",0,1,2\n0,@,.,.\n1,.,.,@\n2,.,.,.", "2:1: found numbered rows or columns"),
        ("3 @..\n2 ..@\n1 ...", "1:1: found numbered rows or columns"),
        ("0,1,2\n@,.,.\n.,.,@\n.,.,.", "1:1: found numbered rows or columns"),
        (str(np.array(SAMPLE_ROWS)), "1:1: found a printed NumPy array"),
        (repr(np.array([list(row) for row in SAMPLE_ROWS])), "1:6: found a printed NumPy array"),
        ("['@..', '.o@', '...']", "1:11: found 'o'"),
        ("4\n['@..', '..@', '...']", "2:3: found 3 cells"),
        (SAMPLE_TEXT + "Output\n" + SAMPLE_ANSWER, "8:1: found a board together with its answer"),
        (SAMPLE_ANSWER + SAMPLE_TEXT, "3:2: found a board together with its answer"),
        ("3\n@.@  @.@\n...  ...\n...  .@.", "2:6: found a board together with its answer"),
        ("@,#,\n#,@,\n,,\n", "3:1: found an empty field"),
        (SAMPLE_TEXT[2:].replace(".", " "), "1:2: found a space, expected a dot in every open"),
        ("@ #\r\n   \r\n# @", "1:2: found a space"),
        ("@  #\n\n\n#  @\n", "1:2: found a space, expected a dot in every open"),
        ("```\n@  #\n\n\n#  @\n```", "2:2: found a space"),
        ("@ #\n\n# @\n  \n", "1:2: found a space"),
        ("@#\n  # @\n", "2:1: found a space"),
        ("   \n @#\n #@\n", "1:1: found a space"),
        ("@.......\n.......@\n", "1:1: found 2 rows and 8 columns, expected a square board"),
        ("@.\n..\n.@\n", "1:1: found 3 rows and 2 columns, expected a square"),
        ("4 2\n@...\n...@\n", "2:1: found 2 rows and 4 columns, expected a square"),
        ("2 4\n@...\n...@\n", "2:1: found 2 rows and 4 columns, expected a square"),
        ("4 2\n@.\n..\n..\n.@\n", "2:1: found 4 rows and 2 columns, expected a square"),
        ("@.. ..@", "1:1: found 2 rows and 3 columns, expected a square"),
        ("@..@.\n..##.\n..O..\n.....\n.....\n", "3:3: found 'O'"),
        ("@..@.\n..##.\n.....\n.....\n..00.\n", "5:3: found '0'"),
        ("@..@.\n..##.\nooooo\n.....\n.....\n", "3:1: found 'o'"),
        ("@..@.\n..##.\n..O...\n.....\n.....\n", "3:3: found 'O'"),
        ("#,,#,#\n#,,#,@\n#,,é,@\n".encode("cp1252"), "3:4: found byte 0xE9"),
        ("@..@.\n..##.\n.....\n.....\n..O...\n", "5:3: found 'O'"),
        ("Test #a2\n" + SAMPLE_TEXT[2:], "2:1: found 5 cells on this line, expected 2"),
        ("@..@.\n..##.\n..O..\n", "3:3: found 'O'"),
        ("@......@\n........\nSo...", "1:1: found 2 rows and 8 columns"),
        ("@....@...", "1:10: found the end after 1 row, expected 9"),
        ("@...\n........\n...@\n", "2:1: found 8 cells on this line, expected 4"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "3:1: found binary data"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_refusal_gives_the_place_and_the_cause(text, message):
    with pytest.raises(BoardError) as refusal:
        parse_board(text)
    assert str(refusal.value).startswith(f"<text>:{message}")
    assert len(str(refusal.value)) < 130


ROW_TO_A_LINE = {
    name: form for name, form in FORMS.items() if name not in ("one line", "run together")
} | {
    "spacer columns": between_cells(",,"),
    "a first row after words": lambda text: "Input: " + re.sub(r"(?<=\d)\n", " ", text),
    "a title with a row": lambda text: "Case 1: @..@\n" + text,
    "touching quotes": lambda text: f"`{text.strip()}`",
}
PRINTED = [
    lambda text: repr(text.split()),
    lambda text: pprint.pformat([list(row) for row in text.split()], width=40),
]
FIRST_CELL = SimpleNamespace(choice=min)


def outcome(text):
    try:
        return parse_board(text)
    except BoardError as error:
        return str(error)


@settings(max_examples=600)
@given(
    boards(6).filter(lambda board: board.size >= 3),
    st.sampled_from([*ROW_TO_A_LINE.values(), *PRINTED]),
    st.booleans(),
    st.sampled_from("OoxXn"),
    st.randoms(use_true_random=False),
)
# In the first cell, a letter can hide where the board starts. Few drawn examples have that.
@example(Board(["...", "..@", ".@."]), PRINTED[0], False, "o", FIRST_CELL)
@example(
    Board(["...", "..@", ".@."]), ROW_TO_A_LINE["a first row after words"], True, "o", FIRST_CELL
)
@example(Board(["..", "@@"]), ROW_TO_A_LINE["crlf"], True, "o", FIRST_CELL)
def test_a_letter_for_a_cell_is_named_with_its_place(board, form, has_size, letter, rng):
    clean = str(board) if has_size else str(board).partition("\n")[2]
    text = form(clean)
    assume(outcome(text) == board)
    # A cell is a character whose change gives another board of the same size.
    swaps = {".": "#", "#": ".", "\uff0e": "#", "\uff03": "."}
    changed = {
        i: outcome(text[:i] + swaps[c] + text[i + 1 :]) for i, c in enumerate(text) if c in swaps
    }
    cells = [i for i, new in changed.items() if new != board and not isinstance(new, str)]
    assume(cells)
    at = rng.choice(cells)
    lines = (re.sub("[\u200b\u2060\xad\ufe0f\ufeff]", "", text[:at]) + letter).splitlines()
    message = outcome(text[:at] + letter + text[at + 1 :])
    assert message == f"<text>:{len(lines)}:{len(lines[-1])}: found '{letter}', expected . # or @"


@given(
    st.integers(2, 9),
    st.integers(2, 9),
    st.sampled_from(["", "why??", "ok", "Is @@... right?", "My output is:\n@@\n", "yes\nno"]),
)
def test_an_oblong_is_called_that_whatever_remark_follows(height, width, remark):
    assume(height != width)
    rows = ["@@".ljust(width, "."), *["#" * width] * (height - 1)]
    found = f"found {height} rows and {width} columns, expected a square board"
    assert outcome("\n".join([*rows, remark])) == f"<text>:1:1: {found}"


def test_the_limits_are_exact():
    assert parse_board(str(empty(1000))).size == 1000
    full = SAMPLE_TEXT.encode().ljust(16 * 2**20)
    assert parse_board(full) == SAMPLE
    with pytest.raises(BoardError, match="16 MiB"):
        parse_board(full + b" ")


def test_read_board_names_the_file(folder):
    assert read_board("board.in") == read_board(folder / "board.in") == SAMPLE
    (folder / "bad.in").write_text("2\n@x\n")
    with pytest.raises(BoardError, match=r"^bad\.in:2:2:"):
        read_board("bad.in")
    with pytest.raises(FileNotFoundError):
        read_board("missing.in")


@pytest.mark.parametrize("other", [SAMPLE_ROWS, SAMPLE.rows, Path("board.in"), SAMPLE, None])
def test_what_is_no_text_is_named_with_the_ways_to_read_it(other):
    message = rf"^found {type(other).__name__}, expected str or bytes; Board\(rows\).* read_board"
    with pytest.raises(TypeError, match=message):
        parse_board(other)


def test_a_bytearray_and_a_subclass_of_str_are_text():
    assert parse_board(bytearray(SAMPLE_TEXT, "ascii")) == SAMPLE
    assert parse_board(np.str_(SAMPLE_TEXT)) == SAMPLE


@given(boards())
def test_a_board_reads_back_from_its_text(board):
    assert parse_board(str(board)) == board


@st.composite
def damaged_boards(draw):
    data = str(draw(boards(4))).encode(draw(st.sampled_from(ENCODINGS)))
    at = draw(st.integers(0, len(data)))
    patch = draw(st.binary(max_size=2) | st.text("@.#\n\r ,…25", max_size=3).map(str.encode))
    return data[:at] + patch + data[at + draw(st.integers(0, 2)) :]


@settings(max_examples=600)
@given(st.binary() | damaged_boards())
def test_any_bytes_round_trip_or_are_refused(data):
    try:
        board = parse_board(data)
    except BoardError as error:
        message = str(error)
    else:
        assert parse_board(str(board)) == board
        return
    assert re.fullmatch(r"<text>:\d+:\d+: found .+, expected [ -~]+", message)
    assert message.isprintable()


def test_no_board_that_shows_a_space_for_an_open_cell_is_read_as_another():
    for rows in reference.every_board(3):
        text = "".join(row.replace(".", " ").rstrip() + "\n" for row in rows)
        assert " " not in text or isinstance(outcome(text), str), text


@pytest.mark.parametrize("text", ["2\n@ #\n# @", "@# #@", "\n```\n@# #@\n```\n", "@#\n\n#@\n"])
def test_a_board_with_no_open_cell_is_read_where_its_spaces_are_plainly_gaps(text):
    assert parse_board(text).rows == ("@#", "#@")
