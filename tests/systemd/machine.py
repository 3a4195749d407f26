"""A throwaway system, booted in namespaces and a cgroup of its own."""
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from e2e.program import DEADLINE, wait_until

BOOT = Path(__file__).resolve().with_name("boot.sh")
ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8", "SYSTEMD_PAGER": ""}


class Machine:
    def __init__(self, root_tar: Path) -> None:
        hierarchy = subprocess.check_output(
            ["findmnt", "--noheadings", "--first-only", "--types=cgroup2", "--output=TARGET"],
            text=True).strip()
        self._cgroup = Path(tempfile.mkdtemp(prefix="backportd-test-", dir=hierarchy))
        self._cgroup.chmod(0o755)
        # Whatever ends this process ends PID 1 of the namespace, and so all that runs there.
        self._unshare = subprocess.Popen(
            ["setpriv", "--pdeathsig=KILL", "unshare", "--mount", "--pid", "--uts", "--ipc",
             "--fork", "--kill-child", str(BOOT), str(root_tar), str(self._cgroup)],
            stdin=subprocess.DEVNULL, start_new_session=True)
        self._init = 0

    def wait_for_boot(self) -> None:
        children = Path(f"/proc/{self._unshare.pid}/task/{self._unshare.pid}/children")

        def is_up() -> bool:
            if self._unshare.poll() is not None:
                raise AssertionError(f"the boot failed with status {self._unshare.returncode}")
            self._init = int(children.read_text() or 0)
            comm = Path(f"/proc/{self._init}/comm")
            return (comm.exists() and comm.read_text() == "systemd\n" and self.run(
                "systemctl is-system-running", status=None).strip() in ("running", "degraded"))

        wait_until(is_up, "systemd to boot")
        assert "devtmpfs" not in self.run("cat /proc/mounts"), "the host's devices are inside"

    def halt(self) -> None:
        self._unshare.kill()
        self._unshare.wait()
        wait_until(lambda: "populated 0" in (self._cgroup / "cgroup.events").read_text())
        for folder, _, _ in os.walk(self._cgroup, topdown=False):
            os.rmdir(folder)

    def run(self, script: str, *, user: str = "root", status: int | None = 0,
            stdin: bytes = b"") -> str:
        """What a shell inside prints. It must exit with `status`, unless that is None."""
        result = subprocess.run(
            ["nsenter", f"--target={self._init}", "--mount", "--pid", "--uts", "--ipc",
             "setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups", "sh", "-ec", script],
            input=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=ENVIRONMENT,
            timeout=DEADLINE)
        output = result.stdout.decode(errors="replace")
        if status is not None and result.returncode != status:
            raise AssertionError(f"`{script}` exited with {result.returncode}:\n{output}")
        return output

    def write(self, path: str, content: bytes, mode: int = 0o644) -> None:
        self.run(f"install -D -m {mode:o} /dev/stdin {path}", stdin=content)

    def journal(self, arguments: str) -> list[dict[str, Any]]:
        lines = self.run(f"journalctl --sync; journalctl --quiet --all --output=json {arguments}")
        return [json.loads(line) for line in lines.splitlines()]
