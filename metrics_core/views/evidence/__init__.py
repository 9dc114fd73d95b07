"""The Compare and Groups tabs of every calculator, and their part of the report."""
