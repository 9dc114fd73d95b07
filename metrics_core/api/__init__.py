"""The public functions, whose results print themselves."""
