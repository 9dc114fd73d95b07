"""A figure as a journal prints it."""
