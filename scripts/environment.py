"""Make the environment in .venv and install teamgen into it, unless that is already done.

Usage: environment.py [EXTRA]. It runs before anything is installed, so it uses only the standard library.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def has_pip() -> bool:
    return PYTHON.exists() and subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0


def main(extra: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"teamgen needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")) + bytes(ROOT)
    fingerprint = hashlib.sha256(wanted).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'plain'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Installing teamgen. This takes a minute or two, the first time only.", flush=True)
    if not has_pip():
        try:
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    project = f".[{extra}]" if extra else "."
    install = ["install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt", "--editable", project]
    if subprocess.run([PYTHON, "-m", "pip", *install], cwd=ROOT).returncode:
        sys.exit("The installation failed, for the reason above. The first run needs an internet connection.")
    stamp.write_text(fingerprint)


if __name__ == "__main__":
    main(*sys.argv[1:])
