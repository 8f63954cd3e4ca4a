import pytest

from media_jobs.common.errors import Invalid
from storyboards.importers.code_pages import guess_code_page
from storyboards.importers.decoding import CODE_PAGES
from storyboards.importers.files import decode

MIXED = "INT. CAFÉ - DAY\r\n\r\nZoë’s late.\r\n".encode() + "It’s.".encode("cp1252")


@pytest.mark.parametrize("line", ["Où ça ? À côté.", "Não há ninguém à mesa."])
def test_a_file_too_short_to_tell_gets_a_warning_whose_remedy_works(line):
    text = f"INT. ROOM - DAY\n\n{line}\n"
    (notice,) = decode(text.encode("cp1252"))[1]
    assert (notice.line, "read as Windows-125" in notice.message) == (3, True)
    assert "the encoding option" in notice.message
    assert decode(text.encode("cp1252"), encoding="Windows-1252") == (text, [])


@pytest.mark.parametrize(
    "data",
    [
        MIXED,
        b"\xef\xbb\xbf" + MIXED,
        "Zoë \ud800waits.".encode("utf-16", "surrogatepass"),
        "Zoë waits.".encode("utf-16")[:-1],
        "Zoë waits…".encode()[:-1],
        "BMX café".encode("cp1252"),
    ],
)
def test_a_mixed_or_damaged_file_is_never_read_without_a_warning(data):
    (notice,) = decode(data)[1]
    assert "had to be guessed" in notice.message


@pytest.mark.parametrize("text", ["BMX KIDS\n", "OTTO\nZoë!\n", "MZ\n"])
def test_text_that_starts_like_a_binary_format_is_read(text):
    assert decode(text.encode()) == (text, [])


def test_the_only_accent_may_come_late():
    text = "She waits.\n" * 30_000 + "Zoë too.\n"
    assert decode(text.encode()) == (text, [])
    read, (notice,) = decode(text.encode("cp1252"))
    assert (read == text, notice.line) == (True, 30_001)


@pytest.mark.parametrize(
    ("declared", "actual", "words"),
    [
        ("windows-1250", "cp1250", "Győr"),
        ("ISO-8859-2", "iso8859-2", "Śpiewa źle, aż ściąga płaszcz."),
        ("ISO-8859-5", "iso8859-5", "Привет, мир."),
        ("ISO-8859-15", "iso8859-15", "Un œuf à 5 €."),
        ("KOI8-R", "koi8-r", "Привет, мир."),
        ("ISO-8859-1", "cp1252", "Zoë’s late."),
        ("ISO-8859-2", "utf-8", "Śpiewa źle."),
    ],
)
def test_an_xml_declaration_is_not_a_guess(declared, actual, words):
    text = f'<?xml version="1.0" encoding="{declared}"?><Text>{words}</Text>'
    assert decode(text.encode(actual)) == (text, [])


@pytest.mark.parametrize(
    ("codec", "name"), [*CODE_PAGES.items(), ("koi8_r", "koi8-r"), ("cp932", "SHIFT-jis")]
)
def test_each_name_that_a_warning_gives_can_be_given_back(codec, name):
    text = "".join(char for char in "aéłжαşאبų①日한" if char.encode(codec, "ignore"))
    assert decode(text.encode(codec), encoding=name) == (text, [])


@pytest.mark.parametrize(
    "name", ["klingon", "zlib", "rot13", "base64", "punycode", "unicode_escape", "undefined", "a\0", "\udc80"]
)
def test_a_name_that_is_no_text_encoding_is_refused(name):
    with pytest.raises(Invalid, match="is not a text encoding"):
        decode(b"INT. ROOM - DAY", encoding=name)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (MIXED, "UTF-8", "as UTF-8: byte 0x92 on line 4 "),
        (b"\xef\xbb\xbf" + MIXED, "utf-8-sig", "byte 0x92 on line 4 "),
        (b"a\n\x81", "Windows-1252", "byte 0x81 on line 2 "),
        ("INT. ROOM - DAY".encode("utf-16"), "Windows-1252", "Name another encoding"),
    ],
)
def test_bytes_that_do_not_fit_the_named_encoding_are_refused(data, name, cause):
    with pytest.raises(Invalid, match=cause):
        decode(data, encoding=name)


@pytest.mark.parametrize(
    ("data", "codec", "name"),
    [
        ("Маша ждёт у двери.".encode("cp1251"), "cp1251", "Windows-1251"),
        ("小明打開了門。".encode("cp950"), "cp950", "Big5"),
        (b"", "cp1252", "Windows-1252"),
    ],
)
def test_guess_code_page_is_deprecated_and_works(data, codec, name):
    with pytest.deprecated_call(match="files.decode"):
        page = guess_code_page(data)
    assert (page.codec, page.name) == (codec, name)
