"""Hashed linear models and their learner. They know no task."""
