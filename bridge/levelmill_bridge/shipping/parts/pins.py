"""The version and checksum of all that a runtime holds. tools/pin_runtime.py writes them."""

from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("pins.json")


class Pins(msgspec.Struct):
    conda: dict[str, dict[str, str]]  # for each subdir of conda-forge, the SHA-256 of each file
    wheels: dict[str, str]  # the same for the wheels of all systems
    tools: dict[str, str]  # the version of each package that building may need


PINS = msgspec.json.decode(FILE.read_bytes(), type=Pins)
