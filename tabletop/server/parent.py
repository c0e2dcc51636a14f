"""A worker stops when the `serve` that started it is gone, or it would hold the port for ever."""

import signal
from multiprocessing import parent_process
from threading import Thread


def stop_with_parent() -> None:
    parent = parent_process()
    if parent is None:
        return

    def wait_and_stop() -> None:
        parent.join()
        signal.raise_signal(signal.SIGTERM)

    Thread(target=wait_and_stop, daemon=True).start()
