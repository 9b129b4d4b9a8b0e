"""A `Session` plans, runs, resumes and finishes a run. It knows nothing of pytest.

The session owns the run folder and one ledger of requests. A `Runner` works through the cases, in
the same process or in a worker, and a condition turns each case into calls to `ask`.

Other packages may use `calibration`, `conditions`, `controller`, `dry_run`, `loop`, `opening`,
`options`, `rescore`, `runner`, `session` and `setup`.
"""
