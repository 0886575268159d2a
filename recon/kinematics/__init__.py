"""What a fitted body says about the movement: angles, masses, speeds and swimming measures."""
