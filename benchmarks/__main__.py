"""`python -m benchmarks [PART ...]` runs the named parts, or all."""

import os
import subprocess
import sys
import time

from benchmarks import PARTS

if unknown := {*sys.argv[1:]} - PARTS.keys():
    sys.exit(f"There is no part {min(unknown)}. The parts are {', '.join(PARTS)}.")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command and the server do, and for the peers too
failed = []
for part in sys.argv[1:] or PARTS:
    print(f"\n## {PARTS[part]}", flush=True)
    start = time.monotonic()
    # A process for each, so that none is slowed by what another left in memory.
    if subprocess.call([sys.executable, "-c", f"from benchmarks.{part} import run; run()"]):
        failed.append(part)
    print(f"\n({part} took {time.monotonic() - start:.0f} s)", file=sys.stderr)
if failed:
    sys.exit(f"Failed: {', '.join(failed)}.")
