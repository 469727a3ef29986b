"""The explorers, in a file for each lesson."""
