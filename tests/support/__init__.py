"""Oracles and small made-up data that several tests share."""
