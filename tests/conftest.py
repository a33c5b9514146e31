import os
from contextlib import suppress

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"  # the window follows the system's language


@pytest.fixture
def symlink():
    """Makes a symbolic link. Windows may refuse, and Wine only pretends."""

    def make(link, target):
        with suppress(OSError):
            link.symlink_to(target, target.is_dir())
        if not link.is_symlink():
            pytest.skip("symbolic links cannot be made here")

    return make
