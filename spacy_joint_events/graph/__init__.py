"""From events to a graph of who regulates whom."""
