"""From a hello to an account: guests, passwords, tokens, invites, and the limits on trying."""

import hmac
import logging
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.local_keys import pass_like
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_server.host.settings import Settings
from gridhold_server.host.workers import Worker
from gridhold_server.store import Account, Denied, StoreUnavailable, hash_password, verify_password
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text
from gridhold_shared.messages import GoodbyeCode, Notice
from gridhold_shared.requests import Hello, Register
from gridhold_shared.text import MIN_PASSWORD_LENGTH, clean_name, name_key

log = logging.getLogger("gridhold")

Result = TypeVar("Result")
Admission = tuple[Account, str]
Failed = Callable[[Exception], None]

MAX_WAITING_HASHES = 16
MAX_WAITING_STORE_JOBS = 200
EXPIRE_GUESTS_TICKS = to_ticks(3600)


class EntranceHooks(NamedTuple):
    admit: Callable[[Session, Account, str, bool], None]  # with its token, and whether it is a local player's
    update: Callable[[Presence, Account], None]
    refusal: Callable[[], tuple[GoodbyeCode, str] | None]  # why no more players can join, if so
    can_save: Callable[[], bool]


class Entrance:
    def __init__(
        self, settings: Settings, clock: Clock, queue: StoreQueue, hasher: Worker, hooks: EntranceHooks
    ) -> None:
        self._settings, self._clock, self._queue, self._hasher, self._hooks = settings, clock, queue, hasher, hooks
        self._expire_guests_at = 0
        self._failures_by_address = Throttle(burst=20, every_seconds=15)
        self._failures_by_address_and_name = Throttle(burst=5, every_seconds=30)
        self._failures_by_name = Throttle(burst=50, every_seconds=10)  # not for the account's own addresses
        self._newcomers_by_address = Throttle(burst=20, every_seconds=30)
        self._hellos_by_address = Throttle(burst=60, every_seconds=0.5)
        self._hashes_by_address = Throttle(burst=8, every_seconds=1)  # half of the queue, so others still get in
        self._warnings = Throttle(burst=1, every_seconds=60)
        self._local_ids: set[int] = set()
        self._used_passes: set[str] = set()

    def greet(self, session: Session, hello: Hello) -> None:
        accounts, address = self._queue.store.accounts, session.link.address

        def failed(error: Exception) -> None:
            self.fail(session, error)

        def enter(job: Callable[[], Admission]) -> None:
            self._ask(session, job, lambda admission: self._admit(session, hello, *admission), failed)

        try:
            if hello.mode in ("login", "register", "local") and not session.link.private:
                raise _not_private()
            self._check_capacity(session, hashing=hello.mode in ("login", "register"))
            match hello.mode:
                case "resume":
                    enter(lambda: accounts.resume(hello.token, address))
                case "local":
                    self._check_local_key(session, hello.token)
                    enter(lambda: accounts.local(hello.name))
                case "guest":
                    if not self._settings.guests:
                        raise _no_guests()
                    self._check_newcomer(session, hello.invite)
                    enter(lambda: accounts.create_guest(hello.name))
                case "register":
                    _check_credentials(hello.name, hello.password)
                    self._check_newcomer(session, hello.invite)
                    self._hash(
                        lambda: hash_password(hello.password),
                        lambda hashed: enter(lambda: accounts.register(hello.name, hashed, address)),
                        failed,
                    )
                case "login":
                    self._log_in(
                        session,
                        hello,
                        lambda hashed: enter(lambda: accounts.login(hello.name, hashed, address)),
                        failed,
                    )
        except Denied as error:
            failed(error)

    def upgrade(self, session: Session, presence: Presence, request: Register) -> None:
        accounts, address = self._queue.store.accounts, session.link.address

        def failed(error: Exception) -> None:
            session.send(Notice(tone="error", text=self._as_denial(error).reason, answers="register"))

        def upgraded(admission: Admission) -> None:
            session.token = admission[1]
            self._hooks.update(presence, admission[0])

        def store(hashed: str) -> None:
            self._ask(session, lambda: accounts.upgrade(presence.id, request.name, hashed, address), upgraded, failed)

        try:
            if not presence.account.guest:
                raise Denied("denied", Text("This character is saved already."))
            if not session.link.private:
                raise _not_private()
            _check_credentials(request.name, request.password)
            self._check_capacity(session, hashing=True)
            self._hash(lambda: hash_password(request.password), store, failed)
        except Denied as error:
            failed(error)

    def expire_guests(self, present: Iterable[int]) -> None:
        """Once an hour, however often it is called."""
        if self._clock.ticks >= self._expire_guests_at:
            self._expire_guests_at, spared = self._clock.ticks + EXPIRE_GUESTS_TICKS, list(present)
            self._queue.ask(lambda: self._queue.store.accounts.expire_guests(spared))

    def fail(self, session: Session, error: Exception) -> None:
        denial = self._as_denial(error)
        session.dismiss(denial.code, denial.reason)

    def _as_denial(self, error: Exception) -> Denied:
        if isinstance(error, StoreUnavailable):
            if self._warnings.take("store", self._clock.seconds):  # it may be only logins that fail
                log.warning("A login failed: %s", error)
            return Denied("busy", Text("The server cannot reach its saved games just now. Try again in a moment."))
        if isinstance(error, Denied):
            return error
        log.error("A login failed unexpectedly with %s", type(error).__name__)  # its text might hold what was typed
        return Denied("denied", Text("The server could not log you in."))

    def _log_in(self, session: Session, hello: Hello, verified: Callable[[str], None], failed: Failed) -> None:
        address, name = session.link.address, name_key(hello.name)
        accounts = self._queue.store.accounts
        throttles: list[tuple[Throttle, Hashable]] = [(self._failures_by_address_and_name, (address, name))]
        throttles += [] if session.link.exempt else [(self._failures_by_address, address)]

        def refused(*, spared: bool) -> bool:
            """An address that is spared the name's own limit still has the others."""
            limits = throttles if spared else [*throttles, (self._failures_by_name, name)]
            if all(throttle.allows(key, self._clock.seconds) for throttle, key in limits):
                return False
            failed(Denied("denied", Text("Too many failed attempts. Wait a minute, then try again.")))
            return True

        def judge(hashed: str | None, known: bool, right: bool) -> None:
            if refused(spared=known):  # again, or guesses sent together would all be answered
                return
            if right and hashed:
                verified(hashed)
                return
            for throttle, key in [*throttles, (self._failures_by_name, name)]:
                throttle.count(key, self._clock.seconds)
            failed(Denied("denied", Text("Wrong name or password.")))

        def verify(hashed: str | None, known: bool) -> None:
            if not refused(spared=known):
                self._hash(lambda: verify_password(hashed, hello.password), partial(judge, hashed, known), failed)

        def look_up() -> tuple[str | None, bool]:
            return accounts.password_hash(hello.name), accounts.has_logged_in_from(hello.name, address)

        if not refused(spared=True):
            self._ask(session, look_up, lambda found: verify(*found), failed)

    def _admit(self, session: Session, hello: Hello, account: Account, token: str) -> None:
        if account.guest and not self._settings.guests:
            self.fail(session, _no_guests())
            return
        if not (account.guest or session.link.private):
            self.fail(session, _not_private())
            return
        if hello.mode == "local":
            self._local_ids.add(account.id)
        session.handed_over = hello.mode == "resume" and token != hello.token  # it was a ticket
        self._hooks.admit(session, account, token, account.id in self._local_ids)

    def _ask(
        self, session: Session, job: Callable[[], Result], done: Callable[[Result], object], failed: Failed
    ) -> None:
        """Skips the job, and its answer, for a client that has gone meanwhile."""
        self._queue.ask(
            lambda: [job()] if session.open else [], lambda found: found and session.open and done(found[0]), failed
        )

    def _hash(self, job: Callable[[], Result], done: Callable[[Result], None], failed: Failed) -> None:
        if self._hasher.waiting >= MAX_WAITING_HASHES:
            failed(_busy())
        else:
            self._hasher.submit(job, done, failed)

    def _check_capacity(self, session: Session, *, hashing: bool) -> None:
        swamped = self._queue.waiting >= MAX_WAITING_STORE_JOBS
        if swamped or (hashing and self._hasher.waiting >= MAX_WAITING_HASHES):
            raise _busy()
        throttles = [self._hellos_by_address, *([self._hashes_by_address] if hashing else [])]
        if not (session.link.exempt or all(it.take(session.link.address, self._clock.seconds) for it in throttles)):
            raise Denied("busy", Text("Your address is logging in too often. Try again in a moment."))
        if not self._hooks.can_save():
            raise Denied("busy", Text("The server cannot reach its saved games just now. Try again in a moment."))

    def _check_newcomer(self, session: Session, invite: str) -> None:
        address = session.link.address
        if self._settings.invite:
            wrong = Text("That invite code is wrong.") if invite else Text("This server needs an invite code.")
            self._check_secret(session, invite.strip(), self._settings.invite, wrong)
        if (refusal := self._hooks.refusal()) and not self._queue.store.shared:  # another process may have room
            raise Denied(*refusal)
        if not (session.link.exempt or self._newcomers_by_address.take(address, self._clock.seconds)):
            raise Denied("denied", Text("Too many new characters from your address. Wait a minute, then try again."))

    def _check_local_key(self, session: Session, given: str) -> None:
        key = self._settings.local_key
        is_pass = key and given != key and given not in self._used_passes
        self._check_secret(
            session, given, pass_like(given, key) if is_pass else key, Text("That is not this game's key.")
        )
        self._used_passes.add(given)

    def _check_secret(self, session: Session, given: str, secret: str, wrong: str) -> None:
        address, now = session.link.address, self._clock.seconds
        if not self._failures_by_address.allows(address, now):
            raise Denied("denied", Text("Too many failed attempts. Wait a minute, then try again."))
        if not (secret and hmac.compare_digest(given.encode(), secret.encode())):
            if not session.link.exempt:
                self._failures_by_address.count(address, now)
            raise Denied("denied", wrong)


def _check_credentials(name: str, password: str) -> None:
    try:
        clean_name(name)
    except ValueError as error:
        raise Denied("denied", str(error)) from None
    if len(password) < MIN_PASSWORD_LENGTH:
        raise Denied("denied", Text("A password has at least {n} characters.", n=MIN_PASSWORD_LENGTH))


def _no_guests() -> Denied:
    return Denied("denied", Text("This server takes no guests. Please register or log in."))


def _not_private() -> Denied:
    return Denied("denied", Text("This connection is not encrypted, so only guests can play on it."))


def _busy() -> Denied:
    return Denied("busy", Text("Many players are logging in. Try again in a moment."))
