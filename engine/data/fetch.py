"""Fetching one file, over a connection that may fail."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from time import sleep
from urllib.parse import urlsplit

from engine.messages import Cancelled, InputError, Message, Progress

PAUSES = (0.5, 1.0, 2.0)
"""Seconds to wait after each round of tries that gained nothing."""
MOST_ROUNDS = 100
TIMEOUT = 20
_PASSING = (408, 429, 500, 502, 503, 504)

_OFFLINE = Message("{host} could not be reached. Check that this computer is online.")
_CUT = Message("The connection to {host} kept breaking. Another try goes on from where it stopped.")
_BUSY = Message("{host} is busy or down (HTTP {status}). Try again later.")
_REFUSED = Message("{host} does not give it out (HTTP {status}).")
_DAMAGED = Message("It arrived from {host} damaged or altered, and was discarded.")
_NOT_SAVED = Message("It could not be saved: {reason}.")


def has_checksum(path: Path, checksum: str) -> bool:
    """`checksum` is written as sha256:731c…"""
    algorithm, _, wanted = checksum.rpartition(":")
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm or "sha256").hexdigest() == wanted


def fetch(addresses: Sequence[str], path: Path, checksum: str, progress: Progress) -> None:
    """Try each address in turn. What has arrived is kept beside `path` until it is whole."""
    if has_checksum(path, checksum):
        return
    partial, message = (
        path.with_name(f"{path.name}.part"),
        Message("Downloading {file}", file=path.name),
    )
    faults: dict[str, Message] = {}
    hopeful, pauses, most = list(addresses), list(PAUSES), _size(partial)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for _ in range(MOST_ROUNDS):
            for address in list(hopeful):
                resumed = partial.exists()
                fault = _go_on(address, partial, progress, message)
                if not fault and has_checksum(partial, checksum):
                    partial.replace(path)
                    return
                if not fault:
                    partial.unlink(missing_ok=True)
                faults[address] = fault = fault or _DAMAGED
                # Damage may lie in the part that was there before, so that earns a fresh start.
                if fault.template == _REFUSED.template or (fault is _DAMAGED and not resumed):
                    hopeful.remove(address)
            if _size(partial) > most:
                most = _size(partial)
            elif hopeful and pauses:
                progress(0, Message("Waiting to try {file} again", file=path.name))
                sleep(pauses.pop(0))
            else:
                break
        fault = faults[addresses[0]].with_values(host=urlsplit(addresses[0]).hostname)
    except Cancelled:
        partial.unlink(missing_ok=True)
        raise
    except OSError as error:
        fault = _NOT_SAVED.with_values(reason=error.strerror)
    raise InputError(
        "{file} could not be downloaded. {fault} You can also fetch {address} some other way and "
        "put it in {folder}.",
        file=path.name,
        fault=fault,
        address=addresses[0],
        folder=str(path.parent),
    )


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _go_on(address: str, partial: Path, progress: Progress, message: Message) -> Message | None:
    """Add the rest of the file to `partial`, or return why that failed."""
    import requests

    done, fault = _size(partial), _OFFLINE
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    try:
        with requests.get(address, headers=headers, stream=True, timeout=TIMEOUT) as response:
            if (status := response.status_code) == 416:  # nothing is left to send
                return None
            if not response.ok:
                return (_BUSY if status in _PASSING else _REFUSED).with_values(status=status)
            done, fault = done if status == 206 else 0, _CUT
            length = response.headers.get("Content-Length", "")
            total = done + int(length) if length.isdecimal() else 0
            with partial.open("ab" if done else "wb") as file:
                for chunk in response.iter_content(2**14):
                    done += file.write(chunk)
                    progress(min(done / total, 1) if total else 0, message)
    except requests.RequestException:
        return fault
    return None
