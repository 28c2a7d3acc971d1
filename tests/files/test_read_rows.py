"""Files as people save them give the clean file's rows, or a message that names the cause."""

import csv
import gzip
import io
import json
import re
import subprocess
import sys
from decimal import Decimal

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordstep.files import FileError, json_rows, lines, read_rows, rows_in, xml_rows

TEXTS = [
    "Noor has 7 shells. How many shells does Noor have?",
    "Zoë’s jar holds 1,200 beads; it cost €3. How many beads are in it?",
    'Tam says "go" and runs 2½ miles. How far does Tam run?',
]
CLEAN = [(f"p{n}", text) for n, text in enumerate(TEXTS)]
OBJECTS = [{"id": name, "text": text} for name, text in CLEAN]
TABLE = [["id", "text"], *map(list, CLEAN)]


def delimited(rows=TABLE, **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(rows)
    return out.getvalue()


def json_lines(objects=OBJECTS):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def parquet(objects):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(objects), out)
    return out.getvalue()


def rows_of(content, name, column=None, layout=None):
    data = content.encode() if isinstance(content, str) else content
    return list(rows_in(io.BytesIO(data), name, column, layout))


def read(*arguments, **keywords):
    """(id, text) for a sound row, and (line, None) for a bad one."""
    return [(row.line, None) if row.error else (row.id, row.text) for row in rows_of(*arguments, **keywords)]


FORMATS = {
    "a.jsonl": json_lines(),
    "a.json": json.dumps(OBJECTS, indent=2, ensure_ascii=False),
    "a.csv": delimited(),
    "a.tsv": delimited(delimiter="\t"),
    "a.txt": "\n".join(TEXTS),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", FORMATS)
def test_any_encoding_and_line_ending_gzipped_or_not_named_or_not(name, encoding):
    for ending in ("\n", "\r\n", "\r"):
        data = FORMATS[name].replace("\n", ending).encode(encoding)
        for content, called in ((data, name), (gzip.compress(data), f"{name}.gz".upper()), (data, "-")):
            assert [row.text for row in rows_of(content, called)] == TEXTS


SAME_ROWS = {
    "semicolons": ("a.csv", delimited(delimiter=";")),
    "tabs called csv": ("a.csv", delimited(delimiter="\t")),
    "tabs called txt": ("a.txt", "Week 3\n" + delimited(delimiter="\t")),
    "tabs with no quoting": ("a.tsv", "".join("\t".join(row) + "\n" for row in TABLE)),
    "separator line": ("a.csv", "sep=;\n" + delimited(delimiter=";")),
    "title": ("a.csv", "Word problems, week 3\n\n" + delimited()),
    "title that is a column name": ("a.csv", "Problem,\n,\n" + delimited()),
    "empty rows": ("a.csv", delimited().replace("\n", "\n\n,\n  \n")),
    "names in capitals": ("a.csv", delimited([[" ID", "Question "], *TABLE[1:]])),
    "columns reversed": ("a.csv", delimited([row[::-1] for row in TABLE])),
    "all quoted and spaced": ("a.csv", delimited(quoting=csv.QUOTE_ALL).replace('","', '", "')),
    "joined tables": ("a.csv", "\ufeff" + delimited(TABLE[:2]) + "\ufeff" + delimited([TABLE[0], *TABLE[2:]])),
    "fenced table": ("a.csv", f"```csv\n{delimited()}```\n"),
    "keys in capitals": ("a.jsonl", json_lines([{"ID": name, "Problem": text} for name, text in CLEAN])),
    "blank lines and a comment": ("a.jsonl", "// week 3\n" + json_lines().replace("\n", "\n \n")),
    "lines called json": ("a.json", json_lines()),
    "list called jsonl": ("a.jsonl", json.dumps(OBJECTS)),
    "list with an object a line": ("a.json", "[" + json_lines().replace("\n", ",\n") + "]"),
    "indented objects in a row": ("a.jsonl", "\n".join(json.dumps(each, indent=1) for each in OBJECTS)),
    "wrapped list": ("a.json", json.dumps({"tags": ["a"], "data": OBJECTS}, indent=1)),
    "wrapped list on one line": ("a.json", json.dumps({"data": OBJECTS})),
    "list with trailing commas": (
        "a.json",
        json.dumps(OBJECTS, indent=1).replace('"\n', '",\n').replace("\n]", ",\n]"),
    ),
    "lines with trailing commas": ("a.jsonl", json_lines().replace("}", ",}")),
    "list with NaN": ("a.json", json.dumps([{**each, "score": float("nan")} for each in OBJECTS])),
    "list with a comment": ("a.json", json.dumps(OBJECTS, indent=1).replace("[", "[\n // week 3", 1)),
    "line break in the header": ("a.csv", delimited([[*row, "set\nby" if row[0] == "id" else ""] for row in TABLE])),
    "input and target": ("a.json", json.dumps({"examples": [{"id": n, "input": t, "target": "1"} for n, t in CLEAN]})),
    "fenced list": ("a.json", f"```json\n{json.dumps(OBJECTS)}\n```"),
    "xlsx": ("a.xlsx", workbook(TABLE)),
    "xlsx with notes and a title": ("a.xlsx", workbook([["Notes"]], [["Week 3"], [], *([None, *r] for r in TABLE)])),
    "parquet": ("a.parquet", parquet(OBJECTS)),
    "parquet gzipped": ("a.parquet.gz", gzip.compress(parquet(OBJECTS))),
}


@pytest.mark.parametrize("form", SAME_ROWS)
def test_gives_the_clean_rows(form):
    name, content = SAME_ROWS[form]
    assert read(content, name) == CLEAN


def test_a_row_with_no_id_is_known_by_its_place_whatever_lies_between():
    assert read("Title\n\ntext\nA, b?\n\nC?\n", "a.csv") == [("1", "A, b?"), ("2", "C?")]
    assert read('{"id": 0, "text": "A"}\n\n"B"\n', "a.jsonl") == [(0, "A"), ("2", "B")]


def test_column_names_another_field_and_settles_a_rivalry():
    assert read("Prompt,text\nA?,B?\n", "a.csv", "prompt") == [("1", "A?")]
    assert read('{"question": "A?", "text": "B?"}', "a.jsonl", "Question") == [("1", "A?")]


def test_a_body_goes_before_its_question():
    assert read('[{"Body": "Tam has 2 figs.", "Question": "How many?"}]', "-") == [("1", "Tam has 2 figs. How many?")]


def test_no_field_holds_a_float():
    objects = [{"text": "A?", "answer": 0.1}]
    for content in (json_lines(objects), parquet(objects), workbook([["text", "answer"], ["A?", 0.1]])):
        assert rows_of(content, "-")[0].fields["answer"] in ("0.1", Decimal("0.1"))


def test_a_line_break_inside_a_cell_stays_and_later_lines_keep_their_numbers():
    rows = rows_of('id,text\r\na,"A.\r\nB?"\r\nb,C?\r\n', "a.csv")
    assert [(row.line, row.text) for row in rows] == [(2, "A.\nB?"), (4, "C?")]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("A has 2.\nHow many?\n\nB has 3. How many?\n", ["A has 2.\nHow many?", "B has 3. How many?"]),
        ("Who won?\nOptions:\n(A) Tam\n(B) Bo\n\nC?\n", ["Who won?\nOptions:\n(A) Tam\n(B) Bo", "C?"]),
        ("A?\nB?\n\nC?\n", ["A?", "B?", "C?"]),
        ("Find A.\nFind B.\n\nFind C.\n", ["Find A.", "Find B.", "Find C."]),
        ("Find A.\nB?\n", ["Find A.", "B?"]),
        ("A ate 2.\nA ate 3. Sum?\n\nB has 4.\nFind it.\n", ["A ate 2.\nA ate 3. Sum?", "B has 4.\nFind it."]),
        ("A ate 2 figs and\nthen 3 figs. How many?\nB?\n", ["A ate 2 figs and\nthen 3 figs. How many?", "B?"]),
        ("1. A ate 2.\nA ate 3. Sum?\n2. B?\n", ["1. A ate 2.\nA ate 3. Sum?", "2. B?"]),
        ("A has 9. How many?\nA ate 2.\n\nB?\n", ["A has 9. How many?\nA ate 2.", "B?"]),
        ("What is 7 / 3?\nRound to a whole.\nB?\n", ["What is 7 / 3?\nRound to a whole.", "B?"]),
        ("Week 3\nA has 2. How many?\nB?\n", ["Week 3", "A has 2. How many?", "B?"]),
        ("A has 2.\nB has 3.\n", ["A has 2.", "B has 3."]),
        ("Tam solves a quiz, problem, and riddle.\n", ["Tam solves a quiz, problem, and riddle."]),
        ("[1] A?\n[2] B?\n", ["[1] A?", "[2] B?"]),
    ],
)
def test_plain_text_has_a_problem_a_line_unless_it_is_clearly_in_paragraphs(content, texts):
    assert [row.text for row in rows_of(content, "a.txt")] == texts


@pytest.mark.parametrize(
    "half",
    [
        "Bo ate 2 figs.\nBo ate 3 figs. How many in all?\n",
        "Bo ate 2 figs\nBo ate 3 figs. How many in all?\n",
        "Bo has 9 figs. How many are left?\nHe ate 2.\n",
    ],
)
def test_lines_that_may_be_one_problem_or_several_are_an_error(half):
    first, doubt = rows_of(f"A?\n{half}", "a.txt")
    assert (first.text, doubt.line) == ("A?", 2)
    assert "may be one problem or several" in doubt.error


def test_a_story_and_its_question_parted_by_a_blank_line_are_an_error():
    assert read("Bo ate 2 figs.\n\nBo ate 3 figs. Find the total.\n\nB?\n", "a.txt") == [(1, None), ("2", "B?")]


def test_each_line_may_have_its_own_encoding():
    content = b"A?\n" * 5000 + "£5 or ½?\n".encode("cp1252") + "¢ or ½?\n".encode()
    assert [row.text for row in rows_of(content, "a.txt")[-2:]] == ["£5 or ½?", "¢ or ½?"]


@pytest.mark.parametrize("text", ["£5", "Jon has €2.500?", "12 × 3 ÷ ½ = ?", "…“£4”?", "€€€"])
def test_symbols_do_not_tell_against_an_encoding(text):
    marked = ("\ufeff" + text).encode("utf-16-be")
    for content in (text.encode(), text.encode("cp1252"), marked):
        assert [row.text for row in rows_of(content, "a.txt")] == [text]


def test_a_quoted_cell_may_have_thousands_of_lines():
    rows = rows_of(delimited([["text", "claim"], ["A?", "So, no.\n" * 3000], ["B?", "2"]]), "a.csv")
    assert [(row.line, row.text) for row in rows] == [(2, "A?"), (3003, "B?")]


def test_a_path_reaches_into_objects_and_lists():
    content = '{"Item": {"Prompt": "A?"}, "runs": [{"out": "7"}], "a.b": "8", "a": {"b": "9"}}'
    (row,) = rows_of(content, "a.jsonl", "item.prompt")
    assert (row.text, row.cell("runs.0.out"), row.cell("a.b")) == ("A?", "7", "8")
    assert row.first_of(["runs.1.out"]) is None


def test_a_context_is_part_of_the_problem_only_if_it_is_prose():
    rows = [{"context": "Tam has 2.", "question": "How many?"}, {"context": "shopping", "question": "A?"}]
    assert read(json_lines(rows), "-") == [("1", "Tam has 2. How many?"), ("2", "A?")]


def test_an_input_beside_an_instruction_is_not_taken_for_the_problem():
    assert read('{"instruction": "Double it.", "input": "What is 2 + 3?", "target": "10"}', "-") == [(1, None)]


def test_parquet_with_nanoseconds_opens_without_pandas(tmp_path):
    times = pyarrow.array([1], pyarrow.timestamp("ns"))
    columns = {"text": ["A?"], "at": times, "took": pyarrow.array([1], pyarrow.duration("ns"))}
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    (tmp_path / "pandas.py").write_text("raise ImportError")
    script = "from wordstep.files import read_rows; print([row.text for row in read_rows('a.parquet')])"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "['A?']\n"


@pytest.fixture
def small_limits(monkeypatch):
    for module in (lines, json_rows, xml_rows):
        for name, limit in (("PIECE", 50), ("LONGEST_ROW", 400), ("LONGEST_SKIP", 4000)):
            monkeypatch.setattr(module, name, limit, raising=False)


@pytest.mark.parametrize("dump", [json.dumps, json_lines])
def test_the_row_after_an_oversized_one_is_kept(small_limits, dump):
    rows = rows_of(dump([{"text": "a " * 1000}, {"text": "B?"}]), "a.json")
    assert [(row.text, bool(row.error)) for row in rows] == [("", True), ("B?", False)]


@pytest.mark.parametrize(
    "opening", ['[{"text": "', '{"text": "', '{"data": [{"text": "', "<ProblemSet><Problem><Body>"]
)
def test_a_row_that_expands_without_end_is_given_up_early(small_limits, opening):
    stream = io.BufferedReader(io.BytesIO(gzip.compress(opening.encode() + b"a" * 3_000_000, compresslevel=0)))
    with pytest.raises(FileError, match="within"):
        list(rows_in(stream, "a.gz", None, None))
    assert stream.tell() < 1_000_000


def test_a_list_with_bad_syntax_gives_the_rows_before_it_and_then_the_line():
    sound, rest = rows_of('[\n{"text": "A?"},\n{"text": oops},\n{"text": "B?"}\n]', "a.json")
    assert (sound.text, rest.cut_off) == ("A?", True)
    assert "not valid JSON at line 3" in rest.error


def test_layout_overrides_the_guess():
    assert read("Find A.\nB?\n", "a.txt", layout="paragraphs") == [("1", "Find A.\nB?")]
    assert read("A, b?\n", "a.csv", layout="lines") == [("1", "A, b?")]


GOOD = '{"id": "z", "text": "Z?"}'


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("a.jsonl", f'{{"text": "A\n{GOOD}\n', 1, "not valid JSON"),
        ("a.jsonl", f"{GOOD}\n\nnonsense\n{GOOD}\n", 3, "not valid JSON"),
        ("a.jsonl", f"[1, 2]\n{GOOD}\n", 1, "not a JSON object"),
        ("a.jsonl", f'{{"prompt": "A"}}\n{GOOD}\n', 1, "(found: prompt)"),
        ("a.jsonl", f'{{"text": null}}\n{GOOD}\n', 1, '"text" is empty'),
        ("a.jsonl", f'{{"text": 7}}\n{GOOD}\n', 1, "does not hold text"),
        ("a.jsonl", f'{{"text": NaN}}\n{GOOD}\n', 1, '"text" is empty'),
        ("a.jsonl", f'{{"text": "A", "question": "B"}}\n{GOOD}\n', 1, "text or question"),
        ("a.jsonl", f'{{"text": "A", "Text": "B"}}\n{GOOD}\n', 1, "given twice"),
        ("a.jsonl", f"{GOOD}\n{'[' * 100_000}\n{GOOD}\n", 2, "nested too deeply"),
        ("a.jsonl", f'{{"text": "A", "text": "B"}}\n{GOOD}\n', 1, "given twice"),
        ("a.csv", "id,text\na,Tam has number0 figs. How many?\nz,Z?\n", 2, 'placeholder "number0"'),
        ("a.csv", "id,text,note\na,What is 5 plus 1,200?\nz,Z?\n", 2, "run on into the next cell"),
        ("a.csv", "text,id\nTam ate 2 figs.\nTam ate 3 figs. How many in all?,a\nZ?,z\n", 3, "go on from line 2"),
        ("a.json", f"[\n{GOOD},\nnull,\n{GOOD}\n]", 3, "not a JSON object"),
        ("a.csv", "id,text\na,Tam has 1,200 figs.\nz,Z?\n", 2, "3 cells under 2"),
        ("a.csv", 'id,text\na,"A\nz,Z?\n', 2, "not closed"),
        ("a.csv", 'id,text\na,"A\nz,"Z?"\n', 2, "not closed"),
        ("a.csv", "id,text\na\nz,Z?\n", 2, '"text" is empty'),
        ("a.xlsx", workbook([[], ["id", "text"], ["a"], ["z", "Z?"]]), 3, '"text" is empty'),
        ("a.parquet", parquet([{"id": "a", "text": None}, {"id": "z", "text": "Z?"}]), 1, '"text" is empty'),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_row_has_its_line_and_its_cause_and_the_rest_go_on(name, content, line, cause):
    rows = rows_of(content, name)
    (bad,) = [row for row in rows if row.error]
    assert bad.line == line
    assert cause in bad.error
    assert (rows[-1].id, rows[-1].text) == ("z", "Z?")


def test_an_overlong_row_is_an_error_and_the_next_is_read(monkeypatch):
    monkeypatch.setattr(lines, "PIECE", 16)
    monkeypatch.setattr(lines, "LONGEST_ROW", 40)
    assert read(f"{'a' * 30}?\n{'b' * 500}?\nC?\n", "a.txt") == [("1", f"{'a' * 30}?"), (2, None), ("3", "C?")]


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(json_lines(OBJECTS * 50).encode())[:-9],
        json.dumps(OBJECTS)[:-1],
        json.dumps(OBJECTS)[:-9],
    ],
    ids=["gzip", "between rows", "in a row"],
)
def test_a_file_that_is_cut_off_gives_its_sound_rows_and_then_says_so(content):
    *sound, last = rows_of(content, "-")
    assert [(row.id, row.text) for row in sound[:2]] == CLEAN[:2]
    assert not any(row.error for row in sound)
    assert last.error


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id;Prompt\n1;A?\n", "No column is named text, question or problem (found: id, Prompt)"),
        ("a.csv", "text,question\nA,B\n", "could be in the columns text or question"),
        ("a.csv", "text,Text\nA,B\n", "Two columns"),
        ("a.xlsx", workbook(TABLE, TABLE), "each hold problems"),
        ("a.xlsx", workbook([["id", "prompt"]]), "(found: id, prompt)"),
        ("a.xlsx", workbook(TABLE)[:200], "not a sound xlsx"),
        ("a.parquet", parquet([{"prompt": "A"}]), "(found: prompt)"),
        ("a.parquet", parquet(OBJECTS)[:-20], "not a sound Parquet"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(99), "old or password-protected"),
        ("a.jsonl", json_lines().encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        ("a.bin", bytes(range(256)), "not text"),
        ("a.gz", b"\x1f\x8bnonsense, at length", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_readable_rows_names_itself_and_the_cause(name, content, cause):
    with pytest.raises(FileError, match=f"^{name}: .*{re.escape(cause)}"):
        rows_of(content, name)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(FileError, match=re.escape(str(path))):
            list(read_rows(path))


@pytest.mark.parametrize(("module", "form"), [("openpyxl", "xlsx"), ("pyarrow", "parquet")])
def test_a_missing_extra_is_named(monkeypatch, module, form):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(FileError, match=rf'pip install "\.\[{form}\]"'):
        rows_of(SAME_ROWS[form][1], "-")


@pytest.mark.parametrize("name", FORMATS)
def test_an_empty_file_has_no_rows(name):
    assert rows_of(b"", name) == rows_of(b"\n \n", name) == []


@pytest.mark.parametrize(
    "content",
    [json_lines(OBJECTS * 15_000), json.dumps(OBJECTS * 15_000), delimited(TABLE * 15_000), "A has 1. Or?\n" * 300_000],
    ids=["jsonl", "json on one line", "csv", "txt"],
)
def test_the_first_row_comes_before_most_of_the_file_is_read(content):
    stream = io.BufferedReader(io.BytesIO(content.encode()))
    assert next(rows_in(stream, "-", None, None)).error is None
    assert stream.tell() < len(content) * 3 // 4


@given(st.lists(st.text(), min_size=1), st.sampled_from([None, 1]), st.booleans())
def test_any_texts_survive_a_json_list_however_it_is_cut(texts, indent, ascii_only):
    texts = [text.replace("\ufeff", "") for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "PIECE", 7)
        content = json.dumps([{"text": text} for text in texts], indent=indent, ensure_ascii=ascii_only)
        assert [row.text for row in rows_of(content, "a.json")] == texts


@given(st.lists(st.text('ab ,;"\t\n|é').map("x{}x".format), min_size=1), st.sampled_from(",;\t|"))
def test_any_texts_survive_a_table(texts, separator):
    content = delimited([["id", "text"], *enumerate(texts)], delimiter=separator)
    assert [row.text for row in rows_of(content, "a.csv")] == texts


SAMPLES = [content if isinstance(content, bytes) else content.encode() for _, content in SAME_ROWS.values()]


@given(st.sampled_from(SAMPLES), st.sampled_from([*FORMATS]), st.data())
def test_a_damaged_file_gives_rows_or_a_file_error(sample, name, data):
    start = data.draw(st.integers(0, len(sample)))
    damage = data.draw(st.binary(max_size=8) | st.text('[]{}",\n\\\0', max_size=4).map(str.encode))
    try:
        rows = rows_of(sample[:start] + damage + sample[start + data.draw(st.integers(0, 20)) :], name)
    except FileError as error:
        assert str(error).startswith(f"{name}: ")
    else:
        assert all(isinstance(row.text, str) and row.line >= 1 for row in rows)
        assert [row.line for row in rows] == sorted(row.line for row in rows)
