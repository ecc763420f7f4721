"""Several values of a model's option, each tried as a model of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, TypeVar

from robustsql.errors import RobustSQLError
from robustsql.options import Option, flag_of, options_of
from robustsql.recommending import MODELS, ModelOptions, recommender_of

# Each setting is a whole cross-validation.
MOST_SETTINGS = 100

T = TypeVar("T")


class _OneOrSeveral(Option[Any]):
    """Holds one value as any option does, and several as a tuple."""

    def __set__(self, instance: object, given: object) -> None:
        values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        parsed = tuple(
            dict.fromkeys(
                self.parse(each) for each in values if each is not None and each is not self
            )
        )
        if not parsed and self.default is not None:
            parsed = (self.parse(self.default),)
        vars(instance)[self.name] = parsed if len(parsed) > 1 else next(iter(parsed), None)


def with_several_settings(options: type[T]) -> type[T]:
    """Let each option of a model be repeated. Goes under `@dataclass`."""
    tunable = {name for model in MODELS.values() for name in model.option_names}
    for each in options_of(ModelOptions):
        if each.name in tunable:
            several = _OneOrSeveral(each.kind, each.help, each.default, is_repeatable=True)
            several.__set_name__(options, each.name)
            setattr(options, each.name, several)
            options.__annotations__[each.name] = Option[Any]
    return options


@dataclass(frozen=True)
class Setting:
    """A model, with one value of each option. `chosen` has those of which there were several."""

    model: str
    options: ModelOptions
    chosen: dict[str, str]

    @property
    def name(self) -> str:
        return " ".join([self.model, *(f"{name}={value}" for name, value in self.chosen.items())])

    @property
    def flags(self) -> str:
        return " ".join(f"{flag_of(name)} {value}" for name, value in self.chosen.items())


def varied(options: ModelOptions) -> list[str]:
    """The options that were given several values."""
    names = (each.name for each in options_of(ModelOptions))
    return [name for name in names if isinstance(getattr(options, name), tuple)]


def settings_of(models: Sequence[str], options: ModelOptions) -> list[Setting]:
    """Each model under every combination of the values of the options that it reads."""
    given = {each.name: getattr(options, each.name) for each in options_of(ModelOptions)}
    several = varied(options)
    reads = {
        model: [name for name in several if name in recommender_of(model).option_names]
        for model in models
    }
    for name in several:
        if not any(name in names for names in reads.values()):
            readers = " or ".join(model for model in MODELS if name in MODELS[model].option_names)
            raise RobustSQLError(
                f"{flag_of(name)} has several values, and no model here reads it. "
                f"Give --model {readers}."
            )
    count = sum(prod(len(given[name]) for name in names) for names in reads.values())
    if count > MOST_SETTINGS:
        raise RobustSQLError(
            f"These values make {count:,} settings, and the limit is {MOST_SETTINGS}. Give fewer."
        )
    firsts = given | {name: given[name][0] for name in several}
    return [
        Setting(
            model,
            ModelOptions(**firsts | dict(zip(names, values, strict=True))),
            {name: f"{float(value):.12g}" for name, value in zip(names, values, strict=True)},
        )
        for model, names in reads.items()
        for values in product(*(given[name] for name in names))
    ]
