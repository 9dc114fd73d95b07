"""What the methods and results paragraphs say of two classes."""
