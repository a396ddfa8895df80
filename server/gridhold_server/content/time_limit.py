"""Breaking into a user's code that does not end."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def raise_in_thread(thread_id: int, error: type[BaseException]) -> None:
    """It takes effect at that thread's next Python instruction, so not during a blocking call."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread_id), ctypes.py_object(error))


class Overtime(BaseException):
    def __str__(self) -> str:
        return "this was still running long after the file began to load. Loops belong inside a brain or script"


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    timer = threading.Timer(seconds, raise_in_thread, (threading.get_ident(), Overtime))
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
