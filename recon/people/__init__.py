"""Who is who, across views and frames."""
