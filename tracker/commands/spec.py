"""A command's declaration, read once into what the parser, the forms and help need."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from inspect import cleandoc, get_annotations
from typing import Any, get_args, get_origin

from pydantic import BaseModel, create_model

from tracker.core.coerce import bare, choices_of
from tracker.core.commands.arguments import AnyScope, Arg, Choice, Opt, Scope
from tracker.core.commands.command import Command
from tracker.core.model import Model
from tracker.core.stored.base_session import TRACK_TITLES
from tracker.session import Session

LONGEST_CHOICES_IN_USAGE = 36


def _title_among_tracks(value: str) -> str:
    """The title of one choice in a list that offers turn orders."""
    for name, title in TRACK_TITLES.items():
        if name == value:
            return title
    return value.capitalize()


@dataclass(frozen=True)
class Param:
    """One argument of a command: its attribute and type, and what was declared for it."""

    attribute: str
    arg: Arg
    annotation: Any
    required: bool
    declared: Any = None
    """Its annotation as it was written, with any bounds."""

    @cached_property
    def name(self) -> str:
        """As it is typed. An attribute such as `as_` loses its underscore."""
        return self.attribute.rstrip("_")

    @cached_property
    def title(self) -> str:
        return self.arg.title or self.name.replace("_", " ").capitalize()

    @cached_property
    def shape(self) -> str:
        return self.arg.syntax.shape

    @cached_property
    def is_option(self) -> bool:
        return isinstance(self.arg, Opt)

    @cached_property
    def is_flag(self) -> bool:
        return self.is_option and self.annotation is bool

    @cached_property
    def is_list(self) -> bool:
        return get_origin(bare(self.annotation)) is list

    @property
    def usage(self) -> str:
        """How it stands in a usage line."""
        return self._usage(choices_of(self.annotation))

    def usage_in(self, session: Session) -> str:
        """Its usage, with only those of its fixed choices that the session's games have."""
        fixed = choices_of(self.annotation)
        return self._usage([choice.value for choice in self.choices(Scope(session))] if fixed else ())

    def _usage(self, choices: Iterable[str]) -> str:
        value = self.arg.label
        fixed = "|".join(choices)
        if not value and len(fixed) <= LONGEST_CHOICES_IN_USAGE:
            value = fixed

        if self.is_flag:
            text = self.name
        elif self.is_option:
            text = f"{self.name}={value}"
        else:
            text = value or self.name.upper()
            if self.shape in ("words", "pairs"):
                text += "…"
        return text if self.required else f"[{text}]"

    def is_offered(self, session: Session) -> bool:
        """Whether it has any use in that session's games."""
        if self.arg.form.needs_choices and not self.choices(Scope(session)):
            return False
        return self.arg.form.offered(session)

    def choices(self, scope: AnyScope) -> list[Choice]:
        """What it could be just now, for completion and for a form's list."""
        offered: Iterable[Choice | str] = choices_of(self.annotation)
        if self.arg.choices:
            offered = self.arg.choices(scope)
        elif bare(self.annotation) is bool:
            offered = ("yes", "no")
        choices = [Choice(choice) if isinstance(choice, str) else choice for choice in offered]
        if any(choice.value == "init" for choice in choices):
            return [choice.titled(choice.title or _title_among_tracks(choice.value)) for choice in choices]
        return choices


@dataclass(frozen=True)
class Spec:
    """A command and its arguments."""

    command: type[Command]
    params: tuple[Param, ...]

    @property
    def verb(self) -> str:
        return self.command.verb

    @property
    def title(self) -> str:
        return self.command.title

    @property
    def help(self) -> str:
        return cleandoc(self.command.__doc__ or "")

    @property
    def summary(self) -> str:
        return self.command.summary()

    @cached_property
    def _model(self) -> type[BaseModel]:
        """Checks the arguments' types and bounds."""
        fields: dict[str, Any] = {param.attribute: (param.declared, None) for param in self.params}
        return create_model(self.command.__name__, __base__=Model, **fields)

    def command_with(self, values: dict[str, Any]) -> Command:
        """The command with those arguments. Raises `ValidationError` if one is out of bounds."""
        checked = self._model.model_validate(values)
        return self.command(**{name: getattr(checked, name) for name in values})

    def takes(self, argument: str) -> bool:
        """Whether it has an argument of that name."""
        return any(param.name == argument for param in self.params)

    def param(self, argument: str) -> Param:
        """The argument of that name, which it must have."""
        return next(param for param in self.params if param.name == argument)

    @cached_property
    def positionals(self) -> list[Param]:
        return [param for param in self.params if not param.is_option and param.shape != "pairs"]

    @cached_property
    def options(self) -> dict[str, Param]:
        return {param.name: param for param in self.params if param.is_option}

    @cached_property
    def pairs(self) -> Param | None:
        """The argument that takes any NAME=VALUE pairs, if there is one."""
        return next((param for param in self.params if param.shape == "pairs"), None)

    @cached_property
    def in_order(self) -> list[Param]:
        """The arguments as they are written, pairs apart. A command within the command comes last."""
        params = [*self.positionals, *self.options.values()]
        return sorted(params, key=lambda param: param.shape == "line")

    @property
    def ends_in_text(self) -> bool:
        """Whether its last positional argument takes the rest of the line as free text."""
        return bool(self.positionals) and self.positionals[-1].shape == "text"

    @property
    def listed(self) -> list[Param]:
        """The arguments that help shows, in the order that they are written. `force` goes without saying."""
        params = [param for param in self.in_order if param.name != "force"]
        return [*params, self.pairs] if self.pairs else params

    @property
    def usage(self) -> str:
        return " ".join([self.verb, *(param.usage for param in self.listed)])


_SPECS: dict[type[Command], Spec] = {}


def spec_of(command: type[Command]) -> Spec:
    """A command's declaration, which is read only once."""
    if command not in _SPECS:
        _SPECS[command] = _read(command)
    return _SPECS[command]


def _read(command: type[Command]) -> Spec:
    params: dict[str, Param] = {}
    for kind in reversed(command.__mro__):
        for attribute, hint in get_annotations(kind).items():
            args = [note for note in get_args(hint) if isinstance(note, Arg)]
            if args:
                annotation = get_args(hint)[0]
                is_required = attribute not in vars(kind)
                params[attribute] = Param(attribute, args[-1], annotation, is_required, hint)
    return Spec(command, tuple(params.values()))
