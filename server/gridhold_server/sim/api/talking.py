"""The half of `player` that talks: dialogue, questions and panels."""

from collections.abc import Callable
from functools import partial

from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.model.world import ItemKind
from gridhold_server.sim.api import forms
from gridhold_server.sim.api.arguments import known
from gridhold_server.sim.api.coroutines import Mistake, pause, verb
from gridhold_server.sim.api.parts import Answer, Panel
from gridhold_server.sim.api.script_run import UNTIL_ANSWERED, ScriptRun
from gridhold_server.sim.api.variables import MAX_TEXT_LENGTH, OwnVariables
from gridhold_server.sim.rules.bank import Bank
from gridhold_server.sim.rules.shop import Shop
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import Question, Screen
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text, plain, reshaped, verbatim
from gridhold_shared.text import MAX_CHAT_LENGTH, printable, printable_lines

MAX_CHOICES = 20
MAX_WARES = 200
MAX_PAGES = 50


class Talker(OwnVariables):
    __slots__ = ("_player", "_world")

    def __init__(self, run: ScriptRun, player: PlayerState) -> None:
        self._runner, self._player, self._world, self._holdings = run, player, run.zone.world, player.bag

    @verb
    async def tell(self, text: str) -> None:
        """Shows a page of dialogue. If the player walks away instead of reading on, the script ends here."""
        await self._converse(text, [Text("Continue")])

    @verb
    async def ask(self, text: str, *choices: str) -> str:
        """Gives the choice that the player picks."""
        if not 1 <= len(choices) <= MAX_CHOICES or any(isinstance(it, list | tuple | dict) for it in choices):
            raise Mistake(f'ask() takes the question and 1 to {MAX_CHOICES} choices: ask("Ready?", "Yes", "No")')
        return choices[await self._converse(text, [self._line(choice) for choice in choices])]

    @verb
    async def wait(self, seconds: float) -> None:
        await self._runner.wait(seconds)

    @verb
    async def shop(self, *wares: str, greeting: str = Text("What will it be?")) -> None:
        """Sells those items at their prices, and buys for half, until the player leaves."""
        kinds = [self._item_kind(ware) for ware in wares]
        if len(kinds) > MAX_WARES:
            raise Mistake(f"a shop has at most {MAX_WARES} wares; let ask() choose between several shops")
        if unpriced := [kind.name for kind in kinds if not kind.spec.price]:
            raise Mistake(f"'{unpriced[0]}' would be free; add a price to its file")
        shop = Shop(self._world, self._player, kinds, self._text(greeting))
        while shop.is_open:
            action = await self._show(shop)
            shop.press(self._act(), action)

    @verb
    async def ask_text(self, text: str, *, most: int = MAX_CHAT_LENGTH) -> str:
        """Gives one printable line of up to `most` characters, which may be empty."""
        await self._put(text, forms.for_text(most))
        return verbatim(self._runner.values["0"])

    @verb
    async def ask_number(self, text: str, *, least: int = 0, most: int = MAX_GOLD) -> int:
        await self._put(text, forms.for_number(least, most))
        return int(self._runner.values["0"])

    @verb
    async def show(self, panel: Panel) -> Answer:
        """Gives what the player pressed and entered. If they close the panel instead, the script ends here."""
        form = forms.Form(self._runner, panel)
        return form.answer(await self._show(form))

    @verb
    async def bank(self, *, greeting: str = Text("Choose an item to move it across.")) -> None:
        """Moves items and gold between the player's bag and their bank, until they leave."""
        bank = Bank(self._world, self._player, self._text(greeting))
        while bank.is_open:
            action = await self._show(bank)
            bank.press(self._act(), action, self._runner.values)

    def notify(self, text: str) -> None:
        """A line on the player's screen that needs no answer."""
        for page in _pages(text):
            self._act().notify(self._player, page)

    def play(self, sound: str) -> None:
        """A file of sounds/, once, for this player alone."""
        self._act().play(self._player, known("sound", sound, self._world.sounds))

    def bubble(self, text: str) -> None:
        """A speech bubble for all to see, over the NPC if there is one, or else over the player."""
        fixture = self._runner.fixture if self._player is self._runner.player else None
        speaker, words = fixture or self._player.actor, self._text(text, MAX_CHAT_LENGTH)
        self._in_public(lambda zone: zone.say(speaker, words) if speaker.id in zone.objects.by_id else None)

    def _text(self, text: object, most: int = MAX_TEXT_LENGTH) -> str:
        return self._runner.fitted(self._runner.zone.out.faults, text, most)

    def _line(self, text: object, most: int = MAX_TEXT_LENGTH) -> str:
        return self._text(reshaped(str(text), printable), most)

    async def _converse(self, text: str, answers: list[str]) -> int:
        return int(await self._put(text, lambda page: Question(page, answers)))

    async def _put(self, text: str, question: Callable[[str], Screen]) -> str:
        *earlier, last = _pages(text)
        for page in earlier:
            await self._show(Question(page, [Text("Continue")]))
        return await self._show(question(last))

    async def _show(self, screen: Screen) -> str:
        """Gives the action that the player presses."""
        self._act()
        if self._player is not self._runner.player:
            raise Mistake("only a script's own player can be asked or shown a panel; tell others with notify()")
        self._runner.screen = screen
        action: str = await pause(UNTIL_ANSWERED)
        return action

    def _item_kind(self, name: str) -> ItemKind:
        return self._world.items[known("item", name, self._world.items)]

    def _act(self) -> Transaction:
        change = self._runner.act()
        if self._runner.zone.players.get(self._player.character) is not self._player:
            raise Mistake("this player has left the zone; read here.players again after each wait")
        change.witnesses.add(self._player.character)
        return change

    def _in_public(self, action: Callable[[ZoneState], object]) -> None:
        self._act()
        self._runner.in_public(action, self._player.character)


def _pages(text: object) -> list[str]:
    """A long text, broken between lines or else between words."""
    whole = reshaped(str(text), printable_lines)
    rest, pages = plain(whole), []
    if len(rest) > MAX_PAGES * MAX_TEXT_LENGTH:
        raise Mistake(f"a text has at most {MAX_PAGES * MAX_TEXT_LENGTH:,} characters")
    while len(rest) > MAX_TEXT_LENGTH:
        breaks = (rest.rfind(gap, MAX_TEXT_LENGTH // 2, MAX_TEXT_LENGTH + 1) for gap in "\n ")
        end = next((at for at in breaks if at > 0), MAX_TEXT_LENGTH)
        pages.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    if not pages:
        return [whole]
    pages.append(rest)
    return [reshaped(Text(whole), partial(_page, plain(whole), pages, number)) for number in range(len(pages))]


def _page(source: str, pages: list[str], number: int, text: str) -> str:
    """A translation is spread evenly over as many pages as its source has, since the script waits at each."""
    if text == source:
        return pages[number]

    def start_of(page: int) -> int:
        share = len(text) * page // len(pages)
        return max(text.rfind(gap, max(0, share - 40), share) + 1 for gap in "\n ") or share

    return text[start_of(number) : start_of(number + 1) if number + 1 < len(pages) else None].strip()
