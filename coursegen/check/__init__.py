"""`check`: a build that is not published, and the checks too slow for every build."""
