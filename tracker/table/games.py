"""The games at this table. A new one is registered here, and its models in `session.py`."""

from tracker.core.draft import Listener
from tracker.games.social.game import GAME as SOCIAL
from tracker.games.t13.game import GAME as T13
from tracker.games.willpower.game import GAME as WILLPOWER
from tracker.table.roster import keep_house
from tracker.table.scores import break_ties_again

GAMES = (WILLPOWER, SOCIAL, T13)
LISTENERS: tuple[Listener, ...] = (*(game.listen for game in GAMES), break_ties_again, keep_house)
