"""A module for each kind of exercise, with its `KIND`. `content.exercise` puts them to work."""
