"""Draws the stage. A hidden value is left out of the HTML, so nothing can show or speak it."""
