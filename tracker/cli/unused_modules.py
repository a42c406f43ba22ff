"""Parts of our libraries that they always import and we never use. They take a tenth of a launch."""

import sys
from importlib import import_module
from types import ModuleType

UNUSED: dict[str, dict[str, object]] = {
    # Even when it is told to find no plugins, it imports all that it would search packages with.
    "pydantic.plugin._loader": {"get_plugins": list},
    # Textual's own palette, which is switched off, brings a dozen widgets with it.
    "textual.command": dict.fromkeys(
        ["CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider"],
        object,
    ),
}
"""By module, a stand-in for each name that its library takes from it."""


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        """A later version of the library that wants more gets the real module."""
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def leave_out_unused_modules() -> None:
    for module, names in UNUSED.items():
        stand_in = _StandIn(module)
        vars(stand_in).update(names)
        sys.modules.setdefault(module, stand_in)
