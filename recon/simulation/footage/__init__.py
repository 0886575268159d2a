"""Pictures of a simulated body, varied enough for networks trained on them to work elsewhere."""
