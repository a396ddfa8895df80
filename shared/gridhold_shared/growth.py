"""How a reader takes what a newer writer has added. docs/developing/protocol.md has the rules."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, ValidatorFunctionWrapHandler, WrapValidator


class Message(BaseModel):
    """Anything that a server sends. Unknown keys are skipped, and a key that is added needs a default."""

    model_config = ConfigDict(frozen=True, extra="ignore")


def or_else(fallback: str | None) -> WrapValidator:
    """For a Literal: a word that is not in it is read as `fallback`."""

    def read(word: object, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(word)
        except ValidationError:
            if type(word) is not str:
                raise
            return fallback

    return WrapValidator(read)
