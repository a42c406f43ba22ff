"""The players' pages, and the server that keeps them live. It is given only the public view."""
