"""Builds the program for this machine, and packs it with its manual, completions and licences.

    python3 release/package.py

The archive and its checksum go to `target/archives`.
"""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ["--locked", "--features", "manual"]
COMPLETIONS = {"bash": "ladders.bash", "fish": "ladders.fish", "powershell": "ladders.ps1", "zsh": "_ladders"}
NOTICE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE")
# Where Debian and Ubuntu keep the terms of the C library, which a static program holds.
C_LIBRARY_NOTICES = [Path("/usr/share/doc/libc6/copyright"), Path("/usr/share/common-licenses/LGPL-2.1")]


def run(*command, **options):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, **options).stdout


def build(target, target_folder):
    """The C library is linked in, so that nothing has to be installed. macOS always has its own."""
    flags = "" if "apple" in target else "-C target-feature=+crt-static"
    # With a target named, the flag stays away from the build's own macros, which cannot be static.
    run("cargo", "build", "--release", "--target", target, *BUILD, env=os.environ | {"RUSTFLAGS": flags})
    return target_folder / target / "release" / ("ladders.exe" if "windows" in target else "ladders")


def copy_licences(folder, target, packages):
    """Those of every crate in the program, with a list that gives each one's terms."""
    tree = run("cargo", "tree", "--edges", "normal,no-proc-macro", "--prefix", "none", *BUILD)
    used = {tuple(line.split()[:2]) for line in tree.decode().splitlines()}
    terms = []
    for package in packages:
        if package["source"] and (package["name"], "v" + package["version"]) in used:
            name = f"{package['name']}-{package['version']}"
            terms.append(f"{name}: {package['license']}\n")
            for file in Path(package["manifest_path"]).parent.iterdir():
                if file.is_file() and file.name.upper().startswith(NOTICE_NAMES):
                    (folder / name).mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, folder / name / file.name)
    (folder / "crates.txt").write_text("".join(terms), encoding="utf-8")
    shutil.copyfile(ROOT / "assets/fonts/LICENSE", folder / "fonts.txt")
    if "linux-gnu" in target:
        for file in C_LIBRARY_NOTICES:
            shutil.copyfile(file, folder / f"glibc-{file.name}.txt")


def fill(folder, program):
    for name in ("man", "completions"):
        (folder / name).mkdir(parents=True)
    for file in (program, ROOT / "README.md", ROOT / "LICENSE"):
        shutil.copy(file, folder)
    for name in ("docs", "assets/pictures"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.py"))
    run(program, "manual", folder / "man")
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(run(program, "completions", shell))


def main():
    target = run("rustc", "--print", "host-tuple").decode().strip()
    metadata = json.loads(run("cargo", "metadata", "--format-version", "1", "--filter-platform", target, *BUILD))
    target_folder = Path(metadata["target_directory"])
    program = build(target, target_folder)
    version = run(program, "--version").decode().split()[-1]
    name = f"ladders-{version}-{target}"
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging) / name
        fill(folder, program)
        copy_licences(folder / "licences", target, metadata["packages"])
        kind = "zip" if "windows" in target else "gztar"
        archive = Path(shutil.make_archive(target_folder / "archives" / name, kind, staging, name))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{checksum}  {archive.name}\n".encode())
    print(archive)


main()
