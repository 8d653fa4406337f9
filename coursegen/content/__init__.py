"""What a course can hold: a module for each kind of unit, question, exercise and directive."""
