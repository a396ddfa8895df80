import pytest

from gridhold_client import Client, Disconnected
from gridhold_server import Direction
from gridhold_server.content.problems import ContentError
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.recording import Recorder
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_server.testing import Playtest, Scenario
from gridhold_shared import events as op
from gridhold_shared.language import Text
from gridhold_shared.messages import Goodbye, Scene, Welcome
from gridhold_shared.recording_reader import Recording, find_recordings
from gridhold_shared.requests import Chat, Hello, SetLanguage
from tests.language.kit import hermitage, po

QUEST = """
    if await player.ask("Ready?", "Yes", "No") == "Yes":
        player.give("sword")
        player.set_goal("pelts", Text.plural("Bring {n} pelt", "Bring {n} pelts", n=3))
        player.world["last"] = player.name
        player.bubble("Bank")
        player.world.announce(Text("{name} is ready.", name=player.name))
"""
KOREAN = {
    "Ready?": "준비됐나?",
    "Yes": "네",
    "Bank": "은행",
    "Hermit": "은둔자",
    ("Bring {n} pelt", "Bring {n} pelts"): ["가죽 {n}장 가져오기"],
    "{name} is ready.": "{name}가 준비되었습니다.",
}


@pytest.fixture
def world(tmp_path):
    return hermitage(tmp_path, QUEST, {"text/ko.po": po(KOREAN)})


def listen(player):
    """All that is sent to that player from now on."""
    heard = []
    player._line._wire.on_sent = heard.append
    return heard


def bubbles(heard):
    frames = (it for it in heard if isinstance(it, list))
    return [fields[1] for frame in frames for code, fields in op.read_events(frame, 1) if code == op.SAY]


def test_two_players_at_one_npc_each_read_their_own_language(world):
    game = Playtest(world)
    ann, bob = game.join("ann", language="ko-KR"), game.join("bob")
    for player in (ann, bob):
        player.interact("hermit")
    assert (ann.dialogue.speaker, ann.dialogue.text) == ("은둔자", "준비됐나?")
    assert [it.text for it in ann.dialogue.choices] == ["네", "No"]
    assert (bob.dialogue.speaker, bob.dialogue.text) == ("Hermit", "Ready?")
    ann.choose("네")
    bob.choose("Yes")
    game.run(seconds=1)
    assert ann.notices == ["검을 받았습니다.", "ann이 준비되었습니다.", "bob이 준비되었습니다."]
    assert sorted(bob.notices) == ["Received Sword.", "ann is ready.", "bob is ready."]


def test_a_goal_is_saved_untranslated_through_reloads_and_crashes(world):
    game = Playtest(world)
    ann = game.join("ann", language="ko")
    ann.interact("hermit")
    ann.choose("Yes")
    game.run(seconds=1)
    for upset in (game.reload, game.crash):
        upset()
        assert ann.goals == ["가죽 3장 가져오기"] and game.world["last"] == "ann"
    (world / "text/ko.po").write_text(po({("Bring {n} pelt", "Bring {n} pelts"): ["가죽 {n}개"]}), encoding="utf-8")
    heard = listen(ann)
    game.reload()
    game.run(seconds=1)
    assert [it.goals for it in heard if hasattr(it, "goals")][-1] == ["가죽 3개"]


def test_a_translated_goal_is_one_line_after_a_restart_too(tmp_path):
    broken = {("Bring {n} pelt", "Bring {n} pelts"): ["가죽\n{n}장"]}
    game = Playtest(hermitage(tmp_path, QUEST, {"text/ko.po": po(broken)}))
    ann = game.join("ann", language="ko")
    ann.interact("hermit")
    ann.choose("Yes")
    game.run(seconds=1)
    before = ann.goals
    game.crash()
    assert ann.goals == before == ["가죽 3장"]


def test_a_scripts_bubble_is_translated_for_each_viewer_and_a_players_chat_is_not(world):
    game = Playtest(world)
    ann, bob = game.join("ann", language="ko"), game.join("Bank")
    in_korean, in_english = listen(ann), listen(bob)
    bob.interact("hermit")
    bob._line._wire.send(Chat(text="Bank"))
    bob.choose("Yes")
    bob._line._wire.send(Chat(text="{name} {0} {"))
    game.run(seconds=1)
    assert bubbles(in_korean) == ["Bank", "은행", "{name} {0} {"]
    assert bubbles(in_english) == ["Bank", "Bank", "{name} {0} {"]
    assert "Bank가 준비되었습니다." in ann.notices


def test_names_and_typed_words_are_never_translated(tmp_path):
    script = """
        player["score"], player["said"] = 1, await player.ask_text("Ready?")
        rows = await player.world.top("score")
        await player.show(Panel(player.name, player["said"], "Bank", Table(rows)))
    """
    game = Playtest(hermitage(tmp_path, script, {"text/ko.po": po(KOREAN)}))
    player = game.join("Bank", language="ko")
    player.interact("hermit")
    player.answer("Yes")
    game.run(seconds=1)
    assert player.dialogue.text == "Bank\nYes\n은행" and player.panel.parts[3].rows == [["Bank", "1"]]


def test_the_language_changes_in_the_middle_of_a_dialogue(world):
    game = Playtest(world)
    ann = game.join("ann")
    ann.interact("hermit")
    heard = listen(ann)
    ann._line._wire.send(SetLanguage(language="ko"))
    game.run(ticks=3)
    welcome, scene = (next(it for it in heard if isinstance(it, sort)) for sort in (Welcome, Scene))
    assert (welcome.language, welcome.languages) == ("ko", {"en": "English", "ko": "한국어"})
    assert {"은둔자", "체력 물약", "골드"} <= {kind.title for kind in scene.kinds}
    assert next(it.description for it in scene.kinds if it.name == "potion").startswith("체력 +")
    assert ann.dialogue.text == "준비됐나?" and ann.choose("Yes") and ann.bag["sword"]


def test_a_refused_login_is_explained_in_the_players_language(world):
    game, heard = Playtest(world), []
    game.server.plug_in(heard.append).send(Hello(mode="register", name="?", password="x", language="ko"))
    game.run(ticks=3)
    assert heard == [Goodbye(code="denied", reason="이름은 2~16자여야 합니다.")]


def test_help_is_translated(world):
    ann = Playtest(world).join("ann", language="ko")
    ann.command("help")
    assert "/help - 명령어 목록을 보여 줍니다." in ann.notices


def test_a_long_text_is_translated_whole_and_spread_over_its_pages(tmp_path):
    source, translation = "Long words. " * 70, "긴 말. " * 90
    world = hermitage(tmp_path, f"await player.tell({source!r})", {"text/ko.po": po({source: translation})})
    ann, pages = Playtest(world).join("ann", language="ko"), []
    ann.interact("hermit")
    while ann.dialogue:
        pages.append(ann.dialogue.text)
        ann.choose()
    assert len(pages) == 2 and " ".join(pages) == translation.strip()


def test_a_world_written_in_korean(tmp_path):
    script = """
        player.give("투구")
        player.give("potion")
        await player.tell(Text("{item}을 잘 쓰게.", item=player.title_of("투구")))
    """
    english = po({"기사의 투구": "Knight's helm", "{item}을 잘 쓰게.": "Use the {item} well."})
    files = {"items/투구.toml": 'title = "기사의 투구"', "text/en.po": english}
    world = hermitage(tmp_path, script, files, 'language = "ko"')
    game = Playtest(world)
    players = [game.join(name, language=tag) for name, tag in (("ann", ""), ("bob", "fr"), ("cid", "en-GB"))]
    players.append(Scenario(world=world, zone="room").player)
    for player, cell in zip(players, ((2, 1), (4, 1), (3, 2), (2, 1)), strict=True):
        player.teleport(cell)
        player.interact("hermit")
    game.run(seconds=1)
    korean = ["기사의 투구를 받았습니다.", "체력 물약을 받았습니다.", "기사의 투구를 잘 쓰게."]
    english = ["Received Knight's helm.", "Received Health potion.", "Use the Knight's helm well."]
    assert [[*it.notices, it.dialogue.text] for it in players] == [korean, korean, english, korean]


def test_a_region_takes_what_it_lacks_from_its_language(tmp_path):
    files = {"text/pt.po": po({"Ready?": "Pronto?", "Yes": "Sim"}), "text/pt_BR.po": po({"Ready?": "Bora?"})}
    ann = Playtest(hermitage(tmp_path, QUEST, files)).join("ann", language="pt-br")
    ann.interact("hermit")
    assert (ann.dialogue.text, ann.dialogue.choices[0].text) == ("Bora?", "Sim")


def test_a_broken_catalogue_is_not_reloaded(world):
    game = Playtest(world)
    (world / "text/ko.po").write_text(po({"{name} is ready.": "{name.__class__}"}), encoding="utf-8")
    with pytest.raises(ContentError, match=r"text/ko\.po: line 1: .*__class__"):
        game.reload()


def test_a_text_reaches_other_processes_untranslated(world):
    game = Playtest(world)
    ann = game.join("ann", language="ko")
    game.server.store.bulletins.post("announce", {"text": Text("{name} is ready.", name="물")})
    game.run(seconds=1)
    assert ann.notices == ["물이 준비되었습니다."]


def test_a_game_in_two_languages_is_recorded_and_runs_again(tmp_path):
    world = hermitage(tmp_path / "world", QUEST, {"text/ko.po": po(KOREAN)})
    game, recorder = Playtest(world), Recorder(tmp_path / "recordings", 2**30)
    game.server.game.instruments.observers.append(recorder)
    game.reload()  # at which the recorder begins
    ann, bob = game.join("ann", language="ko"), game.join("bob")
    ann.interact("hermit")
    ann.choose("Yes")
    ann.rejoin()  # with a Text among her variables
    bob._line._wire.send(SetLanguage(language="ko"))
    game.run(seconds=1)
    recorder.close()
    rerun = Rerun(Recording(find_recordings(tmp_path / "recordings")[0]), TrustedWorlds([world]))
    while rerun.step():
        pass
    goals = [it for player in rerun.zone.players.values() for it in player.bag.variables.values()]
    assert [*map(game.server.game.world.edition("ko").language, goals)] == ["가죽 3장 가져오기"]


async def test_a_client_asks_for_a_language_and_changes_it(world):
    async with serving(Settings(world, port=0, db="sqlite://")) as server, Client(server.url, language="ko") as client:
        await client.join_as_guest("ann")
        assert "은둔자" in {thing.name for thing in client.mirror.things.values()}
        client.set_language("en")
        await client.until(lambda: "Hermit" in {it.name for it in client.mirror.things.values()}, timeout_s=30)
        assert await client.step(Direction.S)
        client.set_language("ko")
        with pytest.raises(Disconnected, match="같은 버전의 Gridhold"):
            await Client(server.url, language="ko").join(Hello(version=99))
    assert client.reason == "게임에서 나갔습니다."
