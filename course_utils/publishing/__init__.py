"""The lessons outside JupyterLab: re-run for committing, or built into a static site."""
