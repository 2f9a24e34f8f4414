"""Counting the fragments of a WebSocket message as its bytes arrive.

websockets limits a message's size but not its fragments, and uvicorn keeps every one of them, so
empty ones could fill the memory. A second parser from websockets would unmask and copy each
message again. This reads only the frames' headers (RFC 6455, section 5.2).
"""

from __future__ import annotations

_FINAL, _CONTROL = 0x80, 0x08
_MASK_BYTES = 4
#: These two lengths stand for a longer one, which follows in so many bytes.
_LENGTH_BYTES = {126: 2, 127: 8}


class FragmentCounter:
    __slots__ = ("_count", "_cut_header", "_to_skip")

    def __init__(self) -> None:
        self._count = self._to_skip = 0
        self._cut_header = b""

    def feed(self, data: bytes) -> int:
        """Take a client's next bytes. Return the fragments so far of its unfinished message."""
        data = self._cut_header + data
        at, end = self._to_skip, len(data)
        while at + 2 <= end:
            flags, length, after = data[at], data[at + 1] & 0x7F, at + 2
            if length in _LENGTH_BYTES:
                after += _LENGTH_BYTES[length]
                if after > end:
                    break
                length = int.from_bytes(data[at + 2 : after])
            if not flags & _CONTROL:
                self._count = 0 if flags & _FINAL else self._count + 1
            at = after + _MASK_BYTES + length
        self._cut_header = data[at:]
        self._to_skip = at - end if at > end else 0
        return self._count
