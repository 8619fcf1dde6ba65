import pytest

from ibgamer.briefing.folder import save_brief
from ibgamer.errors import InputError


def test_an_edited_file_is_kept_and_an_untouched_one_is_replaced(tmp_path):
    save_brief({"extractor.js": b"v1", "rules.yaml": b"v1", "failure-1.png": b"old"}, tmp_path)
    (tmp_path / "rules.yaml").write_text("mine")
    for version in (b"v2", b"v3"):
        saved = save_brief({"extractor.js": version, "rules.yaml": version}, tmp_path)
        assert saved.beside == {"rules.yaml": "rules.new.yaml"}
        found = {path.name: path.read_bytes() for path in tmp_path.glob("[!.]*")}
        assert found == {"extractor.js": version, "rules.yaml": b"mine", "rules.new.yaml": version}


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(InputError, match="Give another --out"):
        save_brief({"brief.md": b""}, tmp_path / "taken")
