"""The `course-utils` command: `cli` reads the arguments, and the rest do the work."""
