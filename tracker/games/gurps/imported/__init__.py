"""What the readers of GCS and GCA sheets have in common."""
