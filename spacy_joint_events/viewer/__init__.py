"""Events drawn over their text, for notebooks and pages."""
