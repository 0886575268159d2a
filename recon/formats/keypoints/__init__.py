"""Files of 2D points. `files.read_views` reads any of them as `Detections`."""
