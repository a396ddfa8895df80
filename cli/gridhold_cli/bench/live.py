"""What `live` adds to `field`: its accounts, bots that pick up their loot, and proof that all of it happened."""

import re
import secrets
import ssl
from collections import Counter
from pathlib import Path
from typing import Any

import msgpack

from gridhold_cli.bench.crowd import Bot, Crowd
from gridhold_cli.bench.wire import masked
from gridhold_server.model.ledger import PET_PREFIX, Entry, VariableSet, bag_of
from gridhold_server.model.world import World
from gridhold_server.net.tls import kept_certificate
from gridhold_server.store import open_store
from gridhold_server.store.passwords import hash_password
from gridhold_shared import events as op
from gridhold_shared.codec import encode
from gridhold_shared.messages import SceneHead
from gridhold_shared.requests import Hello, Interact

PARTY_SIZE = 4
PLAYERS_TO_A_PET = 10


def register_players(world: World, db: str, count: int) -> list[Hello]:
    """Accounts that have played before, and so have their parties, pets and tokens."""
    password_hash, hellos, pets, leader = hash_password(secrets.token_hex()), [], [], 0
    with open_store(db, world_id=world.id, serving=True) as store:
        store.leases.join("", world.content_hash)
        store.leases.renew(list(world.zones), {}, full=False)
        for number in range(count):
            account, token = store.accounts.register(f"Bot{number}", password_hash)
            hellos.append(Hello(mode="resume", token=token))
            if number % PARTY_SIZE:
                store.groups.join_party(account.id, leader, PARTY_SIZE)
            else:
                leader = account.id
            if number % PLAYERS_TO_A_PET == 0:
                pets.append(VariableSet(bag_of(account.id), f"{PET_PREFIX}hound", 1))
        store.ledger.commit(0, [Entry("live", tuple(pets))])
        store.leases.release()
    return hellos


def with_tls(scratch: Path) -> tuple[ssl.SSLContext, list[str]]:
    """What the bots connect with, and the server's options."""
    certificate, tls = kept_certificate(scratch), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname = False
    tls.load_verify_locations(certificate)
    return tls, ["--cert", str(certificate), "--no-guests"]


def saved_totals(db: str, count: int) -> dict[str, int]:
    """What the database holds after the whole run. The script counts its own runs, in a variable."""
    with open_store(db, world_id="bench-live", serving=False) as store:
        characters = [store.ledger.load(account) for account in range(1, count + 1)]
    return {
        "saved_xp": sum(it.xp for it in characters),
        "saved_gold": sum(it.bag.gold for it in characters),
        "saved_items": sum(item.count for it in characters for item in it.bag.items),
        "saved_script_runs": sum(int(it.bag.variables.get("kills", 0)) for it in characters),
    }


def seen_totals(bots: list[Bot]) -> dict[str, int]:
    """How many bots were shown each thing."""
    seen = Counter(thing for bot in bots if isinstance(bot, Looter) for thing in bot.seen)
    return {f"bots_{thing}": seen[thing] for thing in ("in_parties", "with_pets", "shown_effects", "shown_criticals")}


class Looter(Bot):
    """Also picks up what is reserved for it, at once. It decodes its first frame, and those that have such loot."""

    def __init__(self, timer: Crowd | None = None) -> None:
        super().__init__(timer)
        self.seen: set[str] = set()
        self._id, self._is_new = 0, True

    def take_scene(self, scene: SceneHead) -> None:
        super().take_scene(scene)
        self._id, me = scene.you, msgpack.packb(scene.you)
        self._is_mine = re.compile(rb"\xa8reserved[\x91-\x9f]" + re.escape(me)).search

    def take_message(self, payload: bytes) -> None:
        if payload.startswith(b"\xa4type\xa5party", 1):
            if "in_parties" not in self.seen and len(msgpack.unpackb(payload)["members"]) > 1:
                self.seen.add("in_parties")
        elif not payload.startswith((b"\xa4type\xaabelongings", b"\xa4type\xa6notice"), 1):
            super().take_message(payload)

    def take_frame(self, payload: bytes) -> None:
        super().take_frame(payload)
        if self._id and (self._is_new or self._is_mine(payload)):
            self._is_new = False
            for code, fields in op.read_events(msgpack.unpackb(payload), 1):
                if code in (op.ENTER, op.DETAILS, op.OUTCOME) and fields[-1]:
                    self._note(code, fields[0], fields[-1])

    def _note(self, code: int, thing: int, details: Any) -> None:
        if code == op.OUTCOME:
            self.seen |= {"shown_criticals"} if details == "critical" else set()
        elif "effects" in details:
            self.seen.add("shown_effects")
        if code == op.ENTER and details.get("owner") == self._id:
            self.seen.add("with_pets")
        elif code == op.ENTER and details.get("reserved", [0])[0] == self._id:
            self.ask(masked(encode(Interact(seq=self.seq + 1, id=thing))))
