"""Sets of commits as bits: a commit's number is its bit's position.

An `int` serves where whole sets are combined, and `bytes` where single members are looked up.
"""

from collections.abc import Iterable


def holds(bits: bytes | bytearray, seq: int) -> bool:
    """Whether a commit is in the set."""
    return seq >> 3 < len(bits) and bool(bits[seq >> 3] >> (seq & 7) & 1)


def bits_of(seqs: Iterable[int]) -> int:
    """The set of these commits."""
    wanted = list(seqs)
    bits = bytearray(max(wanted, default=0) // 8 + 1)
    for seq in wanted:
        bits[seq >> 3] |= 1 << (seq & 7)
    return int.from_bytes(bits, "little")


def members(bits: int) -> list[int]:
    """The commits in a set, the highest number first."""
    digits = f"{bits:b}"
    highest = len(digits) - 1
    found = []
    position = digits.find("1")
    while position >= 0:
        found.append(highest - position)
        position = digits.find("1", position + 1)
    return found
