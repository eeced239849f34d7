"""Learn a writer, write any character in their hand, and save what was learned."""
