from gridhold_server.sim.rules import belongings
from gridhold_server.testing import Scenario
from gridhold_shared.requests import Arrange, Open, Press
from tests.sim.own_rules import doing, playing


def test_a_player_is_asked_to_choose_and_can_play_meanwhile(tmp_path):
    _, player = playing(tmp_path, "@..")
    assert player.step("e") and player.attack() and player.dialogue is None
    assert [choice.text for choice in player.panel.choices] == ["Warrior", "Mage", "Later"]
    assert player.panel.choices[1].details == "Frail.\nHealth\xa060, Mana\xa080, Strength\xa05\nSkills: Spark"
    assert player.press("Warrior")
    assert (player.class_name, player.hp, player.skills, player.panel) == ("warrior", 150, ["bash"], None)
    player.rejoin()
    assert (player.class_name, player.max_hp, player.panel) == ("warrior", 150, None)


def test_a_world_without_classes_asks_nothing(tmp_path):
    scene = Scenario("@", player={"classes": []})
    scene.run(1)
    assert scene.player.panel is None and not scene.player.send(Open, screen="class")


def test_the_choice_can_be_put_off_and_opened_again_but_made_only_once(tmp_path):
    scene, player = playing(tmp_path)
    scene.run(ticks=1)
    assert player.press("Later") and player.panel is None
    assert player.send(Open, screen="class")
    number = player.panel.number
    assert not player.send(Press, panel=number, action="paladin")
    assert player.press("Mage")
    assert not player.send(Press, panel=number, action="warrior") and not player.send(Open, screen="class")


def test_the_choice_waits_behind_a_dialogue_and_outlasts_a_reload(tmp_path):
    scene, player = playing(tmp_path, script='\n@on_join\nasync def hello(player): await player.tell("Hello")')
    scene.run(ticks=1)
    assert player.dialogue.text == "Hello" and player.choose()
    scene.reload()
    assert player.press("Mage") and player.class_name == "mage"


def test_a_new_class_keeps_all_but_takes_off_what_it_cannot_wear(tmp_path):
    scene, player = playing(tmp_path)
    for item in ("sword", "ruby"):
        player.give(item)
        player.use(item)
    player.learn("fireball")
    player.give_xp(30)
    player.set_class("mage")
    scene.run(ticks=1)
    assert (player.equipped, player.bag, player.level) == (["ruby"], {"sword": 1, "ruby": 1}, 2)
    assert player.skills == ["spark", "fireball"] and player.panel is None
    assert scene.zone.world.looks[player.body.look].name == "mage"


def test_a_script_that_fails_leaves_class_skills_effects_and_pets_as_they_were(tmp_path):
    line = 'player.set_class("mage"); player.forget("spark"); player.apply("stun"); player.summon("hound"); 1 / 0'
    scene, player = playing(tmp_path, "@.", doing(line), allow_faults=True)
    player.give("sword")
    player.use("sword")
    player.command("do")
    assert (player.class_name, player.hp, player.equipped, player.effects) == (None, 100, ["sword"], [])
    assert "spark" in player.skills and player.step("e") and not (player.pets or scene.monsters())


def test_a_skill_of_the_class_can_be_forgotten_and_learned_again(tmp_path):
    _, player = playing(tmp_path, script=doing('(player.forget if player.knows("bow") else player.learn)("bow")'))
    player.command("do")
    assert "bow" not in player.skills
    player.command("do")
    assert "bow" in player.skills


def test_each_level_runs_its_scripts_in_the_tick_that_gained_it(tmp_path):
    script = """
        @on_level
        async def grow(player, level): player["sum"] += level
        @on_level(3)
        async def third(player): player.learn("fireball")
    """
    _, player = playing(tmp_path, script=script + doing("player.give_xp(160)").replace("\n", "\n        "))
    player.command("do")
    assert (player["sum"], player.skills[-1]) == (2 + 3 + 4, "fireball")


def test_hotkeys_are_saved_and_every_skill_keeps_a_place(tmp_path):
    scene, player = playing(tmp_path)
    player.set_class("mage")
    assert not player.send(Arrange, hotkeys=["skill:bash"])
    assert player.send(Arrange, hotkeys=["item:herb", "", "skill:spark"])
    player.learn("mend")
    player.rejoin()
    hotkeys = belongings.summary(scene.zone, player.body.player).hotkeys
    assert hotkeys[:4] == ["item:herb", "skill:mend", "skill:spark", ""]
