"""Let each key have its whole effect before the next is seen.

Textual hands a key to whatever has the focus at once, but acts on a shortcut only later. In a
burst, as over a slow link, the letters meant for the find bar would land in the document.
"""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

# spellfix: ignore-next-line
_ROUNDS = 3  # for a shortcut to run, its screen to open, and that screen's field to get the focus


class OneKeyAtATime(App[None], inherit_bindings=False):
    """An application that queues keys, and releases each when the last has been handled."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: asyncio.Queue[events.Event] = asyncio.Queue()
        self._released: events.Event | None = None

    def on_mount(self) -> None:
        self.run_worker(self._release_keys(), group="keys")

    async def on_event(self, event: events.Event) -> None:
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if is_typed and event is not self._released:
            self._waiting.put_nowait(event)
        else:
            await super().on_event(event)

    async def keys_handled(self) -> None:
        await self._waiting.join()

    async def _release_keys(self) -> None:
        while True:
            self._released = await self._waiting.get()
            self.post_message(self._released)
            await _caught_up(self)
            for _ in range(_ROUNDS):
                for node in (self.focused or self.screen).ancestors_with_self:
                    await _caught_up(node)
            self._waiting.task_done()


async def _caught_up(node: MessagePump) -> None:
    """Wait until a node has handled its queued messages, or has closed."""
    done = asyncio.Event()
    if node.call_later(done.set):
        while node.is_running and not done.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), 0.05)
