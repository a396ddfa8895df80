"""The browser client, as the files that a server is to hand out."""

from pathlib import Path

FOLDER = Path(__file__).with_name("page")


def page_files() -> dict[str, bytes]:
    paths = {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.is_file()}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if not path.name.startswith(".") and "index.html" in paths
    }
