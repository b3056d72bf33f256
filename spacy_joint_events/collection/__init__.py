"""Documents into a store: reading them, running the pipeline, and the `Collection`."""
