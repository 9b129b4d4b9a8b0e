"""report.html is one page that opens from disk, with no server and no network."""
