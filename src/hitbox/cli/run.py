"""Score models on datasets. This is pytest on hitbox's suite, so pytest's options work too:

  -k WORDS, -m MARKERS   select items, as in -k containment or -k "photoshop and icon"
  -n N, -n auto          workers, one for each GPU of a local model
  -v                     list each test, and print the full summary
  -x, --lf, --collect-only, --junitxml=FILE

Examples:

  hitbox run --limit=5
  hitbox run -k containment --model=qwen25vl --base-url=http://127.0.0.1:8000/v1
  hitbox run --model=qwen25vl,name=step2000,model=ckpt/2000 --baseline=reports/step1000

Exit status: 0 all is well, 1 a check failed or errors remain, 2 interrupted, 4 bad usage.
"""

import argparse
import gc
import os
import shlex
from pathlib import Path

from hitbox.core.files import bundled


def configure(parser: argparse.ArgumentParser) -> None:
    from hitbox.plugin.options import ARGUMENTS

    for name, settings in ARGUMENTS.items():
        parser.add_argument(f"--{name}", **settings)


def run_suite(arguments: list[str]) -> int:
    import pytest

    parser = argparse.ArgumentParser(
        "hitbox run",
        usage="hitbox run [OPTIONS]",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    configure(parser)
    if {"-h", "--help"} & set(arguments):
        parser.print_help()
        return 0
    point_pytest_at_suite()
    status = pytest.main(arguments)
    gc.freeze()  # the process ends next, and need not take its objects apart first
    return int(status)


def point_pytest_at_suite() -> None:
    """Through the environment: xdist would pass arguments, and their paths, to other hosts."""
    suite = bundled("benchmark_tests")
    own_settings = Path("pytest.ini").absolute()
    options = [
        *("-p", "hitbox.plugin"),
        f"--rootdir={suite.parent}",
        "--noconftest",
        "--import-mode=importlib",
        "--tb=short",
        "-rN",
        "--no-header",
        *("-o", f"cache_dir={Path('.pytest_cache').absolute()}"),
        *("-o", "console_output_style=classic"),
        *("-o", "junit_suite_name=hitbox"),
    ]
    if own_settings.is_file():
        options += [f"--config-file={own_settings}"]
    else:
        options += [f"--config-file={os.devnull}", "--disable-plugin-autoload", "-p", "xdist"]
    options += [str(suite)]
    os.environ["PYTEST_ADDOPTS"] = f"{shlex.join(options)} {os.environ.get('PYTEST_ADDOPTS', '')}"
