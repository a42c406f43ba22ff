import pytest

from tests.exchange.support import VETERAN, gcs, save, sheets, table, write
from tracker.commands.complete import complete
from tracker.core.commands.arguments import Scope
from tracker.public.view import public_view

OTHER = (VETERAN, "add Vane hidden\nadd Bo pc\nboard Trial\nmap Guilty 2 Doubt 3 Free\nplace Mara Doubt")


def test_a_character_from_another_save_keeps_wounds_but_nothing_tied_to_its_tracks():
    save("saves/friday.toml", *OTHER, "init Mara 5\nnext\neffect Mara stunned 2\nset Mara composure=-2")
    played = table()
    assert "Its maps were left: Trial." in played.do("import friday").text
    assert sheets(played) == [
        *sheets(table(VETERAN)),
        {"name": "Vane", "hidden": True},
        {"name": "Bo", "pc": True},
    ]


@pytest.mark.parametrize(
    ("options", "cast"),
    [("party", ["Mara", "Bo"]), ("only=b,v", ["Vane", "Bo"]), ("party only=Vane", ["Mara", "Vane", "Bo"])],
)
def test_part_of_a_cast_can_be_taken(options, cast):
    save("other.toml", *OTHER)
    assert table(f"import other.toml {options}").get("cast") == cast


def test_a_map_goes_on_a_bare_table_with_nobody_on_it():
    save("other.toml", *OTHER)
    played = table("import other.toml map=tr")
    assert played.get("cast") == [] and played.do("distance Guilty Free").value == 5
    assert [(board.name, board.places) for board in played.session.maps.boards] == [("Trial", [])]


def test_a_map_waits_beside_the_one_in_play():
    save("other.toml", *OTHER)
    played = table("map A 1 B")
    assert played.do("import other.toml map=Trial party").offer.command == "board Trial"
    assert played.session.maps.board.name == "Main" and played.get("cast") == ["Mara", "Bo"]
    played.do("undo")
    assert len(played.session.maps.boards) == 1 and played.get("cast") == []


def test_hidden_keeps_characters_and_states_from_the_players():
    save("other.toml", *OTHER)
    played = table("import other.toml map=Trial party hidden")
    view = public_view(played.session, played.engine.history)
    assert (view.map, view.characters, view.log) == (None, (), ())


def test_update_from_a_save_keeps_stress_within_the_new_die():
    save(
        "other.toml", "add Mara will=16\ndie Mara Awe 1d3\nhandicap Mara Arach 9 facet=Awe type=psychological"
    )
    played = table(VETERAN, "import other.toml update")
    wanted = {"will": 16, "die.Awe.stress": 3, "strain": 11, "xp": 3, "pc": True, "effects": ["limping"]}
    assert {field: played.get(f"Mara {field}") for field in wanted} == wanted


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import nowhere.gcs", "There is no file, folder or save nowhere.gcs"),
        ("import other.toml only=Marra", "Did you mean Mara?"),
        ("import other.toml map=Siege", 'There is no map "Siege"'),
        ("import sora.gcs map=Trial", "There is no map there"),
        ("import sora.gcs party", "Nobody there is marked as a PC"),
        ("import sora.gcs broken.toml", "broken.toml"),
        ("import mapped.toml", "map=Main"),
        ("import empty", "holds no .gca5 or .gcs sheets"),
        ("import " + "x" * 5000, "There is no file"),
        ("import ~nobody-at-all/x '", "There is no file"),
    ],
    ids=lambda value: value[:30],
)
def test_an_import_that_cannot_be_done_says_why(line, cause):
    save("other.toml", *OTHER)
    save("mapped.toml", "map A 1 B")
    write("sora.gcs", gcs())
    write("broken.toml", "format = 1\n[[cast]]\nname = 3 4")
    write("empty/readme.txt", "")
    assert cause in table().refused(line)


@pytest.mark.parametrize(
    "spell",
    [
        lambda path: f'"{path}"',
        lambda path: "'" + str(path).replace("'", "'\\''") + "'",
        lambda path: "".join("\\" * (mark in " ',()") + mark for mark in str(path)),
        lambda path: path.as_uri(),
        lambda path: str(path),
        lambda path: f"~/{path.parent.name}/*.gcs",
    ],
    ids=["double quotes", "single quotes", "backslashes", "address", "bare", "home and a star"],
)
def test_a_path_works_as_terminals_drop_it(spell, tmp_path):
    path = write(tmp_path / "Our sheets (new)" / "O'Brien, the elder.gcs", gcs())
    write("bo.gcs", gcs(name="Bo"))
    played = table(f"import {spell(path)} bo.gcs pc")
    assert played.get("cast") == ["Sora", "Bo"] and played.get("Sora pc")


@pytest.mark.parametrize("typed", ["my ada.gcs, bo.gcs", "my ada.gcs,bo.gcs", "my ada.gcs, bo.gcs,"])
def test_commas_may_part_the_paths(typed):
    write("my ada.gcs", gcs(name="Ada"))
    write("bo.gcs", gcs(name="Bo"))
    assert table(f"import {typed}").get("cast") == ["Ada", "Bo"]


def test_paths_complete_to_folders_and_files_that_can_be_imported():
    for name in ("my crew/ada.gcs", "my crew/art.png", "my crew/.a.gcs", "my crew/all/x.csv", "lot.csv"):
        write(name, "")

    def offered(line):
        return [choice.value for choice in complete(line, Scope(table().session)).choices]

    assert offered("import l") == ["lot.csv", "library"]
    assert offered('import lot.csv "my crew/a') == ['"my crew/ada.gcs"', '"my crew/all/"']
    assert offered("import ~/lo") == ["~/lot.csv"]
    assert offered("import nowhere/x") == []
