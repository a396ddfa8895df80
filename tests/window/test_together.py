import pygame

from gridhold_shared import events as op
from gridhold_shared.events import State
from gridhold_shared.messages import ChatLine, Invitation, Party, PartyMember
from gridhold_shared.panels import Buttons, Choice, Panel
from gridhold_shared.requests import Attack, Open, Press
from tests.client.fakes import enter
from tests.window.seat import SKILLS, skill

SCREENS = ["party", "guild", "players", "player"]
ANSWERS = [Choice(action="accept", text="Accept"), Choice(action="decline", text="Decline")]


def bob(x=8, y=5):
    return op.ENTER, 9, 0, x, y, 0, 0, 30, 200, {"name": "bob", "guild": "Owls"}


def party(seat, **away):
    near = PartyMember(name="bob", online=True, zone=seat.game.client.scene.zone_id, id=9, x=8, y=5, hp=1, max_hp=99)
    return Party(members=[PartyMember(name="mina", leader=True), near, PartyMember(name="cat", **away)])


async def test_frames_show_members_in_other_zones_and_a_click_aims_friendly_skills(empty_seat, words):
    seat = empty_seat
    await seat.join(skills=[skill("combo", "shot", friendly=True, range=4), *SKILLS[1:]], screens=SCREENS)
    await seat.happen(*bob())
    await seat.tell(party(seat, online=True, zone="cave", zone_title="Deep Cave", hp=5, max_hp=9))
    assert "Deep Cave" in words(seat)
    seat.click("bob")
    seat.press("J")
    seat.click("cat", pygame.BUTTON_RIGHT)
    assert await seat.requests() == [Attack(seq=1, slot=0, x=8, y=5), Open(seq=2, screen="player", about="cat")]


async def test_a_skill_for_a_member_who_is_out_of_reach_is_not_spent(empty_seat, words):
    seat = empty_seat
    await seat.join(skills=[skill("combo", "area", friendly=True, range=1), *SKILLS[1:]], screens=SCREENS)
    await seat.happen(*bob())
    await seat.tell(party(seat))
    seat.click("bob")
    seat.press("J")
    assert await seat.requests() == []
    assert "bob is out of reach." in words(seat)


async def test_a_screen_leaves_the_partys_frames_in_sight(empty_seat):
    seat = empty_seat
    await seat.join(screens=SCREENS)
    await seat.tell(party(seat))
    for rows in 1, 9:
        choices = [Choice(action=str(row), text=f"Row {row}") for row in range(rows)]
        await seat.tell(Panel(number=rows, name="guild", optional=True, parts=[Buttons(choices=choices)]))
        seat.run(0.1)
        frames = [spot.area for spot in seat.app.canvas.hotspots if spot.label in ("bob", "cat")]
        assert len(frames) == 2 and all(panel.collidelist(frames) < 0 for panel in seat.app.canvas.panels)


async def test_a_click_on_a_player_opens_their_menu_but_not_in_a_fight(empty_seat):
    seat = empty_seat
    await seat.join(screens=SCREENS)
    await seat.happen(*bob())
    seat.run(0.5)
    seat.click((8, 5))
    assert await seat.requests() == [Open(seq=1, screen="player", about="bob")]
    await seat.happen(*enter(2, "monster", 5, 7), op.STATE, 2, State.CHASE)
    seat.click((8, 5))
    assert {request.type for request in await seat.requests()} == {"step"}


async def test_a_fight_closes_a_players_menu_so_that_hotkeys_give_no_answers(empty_seat):
    seat = empty_seat
    await seat.join(screens=SCREENS)
    await seat.happen(*bob())
    seat.run(0.5)
    seat.click((8, 5))
    await seat.tell(Panel(number=2**40, name="player", parts=[Buttons(choices=ANSWERS)]))
    await seat.happen(*enter(2, "monster", 5, 7), op.STATE, 2, State.CHASE)
    assert (await seat.requests())[1:] == [Press(seq=2, panel=2**40, action=None)]


async def test_an_invitation_takes_no_keys_of_play_and_lapses(seat, words):
    await seat.tell(Invitation(number=2**40, text="bob invites you.", seconds=60, choices=ANSWERS))
    seat.press("D", "Y")
    step, answer = await seat.requests()
    assert (step.type, answer) == ("step", Press(seq=2, panel=2**40, action="accept"))
    assert "bob invites you." in words(seat)
    seat.frame(61)
    assert "bob invites you." not in words(seat)


async def test_a_choice_can_begin_a_line_of_chat(seat, words):
    whisper = Choice(action="whisper", text="Whisper", chat="/w bob ")
    await seat.tell(
        Panel(number=2**40, parts=[Buttons(choices=[whisper])]), ChatLine(channel="guild", sender="bob", text="hi")
    )
    seat.press("RETURN")
    assert seat.game.hud.chat.field.text == "/w bob " and "[Guild] bob: hi" in words(seat)
