"""Each module reads one layout, and declares how to recognise it in its `READER`."""
