FIRST = (
    "A strong earthquake struck Sumatra on Tuesday, killing 22 people. "
    "Rescuers searched collapsed houses, officials said."
)
SECOND = (
    "At least 22 people were killed when a quake hit the island of Sumatra on Tuesday. "
    "The president will visit next week."
)
