"""The language of the window's own words. A process has one window, and so one reader."""

from gridhold_client.language import client_language
from gridhold_shared.language import Text
from gridhold_shared.translation import AS_WRITTEN

_language = AS_WRITTEN


def read_in(wanted: str) -> None:
    global _language
    _language = client_language(wanted)


def translated(text: str) -> str:
    """Only a Text is the window's own. Any other string is the server's or a player's, and stays as it is."""
    return _language(text) if type(text) is Text else text
