"""What a bundle's programs run."""

import os
import re
import runpy
import sys


def serve_joblib(arguments: list[str]) -> None:
    """If joblib has started this program, taking it for Python, do as Python would and exit."""
    if arguments[:1] == ["--multiprocessing-fork"]:  # a worker on Windows
        from joblib.externals.loky.backend.popen_loky_win32 import main

        main(int(arguments[1]), os.getppid())
    elif arguments[:2] == ["-m", "joblib.externals.loky.backend.popen_loky_posix"]:
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__")
    elif "-c" in arguments[:-1]:  # the processes that tidy up after workers
        code = arguments[arguments.index("-c") + 1]
        if re.match(r"from [\w.]+\.resource_tracker import main;", code):
            exec(code, {})
            sys.exit()


if __name__ == "__main__":
    serve_joblib(sys.argv[1:])
    from playground.cli.main import main

    main()
