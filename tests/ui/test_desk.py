import random

import pytest

from tests.screen import LARGE, SMALL, Screen, example
from tracker.engine import Engine
from tracker.exporting.files import export_text
from tracker.public.view import public_view
from tracker.session import Session
from tracker.storage import places
from tracker.storage.journal import read_history
from tracker.storage.load import load
from tracker.storage.save import SaveFile, create
from tracker.ui.apps.opening import opened_desk
from tracker.ui.draw.text import plain
from tracker.ui.draw.theme import THEMES, style_of, theme_in_use
from tracker.ui.keymap import NAMED_KEYS
from tracker.ui.keys.bindings import keymap_for

BINDINGS = keymap_for(Session()).bindings.values()
TITLES = ["1 Order", "2 Social map", "3 Stress", "4 Handicaps", "5 Log"]


def panels_on(screen):
    return [title for title in TITLES if f"╭ {title} " in screen.text]


@pytest.fixture
def saved():
    path = places.find_save("friday")
    create(path, example().session)
    screen = Screen(engine=Engine(SaveFile.open(path, "a test"), seed=1))
    yield screen
    screen.engine.save.close()


def write_keys(text, encoding="utf-8"):
    places.data_folder().mkdir(parents=True, exist_ok=True)
    (places.data_folder() / "keys.toml").write_bytes(text.encode(encoding))


def test_no_two_actions_share_a_name_or_a_key_and_every_key_gets_through_tmux():
    assert len({binding.name for binding in BINDINGS}) == len(BINDINGS)
    assert [(a.name, b.name) for a in BINDINGS for b in BINDINGS if a.meets(b)] == []
    assert all(b.key in NAMED_KEYS.values() or (len(b.key) == 1 and b.key.isascii()) for b in BINDINGS)


def test_a_rebound_key_works_and_shows_in_the_footer_and_in_help():
    write_keys('[keys]\nnext-turn = "space"\npalette = "n"\nextend = "~"\n')
    screen = Screen(engine=example())
    assert screen.desk.keymap.read_config() == ""
    screen.press(" ")
    assert screen.get("init.turn") == "Okafor" and "Space next" in screen.text
    screen.press("?extend")
    assert "│ ~  " in screen.text


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('nxt-turn = "x"', "Did you mean next-turn"),
        ('hurt = "ctrl+d"', "is no key"),
        ('hurt = "n"', "hurt took n from next-turn"),
        ("hurt = ", "cannot be read"),
    ],
)
def test_a_mistake_in_the_keys_file_is_explained(text, says):
    write_keys(text)
    assert says in opened_desk(example()).message.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_keys_file_may_have_a_byte_order_mark_and_windows_line_ends(encoding):
    write_keys('[keys]\r\nhurt = "é"\r\n', encoding)
    keymap = keymap_for(Session())
    assert (keymap.read_config(), keymap.key_of("hurt")) == ("", "é")


@pytest.mark.parametrize(
    ("key", "encoding"), [("é", "cp1252"), ("@", "utf-16"), ("@", "utf-16-le"), ("@", "utf-32")]
)
def test_a_keys_file_that_is_not_utf_8_is_refused_with_the_fix(key, encoding):
    write_keys(f'hurt = "{key}"', encoding)
    desk = opened_desk(example())
    assert "not UTF-8 text. Save it as UTF-8." in desk.message.text
    assert desk.keymap.key_of("hurt") == "d"


def test_all_panels_show_when_there_is_room_and_one_under_the_strip_when_not():
    assert panels_on(Screen(engine=example())) == TITLES
    small = Screen(engine=example(), size=SMALL)
    for key, title in zip("12345", TITLES, strict=True):
        small.press(key)
        assert panels_on(small) == [title]
        assert all(part in small.text.splitlines()[0] for part in ("▶Thug 2", "▶Okafor", "▶Mara", "›", "sig"))


def test_a_panel_zooms_and_closes_and_the_look_is_remembered():
    screen = Screen(engine=example())
    screen.press("3z")
    assert panels_on(screen) == ["3 Stress"]
    screen.press("zxxT")
    assert panels_on(screen) == ["1 Order", "2 Social map", "5 Log"]
    reopened = opened_desk(example())
    assert (reopened.open_panels, reopened.prefs.theme) == (["order", "map", "log", "card"], "light")


def test_an_empty_panel_says_what_to_press():
    text = Screen("games gurps,t13").text
    assert all(hint in text for hint in ("a adds a character", "2, then M types a map", "3, then j adds"))


def test_selecting_never_changes_the_session():
    screen = Screen(engine=example())
    before = screen.session
    screen.press("<down><right><down>.2<left><down>]3<down><left>4<down>/va<enter>s<right><escape>")
    assert screen.session is before


def test_the_order_is_rearranged_by_key_and_by_drag():
    screen = Screen(engine=example())
    screen.press(">")
    assert screen.get("init.order")[:2] == ["Thug 2", "Mara"]
    screen.drag(screen.find("Thug 1"), screen.find("○ Thug 2"))
    assert screen.get("init.order") == ["Thug 1", "Thug 2", "Mara", "Okafor"]


def test_a_long_order_scrolls_to_follow_the_turn():
    screen = Screen("add Rat x40 hp=5 init=1", size=SMALL)
    screen.press("n" * 33)
    assert "▶  1 ○ Rat 33" in screen.text and "›  1 ○ Rat 34" in screen.text


def test_a_dozen_dice_fold_to_one_line_only_when_rows_are_short():
    screen = Screen("add Kev", *(f"die Kev D{number}x 2d6" for number in range(12)), size=SMALL)
    screen.press("3")
    assert "D0x" in screen.text and "D11x" in screen.text
    screen.do("add Lou", *(f"die Lou E{number}x 2d6" for number in range(12)))
    screen.draw()
    assert "▁" * 12 in screen.text and "D0x" not in screen.text
    screen.press("<right>")
    assert "D11x" in screen.text


def test_a_cue_is_one_press_from_applying():
    screen = Screen("add Kev", "die Kev Awe 2d6", "cue Kev Crowds 3")
    screen.press("3<end>+")
    assert screen.get("Kev stress") == 3


def test_the_log_is_searched_and_filtered():
    screen = Screen("hurt Mara 1", "hurt t2 2", "heal Mara 3", engine=example(), size=SMALL)
    screen.press("5c")
    assert "1 damage" in screen.text and "2 damage" not in screen.text
    screen.press("gheal<enter>")
    assert "3 healing" in screen.text and "1 damage" not in screen.text


def test_help_opens_on_the_rule_for_what_is_selected_and_searches():
    screen = Screen(engine=example(), size=SMALL)
    screen.press("4<down>?")
    assert "2-card (Terror) test" in screen.text
    screen.press("breakdown")
    assert "nervous breakdown" in screen.text and "Terror" not in screen.text


def test_the_players_view_holds_until_its_key_is_pressed_again():
    screen = Screen(engine=example("warehouse"))
    before = screen.session
    screen.press("vn<escape>q:s?")
    screen.paste("x")
    assert screen.session is before and not screen.desk.finished
    assert "Gunman 1" in screen.text and not any(
        word in screen.text for word in ("Sniper", "Strain", "22/45")
    )
    screen.press("v")
    assert "Sniper" in screen.text and not screen.desk.dialog


def test_the_history_jumps_back_and_forward(saved):
    saved.press("d1<enter>d2<enter>d4<enter>Y<down><down><enter>")
    assert saved.get("Mara hp") == 40
    saved.press("Y<up><enter>")
    assert saved.get("Mara hp") == 38


def test_preparing_another_scene_leaves_this_one_as_it_was(saved):
    saved.press("nfnew<enter>ambush<enter>aBandit<enter>")
    assert (saved.engine.save.path.stem, saved.get("cast")) == ("ambush", ["Bandit"])
    saved.press("ffriday<enter>")
    assert saved.get("init.turn") == "Okafor"
    saved.press("u")
    assert saved.get("init.turn") == "Thug 2"


def test_checkpoints_copies_and_renames_are_in_the_picker(saved):
    saved.press("fcheck<enter>before the vote<enter>d9<enter>fbefore<enter>")
    assert saved.get("Mara hp") == 41
    saved.press("ufdup<enter>copy<enter>frename<enter>monday<enter>fsave as<enter>tuesday<enter>")
    assert sorted(path.stem for path in places.known_saves()) == ["copy", "monday", "tuesday"]
    assert load(places.find_save("copy")).cast["mara"].hp == 32


def test_what_a_restore_goes_back_over_leaves_the_story_until_that_is_undone(saved):
    saved.do("announce Kept", "checkpoint here", "undo", "announce Dropped", "hurt Mara 1", "restore here")
    saved.engine.secure()
    path = saved.engine.save.path
    assert public_view(saved.session, read_history(path, saved.session.revision)).log == ("Kept",)
    assert "Dropped" not in export_text(saved.session, saved.engine.history, players=False, csv=False)
    saved.do("undo")
    assert public_view(saved.session, saved.engine.history).log == ("Dropped",)


def test_an_offer_stays_behind_with_its_session(saved):
    saved.press("d99<enter>:newsave other<enter>")
    assert saved.desk.offer is None


def test_a_demo_does_not_forget_which_panels_are_closed():
    Screen(engine=example()).press("3x")
    opened_desk(example(), is_demo=True).key("T")
    assert "stress" not in opened_desk(example()).open_panels


def test_the_players_view_can_cover_a_half_filled_form():
    screen = Screen(engine=example())
    screen.press("aAssass<ctrl+o>xyz")
    assert "Assass" not in screen.text
    screen.press("<ctrl+o>in<enter>")
    assert screen.get("cast")[-1] == "Assassin"


def test_a_long_reply_gets_a_page_to_scroll():
    screen = Screen(engine=example(), size=SMALL)
    screen.press(":get Mara<enter><pagedown><pagedown>")
    assert "handicaps:" in screen.text
    screen.press("n")
    assert screen.get("init.turn") == "Okafor" and not screen.desk.dialog


def test_scrolled_dice_keep_their_owners_name_in_view():
    screen = Screen("add Kev", *(f"die Kev D{number}x 2d6" for number in range(30)), size=SMALL)
    screen.press("3<right><end>")
    assert "D29x" in screen.text and "○ Kev: 0" in screen.text


def test_an_edit_in_a_text_editor_is_one_step_to_undo(saved):
    path = saved.engine.save.path
    path.write_text(path.read_text().replace("hp = 41", "hp = 7"))
    saved.press("n")
    assert (saved.get("Mara hp"), saved.get("init.turn")) == (7, "Okafor")
    saved.press("uu")
    assert saved.get("Mara hp") == 41


def test_play_goes_on_under_a_warning_when_the_disk_is_full(saved, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", full)
        saved.press("n")
        with saved.desk.guarded():
            saved.engine.secure()
        saved.press("n<down>")
        assert "NOT SAVED" in saved.text and "f has save as" in saved.text
    saved.engine.secure()
    saved.draw()
    assert "NOT SAVED" not in saved.text and load(saved.engine.save.path).init.round == 2


def test_a_bug_in_one_panel_leaves_the_rest_playing(monkeypatch, crash_log):
    screen = Screen(engine=example())
    monkeypatch.setattr(
        "tracker.games.t13.status.moods", lambda session, of_one: {}[session.cast["vane"].notes[0]]
    )
    for key in "d7", "enter", "n":
        for letter in [key] if key == "enter" else key:
            screen.desk.key(letter)
        text = "\n".join(map(plain, screen.frame.rows(*LARGE)))
    assert "That hit a bug" in text and "34/50" in text
    assert crash_log.read_text().count("KeyError") == 1 and "bribe" not in crash_log.read_text()


def luminance(colour):
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.triplet.normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    inks = ("", "dim", "accent", "turn", "pc", "good", "warn", "bad", "mind", "key")
    for names in (
        *inks,
        *(f"bar {ink}" for ink in inks),
        "tab",
        "editing",
        "editing ghost",
        "cursor",
        "alarm",
        "selected",
    ):
        style = style_of(theme, names)
        darker, lighter = sorted([luminance(style.color), luminance(style.bgcolor)])
        assert lighter / darker >= 4.5, names


def test_no_color_overrules_the_theme(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert {theme_in_use(theme) for theme in THEMES} == {"plain"}
    assert style_of("plain", "bad selected").color is None


@pytest.mark.parametrize("seed", range(8))
def test_random_keys_and_clicks_never_hit_a_bug_or_misdraw_a_row(seed):
    generator = random.Random(seed)
    screen = Screen(
        engine=example(places.example_names()[seed % 4]) if seed % 5 else None, size=[SMALL, LARGE][seed % 2]
    )
    screen.do('add "Zoë 田中 [/] Featherstonehaugh-Cholmondeley" hp=9 soul=9 init=5')
    hot = [binding.key for binding in BINDINGS if binding.key not in ("", "q", "v", "f")]
    named = [
        "enter",
        "tab",
        "escape",
        "up",
        "down",
        "left",
        "right",
        "backspace",
        "pagedown",
        "end",
        "shift+tab",
    ]
    for step in range(500):
        at = generator.randrange(screen.size[0]), generator.randrange(screen.size[1])
        if generator.random() < 0.2:
            action = generator.choice(["down", "down", "move", "up", "wheel"])
            screen.mouse(
                action,
                at,
                button=generator.choice([1, 1, 3]),
                double=generator.random() < 0.1,
                wheel=generator.choice([-1, 1]),
            )
        else:
            typing = [*named, *named[:5], *"12345ma ,田"]
            screen.desk.key(generator.choice(typing if screen.desk.dialog else [*hot, *named]))
            screen.draw()
        if step % 5 == 0:
            for panel in screen.desk.panels.values():
                panel._drawn = None
            assert screen.frame.rows(*screen.size) == screen.rows, "a panel's cache is stale"
    assert next(screen.engine.history.live()).text


def test_a_shortened_name_keeps_its_number():
    screen = Screen('add "Imperial Palace Guard of the Watch" x2 init=1 hp=5', "next", size=SMALL)
    assert all(f"Imperial Palace Guard {number}" in screen.text.splitlines()[0] for number in "12")
    assert screen.text.count("Imperial Palace Guard 2") == 2


def test_checkpoints_follow_save_as(saved):
    saved.do("checkpoint before the vote", "hurt Mara 9", "saveas friday two", "restore before")
    assert (saved.engine.save.path.stem, saved.get("Mara hp")) == ("friday two", 41)


def test_the_players_orders_give_way_to_a_map_that_needs_the_rows():
    lines = "add Rat x6 mind=50 init=5", "wit Rat* 5", "map Ant 3 Bee 2 Cat 1 Dog", "place Rat* Dog"
    screen = Screen(*lines, "engage", "next init", "next wit", size=SMALL)
    screen.press("v")
    assert all(f"┌ {name} " in screen.text for name in ("Ant", "Bee", "Cat", "Dog"))
