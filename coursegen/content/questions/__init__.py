"""A module for each kind of question, with its `KIND`. `content.quiz` puts them to work."""
