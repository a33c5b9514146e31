"""Writing an animated GIF or WebP. Nothing here touches Qt, so it can run as a job."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageSequence

from engine.messages import Message, Progress
from engine.storage import atomic_write

FRAME_MS, LAST_FRAME_MS = 160, 2500


class _Film(Image.Image):
    """Unpacks each frame as Pillow asks for it, since together they could fill a gigabyte."""

    def __init__(self, frames: Sequence[bytes], size: tuple[int, int], progress: Progress) -> None:
        super().__init__()
        self.im, self._mode, self._size = Image.new("RGB", size).im, "RGB", size
        self._frames, self._progress, self._index = frames, progress, 0
        self.n_frames = len(frames)

    def tell(self) -> int:
        return self._index

    def seek(self, frame: int) -> None:
        if frame >= self.n_frames:
            raise EOFError
        self._index = frame
        self._progress(frame / self.n_frames, Message("Packing the frames"))
        self.frombytes(zlib.decompress(self._frames[frame]), "raw", "RGBX")


def _palette(frames: Sequence[bytes], size: tuple[int, int]) -> Image.Image:
    """One for all frames, so that nothing flickers.

    Half is the commonest shades. The other half is spread over all the colours that occur, or a
    rival's thin line would lose its colour to the backgrounds.
    """
    chosen = (frames[0], frames[len(frames) // 2], frames[-1])
    pixels = b"".join(map(zlib.decompress, chosen))
    sample = Image.frombytes("RGB", (size[0], 3 * size[1]), pixels, "raw", "RGBX")
    colours: list[int] = []
    for method in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE):
        colours += sample.quantize(128, method).getpalette() or []
    (palette := Image.new("P", (1, 1))).putpalette(colours)
    return palette


def write_animation(
    path: Path, frames: Sequence[bytes], size: tuple[int, int], progress: Progress
) -> None:
    """Each frame is RGBX, row by row, compressed with zlib."""
    (film := _Film(frames, size, progress)).seek(0)
    timing = {"duration": [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS], "loop": 0}
    with atomic_write(path) as file:
        if path.suffix.lower() == ".gif":
            palette = _palette(frames, size)
            flat = (
                each.quantize(palette=palette, dither=Image.Dither.NONE)
                for each in ImageSequence.Iterator(film)
            )
            next(flat).save(
                file, "GIF", save_all=True, append_images=flat, optimize=False, **timing
            )
        else:  # whole frames, or slow changes of shade would leave blocks behind
            film.save(file, "WEBP", save_all=True, quality=80, method=2, kmax=1, **timing)
