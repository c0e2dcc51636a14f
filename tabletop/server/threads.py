"""Django gives each request a new thread, and so a new database connection. This lends it one that was used before."""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import ThreadSensitiveContext
from django.db import connections

from tabletop.live.wrapper import Application, Receive, Scope, Send

MOST_IDLE = 3


def reuse_threads(django: Application) -> Application:
    """No request waits for a thread, so a slow upload or download holds up nobody else."""
    idle: list[ThreadPoolExecutor] = []

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        thread = idle.pop() if idle else ThreadPoolExecutor(max_workers=1)
        try:
            async with ThreadSensitiveContext(executor=thread):
                await django(scope, receive, send)
        finally:
            if len(idle) < MOST_IDLE:
                idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)

    return application
