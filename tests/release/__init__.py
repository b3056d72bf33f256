"""What release 0.1.0 stored and offered, which every later version has to accept and offer."""
