"""Bringing cameras into step."""
