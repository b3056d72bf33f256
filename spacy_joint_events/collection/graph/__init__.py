"""The merged edges of a store of findings: their index, and the questions that it answers."""
