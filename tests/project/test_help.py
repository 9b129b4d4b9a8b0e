"""Help comes at once, since it loads none of the slow libraries."""

import subprocess
import sys

from hitbox.cli import COMMANDS

SCRIPT = """
import contextlib, sys
from hitbox.cli import COMMANDS, main
for arguments in [[], *([command] for command in COMMANDS)]:
    with contextlib.suppress(SystemExit):
        main([*arguments, "--help"])
print(sys.modules.keys() & {"numpy", "torch", "openai", "anthropic", "playwright"})
"""


def test_no_help_imports_a_slow_library():
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert all(f"usage: hitbox {command}" in output for command in COMMANDS)
    assert output.splitlines()[-1] == "set()"
