"""The entry point. It takes over Ctrl-C before anything slow is imported."""

import os
import signal


def main() -> None:
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from tableilp import cli

    cli.main()


if __name__ == "__main__":
    main()
