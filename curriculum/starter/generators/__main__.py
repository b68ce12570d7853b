"""Write the generated part of the starter bank, or print the items of the skill files named."""

from argparse import ArgumentParser
from pathlib import Path

from curriculum.starter.generators.catalogue import write_files
from curriculum.starter.generators.skill import read_skills, skill_items
from curriculum.starter.words import WORDS_FILE, listed_words
from curriculum.storage.files import save


def _print_items(path: Path, count: int) -> None:
    for skill in read_skills(path):
        for item in skill_items(skill)[:count]:
            print(f"{item.id}: {item.stem}")
            print(f"  {' | '.join(item.options)}  →  {item.answer}\n  {item.hint}")
            print(*(f"  {step.ask} {step.answer}" for step in item.steps), sep="\n")
            print(f"  {item.explanation}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--count", type=int, default=1, help="items to print of each family")
    arguments = parser.parse_args()
    for file in arguments.files:
        _print_items(file, arguments.count)
    if not arguments.files:
        print(*write_files(Path(__file__).parents[1] / "generated"), sep="\n")
        save(listed_words().encode(), WORDS_FILE)
