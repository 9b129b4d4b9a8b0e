"""These limits on input are well above real use. Past one, hitbox refuses at once."""

MAX_IMAGE_PIXELS = 80_000_000  # two 8K screens side by side hold 66 million
MAX_IMAGE_BYTES = 100 * 2**20
MAX_DATA_BYTES = 2 * 2**30  # annotations, results and logs
MAX_UNPACKED_BYTES = 16 * 2**30  # out of one zip or parquet file
MAX_PARQUET_ROWS = 1_000_000  # equal rows pack to almost nothing, but each takes memory
MAX_WORKBOOK_BYTES = 512 * 2**20  # unzipped; 100,000 items take about 40 MiB
MAX_WORKBOOK_RATIO = 200  # of that to the file's size; real sheets pack about 10 to 1
MAX_YAML_BYTES = 2**20
MAX_YAML_DEPTH = 32
MAX_YAML_NODES = 100_000  # with aliases expanded
MAX_REPLY_CHARACTERS = 1_000_000
