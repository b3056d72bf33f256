"""Linking biomedical events into findings."""
