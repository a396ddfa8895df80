"""All that outlives a process: accounts, characters and items, on SQLite or PostgreSQL."""

from gridhold_server.store.bulletins import Bulletin
from gridhold_server.store.errors import DatabaseInUse, Denied, LeaseLost, LedgerConflict, StoreBroken, StoreUnavailable
from gridhold_server.store.facade import Store, open_store
from gridhold_server.store.leases import Lease
from gridhold_server.store.location import data_dir, default_url
from gridhold_server.store.passwords import hash_password, verify_password
from gridhold_server.store.roster import Account

__all__ = [
    "Account",
    "Bulletin",
    "DatabaseInUse",
    "Denied",
    "Lease",
    "LeaseLost",
    "LedgerConflict",
    "Store",
    "StoreBroken",
    "StoreUnavailable",
    "data_dir",
    "default_url",
    "hash_password",
    "open_store",
    "verify_password",
]
