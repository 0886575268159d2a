"""Many trials in one command."""
