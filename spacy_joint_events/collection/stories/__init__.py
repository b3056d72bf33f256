"""Linking news articles into stories."""
