"""Generated papers, damaged as hands damage them: nothing is lost or misread without a message.

Every phrase has a word that says which question it came from: `w3x7` is question 3's.
"""

import random
import re
from itertools import count

import pytest

WORD = re.compile(r"w(\d+)x\d+")


class Paper:
    def __init__(self, seed):
        self.random = pick = random.Random(seed)
        self._words = count()
        self._stop, self._letters = pick.choice(".)"), pick.choice(["abcde", "ABCDE"])
        self._options, self._between = pick.randint(3, 5), pick.choice(["\n", "\n", "\t"])
        self._keys = pick.choice(["below", "listed", "marked"])
        self._gap = pick.choice([[], [""]])
        self.answers, self.passages, self._listed = {}, {}, []
        self.size = pick.randint(5, 8)
        passage = pick.randint(1, 2 * self.size)
        self.head = pick.choice([[], ["ULANGAN HARIAN", "Mata Pelajaran: IPA", "Nama: ......", ""]])
        self.body = []
        for number in range(1, self.size + 1):
            if number == passage < self.size:
                self.body += self._passage(number)
            self.body += self._question(number)
        self.foot = ["KUNCI JAWABAN", *self._listed] if self._keys == "listed" else []

    @property
    def text(self):
        return "\n".join([*self.head, *self.body, *self.foot])

    def _phrase(self, number):
        return f"{self.random.choice(['air', 'Batu', 'daun hijau'])} w{number}x{next(self._words)}"

    def _passage(self, number):
        lines = [f"Bacalah teks berikut untuk soal nomor {number} dan {number + 1}!"]
        lines.append(f"Di desa itu ada {self._phrase(0)} yang dirawat warga.")
        if self.random.random() < 0.5:
            lines += [f"{step}. Ambil {self._phrase(0)}." for step in (1, 2, 3)]
        self.passages = dict.fromkeys((number, number + 1), "\n".join(lines))
        return lines

    def _question(self, number):
        pick = self.random
        stem = [
            f"Yang berkaitan dengan {self._phrase(number)} {pick.choice(['adalah ....', 'apa?'])}"
        ]
        if pick.random() < 0.25:
            listed = [f"({at}) {self._phrase(number)}" for at in (1, 2, 3)]
            stem = [f"Perhatikan {self._phrase(number)} berikut!", *listed, *stem]
        texts = [self._phrase(number) for _ in range(self._options)]
        key = pick.randrange(self._options)
        self.answers[number] = texts[key]
        texts[key] += " *" * (self._keys == "marked")
        options = self._between.join(map("{}. {}".format, self._letters, texts)).split("\n")
        self._listed.append(f"{number}. {self._letters[key]}")
        below = [f"Kunci: {self._letters[key]}"] * (self._keys == "below")
        return [f"{number}{self._stop} {stem[0]}", *stem[1:], *options, *below, *self._gap]

    def rows(self, pattern):
        return [row for row, line in enumerate(self.body) if re.match(pattern, line)]

    def change(self, pattern, replacement):
        if rows := self.rows(pattern):
            row = self.random.choice(rows)
            self.body[row] = re.sub(pattern, replacement, self.body[row], count=1)


QUESTION = r"(\d+)[.)] (?=Yang|Perhatikan)"
OPTION = r"([a-eA-E])\. "


def join_two_lines(paper):
    row = paper.random.choice([row for row in paper.rows(f"{QUESTION}|{OPTION}|Kunci") if row])
    above = max(at for at in range(row) if paper.body[at])
    paper.body[above : row + 1] = [f"{paper.body[above]} {paper.body[row]}"]


def lose_a_questions_options(paper):
    number = paper.random.randint(1, paper.size)
    paper.body = [line for line in paper.body if not re.match(rf"{OPTION}.*w{number}x", line)]


def swap_two_options(paper):
    if rows := paper.rows(r"[b-eB-E]\. "):
        row = paper.random.choice(rows)
        paper.body[row - 1 : row + 1] = paper.body[row], paper.body[row - 1]


SLIPS = {
    "a number without its stop": lambda paper: paper.change(QUESTION, r"\1 "),
    "a number with a comma": lambda paper: paper.change(QUESTION, r"\1, "),
    "a number run into its stem": lambda paper: paper.change(QUESTION, r"\1"),
    "a letter with a comma": lambda paper: paper.change(OPTION, r"\1, "),
    "a letter without its stop": lambda paper: paper.change(OPTION, r"\1 "),
}
DAMAGES = {
    "a number lost": lambda paper: paper.change(QUESTION, ""),
    "a number garbled": lambda paper: paper.change(QUESTION, r"l\1? "),
    "a letter lost": lambda paper: paper.change(OPTION, ""),
    "a letter wrong": lambda paper: paper.change(OPTION, f"{paper.random.choice('abcdex')}. "),
    "an option lost": lambda paper: paper.change(rf"{OPTION}.*", ""),
    "a key lost": lambda paper: paper.change("Kunci.*", ""),
    "a key misspelt": lambda paper: paper.change("Kunci", "Kunic"),
    "two options swapped": swap_two_options,
    "two lines joined": join_two_lines,
    "a question's options lost": lose_a_questions_options,
}


def misreadings(paper, bank):
    """What went wrong with no message on that question, or on one that has taken in its text."""
    doubted = {problem.place for problem in bank.problems}
    named = {int(place.number) for place in doubted if (place.number or "").isdecimal()}
    lines = paper.text.split("\n")
    for problem in bank.problems:
        near = lines[problem.place.line - 1] if problem.place.line else ""
        named |= set(map(int, WORD.findall(f"{near} {problem.cause.en}")))
        named |= set(map(int, re.findall(r"(?:question|number) (\d+)", problem.cause.en)))
    read = set()
    for entry in bank.entries:
        item = entry.item
        text = f"{item.question}\n{item.explanation}"
        read |= {word[0] for word in WORD.finditer(text)}
        owners = set(map(int, WORD.findall(text))) - {0}
        if entry.place in doubted:
            named |= owners
        elif len(owners) != 1:
            yield f"questions {owners} are mixed"
        elif item.answer != paper.answers[number := owners.pop()]:
            yield f"question {number} has the key {item.answer}"
        elif any(len(WORD.findall(option)) != 1 for option in item.options):
            yield f"question {number} has the options {item.options}"
        elif paper.passages.get(number, "") not in item.stem:
            yield f"question {number} lacks its passage"
    # A question that is left out may hold its neighbour, which the teacher sees on mending it.
    left_out = [p.place.number or "" for p in bank.problems if p.left_out]
    named |= {int(n) + 1 for n in left_out if n.isdecimal()} | ({0} if left_out else set())
    for word in WORD.finditer(paper.text):
        if word[0] not in read and int(word[1]) not in named:
            yield f"{word[0]} is lost"


def test_a_clean_paper_is_read_whole_and_in_silence(read):
    for paper in map(Paper, range(60)):
        bank = read("a.txt", paper.text)
        assert (len(bank.items), bank.problems) == (paper.size, []), paper.text
        assert list(misreadings(paper, bank)) == [], paper.text


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_of_the_hand_changes_nothing(read, slip):
    for seed in range(25):
        paper = Paper(seed)
        clean = read("a.txt", paper.text)
        SLIPS[slip](paper)
        bank = read("a.txt", paper.text)
        assert (bank.items, bank.problems) == (clean.items, []), paper.text


@pytest.mark.parametrize("damage", DAMAGES)
def test_no_damage_passes_in_silence(read, damage):
    for seed in range(40):
        paper = Paper(seed)
        DAMAGES[damage](paper)
        assert list(misreadings(paper, read("a.txt", paper.text))) == [], paper.text
