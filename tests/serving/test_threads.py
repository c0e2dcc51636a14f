import asyncio
import threading

from asgiref.sync import sync_to_async

from tabletop.server.threads import MOST_IDLE, reuse_threads

CROWD = MOST_IDLE + 5


def test_a_crowd_has_a_thread_each_and_a_few_are_kept_for_the_next():
    everyone = threading.Barrier(CROWD, timeout=60)
    threads = []

    @sync_to_async
    def view(scope, receive, send):
        threads.append(threading.current_thread())
        everyone.wait()

    async def two_crowds():
        application = reuse_threads(view)
        for _ in range(2):
            await asyncio.gather(*(application({}, None, None) for _ in range(CROWD)))

    asyncio.run(two_crowds())
    assert len(set(threads[:CROWD]) & set(threads[CROWD:])) == MOST_IDLE
