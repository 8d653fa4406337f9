"""What has changed in a source since it was translated, and what follows from that."""
