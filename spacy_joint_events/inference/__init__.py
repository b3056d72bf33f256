"""MAP inference over boolean atoms. It knows no task."""
