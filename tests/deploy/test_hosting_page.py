"""The commands that an operator types on their own machine, which may have Windows PowerShell 5.1."""

import re
import shlex
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "hosting" / "hosting.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"(?m)(?:^ *|`)((?:git|ssh|scp) [^`\n]*)", PAGE)


def test_no_bytes_pass_through_the_operators_shell():
    assert len(COMMANDS) >= 4
    assert [it for it in COMMANDS if re.search(r"[|<>&$]", re.sub(r'"[^"$]*"', "", it))] == []


@pytest.mark.skipif(not (shutil.which("sh") and shutil.which("tar")), reason="needs sh and tar")
def test_the_fetched_archive_has_the_backups_and_the_key_but_not_the_live_game(tmp_path):
    (tmp_path / "state" / "backups").mkdir(parents=True)
    for name in ("backups/monday.db", "tls.pem", "game.db", "game.db-wal"):
        (tmp_path / "state" / name).touch()
    [remote] = [shlex.split(it)[-1] for it in COMMANDS if it.startswith("ssh")]
    remote = remote.replace("sudo ", "").replace("/var/lib/gridhold", "state")
    subprocess.run(["sh", "-c", remote], cwd=tmp_path, check=True)
    with tarfile.open(tmp_path / "saved.tar") as archive:
        assert {it.name for it in archive if it.isfile()} == {"./backups/monday.db", "./tls.pem"}
