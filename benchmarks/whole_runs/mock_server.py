"""A chat server that takes a set time over each reply. `GET /tally` tells, and resets, its log."""

import asyncio
import socket
import sys
import time

from aiohttp import web

REPLY = {
    "id": "c",
    "object": "chat.completion",
    "created": 0,
    "model": "m",
    "choices": [
        {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant"},
        }
    ],
    "usage": {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1010},
}


def serve(delay):
    arrivals, departures = [], []

    async def complete(request):
        arrivals.append(time.time())
        async for _ in request.content.iter_any():
            pass
        await asyncio.sleep(delay)
        departures.append(time.time())
        return web.json_response(REPLY)

    async def tally(request):
        seen = {"requests": len(arrivals), "first": min(arrivals), "last": max(departures)}
        arrivals.clear()
        departures.clear()
        return web.json_response(seen)

    application = web.Application()
    application.add_routes([web.post("/v1/chat/completions", complete), web.get("/tally", tally)])
    listener = socket.create_server(("127.0.0.1", 0), backlog=512)
    print(listener.getsockname()[1], flush=True)
    web.run_app(application, sock=listener, print=None, access_log=None)


if __name__ == "__main__":
    REPLY["choices"][0]["message"]["content"] = sys.argv[2]
    serve(float(sys.argv[1]))
