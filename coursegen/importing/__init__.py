"""`coursegen import`: a reader for each foreign format, over a shared core."""
