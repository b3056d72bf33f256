"""The local factors of section 3 and the joint factors of section 4."""
