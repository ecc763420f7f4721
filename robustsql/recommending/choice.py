"""What --model takes, and the recommender that a value of it stands for."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from robustsql.data.ratings import Scale
from robustsql.engine.options import EngineChoice
from robustsql.errors import RobustSQLError
from robustsql.options import one_of
from robustsql.recommending.base import Recommender
from robustsql.recommending.models.own.code import Code, PythonFile, PythonFunction, SqlFile
from robustsql.recommending.models.own.recommender import OwnRecommender
from robustsql.recommending.options import ModelOptions
from robustsql.recommending.registry import MODELS

_OURS = one_of(*MODELS)


class OwnModel(str):
    """The user's own recommender. As text it is the model's name, like any value of --model."""

    code: Code

    def __new__(cls, code: Code) -> Self:
        # No result may pass for that of one of our models.
        name = f"own-{code.name}" if code.name.lower() in MODELS else code.name
        model = super().__new__(cls, name)
        model.code = code
        return model

    def __getnewargs__(self) -> tuple[Code]:  # type: ignore[override]
        return (self.code,)

    def __eq__(self, other: object) -> bool:
        """Two models of one name differ, so that neither is dropped as a repeat."""
        return self.code == other.code if isinstance(other, OwnModel) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    @cached_property
    def recommender(self) -> type[Recommender]:
        return type("Own", (OwnRecommender,), {"name": str(self), "code": self.code})

    def beside(self, folder: Path) -> "OwnModel":
        """The same model, with its file's path taken from this folder."""
        code = self.code
        if isinstance(code, PythonFunction):
            return self
        return OwnModel(replace(code, path=folder / code.path))


def _model(value: object) -> str:
    if isinstance(value, OwnModel):
        return value
    if callable(value):
        # A partial is named after its function, and any other object after its class.
        named = value if hasattr(value, "__name__") else getattr(value, "func", value)
        name = getattr(named, "__name__", type(value).__name__)
        return OwnModel(PythonFunction(name.strip("<>"), value))
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    if text.lower().endswith(".sql"):
        return OwnModel(SqlFile(Path(text).expanduser()))
    if found := re.fullmatch(r"(.+\.py):(\w+)", text, re.IGNORECASE):
        return OwnModel(PythonFile(Path(found[1]).expanduser(), found[2]))
    if text.lower().endswith(".py"):
        raise RobustSQLError(f"Name the function too, as in --model {text}:NAME.")
    if text.endswith("()"):
        return OwnModel(PythonFunction(text.removesuffix("()")))
    return _OURS.parse(value)


MODEL = replace(
    _OURS,
    expected=f"{_OURS.expected}, or your own: FILE.sql or FILE.py:NAME",
    parse=_model,
    python_type="str | PathLike[str] | Callable[..., object]",
)


def is_own(model: str) -> bool:
    return isinstance(model, OwnModel)


def recommender_of(model: str) -> type[Recommender]:
    return model.recommender if isinstance(model, OwnModel) else MODELS[model]


def check_models(models: Iterable[str], scale: Scale) -> None:
    """Refuse any that cannot learn from this data, before others take long to."""
    for model in models:
        recommender_of(model).check_scale(scale)


@dataclass(kw_only=True)
class ModelChoice(ModelOptions):
    """For a command that declares a `model`, of one value or several. Goes before `RunOptions`."""

    @property
    def _own_models(self) -> list[OwnModel]:
        given = vars(self)["model"]
        models = given if isinstance(given, tuple) else [given]
        return [model for model in models if isinstance(model, OwnModel)]

    def check(self) -> None:
        own = self._own_models
        if own and isinstance(self, EngineChoice) and not self.is_in_process:
            raise RobustSQLError(
                f"{self.engine.capitalize()} cannot run the model {own[0].code}: your own "
                "recommender is handed its rows in this process. Leave out --engine, and take a "
                "sample if need be."
            )
        super().check()  # type: ignore[misc]
        for name, count in Counter(map(str, own)).items():
            if count > 1:
                raise RobustSQLError(
                    f"{count} models are named {name!r}, so their results could not be told "
                    "apart. Give each file or function its own name."
                )
        for model in own:
            model.code.check()

    def recorded(self) -> dict[str, object]:
        """An own model is recorded as it was given, so that the run can be repeated."""
        recorded: dict[str, object] = super().recorded()  # type: ignore[misc]
        given = vars(self)["model"]
        texts = list(map(_as_given, given)) if isinstance(given, tuple) else _as_given(given)
        return {**recorded, "model": texts}


def _as_given(model: str) -> str:
    return str(model.code) if isinstance(model, OwnModel) else model
