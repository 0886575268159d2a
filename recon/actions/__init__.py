"""What people do: rules on their poses, and scores against a person's coding."""
