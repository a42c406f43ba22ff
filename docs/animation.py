"""Film the real program in a pty, for the README: python -m docs.animation. Needs DejaVu Sans Mono."""

import re
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from docs.screenshots import CELL, picture, running

SIZE = (112, 30)
CAPTION_HEIGHT = 44
COLOURS = 128
READING = 2400
"""How long a picture stays, in milliseconds."""


class Film:
    """Presses keys, and keeps a captioned picture of the screen after each."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.frames = []

    def show(self, key, caption):
        self.terminal.settle(0.4)
        screen = picture(self.terminal.cell, SIZE)
        frame = Image.new("RGB", (screen.width, screen.height + CAPTION_HEIGHT), "#f2efe6")
        frame.paste(screen)

        draw = ImageDraw.Draw(frame)
        middle = screen.height + CAPTION_HEIGHT // 2
        bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 20)
        plain = ImageFont.truetype("DejaVuSansMono.ttf", 20)
        draw.text((2 * CELL[0], middle), key, "#a33c00", bold, anchor="lm")
        draw.text((14 * CELL[0], middle), caption, "#222222", plain, anchor="lm")
        self.frames.append(frame.quantize(COLOURS, dither=Image.Dither.NONE))

    def choose(self, words, in_menu, in_form):
        """Open Space's list, and press the digit of the row that has those words."""
        self.terminal.press(" ")
        self.show("Space", in_menu)
        digit = re.search(rf"(\d) {words}", self.terminal.text())[1]
        self.terminal.press(digit)
        self.show(digit, in_form)

    def enter(self, typed, typing, done):
        self.terminal.press(*typed)
        self.show(typed, typing)
        self.terminal.press("enter")
        self.show("Enter", done)

    def save(self, path):
        first, *rest = self.frames
        first.save(path, save_all=True, append_images=rest, duration=READING, loop=0, optimize=True)


def play(film):
    film.terminal.send("i\rn/b1\r")
    film.show("", "Wren has the turn, and a bandit is selected.")
    film.choose("Wren attacks", "Space lists what fits this moment.", "The form shows the odds.")
    film.enter("11", "Type what the real dice showed.", "The hit waits for its answer.")
    film.choose("Defend:", "The answers now lead the list.", "Leave a roll blank to have it rolled.")
    film.enter("14", "This one was rolled at the table.", "The dodge fails.")
    film.choose("Damage:", "Next comes the damage.", "It knows the bow's dice.")
    film.enter("6", "The archer rolls well.", "It works out armour, shock and the roll that is due.")
    film.terminal.press("u")
    film.show("u", "Any step can be taken back.")


def main():
    with running(["demo", "ambush"], SIZE) as terminal:
        film = Film(terminal)
        play(film)
    film.save(Path(__file__).with_name("play.gif"))


if __name__ == "__main__":
    main()
