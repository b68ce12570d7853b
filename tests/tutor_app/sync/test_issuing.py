"""Naming the week's chapters, and the refusal that the teacher's menu turns into a question."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from curriculum.problems import Refusal
from tests.tutor_app.sync.school import question
from tests.tutor_app.tiny_model import write_tiny_model
from tutor_app.store.contents import this_week
from tutor_app.sync.folder import Drive
from tutor_app.sync.loading import OlderModel
from tutor_app.sync.sending import Order, send


@pytest.mark.parametrize(
    ("topics", "name", "meant"),
    [
        (["IPA / Biologi"], "IPA / Biologi/7/1", "IPA / Biologi"),
        (["IPA / Biologi"], "ipa/biologi / 7 / 1", "IPA / Biologi"),
        (["IPA/Biologi"], "IPA / Biologi/7/1", "IPA/Biologi"),
        (["IPA / Biologi", "IPA/Biologi"], "IPA / Biologi/7/1", "IPA / Biologi"),
    ],
)
def test_a_weeks_subject_may_hold_a_slash(teacher, laptop, drive, topics, name, meant):
    pack = teacher.build(*(question(n, topic=topic) for n, topic in enumerate(topics, start=1)))
    teacher.pandu("usb", "write", drive, "--pack", pack, "--week", name)
    laptop.pandu("usb", "sync", drive, "--trust")
    with laptop.on():
        assert this_week() == [(meant, "7", "1")]


def test_only_an_older_model_is_refused_as_one(teacher, drive, model, tmp_path):
    first, second = teacher.build(question(1)), teacher.build(question(2))
    later = write_tiny_model(tmp_path / "later.gguf", seed=1)
    teacher.pandu("usb", "write", drive, "--model", model)
    teacher.pandu("usb", "write", drive, "--model", later, "--pack", second)
    with teacher.on():
        with pytest.raises(OlderModel):
            send(Order(model=model), Drive.at(drive))
        with pytest.raises(Refusal) as refused:
            send(Order(packs=[first]), Drive.at(drive))
    assert not isinstance(refused.value, OlderModel)


def test_drives_loaded_at_once_share_one_key_and_no_version(tmp_path):
    def load(name):
        (tmp_path / name).mkdir()
        send(Order(week=[""]), drive := Drive.at(tmp_path / name))
        [bundle] = drive.bundles([]).values()
        return bundle.release

    with ThreadPoolExecutor(4) as pool:
        releases = list(pool.map(load, "abcd"))
    assert len({release.signer for release in releases}) == 1
    assert sorted(release.version for release in releases) == [1, 2, 3, 4]
