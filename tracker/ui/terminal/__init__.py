"""Reading and writing a real terminal."""
