"""What this user has chosen in the settings, remembered between visits."""

import contextlib
import os
from pathlib import Path
from typing import Annotated, Self

import platformdirs
from pydantic import BaseModel, Field, ValidationError

Percent = Annotated[int, Field(ge=0, le=100)]


def data_folder() -> Path:
    return Path(os.environ.get("GRIDHOLD_DATA") or platformdirs.user_data_path("gridhold", False))


class Preferences(BaseModel):
    """They only save a few clicks, so a file that cannot be read or written is no error."""

    music: Percent = 50
    sounds: Percent = 60
    muted: bool = False
    language: str = ""  # by default the system's

    @classmethod
    def load(cls) -> Self:
        with contextlib.suppress(OSError, ValidationError):
            return cls.model_validate_json(_file().read_bytes())
        return cls()

    def choose(self, **choices: object) -> None:
        """Other choices, which another window may have made meanwhile, stay in the file."""
        for name, value in choices.items():
            setattr(self, name, value)
        with contextlib.suppress(OSError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            _file().write_text(self.load().model_copy(update=choices).model_dump_json(), encoding="utf-8")


def _file() -> Path:
    return data_folder() / ".window.json"
