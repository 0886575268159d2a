"""Training and evaluating the networks."""
