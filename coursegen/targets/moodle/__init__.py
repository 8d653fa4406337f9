"""`export moodle`: a course's questions as a Moodle XML bank."""
