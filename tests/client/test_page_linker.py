import shutil
import subprocess

import pytest

from gridhold_client.page_linker import linked
from gridhold_shared.errors import GridholdError

MODULES = {
    "main.js": 'import {\n  next as count,\n  where,\n} from "./ui/count.js";\nimport { twice } from "./twice.js";\n'
    'const own = "main";\nexport const seen = [own, await twice(), count(), where.endsWith("/ui/count.js")];\n'
    "console.log(seen);",
    "twice.js": 'import { next } from "./ui/count.js";\n/** Kept */ const own = 2; /** too */\n'
    "export async function twice() {\n  // a comment\n  return next() * own;\n}",
    "ui/count.js": '/**\n * @import { T } from "./types.js"\n */\nlet own = 0;\nexport const next = () => ++own;\n'
    "export const [where] = [import.meta.url]; // no newline follows",
}


def link(modules):
    return linked("main.js", {name: text.encode() for name, text in modules.items()})


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_linked_modules_do_what_they_do_apart(tmp_path):
    (tmp_path / "ui").mkdir()
    for name, text in (MODULES | {"package.json": '{"type": "module"}', "linked.js": link(MODULES).decode()}).items():
        (tmp_path / name).write_text(text)
    outputs = {subprocess.check_output(["node", tmp_path / name]).strip() for name in ("main.js", "linked.js")}
    assert outputs == {b"[ 'main', 2, 2, true ]"}


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import { seen } from "./main.js";', "main.js > twice.js > main.js"),
        ('import { a } from "./none.js";', "no none.js, which twice.js imports"),
        ("export const thrice = 3;", "imports twice, which twice.js does not export"),
        ("export let twice = 2;", "export let twice"),
        ('import * as all from "./ui/count.js";', "import \\* as all"),
        ('const later = await import("./ui/count.js");', "const later"),
    ],
)
def test_what_it_could_not_keep_the_meaning_of_is_refused(source, complaint):
    with pytest.raises(GridholdError, match=complaint):
        link(MODULES | {"twice.js": source})
