"""TOML as people write it: parsing it safely, and reporting its faults by line."""
