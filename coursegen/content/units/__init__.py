"""A module for each kind of unit, with its `KIND`. `content.unit` puts them to work."""
