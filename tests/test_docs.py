"""The docs' examples run, and the settings page matches the code.

A `console` block is run against a real server, and each line that it shows must be in the output; `...`
stands for anything. A `pycon` block is a doctest. A page's blocks share one folder and one server.
The pictures in `docs/images/PAGE/` are files that the page's commands write. When one lags, copy it from that folder.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile
from xml.etree import ElementTree

import pytest
from msgspec import structs

from singleworld.core.settings import Settings
from tests.forking import Forked
from tests.helpers import ROOT, clean_environment
from tests.tools import program, r_library

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PLAIN_COMMAND = re.compile(r"singleworld((?: +(?:[\w./:=,-]+|'[^']*'))+)(?: > ([\w.-]+))?")


def blocks(page, language):
    found = re.findall(rf"^(`{{3,}}){language}\n(.*?)^\1$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [block for _, block in found]


def commands(block):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, shown = re.fullmatch(
            r"([^\n]*<<'EOF'\n.*?\nEOF|(?:[^\n]*\\\n)*[^\n]*)\n(.*)", step, re.DOTALL
        ).groups()
        yield command, shown.splitlines()


def run(script, folder, environment):
    """The exit status and the output. A command of ours that needs no shell, but for `> file`, is forked."""
    if plain := PLAIN_COMMAND.fullmatch(script.replace(" \\\n", " ")):
        arguments, output = plain.groups()
        with NamedTemporaryFile("r", encoding="utf-8") as log:
            process = Forked(shlex.split(arguments), folder, environment, log.name, afresh=True, output=output)
            return process.wait(), log.read()
    done = subprocess.run(script, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def words(picture):
    """A drawing's names, legend and description. Its layout varies with the machine's fonts."""
    return sorted("".join(ElementTree.parse(picture).getroot().itertext()).split())


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_shell_examples_show_what_they_print(page, start_server, tmp_path, database_url):
    text = "".join(blocks(page, "console"))
    if "Rscript" in text:
        program("Rscript", package="r-base-core")
    if "library(httr2)" in text:
        r_library("httr2")
        r_library("jsonlite")
    address = f"localhost:{start_server().port}" if "localhost:8000" in text else ""
    environment = clean_environment(database_url=database_url)
    environment |= {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"}
    for command, shown in commands(text):
        status, output = run(command.replace("localhost:8000", address), tmp_path, environment)
        assert shown or status == 0, f"{command}\n{output}"
        for line in shown:
            assert re.search(".*".join(map(re.escape, line.strip().split("..."))), output), f"{command}\n{output}"
    for picture in ROOT.glob(f"docs/images/{page.stem}/*.svg"):
        assert words(picture) == words(tmp_path / picture.name), f"{picture} lags behind {tmp_path / picture.name}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples_show_what_they_return(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_no_page_writes_to_another_s_model():
    """A reader tries them all on one server, where nothing can be erased."""
    creating = r'/v1/models\s[^$]*?(?:"name": "|name=)([\w.-]+)'
    names = [name for page in PAGES for name in set(re.findall(creating, "".join(blocks(page, "console"))))]
    assert len(set(names)) == len(names) > 5


def prose(page):
    return re.sub(r"^(`{3,}).*?^\1$", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_settings_page_lists_every_setting_with_its_default():
    rows = re.findall(
        r"^\| `SINGLEWORLD_(\w+)` \| `?([^|`]*)`? \|", (ROOT / "docs/reference/settings.md").read_text(), re.M
    )
    assert dict(rows) == {field.name.upper(): str(field.default) for field in structs.fields(Settings)}


def test_the_architecture_s_question_works_through_every_door(tmp_path):
    (code,) = blocks(ROOT / "docs/architecture.md", "python")
    shutil.copytree(ROOT / "service/singleworld", tmp_path / "singleworld")
    (tmp_path / "singleworld/questions/common_causes.py").write_text(code)
    (tmp_path / "study.dag").write_text("Z -> A -> Y; L -> A; L -> Y; A [exposure]; Y [outcome]")
    script = """
import singleworld, singleworld.cli, singleworld.server
from singleworld.application.service import Service
from singleworld.core.settings import Settings

text, service = open("study.dag").read(), Service(Settings())
service.keys.exist = lambda *_: False
client = singleworld.server.build_app(service).test_client()
assert "/v1/common-causes" in client.get("/openapi.json").json["paths"]
assert client.post("/v1/common-causes", json={"graph": text}).json["causes"] == singleworld.common_causes(text).causes
singleworld.cli.main(["ask", "common-causes", "study.dag"])
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Common causes: `L`.\n", done.stderr


def test_the_architecture_names_every_file_of_the_mathematics():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    files = [path.stem for path in ROOT.glob("service/singleworld/causal/**/[!_]*.py")]
    assert [name for name in files if not re.search(rf"[`/]{name}(\.py)?`", page)] == []
