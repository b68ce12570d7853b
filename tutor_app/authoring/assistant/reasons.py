"""Why a question is passed over, and why a draft is dropped."""

from enum import Enum

from curriculum.text.language import Text


class Obstacle(Enum):
    KIND = Text(
        "hanya pilihan ganda biasa dan isian yang dibuatkan draf",
        "only plain multiple choice and short answers are drafted",
    )
    PICTURE = Text("model tidak melihat gambarnya", "the model cannot see its picture")
    LENGTH = Text("terlalu panjang untuk satu pesan", "it is too long for one message")


class Reason(Enum):
    NO_REPLY = Text("tidak ada balasan yang utuh", "no whole reply")
    DECLINED = Text("menurut model, materinya tidak layak", "the model found the note unfit")
    MALFORMED = Text(
        "ada bagian yang kosong, atau pilihannya tidak beres",
        "a part is empty, or the options are unsound",
    )
    NOT_ALONE = Text(
        "merujuk teks, gambar, atau huruf pilihan", "it points at a text, a picture or a letter"
    )
    NO_SENTENCE = Text("kalimatnya tidak ada dalam materi", "its sentence is not in the note")
    LEAK = Text("petunjuk membocorkan jawaban", "the hint gives the answer away")
    DUPLICATE = Text("kembar dengan soal lain", "a duplicate of another question")
    UNCHECKED = Text("tidak dikerjakan ulang", "it was not solved again")
    DISPUTED = Text(
        "saat dikerjakan ulang, jawabannya bukan kunci itu", "the second solve did not give its key"
    )


class Dropped(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
