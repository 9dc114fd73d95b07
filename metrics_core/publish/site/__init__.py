"""The site's pages, its assets and its offline copy."""
