"""From the cells of a table to typed columns: numbers, classes and labels."""
