"""A run sends nothing and leaves nothing behind.

Native code does not go through Python's sockets. So the run has a network namespace of its own, which leads nowhere,
and in which Linux counts every packet that is sent or that finds no route.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import commtrust

NAMESPACE = ["unshare", "--map-root-user", "--net"]
COUNT_PACKETS = """
import fcntl, socket, struct, subprocess, sys
from pathlib import Path

SET_FLAGS, UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH22x", b"lo", UP))

def packets():
    names, values = Path("/proc/net/snmp").read_text().splitlines()[:2]
    counts = dict(zip(names.split(), values.split()))
    if Path("/proc/net/snmp6").exists():
        counts |= dict(line.split() for line in Path("/proc/net/snmp6").read_text().splitlines())
    return sum(int(counts.get(name, 0)) for name in ("OutRequests", "OutNoRoutes", "Ip6OutRequests", "Ip6OutNoRoutes"))

before = packets()
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
print(packets() - before)
"""

pytestmark = pytest.mark.slow


def packets_of(*arguments, **options):
    if not shutil.which("unshare") or subprocess.run([*NAMESPACE, "true"]).returncode:
        pytest.skip("needs Linux's network namespaces")
    command = [*NAMESPACE, sys.executable, "-c", COUNT_PACKETS, sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return int(done.stdout)


def test_a_connection_would_be_seen():
    to_itself = "import socket; s = socket.create_server(('127.0.0.1', 0)); socket.create_connection(s.getsockname())"
    assert packets_of("-c", to_itself) > 0


def test_a_run_with_workers_sends_nothing_and_writes_only_its_folder_and_the_cache(tmp_path):
    home, work, scratch = (tmp_path / name for name in ("home", "work", "tmp"))
    for folder in (home, work, scratch):
        folder.mkdir()
    # None of this machine's settings, so that no switch is off but those that commtrust turns off.
    env = {"HOME": str(home), "TMPDIR": str(scratch), "PATH": os.environ["PATH"]}
    env["PYTHONPATH"] = str(Path(commtrust.__file__).parents[1])
    assert packets_of("-m", "commtrust", "run", "--out", "run", "-p", "workers", "2", cwd=work, env=env) == 0

    assert (work / "run" / "report.html").exists()
    allowed = [work / "run", home / ".cache" / "commtrust"]
    left = [path for path in tmp_path.rglob("*") if not any(map(path.is_relative_to, allowed))]
    assert set(left) == {home, home / ".cache", work, scratch}
