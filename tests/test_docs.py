"""The manual's commands and examples run, and print what it shows."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, need_program, run_here
from ttt._cli import _COMMANDS

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SLOW = (
    "calling.md",
    "claims.md",
    "failures.md",
    "randomness.md",
    "learner.md",
    "proof.md",
    "tutorial.md",
    "verify.md",
)


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    cases = [
        pytest.param(page, id=page.name, marks=[pytest.mark.full] if page.name in SLOW else [])
        for page in PAGES
        if blocks(page, language)
    ]
    return pytest.mark.parametrize("page", cases)


@pages_with("console")
def test_commands(page, workdir):
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "src", "src", ignore=shutil.ignore_patterns("_*"))
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for step in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, *shown = step.splitlines()
        for hint, program in ((".js", "node"), ("cc ", "cc")):
            if re.search(rf"{re.escape(hint)}(?!on)", command):
                need_program(program)
        done = subprocess.run(command, shell=True, capture_output=True, text=True, env=env)
        expected = re.search(r"# exits (\d)", command)
        assert done.returncode == (int(expected[1]) if expected else 0), command + done.stderr
        assert not {line.rstrip() for line in shown} - {
            "",
            *map(str.rstrip, done.stdout.splitlines()),
        }, command


@pages_with("python")
def test_python_examples(page, workdir):
    scope = {"__name__": "__main__"}
    for code in blocks(page, "python"):
        exec(code, scope)
    for name in [name for name in scope if name.startswith("test_")]:
        scope[name]()
    assert len(scope) > 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("command", _COMMANDS)
def test_help_has_an_example(command):
    assert f"ttt {command} " in run_here(command, "--help").stdout.partition("Example")[2]


def test_ci_runs_the_readmes_test_command():
    assert blocks(ROOT / "README.md", "sh")[1] in (ROOT / ".ci/run").read_text()
