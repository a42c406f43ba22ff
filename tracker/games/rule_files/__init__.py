"""Games and house rules that are written as one TOML file."""
