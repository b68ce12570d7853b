"""What the log says when it has mended itself, and when it cannot be used."""

import errno
import sqlite3
from pathlib import Path

from curriculum.text.language import Text

RESTORED = Text(
    "Catatan belajar sudah dipulihkan dari cadangan.", "Progress has been restored from the backup."
)
NO_BACKUP = Text(
    "Cadangannya tidak ada, jadi hanya bagian yang masih terbaca yang dipulihkan.",
    "There was no backup, so only what could still be read has been restored.",
)
BACKUP_REWRITTEN = Text(
    "Cadangan catatan belajar hilang atau berbeda dari aslinya, dan sudah ditulis ulang.",
    "The backup was missing or differed from the progress file, and has been written again.",
)
MAY_BE_LOST = Text(
    "Sebagian catatan belajar mungkin hilang. Sinkronkan dengan flashdisk untuk mengambil kembali "
    "yang pernah tersalin ke sana.",
    "Some progress may be lost. Sync with the drive to get back whatever had been copied to it.",
)
NEWER = Text(
    "Catatan belajar ini dibuat oleh Pandu yang lebih baru, jadi tidak diubah. Perbarui Pandu.",
    "This progress was saved by a newer Pandu, and has been left as it is. Update Pandu.",
)


def unwritable(error: OSError | sqlite3.Error) -> Text:
    if isinstance(error, OSError):
        is_full, reason = error.errno in (errno.ENOSPC, errno.EDQUOT), error.strerror
    else:
        is_full, reason = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL, str(error)
    if is_full:
        return Text(
            "Disk laptop ini penuh, jadi catatan belajar tidak dapat disimpan. "
            "Minta gurumu mengosongkan sebagian disk.",
            "This laptop's disk is full, so progress cannot be saved. "
            "Ask your teacher to free some space.",
        )
    return Text(
        f"Catatan belajar tidak dapat disimpan: {reason}. "
        "Pastikan disk tidak penuh dan foldernya boleh ditulisi.",
        f"Progress cannot be saved: {reason}. "
        "Make sure that the disk is not full and that the folder may be written to.",
    )


def set_aside(aside: Path, outcome: Text) -> Text:
    return Text(
        f"Berkas catatan belajar rusak dan disisihkan sebagai {aside.name}. {outcome.id}",
        f"The progress file was damaged, and is set aside as {aside.name}. {outcome.en}",
    )
