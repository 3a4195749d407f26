"""A GitHub App: its key, an installation for each owner, and their tokens."""
import base64
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from standin.clock import Clock, iso
from standin.messages import RateLimit, Refusal, Reply, Request


@dataclass
class Installation:
    id: int
    rate_limit: RateLimit


def _decode(part: str) -> bytes:
    return base64.urlsafe_b64decode(part + "=" * (-len(part) % 4))


class App:
    """Writes its private key to `key_file`, in the form that GitHub hands out."""

    id = 31337
    client_id = "Iv23inventedClientId"
    slug = "backport-tracker"

    def __init__(self, clock: Clock, key_file: Path) -> None:
        self.clock = clock
        self.lifetime = 3600  # of a token
        self.installations: dict[str, Installation] = {}  # by owner
        self.tokens: dict[str, tuple[str, int]] = {}  # the owner and the end of each
        self._serial = 0
        self._key = subprocess.run(["openssl", "genrsa", "-traditional", "2048"], check=True,
                                   capture_output=True).stdout
        key_file.write_bytes(self._key)

    def install(self, owner: str) -> Installation:
        self._serial += 1
        self.installations[owner] = Installation(self._serial, RateLimit())
        return self.installations[owner]

    def owner_of(self, token: str | None) -> str | None:
        """None unless the token is an installation's, and still good."""
        owner, end = self.tokens.get(token or "", (None, 0))
        return owner if self.clock.now < end else None

    def answer(self, request: Request) -> Reply | None:
        """None unless it is one of the endpoints that take the app's own signature."""
        if match := re.fullmatch(r"/(?:repos|users)/([^/]+)(?:/[^/]+)?/installation",
                                 request.path):
            self._verify(request.token or "")
            if match[1] not in self.installations:
                raise Refusal()
            return Reply.of({"id": self.installations[match[1]].id, "app_slug": self.slug})
        match = re.fullmatch(r"/app/installations/(\d+)/access_tokens", request.path)
        if match and request.method == "POST":
            self._verify(request.token or "")
            return self._issue_token(int(match[1]))
        return None

    def _issue_token(self, number: int) -> Reply:
        for owner, installation in self.installations.items():
            if installation.id == number:
                self._serial += 1
                token, end = f"ghs_invented{self._serial:024}", self.clock.now + self.lifetime
                self.tokens[token] = owner, end
                return Reply.of({"token": token, "expires_at": iso(end)}, 201)
        raise Refusal()

    def _verify(self, token: str) -> None:
        if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token) or not self._is_signed(token):
            raise Refusal(401, "A JSON web token could not be decoded")
        header, claims = (json.loads(_decode(part)) for part in token.split(".")[:2])
        if header["alg"] != "RS256" or claims["iss"] not in (self.id, self.client_id):
            raise Refusal(401, "'Issuer' claim ('iss') is not this app")
        if not claims["iat"] <= self.clock.now < claims["exp"] <= self.clock.now + 600:
            raise Refusal(401, "The times of the JSON web token are not valid")

    def _is_signed(self, token: str) -> bool:
        signed, _, signature = token.rpartition(".")
        with tempfile.NamedTemporaryFile() as key:
            key.write(self._key)
            key.flush()
            return _decode(signature) == subprocess.run(
                ["openssl", "dgst", "-sha256", "-sign", key.name], input=signed.encode(),
                check=True, capture_output=True).stdout
