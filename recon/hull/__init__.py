"""The visual hull: the baseline that needs no body model."""
