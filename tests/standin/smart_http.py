"""Fetching over git's HTTP protocol, which the installed git answers."""
import os
import re
import subprocess
from base64 import b64decode

from standin.messages import Reply, Request
from standin.objects import GitRepository

ROUTE = re.compile(r"/([^/]+/[^/]+)\.git/(info/refs|git-upload-pack)")
SERVICE = b"001e# service=git-upload-pack\n0000"


def password_of(request: Request) -> str | None:
    """Git sends the token as the password of the user x-access-token."""
    scheme, _, pair = str(request.headers.get("Authorization", "")).partition(" ")
    user, _, password = b64decode(pair if scheme == "Basic" else "").decode().partition(":")
    return password if user == "x-access-token" else None


def upload_pack(repo: GitRepository, request: Request) -> Reply:
    repo.write_refs()
    lists_refs = request.method == "GET"
    output = subprocess.run(
        ["git", "-c", "uploadpack.allowFilter", "upload-pack", "--stateless-rpc",
         *["--advertise-refs"] * lists_refs, str(repo.folder)],
        input=request.body, capture_output=True, check=True,
        env={"PATH": os.environ.get("PATH", os.defpath), "GIT_CONFIG_NOSYSTEM": "1"}).stdout
    kind = "advertisement" if lists_refs else "result"
    return Reply(200, SERVICE * lists_refs + output,
                 {"Content-Type": f"application/x-git-upload-pack-{kind}",
                  "Content-Encoding": "identity"})
