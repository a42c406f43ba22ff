import pytest

from tests.screen import SMALL, Screen


@pytest.fixture
def screen():
    lines = "map Ant 2 Bee 3 Cat", "add Ada pc", "add Bo", "place Ada Ant", "place Bo Cat"
    screen = Screen(*lines, size=SMALL)
    screen.press("2")
    return screen


def shifted(at, across, down):
    return at[0] + across, at[1] + down


def weights(screen):
    return {(link.a, link.b): link.cost for link in screen.session.maps.board.links}


def test_a_box_follows_the_pointer_while_the_rest_hold_still_and_the_drag_is_one_step(screen):
    before, start, others = screen.session, screen.find(" Bee "), (screen.find(" Ant "), screen.find(" Cat "))
    screen.mouse("down", start)
    for step in range(1, 8):
        screen.mouse("move", shifted(start, step, step))
        assert screen.find(" Bee ") == shifted(start, step, step) and screen.session is before
        assert (screen.find(" Ant "), screen.find(" Cat ")) == others
    screen.mouse("up", shifted(start, 7, 7))
    assert screen.find(" Bee ") == shifted(start, 7, 7) and weights(screen) == {
        ("ant", "bee"): 2,
        ("bee", "cat"): 3,
    }
    screen.press("u")
    assert screen.session.maps == before.maps and screen.find(" Bee ") == start


def test_escape_cancels_a_drag(screen):
    before, start = screen.session, screen.find(" Bee ")
    screen.mouse("down", start)
    screen.mouse("move", shifted(start, 0, 6))
    screen.press("<escape>")
    screen.mouse("up", shifted(start, 0, 6))
    assert screen.session is before and screen.find(" Bee ") == start


def test_a_missed_release_drops_the_box_where_it_last_was(screen):
    start = screen.find(" Bee ")
    screen.mouse("down", start)
    screen.mouse("move", shifted(start, 0, 6))
    screen.mouse("move", shifted(start, 9, 9), button=0)
    assert screen.desk.gesture is None and screen.find(" Bee ") == shifted(start, 0, 6)


def test_a_click_only_selects(screen):
    before = screen.session
    screen.click(screen.find(" Cat "))
    assert screen.session is before and screen.selected["state"] == "Cat"


def test_a_character_is_dragged_to_another_state_or_from_the_order(screen):
    screen.drag(screen.find("Ada"), screen.find(" Bee "))
    assert screen.get("Ada state") == "Bee"
    screen.size = 120, 36
    screen.press(":add Cy<enter>")
    screen.drag(screen.find("○ Cy"), screen.find(" Cat "))
    assert screen.get("Cy state") == "Cat"


def test_the_mouse_joins_weighs_describes_and_adds(screen):
    weight = shifted(screen.find("─3─"), 1, 0)
    screen.click(weight)
    screen.mouse("wheel", weight, wheel=-1)
    screen.drag(screen.find(" Ant "), screen.find(" Cat "), button=3)
    screen.press("9<enter>")
    assert weights(screen) == {("ant", "bee"): 2, ("bee", "cat"): 4, ("ant", "cat"): 9}
    screen.click(screen.find(" Bee "), double=True)
    screen.press("Wasp<tab>Sting them all<enter>")
    assert "Wasp: Sting them all" in screen.text
    screen.click((70, 15), double=True)
    screen.press("Dog<enter>")
    screen.click(screen.find(" Wasp "))
    screen.click(screen.find("X delete"))
    assert screen.get("states") == ["Ant", "Cat", "Dog"]


def test_the_keyboard_does_all_that_the_mouse_does(screen):
    screen.click(screen.find(" Ant "))
    screen.press("<right>]]+")
    assert weights(screen)["bee", "cat"] == 4
    screen.press("Xjcat<tab>1<enter>")
    assert weights(screen)["bee", "cat"] == 1
    start = screen.find(" Bee ")
    screen.press("V<down><down><down><down><right><enter>")
    assert screen.find(" Bee ") == shifted(start, 2, 4)
    screen.press("FH")
    assert screen.find(" Bee ") == start and screen.session.maps.board.state("bee").hidden
    screen.press("<left><down>Lbee<enter>")
    assert screen.get("Ada state") == "Bee"


def test_choosing_a_move_lights_its_path_with_the_chance_of_each_state(screen):
    screen.press("/ad<enter>mcat<tab>12")
    assert "━" in screen.text.splitlines()[4] and "50%" in screen.text and "16.2%" in screen.text


def test_the_first_move_starts_the_engagement_and_can_be_stopped_short(screen):
    screen.press("/ad<enter>mcat<tab>14<tab>5<enter>")
    assert (screen.get("Ada state"), screen.get("social.round")) == ("Cat", 1)
    screen.press("!bee<enter>")
    assert screen.get("Ada state") == "Bee" and "If it ended now: Bo → Cat · Ada → Bee" in screen.text


def test_a_weight_changed_in_the_engagement_shows_how(screen):
    screen.press(":stigmatize Ada Bee 12 roll=11<enter>")
    assert "3(+1)" in screen.text


def test_a_large_map_scrolls_to_the_selection():
    screen = Screen("map " + " 1 ".join(f"S{number}x" for number in range(40)), size=SMALL)
    screen.press("2")
    assert "more ↓" in screen.text
    screen.press("<down>" * 12)
    assert f"┏ {screen.selected['state']} " in screen.text and "more ↑" in screen.text
    assert "┌ S0x " not in screen.text


def test_placing_goes_on_to_the_next_character(screen):
    screen.press("aCy<enter>aDi<enter>/cy<enter>Lbee<enter>L<enter>")
    assert (screen.get("Cy state"), screen.get("Di state")) == ("Bee", "Bee")


def test_a_state_appears_where_the_map_was_double_clicked(screen):
    screen.click((30, 12), double=True)
    screen.press("Dog<enter>")
    assert screen.find("┏ Dog") == (30, 12)
