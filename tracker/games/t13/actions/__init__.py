"""The commands of Stress and Handicaps."""
