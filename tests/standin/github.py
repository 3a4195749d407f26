"""What all of GitHub's endpoints share: tokens, the rate limit, ETags; and the hooks for faults."""
import hashlib
import re
import ssl
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from email.message import Message
from email.utils import formatdate
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from standin import smart_http
from standin.app import App
from standin.clock import Clock
from standin.documents import Documents
from standin.messages import RateLimit, Refusal, Reply, Request
from standin.objects import GitRepository
from standin.repository import Repository
from standin.routes import Routes
from standin.server import Server
from standin.writes import Writes

Hook = Callable[[Request], Reply | None]

ACTIONS = "github-actions[bot]"


@dataclass
class Interception:
    pattern: str
    hook: Hook | Reply
    times: int | None
    method: str | None
    hits: int = 0

    def remove(self) -> None:
        self.times = 0


@dataclass
class Hold:
    """A request that has `arrived` gets its reply once it is `released`."""

    arrived: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def wait(self, timeout: float = 60) -> None:
        if not self.arrived.wait(timeout):
            raise TimeoutError("the request to be held never came")

    def release(self) -> None:
        self.released.set()


class GitHub:
    """Listens from the start. Its attributes may be changed while it serves."""

    def __init__(self, *, prefix: str = "", certificate: Path | str | None = None,
                 key: Path | str | None = None, port: int = 0) -> None:
        self.clock = Clock()
        self.lock = self.clock.lock  # hold it to make several changes at once
        self.prefix = prefix  # "/api/v3" for GitHub Enterprise Server
        self.repos: list[Repository] = []
        self.tokens: set[str] | None = None  # the valid ones; None accepts any
        self.login = "backport-robot"  # whose the token is; one such as ACTIONS may not ask that
        self.may_write = True  # False is a token that only reads
        self.sees_permissions = True  # False is the token of somebody who may not push
        self.app: App | None = None
        self.users: set[str] = set()  # the owners that are no organisation
        self.rate_limit: RateLimit | None = RateLimit()
        self.merge_commit_sha = True  # False leaves it out, as API version 2026-03-10 does
        self.full_size = False  # True pads objects to the size of real ones
        self.headers: dict[str, str] = {}  # added to each reply
        self.requests: list[Request] = []
        self.crashes: list[str] = []  # tracebacks of routes and hooks
        self._interceptions: list[Interception] = []
        self._holds: list[Hold] = []
        self._tls = None
        if certificate:
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._tls.load_cert_chain(certificate, key)
        self._server: Server | None = Server(self._handle, port, self._tls)
        self.port = self._server.port

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Drops each connection, and refuses new ones until start()."""
        if self._server:
            self._server.close()
            self._server = None
        for hold in self._holds:
            hold.release()

    def start(self) -> None:
        self._server = self._server or Server(self._handle, self.port, self._tls)

    @property
    def url(self) -> str:
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}{self.prefix}"

    def create(self, name: str, default_branch: str = "main") -> Repository:
        with self.lock:
            self.repos.append(Repository(self.clock, self._next_id(), name, default_branch))
            return self.repos[-1]

    def create_git(self, name: str, folder: Path, default_branch: str = "main") -> GitRepository:
        """One that is real git too, in the new `folder`, and is served at its `clone_url`."""
        with self.lock:
            repo = GitRepository(folder, self.clock, self._next_id(), name, default_branch)
            self.repos.append(repo)
            return repo

    def _next_id(self) -> int:
        return max((repo.id for repo in self.repos), default=2**31) + 1

    def register_app(self, key_file: Path) -> App:
        """From now on only its tokens are valid. It is installed for each owner that exists."""
        self.app = App(self.clock, key_file)
        self.login, self.tokens = f"{self.app.slug}[bot]", set()
        for owner in sorted({repo.name.split("/")[0] for repo in self.repos}):
            self.app.install(owner)
        return self.app

    # What was asked

    def seen(self, pattern: str = "") -> list[Request]:
        return [request for request in self.requests if re.search(pattern, request.path)]

    @property
    def writes(self) -> list[Request]:
        """Those that were refused too."""
        return [request for request in self.seen("^/repos") if request.method != "GET"]

    @property
    def charged(self) -> int:
        return sum(request.charged for request in self.requests)

    # Faults

    def intercept(self, pattern: str, hook: Hook | Reply, times: int | None = None, *,
                  method: str | None = None) -> Interception:
        """Gives `hook` the requests whose path matches. It may block; None from it passes one on.

        To spoil a good reply, a hook calls answer() and changes the result.
        """
        self._interceptions.append(Interception(pattern, hook, times, method))
        return self._interceptions[-1]

    def lose_reply(self, pattern: str = "", times: int | None = 1, *, method: str = "POST",
                   instead: Reply | None = None) -> Interception:
        """Lets a write take effect, and then hangs up, or answers with `instead`."""
        def lose(request: Request) -> Reply:
            self.answer(request)
            return instead or Reply.hang_up()

        return self.intercept(pattern, lose, times, method=method)

    def hold(self, pattern: str = "", times: int | None = 1, *, midway: bool = False,
             method: str | None = None) -> Hold:
        """Keeps a matching request waiting: for all of its reply, or `midway` through the body.

        A write has taken effect by the time that it has arrived midway.
        """
        hold = Hold()

        def wait(request: Request) -> Reply | None:
            reply = self.answer(request) if midway else None
            hold.arrived.set()
            if reply:
                return replace(reply, cut_at=0.5, resume=hold.released)
            hold.released.wait()
            return None

        self._holds.append(hold)
        self.intercept(pattern, wait, times, method=method)
        return hold

    def exhaust_rate_limit(self, seconds: int) -> None:
        """Leaves no request for so many seconds of real time."""
        self.clock.run()
        limit = (self.rate_limit or RateLimit()).limit
        self.rate_limit = RateLimit(limit, limit, self.clock.now + seconds)

    # Serving

    def _handle(self, method: str, target: str, headers: Message, body: bytes) -> Reply:
        url = urlsplit(target)
        request = Request(target, unquote(url.path).removeprefix(self.prefix),
                          dict(parse_qsl(url.query)), headers, time.monotonic(), method, body)
        self.requests.append(request)
        try:
            reply = self._intercepted(request) or self.answer(request)
        except Exception:
            self.crashes.append(traceback.format_exc())
            reply = Reply.error(500)
        request.status = reply.status
        date = formatdate(self.clock.now, usegmt=True)
        return replace(reply, headers={"Date": date, **self.headers, **reply.headers})

    def _intercepted(self, request: Request) -> Reply | None:
        for each in self._interceptions:
            with self.lock:
                spent = each.times is not None and each.hits >= each.times
                if (spent or each.method not in (None, request.method)
                        or not re.search(each.pattern, request.path)):
                    continue
                each.hits += 1
            if reply := each.hook if isinstance(each.hook, Reply) else each.hook(request):
                return reply
        return None

    def answer(self, request: Request) -> Reply:
        """What a healthy GitHub replies."""
        if "User-Agent" not in request.headers:
            return Reply.error(403, "Please make sure your request has a User-Agent header")
        with self.lock:
            if route := smart_http.ROUTE.fullmatch(request.path):
                return self._answer_git(route[1], request)
            try:
                if reply := self.app and self.app.answer(request):
                    return reply
                rate = self._rate_limit_of(request)
            except Refusal as refusal:
                return refusal.reply
            if rate and self.clock.now >= rate.reset_at:
                rate.used, rate.reset_at = 0, self.clock.now + 3600
            if rate and rate.used >= rate.limit:
                return Reply.error(403, "API rate limit exceeded", rate.headers())
            try:
                reply = _conditional(request, self._route(request))
            except Refusal as refusal:
                reply = refusal.reply
            request.charged = reply.status != 304 or not request.token
            if rate:
                rate.used += request.charged
                reply.headers |= rate.headers()
            return reply

    def _answer_git(self, name: str, request: Request) -> Reply:
        """It is not charged."""
        token = smart_http.password_of(request)
        is_valid = token and (self.tokens is None or token in self.tokens
                              or self.app and self.app.owner_of(token))
        for repo in self.repos:
            if isinstance(repo, GitRepository) and repo.name == name:
                if is_valid or not (token or repo.private):
                    return smart_http.upload_pack(repo, request)
                return Reply(401, b"Authentication failed")
        return Reply(404, b"Repository not found")

    def _rate_limit_of(self, request: Request) -> RateLimit | None:
        if self.app and (owner := self.app.owner_of(request.token)):
            if request.path.startswith("/repos/") and request.path.split("/")[2] != owner:
                raise Refusal()
            return self.app.installations[owner].rate_limit
        if request.token and self.tokens is not None and request.token not in self.tokens:
            raise Refusal(401, "Bad credentials")
        return self.rate_limit

    def _require(self, request: Request, allowed: bool) -> None:
        if not request.token:
            raise Refusal(401, "Requires authentication")
        if not allowed:
            holder = "integration" if self.login.endswith("[bot]") else "personal access token"
            raise Refusal(403, f"Resource not accessible by {holder}")

    def _route_in(self, repo: Repository, path: str, request: Request) -> Reply:
        documents = Documents(repo, self.url, self.full_size, self.merge_commit_sha)
        if request.method != "GET":
            self._require(request, self.may_write)
            return Writes(documents, request, self.login).answer(path)
        if path.startswith("/collaborators/"):
            self._require(request, self.sees_permissions)
        return Routes(documents, path, request.query).answer()

    def _list(self, owner: str, request: Request) -> Reply:
        """An owner's repositories."""
        repos = sorted((repo for repo in self.repos if repo.name.startswith(f"{owner}/")),
                       key=lambda repo: repo.name)
        if not repos or request.path.startswith("/orgs/") and owner in self.users:
            raise Refusal()
        page, size = int(request.query.get("page", 1)), int(request.query.get("per_page", 30))
        listed = [Documents(repo, self.url, self.full_size, True).repository()
                  for repo in repos[(page - 1) * size:page * size]]
        url = f"{self.url}{request.path}?{urlencode({**request.query, 'page': page + 1})}"
        link = {"Link": f'<{url}>; rel="next"'} if page * size < len(repos) else {}
        return Reply.of({"repositories": listed} if self.app else listed, headers=link)

    def _route(self, request: Request) -> Reply:
        if request.path == "/user":
            self._require(request, not self.login.endswith("[bot]"))
            return Reply.of({"login": self.login, "type": "User"})
        if self.app and request.path == "/installation/repositories":
            return self._list(self.app.owner_of(request.token) or "", request)
        if owned := re.fullmatch(r"/(?:orgs|users)/([^/]+)/repos", request.path):
            return self._list(owned[1], request)
        match = re.fullmatch(r"/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(.*)", request.path)
        if not match or not urlsplit(request.target).path.startswith(self.prefix):
            raise Refusal()
        name, number, rest = (match[1] or "").lower(), int(match[2] or 0), match[3]
        visible = [repo for repo in self.repos if request.token or not repo.private]
        for repo in visible:
            if repo.id == number or repo.name.lower() == name:
                return self._route_in(repo, rest, request)
        for repo in visible:
            if name in map(str.lower, repo.former_names):
                url = f"{self.url}/repositories/{repo.id}{quote(rest)}?{urlencode(request.query)}"
                return Reply.error(301 if request.method == "GET" else 307, "Moved Permanently",
                                   {"Location": url.removesuffix("?")})
        raise Refusal()


def _conditional(request: Request, reply: Reply) -> Reply:
    """As on GitHub, an ETag changes with the token, and a 304 may echo its strong form."""
    if reply.status != 200 or request.method != "GET":
        return reply
    tag = f'"{hashlib.sha1(repr(request.token).encode() + reply.body).hexdigest()}"'
    if request.headers.get("If-None-Match", "").removeprefix("W/") == tag:
        return Reply(304, headers={"ETag": tag})
    reply.headers["ETag"] = "W/" + tag
    return reply
