"""Each screenshot is read, and each view resized and encoded, once and off the event loop."""

import asyncio
import os
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from hitbox.core.files import digest
from hitbox.core.geometry import Size
from hitbox.core.images import Picture, read_image
from hitbox.models.frames.view import View

T = TypeVar("T")


class ImageFile(NamedTuple):
    data: bytes
    digest: str


class Pictures:
    """A result is kept while someone holds its task, so memory follows the work in flight."""

    def __init__(self, read: Callable[[Path], Awaitable[bytes]]) -> None:
        self._read = read
        self._tasks: WeakValueDictionary[Hashable, asyncio.Task[Any]] = WeakValueDictionary()
        self._recent: deque[asyncio.Task[Any]] = deque(maxlen=16)
        self._threads = ThreadPoolExecutor(os.cpu_count(), "hitbox-pictures")

    def file(self, path: Path) -> asyncio.Task[ImageFile]:
        return self._shared(path, lambda: self._load(self._read(path)))

    def read_again(self, path: Path) -> asyncio.Task[ImageFile]:
        """Reads a file of this host, which may have changed since it was last shown."""
        self._tasks.pop(path, None)
        return self._shared(path, lambda: self._load(asyncio.to_thread(read_image, path)))

    def picture(self, view: View, file: ImageFile | None, size: Size) -> asyncio.Task[Picture]:
        key = (file and file.digest, view, size)
        return self._shared(key, lambda: self._render(view, file.data if file else None, size))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _shared(self, key: Hashable, make: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        task = self._tasks.get(key)
        if task is None:
            task = self._tasks[key] = asyncio.create_task(make())
            self._recent.append(task)
        return task

    async def _load(self, reading: Awaitable[bytes]) -> ImageFile:
        data = await reading
        return ImageFile(data, await asyncio.to_thread(digest, data))

    async def _render(self, view: View, data: bytes | None, size: Size) -> Picture:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, view.render, data, size)
