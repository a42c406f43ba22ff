"""Drawing the social map: placing boxes, routing lines and painting cells."""
