"""Practice problems: fresh numbers from a seed, answers checked at once, and known slips named."""
