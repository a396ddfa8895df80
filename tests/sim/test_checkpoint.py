import gc
import shutil
from collections import Counter, deque
from dataclasses import replace
from random import Random

import pytest

from gridhold_server.content.loader import load_world
from gridhold_server.model.inputs import Act, Checkpoint, Idle, Join, Leave, Summon, Teleport
from gridhold_server.model.ledger import Character, Contents, Item, Whereabouts
from gridhold_server.model.world import ActorKind
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.recording.ticks import pack_events
from gridhold_server.sim import checkpoint
from gridhold_server.sim.running.brains import BrainRun
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Body, Chunk, Fixture, GroundItem, Projectile
from gridhold_server.sim.state.timers import Timer
from gridhold_server.sim.zone import Zone
from gridhold_shared.events import State
from gridhold_shared.requests import Attack, Drop, Interact
from tests.recording.crowd import Crowd, OwnRulesCrowd, starter
from tests.sim import everything
from tests.worlds import write_world

# What may differ between two zones that will behave alike: it is for onlookers, or is set before it is next read.
UNSAVED = {"counters", "tracing", "decisions", "path_work_left", "_last_run", "_deferred", "view", "hooks"}


def restored(zone, world=None):
    return checkpoint.restore(world or zone.world, checkpoint.save(zone))


def anatomy(value, top=True):
    """Every field of everything in a zone, found without the checkpoint's own lists, so that new state shows up."""
    if isinstance(value, Body | Chunk | Zone | BrainRun | PlayerState) and not top:
        return (
            value.actor.id if isinstance(value, BrainRun) else getattr(value, "id", None) or getattr(value, "x", "zone")
        )
    if isinstance(value, dict):
        return {key: anatomy(item, False) for key, item in value.items()}
    if isinstance(value, list | tuple | deque):
        return [anatomy(item, False) for item in value]
    if isinstance(value, Random):
        return value.getstate()
    if not type(value).__module__.startswith("gridhold") or isinstance(value, int):
        return value
    if isinstance(value, ActorKind):
        return value.name, value.look, value.stats
    if type(value).__module__.endswith((".world", ".specs")):
        return id(value)
    slots = (slot for kind in type(value).__mro__ for slot in getattr(kind, "__slots__", ()))
    names = {name for name in (*slots, *getattr(value, "__dict__", ())) if not name.startswith("__")} - UNSAVED
    return {name: anatomy(getattr(value, name), False) or None for name in names}


def whole_anatomy(zone):
    minds = list(zone.brains.runs.values())
    return [
        anatomy(part)
        for part in (zone, *zone.objects.by_id.values(), *zone.objects.chunks, *zone.players.values(), *minds)
    ]


def situations(zone):
    """What a checkpoint has to carry, by name."""
    for body in zone.objects.by_id.values():
        player = getattr(body, "player", None)
        kind = "Player" if player else "Monster" if getattr(body, "spawn", None) else type(body).__name__
        yield kind
        yield f"{kind} {body.state.name}"
        if getattr(body, "is_pet", False):
            yield "Pet fighting" if body.target else "Pet"
        if body.placement and body.cell != body.placement.cell:
            yield "NPC walking"
        if isinstance(body, Projectile) and body.blow.maker and body.blow.doses:
            yield "Projectile with a formula"
        for field in ("cast", "effects", "threat", "memory", "owner", "asleep", "intents", "combo", "item", "screens"):
            if getattr(body, field, None) or getattr(player, field, None):
                yield f"{kind} {field}"


def results(outcome):
    return pack_events(outcome), replace(outcome, events={}, arrivals=[])


WANTED = {
    "field": {
        "Projectile",
        "Monster cast",
        "Player cast",
        "Player effects",
        "Monster threat",
        "Monster DEAD",
        "GroundItem item",
    },
    "dungeon": {
        "Body",
        "Monster memory",
        "Monster asleep",
        "Monster HIT",
        "Player DEAD",
        "Player intents",
        "Fixture OPEN",
    },
    "town": {"Actor", "Player combo", "GroundItem"},
}


@pytest.mark.parametrize("name", WANTED)
def test_a_restored_zone_goes_on_exactly_as_the_one_it_was_saved_from(name):
    assert met_by_twins(starter(), name, Crowd, WANTED[name]) >= WANTED[name]


@pytest.mark.parametrize("name", ["room", "yard"])
def test_so_does_one_with_rules_of_its_own(name, tmp_path):
    wanted = {"Pet fighting", "NPC walking", "Projectile with a formula", "Player screens", "Monster effects"}
    assert met_by_twins(load_world(everything.world_in(tmp_path)), name, OwnRulesCrowd, wanted) >= wanted


def met_by_twins(world, name, kind_of_crowd, wanted):
    """Plays a zone beside its restored twin, and gives the situations in which it was saved."""
    met = set()
    for seed in range(8):
        if seed >= 2 and met >= wanted:  # which seeds meet them all changes with the world
            break
        zone, crowd = Zone.create(world, ZoneId(name), seed), kind_of_crowd(seed, size=6)
        twin = restored(zone)
        for tick in range(1, 700):
            given = crowd.inputs(zone) + [Checkpoint()] * (tick % 53 == 0)
            zone.tracing, twin.tracing = seed == 0, seed == 1
            assert results(twin.step(given)) == results(zone.step(given)), f"seed {seed}, tick {tick}"
            if tick % 53 in (0, 25):
                assert checkpoint.state_hash(twin) == checkpoint.state_hash(zone)
            if tick % 53 == 0:
                twin = restored(zone)
                assert whole_anatomy(twin) == whole_anatomy(zone)
                met.update(situations(zone))
    return met


def boss_fight():
    """The warden has summoned, and is winding up its slam."""
    zone = Zone.create(starter(), ZoneId("dungeon"), seed=1)
    boss = next(zone.objects.find(lambda body: isinstance(body, Actor) and body.kind.brain and body.kind.spec.boss))
    boss.hp = boss.max_hp // 2
    zone.step([Join(Character(1, "Ada", xp=5000)), Teleport(1, boss.x, boss.y + 3)])
    while not (boss.summons and boss.cast and boss.cast.warning):
        assert zone.step() and zone.tick < 200
    zone.step([Checkpoint()])
    return zone, boss


def test_a_boss_keeps_its_phase_its_summons_and_its_wind_up():
    zone, _ = boss_fight()
    twin = restored(zone)
    assert whole_anatomy(twin) == whole_anatomy(zone)
    assert all(results(twin.step()) == results(zone.step()) for _ in range(300))


@pytest.mark.parametrize("seed", range(3))
def test_a_zone_that_has_fallen_quiet_needs_no_checkpoint_input(seed):
    zone, crowd = Zone.create(starter(), ZoneId("field"), seed), Crowd(seed)
    for _ in range(150):
        zone.step(crowd.inputs(zone))
    zone.step(map(Leave, list(zone.players)))
    while not zone.is_quiet:
        zone.step()
    twin = restored(zone)
    assert results(twin.step([Idle(500)])) == results(zone.step([Idle(500)]))
    for _ in range(150):
        given = crowd.inputs(zone)
        assert results(twin.step(given)) == results(zone.step(given))
    assert checkpoint.state_hash(twin) == checkpoint.state_hash(zone)


def test_any_text_in_a_monsters_memory_is_saved():
    zone, boss = boss_fight()
    boss.memory["odd"] = "\ud800", 1.5, None, True
    assert restored(zone).objects.by_id[boss.id].memory == boss.memory


# A changed world

KEEP = """
    ####################
    #@.......#....b....#
    #..n.....d......a..#
    #..c.....#....s....#
    #........#..........
    ####################
"""
MANIFEST = """
    id = "test"
    [player]
    hp = 100
    mana = 40
    skills = ["combo", "bow", "zap"]
    [zones.room.marks]
    b = { monster = "ogre", count = 3 }
    a = "archer"
    s = "warden"
    n = { class = "npc", name = "elder" }
    c = { class = "chest", name = "box" }
    d = { class = "door", name = "gate" }
"""
FILES = {
    "world.toml": MANIFEST,
    "maps/room.txt": KEEP,
    "monsters/ogre.toml": 'extends = "brawler"\nhp = 60\nskills = ["zap"]\nloot = [{ item = "gem" }]',
    "skills/zap.toml": 'shape = "shot"\nrange = 9\nspeed = 3\ndamage = 5\nwindup = 1\nprojectile = "key"',
    "items/gem.toml": 'slot = "weapon"\nattack = 5',
}
NO_OGRES = MANIFEST.replace('"ogre"', '"critter"')
CHANGES = {
    "nothing but a comment": {"world.toml": MANIFEST + "# again"},
    "kind removed": {"world.toml": NO_OGRES, "monsters/ogre.toml": None},
    "spawns removed": {"maps/room.txt": KEEP.replace("b", ".").replace("s", ".")},
    "spawn smaller": {"world.toml": MANIFEST.replace("count = 3", "count = 1")},
    "spawn larger": {"world.toml": MANIFEST.replace("count = 3", "count = 9")},
    "skill removed": {
        "world.toml": MANIFEST.replace(', "zap"', ""),
        "monsters/ogre.toml": 'extends = "brawler"',
        "skills/zap.toml": None,
    },
    "skill reshaped": {"skills/zap.toml": 'shape = "area"\nrange = 3\nradius = 2\ndamage = 5'},
    "item removed": {"monsters/ogre.toml": 'extends = "brawler"', "items/gem.toml": None},
    "fixtures removed": {"maps/room.txt": KEEP.replace("n", ".").replace("c", ".").replace("d", ".")},
    "fixtures everywhere": {"maps/room.txt": KEEP.replace("....", ".cdn")},
    "map shrunk": {"maps/room.txt": "######\n#@...#\n#..b.#\n######"},
    "map too small for all": {"maps/room.txt": "####\n#@.#\n####"},
    "map grown": {"maps/room.txt": "\n".join(row + "." * 30 for row in KEEP.split())},
    "walls everywhere": {"maps/room.txt": KEEP.replace("....", ".##.")},
    "less health": {"world.toml": MANIFEST.replace("100", "7").replace("40", "3")},
}


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    def load(changes):
        folder = write_world(tmp_path_factory.mktemp("world"), FILES | changes)
        try:
            return load_world(folder)
        finally:
            shutil.rmtree(folder)

    return load


@pytest.fixture(scope="module")
def keep(changed):
    return changed({})


@pytest.fixture(scope="module")
def moments(keep):
    zone, crowd, saved = Zone.create(keep, ZoneId("room"), seed=3), Crowd(3), []
    for tick in range(1, 400):
        zone.step(crowd.inputs(zone) + [Checkpoint()] * (tick % 79 == 0))
        if tick % 79 == 0:
            saved.append((checkpoint.save(zone), owned(zone)))
    return saved


def owned(zone):
    return {who: (it.xp, it.bag.contents()) for who, it in zone.players.items()}


def assert_sound(zone):
    objects, bodies = zone.objects, list(zone.objects.by_id.values())
    monsters = [body for body in bodies if isinstance(body, Actor) and body.kind.brain]
    solid = [it for it in bodies if it.hp or (isinstance(it, Fixture) and it.placement.category != "door")]
    assert objects.occupants == {body.spot: body for body in solid} and len(objects.occupants) == len(solid)
    assert not any(zone.grid.is_blocked(*body.cell) for body in solid)
    assert all(zone.grid.contains(*it.cell) and objects.chunk_at(*it.cell).bodies[it.id] is it for it in bodies)
    assert sum(len(chunk.bodies) for chunk in objects.chunks) == len(bodies)
    assert all(
        0 <= it.hp <= it.max_hp and (it.hp == 0) == (it.state is State.DEAD) for it in bodies if isinstance(it, Actor)
    )
    assert all(player.mana <= player.max_mana for player in zone.players.values())
    assert zone.engaged == {monster.id: monster for monster in monsters if monster.target}
    assert all(isinstance(objects.by_id.get(who), Actor) for monster in monsters for who in monster.threat)
    assert all(
        monster.id in objects.by_id[monster.owner.id].summons for monster in monsters if monster.owner and monster.hp
    )
    assert all(monster.id in zone.brains.runs for monster in monsters if monster.hp and monster.chunk.watchers)
    assert zone.brains.awake == sum(monster.id in zone.brains.runs for monster in monsters)
    assert list(zone.projectiles.values()) == [body for body in bodies if isinstance(body, Projectile)]
    assert {body.placement for body in bodies if body.placement} == set(zone.plan.placements)
    waiting = [key for due in zone.timers.due.values() for timer, key in due if timer is Timer.RESPAWN_MONSTER]
    population = Counter([*waiting, *(monster.spawn.key for monster in monsters if monster.spawn and monster.hp)])
    assert population == {key: spawn.count for key, spawn in zone.plan.spawns.items()}


@pytest.mark.parametrize("change", CHANGES)
def test_a_zone_is_sound_in_a_changed_world_and_plays_on(change, changed, moments):
    world = changed(CHANGES[change])
    for seed, (saved, owned_before) in enumerate(moments):
        zone, crowd = checkpoint.restore(world, saved), Crowd(seed)
        assert_sound(zone)
        assert owned(zone).items() <= owned_before.items()
        assert owned(zone) == owned_before or change == "map too small for all"
        assert checkpoint.save(restored(zone)) == checkpoint.save(zone)  # a recording starts from here
        assert not [fault for _ in range(40) for fault in zone.step(crowd.inputs(zone)).faults]
        assert_sound(zone)


def joined(world, *cells, items=()):
    zone = Zone.create(world, ZoneId("room"), seed=1)
    places = (Whereabouts("room", x, y, 100, 40) for x, y in cells)
    zone.step([Join(Character(who, "Ada", bag=Contents(items), whereabouts=at)) for who, at in enumerate(places, 1)])
    return zone


def test_a_player_under_a_new_wall_goes_to_the_start_and_pushes_nobody_away(keep, changed):
    walled = changed({"maps/room.txt": KEEP.replace("#........#", "#######..#")})
    zone = restored(joined(keep, (4, 4), (1, 1)), walled)
    assert zone.players[2].actor.cell == (1, 1)
    assert zone.players[1].actor.distance_to(1, 1) == 1


def test_a_monster_keeps_its_share_of_health_and_never_dies_of_a_reload(keep, changed):
    zone = joined(keep)
    ogres = list(
        zone.objects.find(lambda body: isinstance(body, Actor) and body.kind.brain and body.kind.name == "ogre")
    )
    ogres[0].hp, ogres[1].hp = 30, 1
    zone = restored(zone, changed({"monsters/ogre.toml": 'extends = "brawler"\nhp = 10'}))
    assert [zone.objects.by_id[ogre.id].hp for ogre in ogres] == [5, 1, 10]


def test_an_item_that_the_world_lost_is_kept_in_bags_and_on_the_ground(keep, changed):
    zone = joined(keep, (5, 4), items=(Item(7, "gem", slot="weapon"), Item(8, "gem")))
    zone.step([Act(1, Drop(seq=1, uid=8))])
    zone = restored(zone, changed(CHANGES["item removed"]))
    zone.step([Act(1, Interact(seq=2, id=next(zone.objects.find(lambda body: isinstance(body, GroundItem))).id))])
    assert list(zone.players[1].bag.items) == [7, 8]
    assert zone.players[1].actor.stats["attack"] == zone.world.player.attack


def test_summons_vanish_with_a_summoner_that_the_world_lost():
    zone, boss = boss_fight()
    spawns = {key: spawn for key, spawn in zone.plan.spawns.items() if spawn is not boss.spawn}
    world = replace(zone.world, zones={"dungeon": replace(zone.plan, spawns=spawns)}, content_hash="other")
    assert not restored(zone, world).objects.by_id.keys() & {boss.id, *boss.summons}


def test_a_brain_that_hung_gets_another_chance_only_in_a_changed_world(keep, changed):
    zone = joined(keep)
    zone.disabled.add("brain 'hunter'")
    assert restored(zone).disabled == zone.disabled
    assert not restored(zone, changed(CHANGES["nothing but a comment"])).disabled


def test_a_hundred_reloads_leave_as_many_objects_coroutines_and_timers(keep, changed):
    def counts():
        gc.collect()
        alive = sum(type(it) is BrainRun and it.actor.kind.brain in brains for it in gc.get_objects())
        return (
            len(zone.objects.by_id),
            zone.brains.awake,
            sum(map(len, zone.brains.wheel.values())),
            len(zone.timers),
            alive,
        )

    worlds = changed(CHANGES["nothing but a comment"]), changed({})
    brains = [world.monsters["warden"].brain for world in worlds]  # loaded anew, so no other test has these
    zone = joined(worlds[1], (12, 2), (13, 4))
    for seq in range(1, 40):
        zone.step([Act(1, Attack(seq=seq, slot=2, x=14, y=1)), *[Summon(2, "stalker", 1)] * (seq == 1)])
    zone.step([Checkpoint()])
    zone = restored(zone, worlds[0])
    before = counts()
    for reloads in range(100):
        zone = restored(zone, worlds[reloads % 2])
    assert counts() == before and all(before)
