"""Running the command line inside the test's own process."""

import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

import pytest

from playground.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        """Standard output as one object, with no NaN or Infinity."""
        return json.loads(self.out, parse_constant=pytest.fail)


def run(line, *paths):
    """Run the words of `line`, followed by `paths`."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exit:
        main([*shlex.split(line), *map(str, paths)])
    return Result(exit.value.code or 0, out.getvalue(), err.getvalue())


def assert_refused(result, text):
    assert (result.status, result.out) == (2, "")
    assert text in result.err
    assert result.err.count("Error") == 1
