"""The Columns view: the table with a role above each column, and every open question."""
