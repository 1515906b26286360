"""Bytes to text."""

import codecs
import re
import unicodedata
from itertools import pairwise

from rosters.importing.messages import Message, UnreadableError, gettext_noop

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF", b"{\\rtf": "RTF"}
_CODE_PAGES = (
    *(f"cp{number}" for number in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 874, 932, 949)),
    *("gb18030", "big5", "mac-roman", "koi8-r", "cp850"),
)
_COMMON_SURNAMES = {
    "gb18030": "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐",
    "big5": "陳林黃張李王吳劉蔡楊許鄭謝洪郭",
    "cp949": "김이박최정강조윤장임한오서신권",
}
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f\ufffd]|\x00+")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,30}+[^\x00-\x7f]+[A-Za-z]*")
_SAMPLE = 100_000


def decode(data: bytes) -> tuple[str, list[Message]]:
    """The text, with a note if its encoding had to be guessed."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            template = gettext_noop("This is a %(kind)s file. Save the list as CSV or xlsx, or copy and paste it.")
            raise UnreadableError(Message(template, kind=kind))
    text, guessed = _decoded(data)
    sample = text[:_SAMPLE]
    if len(_CONTROLS.findall(sample)) > max(2, len(sample) // 20) or (guessed and _looks_binary(data)):
        raise UnreadableError(
            Message(gettext_noop("This is a binary file, not text or a spreadsheet. Save the list as CSV or xlsx."))
        )
    if guessed in ("", "cp1252"):
        return text, []
    template = gettext_noop("The file was read as %(encoding)s. If names look wrong, save it as CSV UTF-8.")
    return text, [Message(template, encoding=guessed)]


def _decoded(data: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace"), ""
    if encoding := _unmarked_utf16(data[:_SAMPLE]):
        return data.decode(encoding, errors="replace"), ""
    try:
        return data.decode("utf-8"), ""
    except UnicodeDecodeError:
        encoding = _by_the_names(data[:_SAMPLE]) or _detect(data)
    return data.decode(encoding, errors="replace"), encoding


def _unmarked_utf16(sample: bytes) -> str:
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 10 and min(even, odd) <= max(even, odd) / 5:
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _looks_binary(data: bytes) -> bool:
    sample = data[:_SAMPLE]
    return sum(byte < 9 or 13 < byte < 26 for byte in sample) > max(1, len(sample) // 50)


def _by_the_names(sample: bytes) -> str:
    """A detector has little to go on in a few names, so a common code page wins where it gives sound ones."""
    for encoding, surnames in _COMMON_SURNAMES.items():
        words = _FOREIGN_WORD.findall(sample.decode(encoding, errors="replace"))
        if len({word for word in words if word[0] in surnames}) >= max(2, len(set(words)) / 3):
            return encoding
    windows, mac = (_FOREIGN_WORD.findall(sample.decode(each, errors="replace")) for each in ("cp1252", "mac-roman"))
    if all(map(_is_western, windows)):
        # These letters are rare in the west, and their bytes are common letters in Czech, Turkish and Polish.
        return "" if any(letter in word for word in windows for letter in "ðþýÐÞÝìùšž") else "cp1252"
    return "mac-roman" if all(map(_is_western, mac)) else ""


def _is_western(word: str) -> bool:
    marked = [char for char in word if not char.isascii() and char not in "’‘“”–—…•€°\xa0"]
    all_letters = all(unicodedata.category(char) in ("Ll", "Lu") for char in marked)
    mixed_case = any(one.islower() and other.isupper() and other in marked for one, other in pairwise(word))
    return all_letters and not mixed_case and len(marked) <= min(2, sum(char.isascii() for char in word) * 2)


def _detect(data: bytes) -> str:
    import chardet

    # Long runs of plain ASCII say nothing about the encoding, and would drown out what does.
    telling = b" ".join(re.findall(rb"[^,;\t\r\n\x80-\xff]{0,30}[\x80-\xff][^,;\t\r\n]{0,60}", data[: _SAMPLE * 5]))
    found = chardet.detect(telling or data, include_encodings=_CODE_PAGES, compat_names=False)["encoding"]
    return codecs.lookup(found).name if found else "cp1252"
