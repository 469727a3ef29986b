"""From somebody's spreadsheet to a comparison of methods."""
