import pytest

from curriculum.items.bank import Bank


@pytest.fixture(autouse=True)
def no_starter(monkeypatch):
    monkeypatch.setattr("tutor_app.authoring.assistant.orders.current_starter", Bank)
