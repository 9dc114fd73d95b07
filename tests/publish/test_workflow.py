"""The rights of the workflow's jobs, and what they and pip install."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
HEAD, BODY = (ROOT / ".github/workflows/pages.yml").read_text("utf-8").split("\njobs:\n")
JOBS = dict(re.findall(r"^  (\w+):\n((?:    .*\n)+)", BODY, re.MULTILINE))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = {one.name: one for one in map(Requirement, PROJECT["dependencies"])}


def test_only_the_deploy_job_may_write():
    assert "\npermissions: {}\n" in HEAD
    writes = {name: re.findall(r"([\w-]+): write", job) for name, job in JOBS.items()}
    assert writes == {"test": [], "build": [], "deploy": ["pages", "id-token"]}


def test_the_deploy_job_runs_only_githubs_action_and_waits_for_the_tests():
    assert re.findall(r"\b(?:run|uses): ([^@\s]+)", JOBS["deploy"]) == ["actions/deploy-pages"]
    assert "needs: [test, build]" in JOBS["deploy"]


def test_every_action_is_pinned_by_commit():
    actions = re.findall(r"uses: (\S+)", BODY)
    assert actions and all(re.fullmatch(r"actions/[\w-]+@[0-9a-f]{40}", one) for one in actions)


def test_the_build_job_installs_every_dependency_by_hash():
    assert "--require-hashes" in JOBS["build"]
    text = (ROOT / ".github/requirements.txt").read_text("utf-8")
    pinned = dict(re.findall(r"^([\w-]+)==(\S+) \\\n +--hash=sha256:", text, re.MULTILINE))
    assert [
        name for name, one in NEEDED.items() if pinned.get(name, "0") not in one.specifier
    ] == []
    assert NEEDED.keys() <= pinned.keys()
    assert "://" not in text


@pytest.mark.parametrize(
    ("system", "machine", "has_a_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
        ("linux", "loongarch64", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_deno_is_required_only_where_it_has_a_wheel(system, machine, has_a_wheel):
    computer = {"sys_platform": system, "platform_machine": machine}
    assert NEEDED["deno"].marker.evaluate(computer) == has_a_wheel
