"""Styled text, and all that is drawn with it. Nothing here knows the session."""
