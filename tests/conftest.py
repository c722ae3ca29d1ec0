import os

import pytest

from tests import workspaces


@pytest.fixture
def writable(tmp_path, monkeypatch):
    """For an engine that tells the test something through a file: its writes there are real."""
    others = os.environ.get("TTT_WRITABLE", "")
    monkeypatch.setenv("TTT_WRITABLE", f"{tmp_path}{os.pathsep}{others}")


@pytest.fixture
def overlays():
    workspaces.require_overlays()


@pytest.fixture
def copies(monkeypatch, tmp_path_factory):
    workspaces.forbid_overlays(monkeypatch, tmp_path_factory.mktemp("bin"))


@pytest.fixture(params=["overlays", "copies"])
def each_workspace(request):
    request.getfixturevalue(request.param)
