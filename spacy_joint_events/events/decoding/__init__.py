"""From scores to the best world, and from that world to events."""
