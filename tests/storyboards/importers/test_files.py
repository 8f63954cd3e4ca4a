import random

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers import read_comic, read_file, read_screenplay
from storyboards.importers.files import decode

TEXT = "INT. CAFÉ - DAY\n\nZoë’s late. 花子 waits.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_unicode_and_line_end_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == (TEXT, [])


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1252", "Zoë waits."),
        ("cp1252", "It’s late — “very” late… and £5."),
        ("cp1250", "Łukasz otwiera drzwi. Gęś śpi."),
        ("cp1250", "Jiří otevře dveře a čeká."),
        ("cp1251", "Маша ждёт."),
        ("cp1253", "Η Μαρία ανοίγει την πόρτα."),
        ("cp1254", "Ayşe kapıyı açar."),
        ("cp1255", "דנה פותחת את הדלת."),
        ("cp1256", "تفتح ليلى الباب."),
        ("cp932", "花子はドアを開ける。"),
        ("cp932", "病院"),
        ("gbk", "小明打开了门。"),
        ("cp949", "민수가 문을 연다."),
        ("cp950", "小明打開了門。"),
        ("mac_roman", "Renée ouvre la fenêtre."),
    ],
)
def test_one_line_is_enough_to_tell_a_code_page(encoding, line):
    screenplay = read_screenplay(f"INT. ROOM - DAY\n\n{line}\n".encode(encoding))
    assert screenplay.scenes[0].description == line
    assert [warning.line for warning in screenplay.warnings] == [3]


def test_text_comes_out_storable_and_composed():
    data = "Zoe\u0308\0 \ud800waits\xa0here.".encode("utf-16", "surrogatepass")
    assert decode(data, encoding="utf-16")[0] == "Zoë waits here."


@pytest.mark.parametrize("reader", [read_screenplay, read_comic])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\nINT. A - DAY", "PDF"),
        (b"PK\x03\x04word/", "Word"),
        (b"{\\rtf1 INT. A - DAY}", "RTF"),
        (random.Random(1).randbytes(2000), "binary"),
        (b"a" * (limits.SCRIPT_BYTES + 1), "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_script_is_refused_with_the_cause(reader, data, cause):
    with pytest.raises(Invalid, match=cause):
        reader(data)


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**31)
    for name, cause in [("missing", "No such file"), (".", "directory"), ("huge", "10 MB")]:
        with pytest.raises(Invalid, match=cause):
            read_file(tmp_path / name)
