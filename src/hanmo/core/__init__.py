"""What every other layer shares: plain data, errors, progress, workers and safe files."""
