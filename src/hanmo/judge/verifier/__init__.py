"""Whether two sets of characters are by one writer."""
