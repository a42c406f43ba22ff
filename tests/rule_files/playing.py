"""Tables that play a rule file."""

from pathlib import Path

from tests.harness import Table

FILES = Path(__file__).parents[1] / "scenarios" / "files"
HEIST = f'import "{FILES / "heist.toml"}"'
NERVES = f'import "{FILES / "nerves.toml"}"'


def written(folder, body, name="mine", head=""):
    """The command that imports a rule file with that body."""
    path = folder / f"{name}.toml"
    path.write_text(f'rule_file = 1\nname = "{name}"\ntitle = "{name.title()}"\n{head}\n{body}')
    return f'import "{path}"'


def playing(folder, body, *lines):
    return Table(written(folder, body), *lines)
