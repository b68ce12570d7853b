"""What the command and the menu tell the teacher about drafting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from curriculum.problems import Problem
from curriculum.readers.fields import ANSWER_KINDS
from curriculum.text.language import Text, joined
from tutor_app.authoring.assistant.orders import Order
from tutor_app.authoring.assistant.pipeline import Outcome
from tutor_app.authoring.assistant.reasons import Obstacle, Reason
from tutor_app.authoring.assistant.server import Address

NOTHING_TO_DO = Text(
    "Tidak ada materi untuk dijadikan soal, dan tidak ada soal yang perlu dilengkapi.",
    "There are no notes to write questions from, and no questions to complete.",
)
TERMS = Text(
    "Pastikan ketentuan layanan itu mengizinkan pemakaian untuk anak di bawah 18 tahun dan untuk "
    "melatih model. Jangan kirim soal yang masih rahasia.",
    "Make sure that the service's terms allow use for children under 18, and for training a "
    "model. Do not send questions that are still secret.",
)
UNREVIEWED = Text(
    "Semua draf bertanda Belum Diperiksa: tidak sampai ke siswa dan tidak dipakai melatih model "
    "sebelum Bapak/Ibu menerimanya.",
    "Every draft is Unreviewed: no student sees it and no model is trained on it until you "
    "accept it.",
)
_TO_WRITE = Text(
    "Tempel isi tiap berkas permintaan ke asisten obrolan. Salin seluruh balasannya ke berkas "
    "balasan yang bernomor sama, lalu simpan.",
    "Paste each request file into a chat assistant. Copy its whole reply into the reply file "
    "with the same number, and save it.",
)
_TO_SOLVE = Text(
    "Tahap terakhir: soalnya dikerjakan ulang tanpa kunci. Buka OBROLAN BARU, lalu tempel tiap "
    "permintaan ini di sana. Simpan balasannya seperti tadi.",
    "The last stage: the questions are solved again without their keys. Open a NEW CHAT, and "
    "paste each of these requests there. Save the replies as before.",
)
_UNUSABLE = Text(
    "isinya bukan jawaban atas permintaan ini; minta dan tempel lagi",
    "this does not answer the request; ask and paste again",
)


def contents(orders: Sequence[Order]) -> Text:
    sent = [order for order in orders if not order.obstacle]
    notes = len({order.task.note for order in sent} - {None})
    hers = sum(order.item is not None for order in sent)
    parts = [
        (notes, Text(f"teks lengkap {notes} materi", f"the full text of notes ({notes})")),
        (hers, Text(f"{hers} soal Bapak/Ibu dan kuncinya", f"your questions and keys ({hers})")),
        (True, Text("draf dari model itu sendiri", "the model's own drafts")),
    ]
    return joined(", ", [part for count, part in parts if count])


def notice(what: Text, address: Address | None) -> Text:
    """With no address, the teacher carries the text herself."""
    if address is None:
        where = Text(
            "Yang akan Bapak/Ibu tempel ke asisten", "What you will paste to the assistant"
        )
    elif address.is_local:
        where = Text(
            f"Yang dikirim ke server di komputer ini ({address.url})",
            f"What goes to the server on this computer ({address.url})",
        )
    else:
        where = Text(
            f"Yang keluar dari komputer ini, ke {address.url}",
            f"What leaves this computer, for {address.url}",
        )
    terms = Text("", "") if address and address.is_local else TERMS
    return Text(
        f"{where.id}: {what.id}. Data siswa tidak ikut. {terms.id}".strip(),
        f"{where.en}: {what.en}. No student's data is included. {terms.en}".strip(),
    )


def waiting_lines(outcome: Outcome) -> Iterator[Text | str]:
    yield _TO_SOLVE if outcome.is_solving else _TO_WRITE
    for one in outcome.waiting:
        remark = f" ({_UNUSABLE})" if one.is_unusable else ""
        yield f"  {one.request.name} → {one.reply.name}{remark}"


def failures(outcome: Outcome) -> Iterator[Problem]:
    """For the teacher's own questions, which she will look for. New drafts are only counted."""
    for order, obstacle in outcome.passed_over.items():
        what = Text("tidak dikirim", "not sent")
        if kind := order.item and order.item.kind:
            what = Text(
                f"ragam “{ANSWER_KINDS[kind]}” {what.id}", f"the kind “{kind}” is {what.en}"
            )
        cause = Text(f"{what.id}: {obstacle.value.id}", f"{what.en}: {obstacle.value.en}")
        yield Problem(order.place, cause, left_out=False)
    for order, reason in outcome.dropped.items():
        if order.item is None:
            continue
        state = Text("soal tetap seperti semula", "the question stays as it was")
        if order.lacks_key:
            state = Text("kuncinya tetap belum ada", "it still has no key")
        elif reason is Reason.DISPUTED:
            state = Text(f"periksa kuncinya; {state.id}", f"check its key; {state.en}")
        cause = Text(f"{reason.value.id}; {state.id}", f"{reason.value.en}; {state.en}")
        yield Problem(order.place, cause, left_out=False)
    yield from outcome.warnings


def summary(outcome: Outcome, out: Path | str) -> Text:
    passed, asked = len(outcome.drafts), len(outcome.drafts) + len(outcome.dropped)
    return Text(
        f"{passed} dari {asked} draf lolos pemeriksaan, dan ditulis ke {out}.",
        f"Drafts that passed the checks: {passed} of {asked}. They are in {out}.",
    )


def counts(outcome: Outcome) -> Iterator[Text]:
    orders, dropped = [one.order for one in outcome.drafts], Counter(outcome.dropped.values())
    unsent = Counter(outcome.passed_over.values())
    new, proposed = sum(not o.item for o in orders), sum(o.lacks_key for o in orders)
    rows = {
        Text("soal baru", "new questions"): new,
        Text("soal dilengkapi", "questions completed"): len(orders) - new - proposed,
        Text("kunci diusulkan", "keys proposed"): proposed,
        **{Text(f"gugur: {r.value.id}", f"dropped: {r.value.en}"): dropped[r] for r in Reason},
        **{
            Text(f"tidak dikirim: {o.value.id}", f"not sent: {o.value.en}"): unsent[o]
            for o in Obstacle
        },
        Text("soal masih tanpa kunci", "questions still without a key"): len(
            outcome.result.keyless
        ),
        Text(
            "baris umpan balik dihapus karena membocorkan jawaban",
            "lines of feedback taken out for giving the answer away",
        ): sum(one.leaking_feedback for one in outcome.drafts),
    }
    yield from (Text(f"{n:5} {row.id}", f"{n:5} {row.en}") for row, n in rows.items() if n)
