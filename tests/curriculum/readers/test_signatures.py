"""What a file's first bytes say that it is."""

from curriculum.readers.signatures import is_photo


def test_a_text_that_begins_like_a_picture_is_no_photo():
    assert is_photo(b"RIFF\x24\0\0\0WEBPVP8 ")
    assert not is_photo(b"RIFFA AULIA,9A\n")
    assert not is_photo(b"BMKG mencatat gempa")
