"""The command language: registry, parser, completion and controls."""
