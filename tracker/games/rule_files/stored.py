"""How a session holds its rule files. A sheet holds their numbers as the GM's own stats."""

from typing import Any

from pydantic import model_validator

from tracker.core.model import FileText, Items, Model, Name, Text


class KeptRuleFile(Model):
    """A rule file, copied into the save. It is in play while its name is among the chosen games."""

    name: Name
    text: FileText
    file: Text = ""
    """Where it was imported from. Blank for one that comes with the program."""

    @model_validator(mode="before")
    @classmethod
    def _shipped_by_name(cls, fields: Any) -> Any:
        """A save that is written by hand, as the examples are, need only name one that is shipped."""
        if not isinstance(fields, dict) or "text" in fields:
            return fields
        from tracker.games.rule_files.shipped import SHIPPED, shipped_text

        name = fields.get("name")
        return {**fields, "text": shipped_text(name)} if name in SHIPPED else fields


class RuleFiles(Model):
    """Every rule file that the table has taken, in the order in which they came."""

    kept: Items[KeptRuleFile] = []
