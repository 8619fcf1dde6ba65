import pytest

from ibgamer.browser.script import bundle

IMPORT_Y = '// main\nimport { y } from "./other.js";'


@pytest.mark.parametrize(
    ("main", "other", "place"),
    [
        (IMPORT_Y, "export const x = 1, y = 2;", "main.js:2"),
        (IMPORT_Y, "\n\nexport let y = 1;", "other.js:3"),
        (IMPORT_Y, "const y = 1;\nexport { y };", "other.js:2"),
        (IMPORT_Y, "export const { y } = Math;", "other.js:1"),
        (IMPORT_Y, "export default 1;", "other.js:1"),
        (IMPORT_Y, 'import { z } from "./main.js";\nexport const y = 1;', "other.js:1"),
        ('import * as all from "./other.js";', "", "main.js:1"),
        ('import { y as z } from "./other.js";', "export const y = 1;", "main.js:1"),
        ('\nimport "./other.js";', "", "main.js:2"),
    ],
)
def test_a_form_that_cannot_be_bundled_is_refused_with_its_file_and_line(tmp_path, main, other, place):
    (tmp_path / "main.js").write_text(main)
    (tmp_path / "other.js").write_text(other)
    with pytest.raises(SyntaxError, match=f"{place}: "):
        bundle(tmp_path / "main.js")
