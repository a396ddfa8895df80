import pytest

on_sqlite = pytest.mark.parametrize("url", ["sqlite_url"], indirect=True, ids=["sqlite"])
on_postgres = pytest.mark.parametrize("url", ["postgres_url"], indirect=True, ids=["postgres"])
