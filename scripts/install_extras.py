"""Install each extra that has a wheel for this Python, and list the others for the tests.

A new Python is out for months before some libraries are built for it, and OpenSpiel's source takes
Clang and a long time. Any other failure is an error.
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from sysconfig import get_python_version


def install(requirements: list[str]) -> bool:
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    options = ["--only-binary", ":all:", "-c", "constraints.txt"]
    done = subprocess.run([*uv, *options, *requirements], stderr=subprocess.PIPE, text=True)
    if done.returncode and "Wheels are required" not in done.stderr:
        sys.exit(done.stderr)
    return not done.returncode


def main() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    no_wheel = [name for name, requirements in extras.items() if not install(requirements)]
    for name in no_wheel:
        print(f"The {name} extra has no wheel for Python {get_python_version()}, and is left out.")
    Path(sys.prefix, "no-wheel").write_text(" ".join(no_wheel), encoding="utf-8")


if __name__ == "__main__":
    main()
