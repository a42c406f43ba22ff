"""Everything that each example can show is in people's words, and in those of its own games.

The choice of games names them all, and the command line has its own grammar. Nothing else is excused.
"""

import re

import pytest

from tests.screen import LARGE, SMALL, Screen, example
from tracker.commands.spec import spec_of
from tracker.ruleset import RULESET, games_of
from tracker.storage import places
from tracker.ui.draw.text import plain
from tracker.ui.forms.choosing import form_for
from tracker.ui.forms.form import Form
from tracker.ui.help.dialog import TABS

HUGE = 200, 55
GAME_WORDS = {
    ("gurps",): "GURPS|GCS|ST|DX|IQ|HT|FP|DR|Basic Speed|Dodge|[Pp]arry"
    "|[Cc]omposure|[Ss]ocial (order|combat)"
    "|[Tt]ransitions?|[Mm]aps?|Stigmatize|Compel|[Pp]osture|knockdown|hit location",
    (
        "unknown-armies",
    ): "Unknown Armies|[Ww]it|SOUL|Soul|BODY|MIND|[Pp]sych|Passions?|[Oo]bsession|[Mm]adness"
    "|[Hh]ardened|Wound Points",
    ("t13",): "T13|Facets?|Annex(es)?|[Hh]andicaps?|Chi|G?RT|SSL|Boons?|Bane|Drama|Suspense|Yarn|Twists?"
    "|Descendants?|Pips",
    ("unknown-armies", "t13"): "Strains?",
    ("t13", "blades"): "Stress",
    ("gurps", "blades"): "[Ee]ngagements?",
}
"""Each pattern belongs to those games alone."""
CLIPPED_NAMES = "pc|npc|hp|fp|dr|st|dx|iq|ht|rt|grt|ssl|init|mod|vsmod|true|false"
COMPOUND_VERBS = (
    "rollcall|newsave|saveas|renamesave|movenote|re(state|board|handicap)|un(stat|clock|note|die|cue)"
)
LABEL_STYLES = ("dim", "bold", "accent bold", "tab")
COMMAND_LINE = re.compile(r"(same as :|\b(with|like|as): )[a-z].*")
"""A command quoted for typing."""
CUT_WORD = re.compile(r"\w+…")


def names_in_code():
    """Those that nobody would write in a sentence."""
    names = {*RULESET.fields, *RULESET.settings, *RULESET.member.model_fields, *Screen().desk.keymap.bindings}
    names |= {param.name for command in RULESET.commands.values() for param in spec_of(command).params}
    joined = [re.escape(name).replace(r"\*", r"\w+") for name in names if re.search(r"[_.-]", name)]
    return re.compile(
        rf"(?<![\w/.-])({'|'.join([*joined, CLIPPED_NAMES, COMPOUND_VERBS])}|[a-z_]+=\S+)(?![\w-])"
    )


def scrolled(screen, key):
    """Each page of the open dialog."""
    seen = None
    while (rows := dialog_rows(screen)) != seen:
        yield (seen := rows)
        screen.desk.key(key)


def dialog_rows(screen):
    width, height = screen.size
    dialog = screen.desk.dialog
    return [*dialog.lines(width, height - 2), *(((hint.label, "hint"),) for hint in dialog.hints())]


def panels(screen):
    for name in screen.desk.open_panels:
        screen.desk.go_to(name)
        for keys in "", "<down>", "z", "z?":
            screen.press(keys)
            screen.draw()
            yield f"the panel {name}", screen.rows
        screen.press("<escape>")
    screen.desk.go_to("order")


def sheets(screen):
    """Each character's whole card, down to its last line, and then the party's."""
    for who in screen.session.cast.values():
        screen.desk.select(who.id)
        for keys in "s", "<pagedown>", "<end>":
            screen.press(keys)
            yield f"{who.name}'s sheet", screen.rows
        screen.press("<escape>")
    screen.desk.select(next(iter(screen.session.cast)))
    screen.desk.act("party")
    screen.draw()
    yield "the party", screen.rows
    screen.press("<escape>v")
    yield "the players' view", screen.rows
    screen.press("v")


def help_pages(screen):
    screen.press("?")
    for tab in TABS:
        if tab != "Command line":
            yield from ((f"help's page {tab}", rows) for rows in scrolled(screen, "pagedown"))
        screen.press("<tab>")
    screen.press("<escape> ")
    yield from (("the list of actions", rows) for rows in scrolled(screen, "pagedown"))
    screen.press("<escape>")


def forms(screen):
    """Each field has its hint and its choices, so the cursor visits them all where none is cut short."""
    desk = screen.desk
    for verb, command in games_of(screen.session).commands.items():
        if verb == "games" or not spec_of(command).listed:
            continue
        desk.open(form := form_for(desk, verb, {}))
        yield f"the form {verb}", dialog_rows(screen)
        for index in range(len(form.fields) if isinstance(form, Form) and screen.size == HUGE else 0):
            form.index = index
            yield f"the form {verb}", dialog_rows(screen)
        desk.close(form)


def labels_that_are_names(form, rows):
    """A label is a span of its own. What is typed in a box, and the choices for it, are no labels."""
    if not isinstance(form, Form):
        return
    names = {field.name for field in form.fields if field.name.islower()} | {form.spec.verb}
    for row in rows:
        for text, style in row:
            if text.strip() in names and style in LABEL_STYLES:
                yield text.strip()


@pytest.mark.parametrize("size", [SMALL, LARGE, HUGE], ids=str)
@pytest.mark.parametrize("name", places.example_names())
def test_every_view_is_in_the_words_of_the_tables_people(name, size):
    screen, in_code = Screen(engine=example(name), size=size), names_in_code()
    played = set(games_of(screen.session).names)
    others = [words for games, words in GAME_WORDS.items() if not played & set(games)]
    foreign = re.compile(rf"\b({'|'.join(others) or '(?!)'})\b")
    faults, read, session = {}, set(), screen.session
    for walk in panels, sheets, help_pages, forms:
        for place, rows in walk(screen):
            rows = [row for row in rows if row not in read]
            read.update(rows)
            if walk is forms:
                faults |= {f"label {word}": place for word in labels_that_are_names(screen.desk.dialog, rows)}
            for line in map(plain, rows):
                line = CUT_WORD.sub("", COMMAND_LINE.sub("", line))
                for found in (*in_code.finditer(line), *foreign.finditer(line)):
                    faults[" ".join(line.strip("│ ").split())] = f"{found[0]}, in {place}"
    assert len(read) > 500 and screen.session is session
    if faults:
        pytest.fail("\n".join(f"{place}: {text}" for text, place in faults.items()), pytrace=False)
