"""A port on this machine that passes everything on to another one, a little later."""

import asyncio
import threading


def delayed(address, round_trip):
    """The address of a relay to the local server at `address`. It lasts until Python exits."""
    loop = asyncio.new_event_loop()

    async def relay(reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while (item := await queue.get())[1] and not writer.is_closing():
                await asyncio.sleep(item[0] - loop.time())
                writer.write(item[1])
            writer.close()

        delivery = loop.create_task(deliver())
        try:
            while data := await reader.read(1 << 20):
                queue.put_nowait((loop.time() + round_trip / 2, data))
        finally:
            queue.put_nowait((0, b""))
            await delivery

    async def connect(reader, writer):
        back, on = await asyncio.open_connection("127.0.0.1", address.rpartition(":")[2])
        await asyncio.gather(relay(reader, on), relay(back, writer), return_exceptions=True)

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
