"""What every explorer runs on."""
