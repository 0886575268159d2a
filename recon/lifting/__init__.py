"""3D poses from one view, with no calibration."""
