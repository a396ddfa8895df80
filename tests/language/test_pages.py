"""The manual's examples, and Gridhold's own translations at work."""

import json
import re

from gridhold_cli.new import new
from gridhold_client.language import page_words
from gridhold_server.testing import Playtest, Scenario
from gridhold_shared.language import parse
from gridhold_shared.particles import agreeing
from tests.language.kit import hermitage
from tests.manual import ROOT


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_hermit_of_the_manual_speaks_korean(tmp_path):
    page = "docs/making/languages.md"
    world = hermitage(tmp_path, "pass", {"scripts/hermit.py": block(page, "python"), "text/ko.po": block(page, "po")})
    player = Playtest(world).join("민준", language="ko")
    player.interact("hermit")
    assert player.dialogue.text == "민준아, 가죽 3장을 가져오너라."
    assert player.choose("I will") and player.goals == ["Find the 추적자 가죽"]


def test_the_goblin_of_the_korean_readme_complains(tmp_path):
    new(tmp_path)
    for file, language in (("monsters/goblin.toml", "toml"), ("brains/coward.py", "python")):
        (tmp_path / file).write_text(block("README.ko.md", language), encoding="utf-8")
    scene = Scenario("@...g.....", world=tmp_path, g="goblin")
    scene.player.hit(scene.monsters("goblin")[0], 50)
    scene.run(seconds=2)
    assert "player가 나를 때렸어!" in scene.report()


def test_every_command_has_its_help_in_korean():
    admin = Playtest().join("ann", admin=True, language="ko")
    admin.command("help")
    assert len(admin.notices) > 10 and [line for line in admin.notices if line.isascii()] == []


def test_the_page_gets_only_its_own_words_and_needs_no_particle_chosen():
    words = json.loads(page_words("ko_KR"))
    assert words["messages"]["Play as guest"] == ["게스트로 시작"] and "Received {item}." not in words["messages"]
    rests = [gap.rest for forms in words["messages"].values() for form in forms for gap in parse(form)[1]]
    assert [rest for rest in rests if agreeing("검", rest) != agreeing("투구", rest)] == []
    assert json.loads(page_words("../x"))["language"] == "en"
