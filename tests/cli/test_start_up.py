import subprocess
import sys

SCRIPT = """
import sys
from singleworld.cli import main
assert main(["ask", "admissibility", "-", "--treatments", "A", "--outcomes", "Y"]) == 0
print(*sys.modules, file=sys.stderr)
"""


def test_a_question_loads_neither_the_server_nor_what_only_others_need():
    done = subprocess.run([sys.executable, "-c", SCRIPT], input="dag { A -> Y }", capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert "singleworld.questions.admissibility" in loaded
    assert loaded.isdisjoint({"flask", "gunicorn", "sqlalchemy", "numpy", "networkx"})
    assert loaded.isdisjoint({"singleworld.questions.simulate", "singleworld.formats.readers.mermaid"})
