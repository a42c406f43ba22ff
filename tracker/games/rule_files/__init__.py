"""Games and house rules that are written as one TOML file.

`format/` reads a file, `book` joins the files in play, and `game` makes their manifests. Start there. Then:

- Numbers: `numbers` reads them, `changing` writes them, and `fields` shows them on a sheet.
- An action: `checks` lists the `deeds` that someone can roll. A `performance` pays the `costs`, collects what
  is `in_force`, sets the `stakes` and makes the `throws`. `tallies` counts the rolls for its odds.
- Rules: `rules` listens, and notes events in `step`. Once the step is `settling`, `passes` picks the rules to
  run, and `firing` runs each. `happenings` does what a rule or an outcome says.
- Fights: `moves` are the `weapons` and `abilities` on a sheet. There are also `damage` and `initiative`.

`tracker.table_rules` puts a file into play at a table.
"""
