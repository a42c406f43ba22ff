"""The games at this table. A new one is registered here, and its models in `session.py`."""

from tracker.core.draft import Listener
from tracker.games.social.game import GAME as SOCIAL
from tracker.games.t13.game import GAME as T13
from tracker.games.willpower.game import GAME as WILLPOWER
from tracker.table.roster import keep_house

GAMES = (WILLPOWER, SOCIAL, T13)
LISTENERS: tuple[Listener, ...] = (*(game.listen for game in GAMES), keep_house)
