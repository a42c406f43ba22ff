"""The panels, in the order of their number keys."""

from tracker.ui.panels.handicaps import HandicapsPanel
from tracker.ui.panels.log import LogPanel
from tracker.ui.panels.order import OrderPanel
from tracker.ui.panels.panel import Panel
from tracker.ui.panels.social import MapPanel
from tracker.ui.panels.stress import StressPanel

PANELS: tuple[type[Panel], ...] = (OrderPanel, MapPanel, StressPanel, HandicapsPanel, LogPanel)
