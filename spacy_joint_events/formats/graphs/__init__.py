"""Edges, in the formats of graph tools."""
