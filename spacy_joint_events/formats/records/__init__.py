"""The output of `extract`, written and read back."""
