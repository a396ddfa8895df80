"""A monster's [params], checked against the signature of its brain."""

import inspect
from functools import lru_cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from gridhold_server.content.problems import Problems
from gridhold_server.content.tables import MISPLACED, validate
from gridhold_server.model.declarations import Brain
from gridhold_server.model.specs import BrainedSpec, MonsterSpec, canonical


class BrainParameters:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._models: dict[str, type[BaseModel] | None] = {}

    def of(self, brain: Brain, spec: BrainedSpec, file: str, prefix: str) -> dict[str, Any] | None:
        """The arguments to call it with, or None if they are wrong."""
        if not (model := self._model(brain, file)):
            return None
        # A line added at the end of a monster's file lands in [params], so that slip has a message of its own.
        table, wanted = dict(spec.params), {field.alias for field in model.model_fields.values()}
        for name in [name for name in table if name in MonsterSpec.model_fields and name not in wanted]:
            self._problems.error(file, f"{prefix}params.{name}", MISPLACED)
            del table[name]
        params = validate(model, table, self._problems, file, f"{prefix}params", as_json=True)
        if params is None:
            return None
        return {field.removeprefix("p_"): getattr(params, field) for field in sorted(params.model_fields_set)}

    def _model(self, brain: Brain, file: str) -> type[BaseModel] | None:
        if brain.name not in self._models:
            try:
                self._models[brain.name] = _model_of_parameters(brain)
            except Exception as error:  # annotations are the user's code
                self._problems.error(file, "brain", f"The parameters of brain '{brain.name}' cannot be used: {error}")
                self._models[brain.name] = None
        return self._models[brain.name]


def _model_of_parameters(brain: Brain) -> type[BaseModel]:
    """Without an annotation, a parameter takes the type of its default."""
    parameters = list(inspect.signature(brain.function).parameters.values())
    if not parameters:
        raise TypeError(f"the first must be the monster, as in 'async def {brain.name}(me)'")
    hints = get_type_hints(brain.function, include_extras=True)
    fields = []
    for parameter in parameters[1:]:
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise TypeError(f"name each one, in place of '{parameter}'")
        required = parameter.default is parameter.empty
        guessed = Any if required or parameter.default is None else type(parameter.default)
        annotation = hints.get(parameter.name, int | float if guessed is int else guessed)
        fields.append((parameter.name, annotation, required))
    try:
        hash(tuple(fields))
    except TypeError:  # such as an annotation with a list in it
        return _model_of(brain.name, tuple(fields))
    return _model_once(brain.name, tuple(fields))


def _model_of(title: str, parameters: tuple[tuple[str, Any, bool], ...]) -> type[BaseModel]:
    """It has no defaults, as only what a file sets is passed to the brain."""
    # The prefix lets a parameter have a name that pydantic's models already use, such as "copy".
    fields: dict[str, Any] = {
        f"p_{name}": (annotation, Field(... if required else None, alias=canonical(name)))
        for name, annotation, required in parameters
    }
    return create_model(title, __config__=ConfigDict(strict=True, extra="forbid", allow_inf_nan=False), **fields)


_model_once = lru_cache(maxsize=32)(_model_of)
