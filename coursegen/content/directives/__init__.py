"""A module for each directive, with its `DIRECTIVE`. `content.directive` gathers them."""
