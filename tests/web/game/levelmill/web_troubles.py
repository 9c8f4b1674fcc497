"""A layout that goes wrong on request, and exposed functions."""

import asyncio
import contextlib
import os
import sys
import time

from levelmill import Level, Rect, expose, layout

_calls = []


@layout
def troubled(how=""):
    if how == "loops":
        while True: pass  # fmt: skip  # noqa: E701  (one line, for the error to name)
    while how == "resists":
        with contextlib.suppress(BaseException):
            while True:
                time.sleep(0.001)
    if how == "sleeps":
        time.sleep(3600)
    if how == "exits":
        sys.exit(3)
    if how == "dies":
        os._exit(3)
    if how == "chatters":
        print("first words, café")
        for _ in range(20_000):
            print("x" * 99)
    level = Level(5, 5)
    level.add_room("hall", Rect(1, 1, 3, 3))
    level.start = (2, 2)
    return level


@expose
def count_calls(seconds: float = 0):
    time.sleep(seconds)
    _calls.append(None)
    return len(_calls)


@expose
async def doubled(numbers: list[int]):
    return await asyncio.gather(*(asyncio.sleep(0.01, 2 * each) for each in numbers))
