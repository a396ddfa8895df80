"""How a bot forms parties: it invites others of its swarm, joins anyone's, and leaves after a while."""

import random
import time
from string import digits
from typing import Final

from gridhold_client.bots.tally import Tally
from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage, Invitation, Party

MEAN_GAP_S: Final = 15  # between two things that a bot does about its party
LEAVE_CHANCE: Final = 0.1


class Mingler:
    def __init__(self, client: Client, tally: Tally, rng: random.Random) -> None:
        self._client, self._tally, self._rng = client, tally, rng
        self._acts_at = time.perf_counter() + rng.uniform(0, MEAN_GAP_S)
        self._had_party = False
        client.hooks.append(self._hear)

    def take_turn(self, me: Thing) -> None:
        client, party = self._client, self._client.mirror.party
        if time.perf_counter() < self._acts_at or "party" not in client.scene.screens:
            return
        self._acts_at = time.perf_counter() + self._rng.uniform(0.5, 1.5) * MEAN_GAP_S
        if party and self._rng.random() < LEAVE_CHANCE:
            client.command("//party leave")
        elif not party or any(it.leader and it.name == me.name for it in party):
            names = {it.name for it in client.mirror.things.values() if it.kind.category == "player"}
            fellows = {it for it in names if it.rstrip(digits) == me.name.rstrip(digits)}  # people are not asked
            if free := sorted(fellows - {me.name, *(it.name for it in party)}):
                client.command(f"//party invite {self._rng.choice(free)}")

    def _hear(self, message: AnyMessage | Frame) -> None:
        if isinstance(message, Invitation) and message.topic == "party" and message.choices:
            self._client.accept_invitation(message)
        elif isinstance(message, Party):
            welcome, had_party, self._had_party = self._client.mirror.welcome, self._had_party, bool(message.members)
            leads = any(it.leader and welcome and it.name == welcome.name for it in message.members)
            self._tally.parties += leads and not had_party
