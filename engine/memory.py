"""Asking before allocating. The system promises memory that it lacks, and kills the app later."""

import ctypes
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

import numpy as np

from engine.messages import InputError
from engine.shapes import bytes_text

ALWAYS_THERE = 2**26
"""Less than this is not worth asking about."""
TEXT_BYTES = 64


def available_memory() -> int:
    import psutil

    free = int(psutil.virtual_memory().available)
    if hasattr(psutil, "RLIMIT_AS"):  # shared computers often cap each process
        process = psutil.Process()
        if (cap := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            free = min(free, max(cap - process.memory_info().vms, 0))
    return free


def require_memory(needed: int) -> None:
    if needed > ALWAYS_THERE and needed > (free := available_memory()):
        raise InputError(
            "This data needs {size} of memory, and this computer has {free} free. "
            "Use a part of it, or close other programs.",
            size=bytes_text(needed),
            free=bytes_text(free),
        )


def release_unused(freed: int) -> None:
    """Give back what other threads have freed, which their allocators would keep for themselves."""
    if freed <= ALWAYS_THERE:
        return
    if arrow := sys.modules.get("pyarrow"):
        arrow.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def bytes_in(value: object) -> int:
    """Estimate what the arrays and texts in a value take. What it shares counts once."""
    total, pending, seen = 0, [value], set()
    while pending:
        if id(part := pending.pop()) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, np.ndarray) and isinstance(part.base, np.ndarray):
            pending.append(part.base)
        elif isinstance(part, np.ndarray):
            total += part.nbytes + TEXT_BYTES * part.size * part.dtype.hasobject
        elif isinstance(part, tuple | list) and part and isinstance(part[0], str):
            total += TEXT_BYTES * len(part)
        elif isinstance(part, tuple | list | Mapping):
            pending += part.values() if isinstance(part, Mapping) else part
        elif is_dataclass(part):
            pending += (getattr(part, field.name) for field in fields(part))
    return total
