"""Each screenshot is read and decoded once, and each view rendered once, off the event loop."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary, finalize

from hitbox.core.cores import usable_cores
from hitbox.core.files import digest
from hitbox.core.geometry import Size
from hitbox.core.images import Decoded, Picture, read_image, read_pixels
from hitbox.models.frames.view import View

T = TypeVar("T")

KEPT_PIXEL_BYTES = 2**30  # 43 4K screenshots. Those that find no room are decoded for each view
MOST_THREADS = 8  # each holds several copies of a screenshot, and more only wait for the GIL


@dataclass(eq=False)
class ImageFile:
    data: bytes
    digest: str
    decoded: Decoded | None = None
    decoding: threading.Lock = field(default_factory=threading.Lock)


class Pictures:
    """A result is kept while someone holds its task, so memory follows the work in flight."""

    def __init__(self, read: Callable[[Path], Awaitable[bytes]], several_views: bool) -> None:
        """With `several_views` of each screenshot to come, its pixels are kept with its file."""
        self._read = read
        self._room = KEPT_PIXEL_BYTES if several_views else 0
        self._kept: dict[int, int] = {}  # the bytes of pixels in each file that is still held
        self._tasks: WeakValueDictionary[Hashable, asyncio.Task[Any]] = WeakValueDictionary()
        self._recent: deque[asyncio.Task[Any]] = deque(maxlen=16)
        self._threads = ThreadPoolExecutor(min(usable_cores(), MOST_THREADS), "hitbox-pictures")

    def file(self, path: Path) -> asyncio.Task[ImageFile]:
        return self._shared(path, lambda: self._load(self._read(path)))

    def read_again(self, path: Path) -> asyncio.Task[ImageFile]:
        """Reads a file of this host, which may have changed since it was last shown."""
        self._tasks.pop(path, None)
        return self._shared(path, lambda: self._load(asyncio.to_thread(read_image, path)))

    def picture(self, view: View, file: ImageFile | None, size: Size) -> asyncio.Task[Picture]:
        key = (file and file.digest, view, size)
        return self._shared(key, lambda: self._render(view, file, size))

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

    async def _render(self, view: View, file: ImageFile | None, size: Size) -> Picture:
        if file:
            render = partial(view.render, file.data, size, partial(self._decode, file))
        else:
            render = partial(view.render, None, size)
        return await asyncio.get_running_loop().run_in_executor(self._threads, render)

    def _decode(self, file: ImageFile, data: bytes, name: str) -> Decoded:
        with file.decoding:
            if file.decoded:
                return file.decoded
            decoded = read_pixels(data, name)
            if sum(self._kept.copy().values()) + decoded.pixels.nbytes <= self._room:
                file.decoded, self._kept[id(file)] = decoded, decoded.pixels.nbytes
                finalize(file, self._kept.pop, id(file))
            return decoded
