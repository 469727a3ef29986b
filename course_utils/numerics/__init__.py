"""What keeps the formulas accurate and fast: input checks, centring and factorisations."""
