"""Replaces this process with the `whom` command."""

import os
import signal
import sys

from ._paths import get_data_path


def main() -> None:
    if sys.platform == "win32":
        import subprocess

        # On Windows `execv` returns to the shell immediately. The child also receives Ctrl-C, and exits.
        signal.signal(signal.SIGINT, lambda _number, _frame: None)
        sys.exit(subprocess.call([get_data_path("whom.exe"), *sys.argv[1:]]))
    # Python ignores these, and the command would inherit that.
    for signal_number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(signal_number, signal.SIG_DFL)
    os.execv(get_data_path("whom"), ["whom", *sys.argv[1:]])


if __name__ == "__main__":
    main()
