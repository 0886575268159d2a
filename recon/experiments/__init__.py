"""Seeded experiments. Each yields one outcome per condition and repeat."""
