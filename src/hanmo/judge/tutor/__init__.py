"""Compare a learner's character with a model, stroke by stroke."""
