"""Seats: asking for one, keeping it and losing it, with the real app run headless."""

from tests.web.support import Visitor, in_a_loop
from tests.web.test_desk import gm_at

PARTY = ("add Ada pc hp=12 dx=13", "add Bo pc hp=9 dx=11", "add Orc hp=8")


async def seated(gm, name):
    """A page that has asked for that PC and been let in. Its `own` has the parts that it was then sent."""
    phone = await Visitor.at(gm.url)
    code = (await phone.sit(name))["code"]
    gm.command(f'seat "{name}" code={code}')
    phone.own = await phone.parts()
    assert phone.own["chair"]["state"] == "seated"
    return phone


@in_a_loop
async def test_a_seat_shows_its_sheet_and_outlasts_a_restart():
    async with gm_at(*PARTY) as gm:
        gm.press("&<escape>")
        phone = await seated(gm, "Ada")
        assert "13" in phone.own["sheet"]
    async with gm_at() as gm:
        gm.press("&<escape>")
        back = await Visitor.at(gm.url)
        assert (await back.hello(phone.secret))["sheet"] == phone.own["sheet"]
