"""One module for each calculator, with its `OUTLINE`."""
