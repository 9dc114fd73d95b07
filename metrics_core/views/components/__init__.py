"""The parts that pages and reports are made of: cards, tables, figures and fields."""
