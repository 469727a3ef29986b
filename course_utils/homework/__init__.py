"""Homework, from a source notebook to a gradebook."""
