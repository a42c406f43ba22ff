import pytest

from tests.commands.examples import ACTIONS
from tests.screen import LARGE, SMALL, Screen, example
from tracker.commands.parse import read, write
from tracker.commands.registry import find_spec, parse, split_verb
from tracker.core.commands.command import Action
from tracker.engine import Engine
from tracker.ruleset import RULESET
from tracker.storage.load import load
from tracker.storage.save import SaveFile, create
from tracker.ui.forms.form import Form

VERBS = [verb for verb, command in RULESET.commands.items() if issubclass(command, Action)]


def contents(session):
    return session.table.model_dump(exclude={"revision"}), list(session.table.cast)


@pytest.mark.parametrize("verb", VERBS)
def test_an_action_parses_opens_its_form_undoes_and_survives_a_save(verb, tmp_path):
    *set_up, line = ACTIONS[verb]
    create(tmp_path / "game.toml", example().session)
    save = SaveFile.open(tmp_path / "game.toml", "a test")
    screen = Screen(*set_up, engine=Engine(save, seed=1), size=SMALL)
    assert type(parse(line, screen.session)) is RULESET.commands[verb]

    screen.desk.begin(verb)
    screen.press("<tab>" * (1 + len(find_spec(verb).params)))
    command = RULESET.commands[verb]
    is_plain_form = type(screen.desk.dialog) is Form
    title = command.form_title(screen.desk.dialog.scope()) if is_plain_form else command.title
    assert f"╭ {title} " in screen.text
    screen.press("<escape>")

    before, was = screen.session, contents(screen.session)
    assert screen.do(line).text
    after = contents(screen.session)
    assert screen.session is not before
    assert contents(before) == was

    save.close()
    assert contents(load(tmp_path / "game.toml")) == after
    reopened = Engine(SaveFile.open(tmp_path / "game.toml", "a test"))
    reopened.undo()
    assert contents(reopened.session) == was
    reopened.redo()
    assert contents(reopened.session) == after
    reopened.save.close()


@pytest.mark.parametrize("verb", VERBS)
def test_what_a_form_writes_means_the_same_as_the_line(verb):
    session, line, spec = example().session, ACTIONS[verb][-1], find_spec(verb)
    reading = read(spec, split_verb(line)[1], session)
    words = {param.name for param in spec.params if param.arg.syntax.shape == "words"}
    values = reading.values | {name: " ".join(reading.given[name]) for name in words & reading.given.keys()}
    assert parse(write(spec, values, reading.pairs), session) == parse(line, session)


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_palette_reaches_every_command_or_says_why_not(size):
    for engine in (Engine(), example()):
        screen = Screen(engine=engine, size=size)
        for verb, command in RULESET.commands.items():
            reason = command.unavailable(screen.session)
            screen.desk.key(" ")
            screen.paste(verb)
            rows = [item.name for item in screen.desk.dialog.shown]
            if not screen.session.cast and verb in rows[1:3]:  # The table's own word for an action leads.
                screen.press("<down>" * rows.index(verb))
            screen.press("<enter>")
            if reason:
                assert screen.desk.message.text == reason
            elif verb in ("undo", "redo"):
                assert verb[:3] in screen.desk.message.text.lower() and not screen.desk.dialog
            elif find_spec(verb).listed:
                assert screen.desk.dialog.spec.verb == verb
            else:
                assert screen.desk.message.text or screen.desk.dialog
            screen.press("<escape>")
