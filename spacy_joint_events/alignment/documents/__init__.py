"""A text as the aligner sees it: its words, mentions and items."""
