"""From footage to boxes, masks and keypoints."""
