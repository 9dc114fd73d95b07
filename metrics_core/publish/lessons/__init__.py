"""Folders of Markdown pages with directives: our lessons, and those that a teacher adds."""
