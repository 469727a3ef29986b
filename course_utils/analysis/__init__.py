"""Every method of the course at once, on one table."""
