"""The formats that only a file can have. The page fetches this code with its first file."""
