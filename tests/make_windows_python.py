"""Makes a Windows Python for the tests under Wine: python -m tests.make_windows_python FOLDER.

It needs wine and micromamba. Python, node and gcc come from conda-forge, the rest from pip.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

VERSION = "3.11"  # from 3.12 on, `platform` calls a function that Wine 8 lacks
ALSO = ["colorama", "numpy"]  # pytest and click need the first on Windows, and a sample the second


def windows_requirements():
    """pip would judge each requirement's marker by this system, so it is done here."""
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())
    windows = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt"}
    for requirement in map(Requirement, project["project"]["dependencies"]):
        if requirement.marker is None or requirement.marker.evaluate(windows):
            yield f"{requirement.name}{requirement.specifier}"


def make(folder):
    if not (folder / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", folder]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, f"python={VERSION}", "nodejs", "m2w64-gcc"], check=True)
        shutil.rmtree(folder / "lib")  # under Wine this would hide Lib
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade"]
    wheels = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    target = ["--target", folder / "Lib" / "site-packages"]
    subprocess.run([*install, *wheels, *target, *windows_requirements(), *ALSO], check=True)
    wine = {**os.environ, "WINEPREFIX": str(folder / "wine-prefix"), "WINEDEBUG": "-all"}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=wine, check=True)
    print(f"export TTT_WINDOWS_PYTHON={folder / 'python.exe'}")


if __name__ == "__main__":
    make(Path(sys.argv[1]).resolve())
