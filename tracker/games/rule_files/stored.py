"""How a session holds its rule files. A sheet holds their numbers as the GM's own stats."""

from tracker.core.model import FileText, Items, Model, Name, Text


class KeptRuleFile(Model):
    """A rule file, copied into the save. It is in play while its name is among the chosen games."""

    name: Name
    text: FileText
    file: Text = ""
    """Where it was imported from. Blank for one that comes with the program."""


class RuleFiles(Model):
    """Every rule file that the table has taken, in the order in which they came."""

    kept: Items[KeptRuleFile] = []
