"""People's judgements of a dataset's items: the page that collects them, and how far they agree."""
