"""The rows behind the numbers: the Rows tab, and the file of every row with its outcome."""
