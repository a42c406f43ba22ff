"""Whatever takes the keyboard for a while: forms, the command line, pickers and readers."""
