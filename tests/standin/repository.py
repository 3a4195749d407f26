"""An invented repository, built by doing to it what people do to a real one."""
from collections.abc import Sequence
from typing import TypedDict, Unpack

from standin import git
from standin.clock import Clock, iso
from standin.git import Change, Commit
from standin.issues import Comment, Issue, Status
from standin.patches import File, combine, digest, invent, inverse
from standin.pulls import Event, Method, Pull

Revision = str | Commit | Pull  # a branch, a tag or a hash; a commit; the commit that a PR landed


class PullOptions(TypedDict, total=False):
    base: str
    head: str
    body: str | None
    author: str | None
    labels: Sequence[str]
    milestone: str | None
    draft: bool
    files: Sequence[File]  # of its only commit
    commits: Sequence[Change]
    number: int


class Repository:
    def __init__(self, clock: Clock, repo_id: int, name: str, default_branch: str) -> None:
        self.clock = clock
        self.id = repo_id
        self.name = name
        self.former_names: list[str] = []
        self.default_branch = default_branch
        self.private = False
        self.archived = False
        self.fork = False
        self.stars = 0
        self.has_issues = True
        self.has_pull_requests = True
        self.clone_url: str | None = None  # None for an address on the stand-in
        self.roles: dict[str, str] = {}  # by login; anybody else may read
        self.commits: dict[str, Commit] = {}
        self.branches: dict[str, Commit] = {}
        self.tags: dict[str, Commit] = {}
        self.annotated: set[str] = set()
        self.pulls: dict[int, Pull] = {}
        self.comments: list[Comment] = []
        self.issues: dict[int, Issue] = {}
        self.deleted_issues: set[int] = set()
        self.statuses: list[Status] = []
        self.advisories: list[dict[str, object]] = []
        self._last_number = 0
        self._last_comment = 0
        self.push(default_branch, "Start the project")

    @property
    def url(self) -> str:
        return f"https://github.com/{self.name}"

    def rename(self, name: str) -> None:
        with self.clock.action():
            self.former_names.append(self.name)
            self.name = name

    # Commits, branches and tags

    def find(self, name: str) -> Commit | None:
        name = name.removeprefix("refs/")
        found = (self.branches.get(name.removeprefix("heads/"))
                 or self.tags.get(name.removeprefix("tags/")) or self.commits.get(name))
        if found or len(name) < 7:
            return found
        return next((commit for sha, commit in self.commits.items() if sha.startswith(name)), None)

    def resolve(self, revision: Revision | None) -> Commit:
        if isinstance(revision, Pull):
            return revision.landed[-1]
        if isinstance(revision, Commit):
            return revision
        found = self.find(revision or self.default_branch)
        if not found:
            raise KeyError(f"{self.name} has no revision {revision}")
        return found

    def commit(self, change: Change, parents: Sequence[Commit], author: str | None = "dev1",
               date: int | None = None) -> Commit:
        """Adds a commit to the graph, and moves no branch."""
        serial = len(self.commits)
        sha = change.sha or digest(self.id, serial)
        files = [invent(sha)] if change.files is None else list(change.files)
        self.commits[sha] = Commit(sha, change.message, tuple(parents), files, author,
                                   date or self.clock.now, serial)
        return self.commits[sha]

    def push(self, branch: str, message: str, files: Sequence[File] | None = None, *,
             author: str | None = "dev1", date: int | None = None,
             sha: str | None = None) -> Commit:
        """Commits with no PR. A branch that does not exist starts an unrelated history."""
        with self.clock.action():
            parents = [self.branches[branch]] if branch in self.branches else []
            self.branches[branch] = self.commit(Change(message, files, sha), parents, author, date)
            return self.branches[branch]

    def cherry_pick(self, source: Revision, branch: str, *, trailer: bool = True) -> Commit:
        commit = self.resolve(source)
        line = f"\n\n(cherry picked from commit {commit.sha})" if trailer else ""
        return self.push(branch, commit.message + line, commit.files)

    def branch(self, name: str, at: Revision | None = None) -> Commit:
        """Cuts a branch, by default from the head of the default branch."""
        with self.clock.action():
            self.branches[name] = self.resolve(at)
            return self.branches[name]

    def force_push(self, name: str, to: Revision) -> Commit:
        return self.branch(name, to)

    def delete_branch(self, name: str) -> None:
        with self.clock.action():
            del self.branches[name]

    def merge_branch(self, source: str, into: str, message: str | None = None) -> Commit:
        with self.clock.action():
            ours, theirs = self.branches[into], self.resolve(source)
            change = Change(message or f"Merge branch '{source}' into {into}",
                            files_of(git.ahead(ours, theirs)))
            self.branches[into] = self.commit(change, [ours, theirs])
            return self.branches[into]

    def tag(self, name: str, at: Revision | None = None, *, annotated: bool = False) -> Commit:
        with self.clock.action():
            self.tags[name] = self.resolve(at)
            if annotated:
                self.annotated.add(name)
            return self.tags[name]

    # Pull requests and issues

    def issue(self) -> int:
        """Takes a number that belongs to no PR."""
        self._last_number += 1
        return self._last_number

    def open_issue(self, title: str, *, body: str | None = None, labels: Sequence[str] = (),
                   milestone: str | None = None, author: str | None = "dev1") -> Issue:
        with self.clock.action() as now:
            issue = Issue(self, self.issue(), title, body, author, now, now, [*labels], milestone)
            self.issues[issue.number] = issue
            return issue

    def open(self, title: str, **options: Unpack[PullOptions]) -> Pull:
        """Opens a PR. Unless told otherwise it has one commit, with lines of its own."""
        if unknown := options.keys() - PullOptions.__optional_keys__:
            raise TypeError(f"a PR has no option {unknown}")
        with self.clock.action() as now:
            number = options.get("number") or self.issue()
            self._last_number = max(self._last_number, number)
            base = options.get("base", self.default_branch)
            pull = Pull(self, number, title, options.get("body"), options.get("author", "dev1"),
                        base, options.get("head", "topic"), self.branches[base], now, now,
                        options.get("milestone"), options.get("draft", False))
            pull.labels += options.get("labels", ())
            pull.events += [Event("labeled", now, name) for name in pull.labels]
            for change in options.get("commits", [Change(title, options.get("files"))]):
                pull.commits.append(self.commit(change, [pull.tip], pull.author))
            self.pulls[number] = pull
            return pull

    def land(self, title: str, method: Method = "squash", **options: Unpack[PullOptions]) -> Pull:
        """Opens a PR and merges it."""
        with self.clock.lock:
            return self.open(title, **options).merge(method)

    def open_backport(self, source: Pull, branch: str, title: str | None = None,
                      **options: Unpack[PullOptions]) -> Pull:
        """Opens a PR that has the patch of `source`, and says so in its body."""
        defaults: PullOptions = {"base": branch, "files": source.files,
                                 "body": f"Backport of #{source.number}."}
        return self.open(title or f"[{branch}] {source.title}", **(defaults | options))

    def backport(self, source: Pull, branch: str, title: str | None = None,
                 **options: Unpack[PullOptions]) -> Pull:
        with self.clock.lock:
            return self.open_backport(source, branch, title, **options).merge()

    def revert(self, pull: Pull, **options: Unpack[PullOptions]) -> Pull:
        """Lands what GitHub's Revert button opens, on the branch that `pull` went to."""
        title = f'Revert "{pull.title}"'
        change = Change(f"{title}\n\nThis reverts commit {pull.sha}.",
                        options.get("files", inverse(pull.files)))
        defaults: PullOptions = {"base": pull.base, "head": f"revert-{pull.number}-{pull.head}",
                                 "body": f"Reverts {self.name}#{pull.number}", "commits": [change]}
        return self.land(title, "squash", **(defaults | options))

    def comment(self, number: int, body: str, *, association: str = "MEMBER",
                author: str | None = "") -> Comment:
        """Comments on an issue. Pull.comment() also moves the PR's `updated_at`.

        An author who has no role yet gets the one that `association` suggests.
        """
        is_member = association in ("OWNER", "MEMBER", "COLLABORATOR")
        if author == "":
            author = "dev2" if is_member else "visitor"
        with self.clock.lock:
            if author:
                self.roles.setdefault(author, "write" if is_member else "read")
            self._last_comment += 1
            self.comments.append(Comment(self, 2**32 + self._last_comment, number, body, author,
                                         association, self.clock.now, self.clock.now))
            return self.comments[-1]

    def advise(self, ghsa_id: str, *ranges: tuple[str, str], **fields: object) -> dict[str, object]:
        """Adds a security advisory. A range is its affected and its patched versions."""
        with self.clock.action() as now:
            self.advisories.append({
                "ghsa_id": ghsa_id, "cve_id": None, "state": "published", "severity": "high",
                "summary": "A fault", "description": None, "withdrawn_at": None,
                "published_at": iso(now), "html_url": f"{self.url}/security/advisories/{ghsa_id}",
                "vulnerabilities": [{"vulnerable_version_range": affected,
                                     "patched_versions": patched} for affected, patched in ranges],
                **fields})
            return self.advisories[-1]

    def rename_label(self, old: str, new: str | None) -> None:
        """Renames a label, or with None deletes it. As on GitHub, no PR's `updated_at` moves."""
        with self.clock.action():
            for pull in self.pulls.values():
                if old in pull.labels:
                    pull.labels.remove(old)
                    pull.labels += [new] if new else []


def files_of(commits: Sequence[Commit]) -> list[File]:
    """The net patch of a range. A merge commit only repeats what its second parent brought."""
    return combine(file for commit in commits if len(commit.parents) < 2 for file in commit.files)
