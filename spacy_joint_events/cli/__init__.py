"""The commands: argument handling and printing."""
