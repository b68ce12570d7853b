"""One small model-written science book, and the means to save it in each format."""

import textwrap

import docx
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

MELTING = (
    "Mencair adalah perubahan wujud dari padat menjadi cair. Zat memerlukan kalor agar dapat "
    "mencair. Es yang dibiarkan di atas meja menyerap kalor dari udara di sekitarnya, sehingga "
    "lama-lama berubah menjadi air."
)
SUBLIMING = (
    "Menyublim adalah perubahan wujud dari padat langsung menjadi gas. Kapur barus di dalam lemari "
    "makin lama makin kecil karena menyublim. Baunya menyebar ke seluruh lemari walaupun tidak ada "
    "cairan yang terbentuk."
)
FRICTION = (
    "Gaya gesek timbul ketika dua permukaan saling bersentuhan. Arahnya selalu berlawanan dengan "
    "arah gerak benda. Makin kasar permukaannya, makin besar gaya geseknya, sehingga ban sepeda "
    "sengaja dibuat beralur agar tidak mudah tergelincir."
)
PREFACE = (
    "Puji syukur kami panjatkan atas terbitnya karya sederhana yang disusun selama dua tahun. "
    "Banyak pihak telah membantu sejak naskah pertama ditulis. Segala saran akan kami terima "
    "dengan senang hati demi perbaikan pada cetakan mendatang."
)
# A level of 0 is text, and a level of 1 begins a page.
SCIENCE = [
    (1, "Kata Pengantar"),
    (0, PREFACE),
    (1, "Daftar Isi"),
    (0, "Bab 1 Wujud Zat .............. 1"),
    (0, "Bab 2 Gaya .............. 2"),
    (1, "Bab 1 Wujud Zat"),
    (2, "A. Es yang Mencair"),
    (0, MELTING),
    (0, "Nama pengamat: ........................"),
    (2, "B. Kapur yang Menyublim"),
    (0, SUBLIMING),
    (2, "Uji Kompetensi"),
    (0, PREFACE.replace("Puji", "Ucapan")),
    (1, "Bab 2 Gaya"),
    (2, "A. Gesekan pada Ban"),
    (0, FRICTION),
    (0, "Diskusikan manfaat gaya gesek bersama teman sebangkumu."),
    (1, "Indeks"),
    (0, PREFACE.replace("Puji", "Rasa")),
]
LESSONS = [
    ("1", "Es yang Mencair", MELTING),
    ("1", "Kapur yang Menyublim", SUBLIMING),
    ("2", "Gesekan pada Ban", FRICTION),
]


def write_markdown(path, parts=SCIENCE):
    path.write_text("\n\n".join(f"{'#' * level} {text}".strip() for level, text in parts), "utf-8")
    return path


def write_text(path, parts=SCIENCE):
    path.write_text("\n\n".join(textwrap.fill(text, 72) for _, text in parts), "utf-8")
    return path


def write_word(path, parts=SCIENCE, styled=True):
    """Unless `styled`, its headings are merely bold and large, as most teachers make them."""
    document = docx.Document()
    for level, text in parts:
        if level and styled:
            document.add_heading(text, level)
        else:
            font = document.add_paragraph().add_run(text).font
            font.bold, font.size = bool(level), docx.shared.Pt((11, 18, 13)[level])
    document.save(path)
    return path


def write_pdf(path, parts=SCIENCE, unnumbered=2, **options):
    """With a running head, and page numbers that begin after the first `unnumbered` pages."""

    def furniture(canvas, document):
        canvas.drawString(72, 810, "Ilmu Pengetahuan Alam Kelas VII")
        if document.page > unnumbered:
            canvas.drawString(290, 30, str(document.page - unnumbered))

    story = []
    for level, text in parts:
        size, font = (11, 20, 13)[level], "Helvetica-Bold" if level else "Helvetica"
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=1.3 * size, spaceAfter=12)
        story += [PageBreak()] * (level == 1 and bool(story)) + [Paragraph(text, style)]
    SimpleDocTemplate(str(path), **options).build(story, furniture, furniture)
    return path


WRITERS = {"md": write_markdown, "txt": write_text, "docx": write_word, "pdf": write_pdf}
