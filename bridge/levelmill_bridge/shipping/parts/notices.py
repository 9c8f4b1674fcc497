"""Gathers the licences of what a runtime holds, which a game must pass on to its players."""

import email
import re

from levelmill_bridge.shipping.parts.files import Files, inside, matching

FILE = "LICENSES.txt"

_LICENCE = re.compile(r"(?i)licenses/|(licen[sc]e|copying|notice)")


def notices(files: Files) -> str:
    """Of the packages whose dist-info folders are among `files`."""
    sections = []
    for name, metadata in sorted(matching(files, "*.dist-info/METADATA").items()):
        facts = email.message_from_string(metadata.decode(errors="replace"))
        own = inside(name.removesuffix("/METADATA"), files)
        texts = [content for each, content in sorted(own.items()) if _LICENCE.match(each)]
        stated = facts["License-Expression"] or facts["License"] or "See the package's own pages."
        sections.append(notice(f"{facts['Name']} {facts['Version']}", texts or [stated.encode()]))
    return "".join(sections)


def notice(title: str, texts: list[bytes]) -> str:
    return f"==== {title} ====\n\n" + "".join(f"{t.decode(errors='replace')}\n\n" for t in texts)
