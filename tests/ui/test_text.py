import pytest

from tracker.ui.draw.text import cells, clip, pad, wrap


@pytest.mark.parametrize("text", ["राम सिंह की सेना", "❤️Amy❤️❤️", "李雷 👨‍👩‍👧 Zoe\u0308", "plain words here"])
def test_text_is_cut_and_wrapped_to_its_room_with_nothing_lost(text):
    for width in range(1, 20):
        assert cells(pad(text, width)) == width >= cells(clip(text, width))
        rows = wrap(text, width)
        assert max(map(cells, rows)) <= max(width, 2)
        assert "".join(rows).replace(" ", "") == text.replace(" ", "")


def test_a_spacing_vowel_has_a_cell():
    assert cells("राम सिंह") == 7
