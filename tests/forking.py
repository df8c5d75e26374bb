"""Processes that are forked from one which has done the imports already. Importing is most of a start."""

import multiprocessing
import os
import sys
from contextlib import chdir
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.preloaded"])


class Forked:
    """`singleworld` with these arguments, in a session of its own. It has the part of Popen that tests use.

    With `afresh` it keeps only the libraries, and imports our own modules as a new interpreter would.
    What it prints goes to `log`, unless `output` names a file for its standard output.
    """

    def __init__(self, arguments, folder, environment, log, afresh=False, output=None):
        waiting, started = _CONTEXT.Pipe(duplex=False)
        given = arguments, folder, environment, log, afresh, output, started
        self._process = _CONTEXT.Process(target=_run, args=given)
        with waiting:
            with started, chdir(Path(__file__).parent.parent):  # where the first start finds `tests.preloaded`
                self._process.start()
            waiting.recv()  # from now on, a signal to its group reaches it
        self.pid, self.terminate = self._process.pid, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


def _run(arguments, folder, environment, log, afresh, output, started):
    if afresh:
        for name in [it for it in sys.modules if it.partition(".")[0] == "singleworld"]:
            del sys.modules[name]
    from singleworld.cli import main

    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with open(log, "w") as file:
        for stream in sys.stdout, sys.stderr:
            os.dup2(file.fileno(), stream.fileno())
    if output:
        with open(output, "w") as file:
            os.dup2(file.fileno(), sys.stdout.fileno())
    with started:
        started.send(True)
    sys.argv = ["singleworld", *arguments]
    sys.exit(main())
