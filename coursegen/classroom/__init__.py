"""`report`: a class's results, from the files that its learners exported."""
