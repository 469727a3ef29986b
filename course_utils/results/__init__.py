"""What the methods return: a fit, a path of fits, and the tables that they print as."""
