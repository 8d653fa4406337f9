"""What Markdown with components has in common, whichever tool it was written for."""
