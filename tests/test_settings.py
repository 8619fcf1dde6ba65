import os
from pathlib import Path

import pytest

from ibgamer import settings
from ibgamer.errors import InputError


def test_the_environment_beats_dotenv_which_beats_saved_settings(monkeypatch):
    assert settings.get("IBGAMER_CODER") is None
    settings.save(coder="saved")
    assert settings.get("IBGAMER_CODER") == "saved"
    Path(".env").write_bytes(b"\xef\xbb\xbfIBGAMER_CODER=dotenv\r\nexport OPENAI_API_KEY='k' # mine\r\n")
    monkeypatch.setenv("IBGAMER_CODER", "")
    assert (settings.get("IBGAMER_CODER"), settings.get("OPENAI_API_KEY")) == ("dotenv", "k")
    assert "OPENAI_API_KEY" not in os.environ
    monkeypatch.setenv("IBGAMER_CODER", "environment")
    assert settings.get("IBGAMER_CODER") == "environment"


def test_saving_keeps_the_other_settings_and_none_forgets_one(home):
    settings.save(coder="openai", model="4.10", effort="low")
    settings.save(effort=None)
    with pytest.raises(InputError, match="Did you mean 'model'"):
        settings.save(modle="x")
    assert (home / "settings.yaml").read_text() == "format: 1\ncoder: openai\nmodel: '4.10'\n"


def test_flags_take_the_usual_words_and_refuse_others(monkeypatch):
    assert settings.flag("IBGAMER_EXAMPLE", default=True)
    for word, meaning in {"1": True, "YES": True, " On ": True, "0": False, "False": False}.items():
        monkeypatch.setenv("IBGAMER_EXAMPLE", word)
        assert settings.flag("IBGAMER_EXAMPLE", default=not meaning) is meaning
    monkeypatch.setenv("IBGAMER_EXAMPLE", "maybe")
    with pytest.raises(InputError, match="IBGAMER_EXAMPLE is 'maybe'"):
        settings.flag("IBGAMER_EXAMPLE")


def test_the_home_has_a_default_and_may_be_set_in_dotenv(monkeypatch):
    monkeypatch.delenv("IBGAMER_HOME")
    assert settings.home() == Path.home() / ".ibgamer"
    Path(".env").write_text("IBGAMER_HOME=~/team")
    assert settings.home() == Path.home() / "team"


def test_a_virtual_environment_called_dotenv_is_passed_over():
    Path(".env").mkdir()
    assert settings.get("IBGAMER_MODEL") is None
