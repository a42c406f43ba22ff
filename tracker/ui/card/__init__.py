"""What a character's card says, and how it is set out. The panel that shows it is `panels/card.py`."""
