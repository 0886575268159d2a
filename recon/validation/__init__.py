"""A result against manual digitisation or another 3D reference."""
