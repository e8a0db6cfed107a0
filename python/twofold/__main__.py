"""The `twofold` command."""

import signal
import sys

from twofold._native import run_command


def main() -> None:
    """Run the command line, and exit with its status."""
    # Python's own handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    run_command(["twofold", *sys.argv[1:]], sys.executable, __file__)


if __name__ == "__main__":
    main()
