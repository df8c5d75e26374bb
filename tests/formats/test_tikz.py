import shutil
import subprocess

import pytest

from singleworld.formats.writers import tikz
from tests.formats.pictures import awkward, plain, swig


def test_symbols_are_mathematics():
    assert "{$Y$($a_{1}$)}" in tikz.write(swig())


def test_names_stay_text():
    source = tikz.write(awkward())
    assert r"\textbackslash{}input\{x\}\$\textasciicircum{}\textasciicircum{}M\%\#\_\textasciitilde{}" in source
    assert r"\ensuremath{\beta}" in source
    assert not [word for word in (r"\input", r"\bye", "^^", "\x00", "\x07") if word in source]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
@pytest.mark.parametrize("picture", [swig(), awkward(), plain(" -> ".join(f"V{n}" for n in range(200)))])
def test_it_compiles_to_one_page(picture, tmp_path):
    (tmp_path / "graph.tex").write_text(tikz.write(picture), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "graph.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout
    assert "(1 page," in done.stdout
