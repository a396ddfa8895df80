"""Each checker is shown to fail, by planting in the engine the fault that it is there to find."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from gridhold_cli.simulation.run import Run
from gridhold_client.mirror import Mirror
from gridhold_server import Hero
from gridhold_server.content.loader import load_world
from gridhold_server.host.saving import saver
from gridhold_server.host.sessions import journeys
from gridhold_server.model.ledger import Contents
from gridhold_server.sim.rules import (
    belongings,
    classes,
    combat,
    effects,
    equipment,
    fixtures,
    ground,
    intents,
    inventory,
    life,
    parties,
    pets,
    players,
    stats,
    threat,
    trade,
    using,
)
from gridhold_server.sim.rules.transaction import Refused
from gridhold_server.sim.state import objects
from gridhold_server.sim.state.timers import Timer
from gridhold_server.store import renaming
from tests.processes import gridhold
from tests.sim import everything
from tests.simulation.planting import after, favour, first_violation, play_cleanly
from tests.worlds import write_world

ARENA = {
    "world.toml": """
        id = "test"
        [player]
        hp = 40
        [zones.room.marks]
        b = { monster = "brawler", respawn = 2, hp = 10, leash = 6, loot = [{ item = "potion" }] }
        a = { monster = "archer", respawn = 2, hp = 10 }
    """,
    "maps/room.txt": """
        ######################################
        #.@...#...b...#....a....#...b........#
        #..b..#.......#.........#.......a....#
        #.........a........b.................#
        #.....#.......#.........#....b.......#
        ######################################
    """,
}


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    return load_world(write_world(tmp_path_factory.mktemp("arena"), ARENA))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_starter_world_survives_random_play_and_faults(seed):
    result = Run(load_world(), seed, 4).play(45)
    assert result.violation == ""
    assert result.happened["monster_attacks"] > 0


def test_the_arena_is_clean_until_a_fault_is_planted_and_a_seed_repeats_exactly(arena):
    first, again = (Run(arena, 7, 3).play(30) for _ in range(2))
    assert first.violation == "" and first == again


def phantom_blockers(patch):
    after(patch, life, "died", lambda zone, mob, _: zone.objects.occupy(mob))


def dead_targets_remembered(patch):
    patch.setattr(threat, "forget", lambda *_: None)


def home_follows_the_monster(patch):
    after(patch, threat, "attacked", lambda zone, mob, *_: setattr(mob, "home", mob.cell))


def arrows_through_walls(patch):
    def straight_on(grid, start, through):
        return ((x, start[1]) for x in range(start[0] + 1, grid.width))

    patch.setattr(combat, "ray", straight_on)


def damage_out_of_nowhere(patch):
    after(
        patch, intents, "run", lambda zone: [combat.wound(zone, it, 1, None) for it in zone.objects.actors() if it.hp]
    )


def steps_are_free(patch):
    favour(patch, "mash", "mash")
    patch.setattr(intents, "step_ms", lambda *_: 0)


def cooldowns_forgotten(patch):
    after(patch, combat, "begin", lambda zone, attacker, *_: attacker.cooldowns.update(combo=0, bow=0))


def respawn_timers_doubled(patch):
    def again(zone, mob, _):
        if mob.spawn:
            zone.timers.set(zone.tick + 99, Timer.RESPAWN_MONSTER, mob.spawn.key)

    after(patch, life, "died", again)


def turns_not_sent(patch):
    patch.setattr(objects.ObjectManager, "face", lambda _, body, direction: setattr(body, "facing", direction))


def ghosts_kept_out_of_view(patch):
    patch.setattr(f"{Mirror.__module__}.in_view", lambda *_: True)


def shown_before_committed(patch):
    patch.setattr(saver.Saver, "_deliver", lambda it, character, message: it._audience.tell(character, message))


def dropping_copies_the_item(patch):
    after(
        patch,
        ground,
        "show",
        lambda zone, item, *_: (
            next(iter(zone.players.values())).bag.items.update({item.uid: item}) if zone.players else None
        ),
    )


def a_trade_is_made_twice(patch):
    favour(patch, "ask_to_trade")

    def again(zone, agreed, swap=trade._swap):
        with suppress(Refused):
            swap(zone, agreed)

    after(patch, trade, "_swap", again)


def a_trade_gives_copies_too(patch):
    favour(patch, "ask_to_trade")

    def copy(change, kind, count, source, destination):
        if source.holder.kind == destination.holder.kind:
            inventory.give(change, change.zone.players[destination.holder.character], kind, count, overfill=True)

    after(patch, inventory, "transfer", copy)


def bodies_never_leave(patch):
    favour(patch, "disconnect")
    patch.setattr(journeys.Journeys, "tick", lambda _: None)
    patch.setattr("gridhold_cli.simulation.checkers.bodies.MAX_LINGER_TICKS", 20)


def saving_never_resumes(patch):
    favour(patch, "fail_commits", "ask_for_gifts")
    after(patch, saver.Saver, "_failed", lambda it, _: setattr(it, "_retry_at", None))


def zones_never_hear_of_parties(patch):
    patch.setattr(parties, "affiliate", lambda *_: None)


def variables_not_renamed(patch):
    favour(patch, "reload")
    patch.setattr(renaming, "PREFIXES", {})


@pytest.mark.parametrize(
    ("plant", "checker"),
    [
        (phantom_blockers, "cells"),
        (dead_targets_remembered, "targets"),
        (home_follows_the_monster, "leash"),
        (arrows_through_walls, "walls"),
        (damage_out_of_nowhere, "walls"),
        (steps_are_free, "speed"),
        (cooldowns_forgotten, "speed"),
        (respawn_timers_doubled, "population"),
        (turns_not_sent, "mirror"),
        (ghosts_kept_out_of_view, "mirror"),
        (shown_before_committed, "shown"),
        (dropping_copies_the_item, "items"),
        (a_trade_is_made_twice, "trades"),
        (a_trade_gives_copies_too, "trades"),
        (zones_never_hear_of_parties, "groups"),
        (bodies_never_leave, "bodies"),
        (saving_never_resumes, "recovery"),
        (variables_not_renamed, "names"),
    ],
)
def test_a_planted_fault_is_found(arena, monkeypatch, plant, checker):
    plant(monkeypatch)
    assert first_violation(arena).checker == checker


@pytest.fixture(scope="module")
def own_rules(tmp_path_factory):
    return load_world(everything.world_in(tmp_path_factory.mktemp("everything")))


def test_random_players_use_all_of_a_worlds_own_rules(own_rules, monkeypatch):
    used = set()
    favour(monkeypatch, "choose_class", "talk", "rummage", "arrange", "tend_pets", "help", "bank", "ask_for_gifts")
    deeds = [(classes.Chooser, "press"), (classes, "change_to"), (equipment, "put_on"), (using, "_use_up")]
    deeds += [(belongings, "arrange"), (pets, "release"), (pets, "adopt"), (combat, "_mend"), (fixtures, "use")]
    deeds += [(inventory, "transfer")]
    for owner, name in deeds:
        after(monkeypatch, owner, name, lambda *_, name=name: used.add(name))
    after(monkeypatch, ground, "show", lambda zone, item: item.count > 1 and used.add("stack dropped"))
    wanted = {name for _, name in deeds} | {"stack dropped"}
    play_cleanly(own_rules, until=lambda: used == wanted)
    assert used == wanted


def bonuses_outlast_their_effect(patch):
    patch.setattr(effects, "cure", lambda zone, actor, *names: [actor.effects.pop(it, None) for it in names])


def gear_outlasts_its_slot(patch):
    favour(patch, "rummage", "choose_class", "ask_for_gifts")
    patch.setattr(equipment, "refit", lambda *_: None)


def effects_never_end(patch):
    patch.setattr(effects, "cure", lambda *_: False)


def stuns_stop_no_attack(patch):
    favour(patch, "ask_for_gifts", "mash")
    patch.setattr(effects, "forbids", lambda *_: False)


def roots_hold_nobody(patch):
    favour(patch, "ask_for_gifts", "mash")
    after(patch, stats, "refresh", lambda _, it: setattr(it, "blocks", tuple(set(it.blocks) - {"move"})))


def pets_are_not_saved(patch):
    favour(patch, "tend_pets")
    patch.setattr(pets, "release", lambda *_: None)


def pets_stand_firm(patch):
    patch.setattr(intents, "_makes_way", lambda zone, actor: not actor.is_pet)


def slows_are_ignored(patch):
    favour(patch, "ask_for_gifts", "wander")
    apply = Hero.apply
    patch.setattr(Hero, "apply", lambda player, *_, **__: apply(player, "mire", seconds=20))  # few effects are slows
    real = intents.step_ms
    patch.setattr(intents, "step_ms", lambda pace_ms, way: real(min(pace_ms, 167), way))


def banks_stay_behind(patch):
    favour(patch, "bank", "bank", "change_zone", "change_zone", "ask_for_gifts")
    real = players.as_character
    patch.setattr(players, "as_character", lambda player: replace(real(player), bank=Contents()))


def friends_fall_out(patch):
    patch.setattr(combat, "are_enemies", lambda *_: True)


@pytest.mark.parametrize(
    ("plant", "checker"),
    [
        (bonuses_outlast_their_effect, "stats"),
        (gear_outlasts_its_slot, "stats"),
        (effects_never_end, "effects"),
        (stuns_stop_no_attack, "blocked"),
        (roots_hold_nobody, "blocked"),
        (pets_are_not_saved, "pets"),
        (pets_stand_firm, "pets"),
        (slows_are_ignored, "speed"),
        (friends_fall_out, "targets"),
        (banks_stay_behind, "items"),
    ],
)
def test_a_planted_fault_in_a_worlds_own_rules_is_found(own_rules, monkeypatch, plant, checker):
    plant(monkeypatch)
    assert first_violation(own_rules).checker == checker


def with_brain(folder, body):
    brain = (
        f"from gridhold_server import brain\n@brain\nasync def mine(me):\n    await me.search(within=30)\n    {body}"
    )
    monster = 'brain = "mine"\nhp = 99999\nleash = 99'
    toml = 'id = "test"\n[[zones.room.objects]]\nmonster = "mine"\nat = [9, 3]'
    return write_world(folder, {"world.toml": toml, "brains/mine.py": brain, "monsters/mine.toml": monster})


def test_a_users_stuck_monster_is_found_with_the_line_that_it_waits_on(tmp_path):
    violation = first_violation(load_world(with_brain(tmp_path, "await me.wait(999)")), at_least=60).violation
    assert violation.startswith("stuck")
    assert "mine.py:5: await me.wait(999)" in violation


async def test_the_command_reports_a_failing_brain_and_the_seed_that_repeats_it(tmp_path):
    done = await gridhold("simulate", with_brain(tmp_path, "print(1 / 0)"), "--seeds", "2", "--seconds", "9", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout) | {"ticks": 0} == {"seeds": 2, "ticks": 0, "violations": 2, "failed_seeds": [1, 2]}
    assert "mine.py:5" in done.stderr
    assert "--first-seed 2" in done.stderr
