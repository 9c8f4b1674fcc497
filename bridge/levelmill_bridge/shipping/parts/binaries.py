"""Makes a runtime's compiled files fewer and smaller, on any system and with no toolchain."""

import posixpath
import struct
from collections.abc import Iterable

from levelmill_bridge.shipping.parts.files import ELF, Files

_ELF_64_LITTLE_ENDIAN = ELF + b"\x02\x01"
_ELF_HEADER = 64
_PAGE = 1 << 16  # the largest that Linux uses on these processors


def linked_from(binaries: Iterable[bytes], libraries: Files) -> Files:
    """Those that the binaries load, however indirectly. ELF, Mach-O and PE all spell them out."""
    found: Files = {}
    unread = list(binaries)
    while unread:
        binary = unread.pop()
        for name in libraries.keys() - found.keys():
            # A library also spells out the other names of its own file.
            if libraries[name] != binary and _c_string(name) in binary:
                found[name] = libraries[name]
                unread.append(libraries[name])
    return found


def with_private_names(files: Files, libraries: Iterable[str]) -> Files:
    """Turns libz into lmlz. In Godot's process, the system's older libz would stand in for it."""
    for old in libraries:
        folder, name = posixpath.split(old)
        new = f"{folder}/lml{name.removeprefix('lib')}"
        files = {
            new if each == old else each: content.replace(_c_string(old), _c_string(new))
            for each, content in files.items()
        }
    return files


def stripped(binary: bytes) -> bytes:
    """Of an ELF file, only what gets loaded. Python's debugging data alone is 29 MB."""
    if not binary.startswith(_ELF_64_LITTLE_ENDIAN):
        return binary
    table, step, count = struct.unpack_from("<Q14xHH", binary, 32)  # e_phoff, e_phentsize, e_phnum
    if not count:
        return binary
    # Each segment's p_offset, p_filesz and p_align.
    segments = [struct.unpack_from("<8xQ16xQ8xQ", binary, table + step * n) for n in range(count)]
    spans = [(0, _ELF_HEADER), (table, step * count), *((at, size) for at, size, _ in segments)]
    kept, end, moved = bytearray(), 0, {}
    for start, size in sorted(spans):
        # Only whole pages go, so that each segment keeps its place within a page.
        end += max(start - end, 0) // _PAGE * _PAGE
        moved[start] = start - (end - len(kept))
        kept += binary[end : start + size]
        end = max(end, start + size)
    for number, (start, _, alignment) in enumerate(segments):
        struct.pack_into("<Q", kept, moved[table] + step * number + 8, moved[start])
        struct.pack_into("<Q", kept, moved[table] + step * number + 48, min(alignment, _PAGE))
    struct.pack_into("<QQ", kept, 32, moved[table], 0)  # e_phoff, e_shoff
    struct.pack_into("<HH", kept, 60, 0, 0)  # e_shnum, e_shstrndx
    return bytes(kept)


def _c_string(path: str) -> bytes:
    return posixpath.basename(path).encode() + b"\0"
