"""Stats, classes, effects, sides, pets and stacks, as the window shows and works them."""

import pygame
import pytest
from pygame import Event, Surface

from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import ICE, ORANGE
from gridhold_client.window.world.camera import Camera
from gridhold_client.window.world.effects import Number, draw_effects
from gridhold_client.window.world.marks import Role
from gridhold_shared import events as op
from gridhold_shared.messages import BagItem, EffectInfo, KindInfo, Needs, Notice, SideInfo, StatInfo
from gridhold_shared.panels import Buttons, Choice, Panel, Tiles
from gridhold_shared.requests import Arrange, Attack, Dismiss, Drop, Interact, Open, Press, Use
from tests.client.fakes import ME, enter
from tests.window.seat import BELONGINGS, KINDS, SKILLS, skill
from tests.window.test_hud import GIZMOS


def item(name, **fields):
    return KindInfo(name=name, title=name.title(), category="item", sprite=name, **fields)


OWN_KINDS = [
    *KINDS,
    item("axe", slot="weapon", stats=(("attack", 5),), requires="Level 3", needs=Needs(level=3)),
    item("dirk", slot="weapon", stats=(("attack", 2), ("crit", 0.1))),
    item("herb", stack=99),
    KindInfo(name="baker", title="Baker", category="npc", sprite="baker", walks=True),
    KindInfo(name="knight", title="Knight", category="player", sprite="knight", max_hp=10),
]
AXE, BAKER, KNIGHT = len(KINDS), len(KINDS) + 3, len(KINDS) + 4
RULES = {
    "kinds": OWN_KINDS,
    "skills": [*SKILLS, skill("ward", "self", friendly=True), skill("rain", "area", range=5, friendly=True, cost=2)],
    "stats": {"attack": StatInfo(title="Attack"), "crit": StatInfo(title="Critical", percent=True)},
    "effects": {"burn": EffectInfo(title="Burn", harmful=True)},
    "sides": {"players": SideInfo(enemies=["monsters"])},
}
OWNED = BELONGINGS.model_copy(
    update={
        "stats": {"attack": 3, "crit": 0.125},
        "slots": ["weapon", "ring"],
        "skills": ["combo", "bow", "ward", "rain"],
        "bag": [
            BagItem(uid=1, kind="dirk", slot="weapon"),
            BagItem(uid=2, kind="axe"),
            BagItem(uid=3, kind="herb", count=40),
        ],
        "may_choose_class": True,
    }
)
BAR = ["skill:combo", "skill:bow", "skill:ward", "skill:rain", *[""] * 6]
CLASSES = Panel(
    number=1,
    name="class",
    title="Choose your class",
    optional=True,
    parts=[
        Tiles(choices=[Choice(action=name, text=name, icon=name, details="Words. " * 30) for name in "ABC"]),
        Buttons(choices=[Choice(action="", text="Later")]),
    ],
)
PET = {"side": "players", "owner": ME}


@pytest.fixture
async def seat(empty_seat):
    await empty_seat.join(admin=True, **RULES)
    await empty_seat.tell(OWNED, [0, op.MANA, 9, 9])
    return empty_seat


def drag(seat, label, target):
    """To a widget, or to a pixel."""
    canvas = seat.app.canvas
    pixels = {spot.label: canvas.to_screen(spot.area).center for spot in canvas.hotspots}
    for sort, where in ((pygame.MOUSEBUTTONDOWN, label), (pygame.MOUSEMOTION, target), (pygame.MOUSEBUTTONUP, target)):
        seat.app.handle(Event(sort, pos=pixels.get(where, where), button=pygame.BUTTON_LEFT))
        seat.frame()


async def test_the_sheet_shows_stats_slots_and_effects_and_opens_the_choice_of_class(seat, words):
    await seat.happen(op.DETAILS, ME, {"effects": ["burn"], "doses": [[100, 3]]})
    seat.press("C")
    assert all(text in words(seat) for text in ("Critical 12.5%", "Dirk Ring", "Burn ×3 5s"))
    seat.run(2)
    assert "Burn ×3 3s" in words(seat)
    seat.click("Choose a class")
    assert await seat.requests() == [Open(seq=1, screen="class")]


async def test_a_pet_is_dismissed_only_after_a_question_which_a_double_click_does_not_answer(seat):
    await seat.happen(*enter(2, "monster", 6, 5, PET), *enter(3, "monster", 7, 5, PET | {"owner": 9}))
    seat.press("C")
    seat.click("Dismiss")
    seat.app.canvas.click(pygame.BUTTON_LEFT)
    seat.frame()
    assert await seat.requests() == []
    seat.click("Dismiss")
    seat.click("Send away")
    assert await seat.requests() == [Dismiss(seq=1, id=2)]


@pytest.mark.parametrize("where", ["bag", "ground", "shop"])
async def test_an_item_is_compared_with_what_is_worn(seat, words, where):
    if where == "bag":
        seat.press("I")
        seat.click("Axe")
    elif where == "shop":
        await seat.tell(Panel(number=1, parts=[Tiles(choices=[Choice(action="a", text="Axe", item="axe", price=1)])]))
    else:
        await seat.happen(op.ENTER, 7, AXE, 8, 5, 0, 0, 0, 0, {"uid": 70})
        seat.app.handle(Event(pygame.MOUSEMOTION, pos=seat.game.view.camera.to_screen(8, 5)))
        seat.frame()
    assert "Needs Level 3 Instead of Dirk: ▲ Attack +3 ▼ Critical -10%" in words(seat)


@pytest.mark.parametrize(
    ("changes", "met"),
    [({}, True), ({"level": 2}, False), ({"class_name": "thief"}, False), ({"stats": {"attack": 2}}, False)],
)
async def test_only_a_requirement_that_is_not_met_is_a_warning(empty_seat, words, changes, met):
    seat, needs = empty_seat, Needs(level=3, classes=("monk", "mage"), stats=(("attack", 3),))
    await seat.join(kinds=[*KINDS, item("axe", slot="weapon", requires="Much", needs=needs)])
    await seat.tell(OWNED.model_copy(update={"level": 3, "class_name": "mage"} | changes))
    seat.press("I")
    seat.click("Axe")
    assert ("Requirement met: Much" in words(seat), "Needs Much" in words(seat)) == (met, not met)


async def test_a_dimmed_tile_without_a_price_says_why_first(seat, words):
    tile = Choice(action="a", text="Dirk", item="dirk", dimmed=True, details="Take it off.")
    await seat.tell(Panel(number=1, parts=[Tiles(title="Bag", choices=[tile]), Tiles(title="Bank", choices=[])]))
    assert "Dirk Take it off." in words(seat)


async def test_each_worn_item_has_a_tile_of_its_own_which_stays_put(seat):
    async def tiles(*uids):
        await seat.tell(OWNED.model_copy(update={"bag": [BagItem(uid=it, kind="dirk", slot="ring") for it in uids]}))
        return [spot.area for spot in seat.app.canvas.hotspots if spot.label == "Dirk"]

    await tiles()
    seat.press("I")
    first, second = await tiles(1, 2)
    assert await tiles(2) == [second]
    assert await tiles(2, 3) == [first, second]


async def test_the_sheet_leaves_out_hidden_stats_and_cuts_no_long_title(empty_seat, words, places):
    seat, title = empty_seat, "Resistance to lightning"
    await seat.join(stats={"attack": StatInfo(title="Attack", hidden=True), "crit": StatInfo(title=title)})
    await seat.tell(OWNED)
    seat.press("C")
    assert "Attack" not in words(seat)
    assert places(seat)[title].right < places(seat)["0.125"].left


async def test_the_sheet_is_worked_by_keys_alone(seat):
    await seat.happen(*enter(2, "monster", 6, 5, PET))
    seat.press("C", "TAB", "TAB", "RETURN", "RETURN", "RETURN")
    assert await seat.requests() == []
    seat.press("TAB", "RETURN", "TAB", "M", "RETURN")
    assert seat.game.hud.chat.typing
    seat.press("ESCAPE", "TAB", "RETURN")
    assert await seat.requests() == [Dismiss(seq=1, id=2), Open(seq=2, screen="class")]


async def test_the_prompt_keeps_clear_of_an_optional_panel(seat, places):
    seat.surface = Surface((960, 600))
    await seat.tell(CLASSES)
    await seat.happen(op.ENTER, 2, BAKER, 6, 5, 2, 0, 1, 500, None)
    [prompt] = [place for text, place in places(seat).items() if text.startswith("Talk")]
    assert prompt.inflate(34, 0).collidelist(seat.app.canvas.panels) < 0


async def test_a_notice_takes_down_the_banners_that_it_outdates(seat, words):
    await seat.tell(*(Notice(tone="error", topic="reload", text=text) for text in ("Typo", "Slip")))
    await seat.tell(Notice(tone="error", text="Other"))
    assert [words(seat).count(text) for text in ("Typo", "Slip", "Other")] == [2, 2, 2]
    await seat.tell(Notice(topic="reload", text="Reloaded."))
    assert [words(seat).count(text) for text in ("Typo", "Slip", "Other")] == [1, 1, 2]  # the log keeps them


async def test_the_count_of_stacks_is_clear_of_an_effects_letters(seat, places):
    await seat.happen(op.DETAILS, ME, {"effects": ["burn"], "doses": [[100, 12]]})
    assert not places(seat)["Bu"].colliderect(places(seat)["12"])


@pytest.mark.parametrize("now_ms", range(300, 660, 60))
def test_no_number_covers_a_word(now_ms):
    camera, word = Camera(), Number((5, 4.2), 300, ICE, "Absorbed", is_word=True)
    camera.look_at((5, 5), (960, 600))
    seen = []
    for effects in ([word], [word, Number((5, 5), 0, ORANGE, "88!", large=True)]):
        draw_effects(surface := Surface((960, 600)), camera, effects, now_ms, 2)
        seen.append([pygame.mask.from_threshold(surface, it, (1, 1, 1)).count() for it in (ICE, ORANGE)])
    assert seen[0][0] == seen[1][0] > 0 and seen[1][1]


def test_words_that_a_no_break_space_joins_are_parted_only_if_they_fill_a_line():
    text = "Hp\xa05, Ice\xa0power\xa03"
    assert font.wrap(text, font.width("Hp 5, Ice power", 2), 2) == ("Hp 5,", "Ice power 3")
    assert font.wrap(text, font.width("power 3", 2), 2)[-1] == "power 3"


async def test_one_or_all_of_a_stack_is_dropped(seat):
    for label in ("Bag", "Herb", "Drop 1", "Drop all"):
        seat.click(label)
    assert await seat.requests() == [Drop(seq=1, uid=3, count=1), Drop(seq=2, uid=3, count=40)]


async def test_an_item_dragged_to_the_bar_is_used_once_a_press_and_dragged_off_again(seat, words):
    seat.press("I")
    drag(seat, "Herb", "hotkey 10")
    seat.press("I")
    assert "40" in words(seat).split()
    seat.hold("0")
    seat.run(1)
    drag(seat, "hotkey 10", (640, 200))
    drag(seat, "hotkey 1", (640, 200))
    assert await seat.requests() == [
        Arrange(seq=1, hotkeys=[*BAR[:9], "item:herb"]),
        Use(seq=2, uid=3),
        Arrange(seq=3, hotkeys=BAR),
    ]


async def test_dragging_a_skill_swaps_it_without_using_it_and_a_refusal_puts_it_back(seat):
    drag(seat, "hotkey 1", "hotkey 2")
    seat.press("J")
    assert await seat.requests() == [Arrange(seq=1, hotkeys=[BAR[1], BAR[0], *BAR[2:]]), Attack(seq=2, slot=1)]
    await seat.happen(op.REFUSED, 1)
    await seat.until(lambda: seat.game.hotbar.entries == BAR)
    seat.run(1)
    seat.click("hotkey 1")
    assert await seat.requests() == [Attack(seq=3, slot=0)]


async def test_the_bar_is_arranged_by_keys_alone(seat):
    seat.press("R", "1", "6", "R", "2", "TAB", "TAB", "RETURN")
    assert seat.game.hotbar.entries[:6] == ["skill:bow", "item:dirk", *BAR[2:4], "", "skill:combo"]
    seat.press("R", "2", "DELETE")
    assert seat.game.hotbar.entries[1] == "" and {request.type for request in await seat.requests()} == {"arrange"}


@pytest.mark.parametrize(("blocks", "slots"), [(["move", "attack"], []), (["cast"], [0]), (["move"], [3, 0])])
async def test_a_skill_that_an_effect_forbids_is_neither_sent_nor_cooled(seat, blocks, slots):
    await seat.happen(op.DETAILS, ME, {"blocks": blocks})
    for key in "41":
        seat.press(key)
        assert bool(seat.game.skills.cooling(seat.game.skills.bar[int(key) - 1])[0]) == (int(key) - 1 in slots)
        seat.run(0.6)
    assert [request.slot for request in await seat.requests()] == slots


async def test_skills_for_oneself_and_for_friends_do_not_aim_at_the_foe(seat):
    await seat.happen(*enter(2, "monster", 6, 5), *enter(3, "player", 5, 8))
    seat.click((6, 5))
    seat.run(6)
    aims = []
    for key, events in (("3", []), ("4", []), ("4", [op.HURT, 3, 4])):
        await seat.happen(*events)
        await seat.requests()
        seat.press(key)
        seat.run(0.7)
        aims += [(it.x, it.y) for it in await seat.requests() if it.slot]
    assert aims == [(None, None), (5, 5), (5, 8)]


@pytest.mark.parametrize("details", [PET, {"side": "players"}, {"side": "cattle"}])
async def test_a_click_on_one_who_is_no_foe_walks_there_and_does_not_fight(seat, details):
    await seat.happen(*enter(2, "monster", 6, 5, details))
    seat.click((6, 5))
    seat.run(1)
    assert [request.type for request in await seat.requests()] == ["step"]


async def test_one_whose_first_skill_is_a_shot_fights_from_its_range(empty_seat):
    seat = empty_seat
    await seat.join(skills=[skill("ward", "self"), skill("bow", "shot", range=5)])
    await seat.tell(OWNED.model_copy(update={"skills": ["ward", "bow"]}))
    await seat.happen(*enter(2, "monster", 11, 5))
    seat.click((11, 5))
    seat.run(0.5)
    assert (await seat.requests())[2:] == [Attack(seq=3, slot=1, x=11, y=5)]


async def test_a_click_follows_an_npc_that_walks_and_speaks_to_it(seat):
    await seat.happen(op.ENTER, 2, BAKER, 8, 5, 2, 0, 1, 500, None)
    seat.click((8, 5))
    await seat.happen(2, 2, 2, 2)
    seat.run(1)
    assert (await seat.requests())[4:] == [Interact(seq=5, id=2)]


async def test_roles_differ_in_shape_over_heads_and_on_the_minimap(seat):
    others = [None, {"side": "players"}, PET, PET | {"owner": 9}, {"side": "cattle"}]
    await seat.happen(*(value for at, it in enumerate(others, 2) for value in enter(at, "monster", 5 + at, 5, it)))
    styles = [seat.game.view.director.animations[at].style for at in range(2, 7)]
    assert styles == [role.value for role in (Role.FOE, Role.GUARD, Role.OWN_PET, Role.PET, Role.NEUTRAL)]
    assert len({style.badge for style in styles}) == 5 and len({style.dot for style in styles}) == 3


async def test_outcomes_of_hits_are_shown(seat):
    outcomes = [
        value for it in ("miss", "miss", "absorbed", "immune", "newer", "critical") for value in (op.OUTCOME, [ME, it])
    ]
    await seat.happen(*outcomes, op.HURT, ME, 4, op.HURT, ME, 1)
    shown = [effect.text for effect in seat.game.view.director.effects if isinstance(effect, Number)]
    assert shown == ["Miss", "Absorbed", "Immune", "4!", "1"]


async def test_a_game_without_mana_has_no_mana_bar(seat, words):
    assert "9 / 9" in words(seat)
    await seat.happen(op.MANA, 0, 0)
    assert "0 / 0" not in words(seat)


async def test_a_new_class_is_drawn_at_once(seat):
    seat.run(0.5)
    before = seat.colour_of((5, 5))
    await seat.happen(op.BECOME, [ME, KNIGHT])
    seat.game.view.director.effects.clear()
    seat.frame()
    assert seat.colour_of((5, 5)) != before


async def test_play_goes_on_around_an_optional_panel_until_tab_gives_it_the_keys(seat):
    await seat.tell(CLASSES)
    seat.app.handle(Event(pygame.KEYDOWN, scancode=pygame.KSCAN_TAB, key=pygame.K_TAB, mod=pygame.KMOD_LALT))
    seat.press("RIGHT", "1", "E", "RETURN")
    assert seat.game.hud.chat.typing
    seat.press("ESCAPE", "TAB", "K", "RETURN", "ESCAPE")
    assert [request.type for request in await seat.requests()] == ["step", "attack"]
    seat.press("TAB", "RIGHT", "RETURN")
    assert await seat.requests() == [Press(seq=3, panel=1, action="B")]


@pytest.mark.parametrize("x", [0, 7, 15, 22, 29])
async def test_an_optional_panel_never_covers_the_hero(seat, x):
    seat.surface = Surface((960, 600))
    await seat.tell(CLASSES)
    await seat.happen(op.PLACE, ME, x, 6, 0)
    seat.run(0.2)
    canvas, [hero] = seat.app.canvas, seat.game.view.figures
    assert hero.body.collidelist([canvas.to_screen(panel) for panel in canvas.panels]) < 0


@pytest.mark.parametrize("size", [(960, 600), (1200, 700), (1280, 720)])
async def test_the_bar_and_the_menu_keep_clear_of_each_other(seat, size):
    seat.surface = Surface(size)
    seat.press("M")
    areas = [spot.area for spot in seat.app.canvas.hotspots if spot.label]
    assert len(areas) == 15 and all(len(area.collidelistall(areas)) == 1 for area in areas)


async def test_the_inspector_shows_side_stats_and_effects(seat, words):
    seat.press("F3")
    more = {"side": "wolves", "stats": {"crit": 0.5}, "effects": [("burn", 30, 2)]}
    await seat.tell(GIZMOS.model_copy(update={"selected": GIZMOS.selected.model_copy(update=more)}))
    assert all(text in words(seat) for text in ("side wolves", "crit 50%", "1.5s burn ×2"))


async def test_a_zones_title_is_smaller_where_a_panel_leaves_it_little_room(empty_seat, monkeypatch):
    seat, sizes, draw = empty_seat, [], Canvas.text
    seat.surface = Surface((960, 600))
    await seat.join(title="The Warden's Keep")
    monkeypatch.setattr(Canvas, "text", lambda *args, **style: sizes.append(style.get("size")) or draw(*args, **style))
    seat.frame()
    assert 2 in sizes
    await seat.tell(CLASSES)
    sizes.clear()
    seat.frame()
    assert 1 in sizes and 2 not in sizes
