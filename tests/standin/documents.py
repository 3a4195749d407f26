"""The JSON that GitHub gives for each kind of object."""
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from standin.clock import iso
from standin.git import Commit
from standin.issues import Comment, Issue, Status
from standin.patches import File, digest
from standin.pulls import Event, Pull
from standin.repository import Repository

Json = dict[str, Any]

# Most of a real reply is links that nobody follows. This many give a PR its usual 16 KB.
USER_LINKS, REPO_LINKS, PULL_LINKS = 12, 68, 20


def _time(seconds: int | None) -> str | None:
    return None if seconds is None else iso(seconds)


def _named(key: str, name: str) -> Json:
    return {"id": crc32(name.encode(errors="replace")), key: name}


@dataclass
class Documents:
    repo: Repository
    api_url: str
    full_size: bool
    merge_commit_sha: bool

    @property
    def url(self) -> str:
        return f"{self.api_url}/repos/{self.repo.name}"

    def _ballast(self, url: str, count: int) -> Json:
        if not self.full_size:
            return {}
        return {f"related_{index}_url": f"{url}/related/{index}" for index in range(count)}

    def user(self, login: str | None) -> Json | None:
        if login is None:
            return None
        return {**_named("login", login), "type": "Bot" if login.endswith("[bot]") else "User",
                **self._ballast(f"{self.api_url}/users/{login}", USER_LINKS)}

    def repository(self) -> Json:
        repo = self.repo
        owner, name = repo.name.split("/")
        return {"id": repo.id, "name": name, "full_name": repo.name, "owner": self.user(owner),
                "private": repo.private, "html_url": repo.url, "url": self.url,
                "fork": repo.fork, "stargazers_count": repo.stars,
                "pushed_at": _time(max((tip.date for tip in repo.branches.values()), default=None)),
                "description": None, "default_branch": repo.default_branch,
                "archived": repo.archived, "disabled": False, "has_issues": repo.has_issues,
                "has_pull_requests": repo.has_pull_requests,
                "clone_url": repo.clone_url or f"{self.api_url}/{repo.name}.git",
                **self._ballast(self.url, REPO_LINKS)}

    def _side(self, ref: str, commit: Commit, owner: str | None) -> Json:
        return {"label": owner and f"{owner}:{ref}", "ref": ref, "sha": commit.sha,
                "user": self.user(owner), "repo": self.repository() if owner else None}

    def pull(self, pull: Pull) -> Json:
        url = f"{self.url}/pulls/{pull.number}"
        return {
            "url": url, "id": self.repo.id * 10**6 + pull.number, "html_url": pull.url,
            "number": pull.number, "state": "closed" if pull.closed_at else "open",
            "title": pull.title, "user": self.user(pull.author), "body": pull.body,
            "created_at": iso(pull.created_at), "updated_at": iso(pull.updated_at),
            "closed_at": _time(pull.closed_at), "merged_at": _time(pull.merged_at),
            **({"merge_commit_sha": pull.merge_commit_sha} if self.merge_commit_sha else {}),
            "labels": [_named("name", name) for name in pull.labels],
            "milestone": pull.milestone and _named("title", pull.milestone), "draft": pull.draft,
            "locked": pull.locked, "assignees": [self.user(login) for login in pull.assignees],
            "head": self._side(pull.head, pull.tip, pull.author),
            "base": self._side(pull.base, pull.fork_point, self.repo.name.split("/")[0]),
            "author_association": "CONTRIBUTOR", **self._ballast(url, PULL_LINKS)}

    def pull_in_detail(self, pull: Pull) -> Json:
        files = pull.files
        return {**self.pull(pull), "merged": pull.merged_at is not None,
                "commits": len(pull.commits), "changed_files": len(files),
                "additions": sum(len(file.added) for file in files),
                "deletions": sum(len(file.removed) for file in files)}

    def commit(self, commit: Commit) -> Json:
        name = commit.author or "unknown"
        signature = {"name": name, "email": f"{name}@example.org", "date": iso(commit.date)}
        return {"sha": commit.sha, "html_url": f"{self.repo.url}/commit/{commit.sha}",
                "commit": {"author": signature, "committer": signature, "message": commit.message,
                           "tree": {"sha": digest("tree", commit.sha)}},
                "author": self.user(commit.author), "committer": self.user(commit.author),
                "parents": [self._pointer(parent) for parent in commit.parents]}

    def file(self, file: File) -> Json:
        optional = {"patch": file.diff, "previous_filename": file.previous_path}
        return {"sha": file.blob, "filename": file.path, "status": file.status,
                "additions": len(file.added), "deletions": len(file.removed),
                "changes": len(file.added) + len(file.removed),
                **{key: value for key, value in optional.items() if value is not None}}

    def comment(self, comment: Comment) -> Json:
        kind = "pull" if comment.number in self.repo.pulls else "issues"
        return {"id": comment.id, "issue_url": f"{self.url}/issues/{comment.number}",
                "html_url": f"{self.repo.url}/{kind}/{comment.number}#issuecomment-{comment.id}",
                "user": self.user(comment.author), "author_association": comment.association,
                "created_at": iso(comment.created_at), "updated_at": iso(comment.updated_at),
                "body": comment.body}

    def issue(self, issue: Issue | Pull) -> Json:
        return {"number": issue.number, "html_url": issue.url, "title": issue.title,
                "body": issue.body, "user": self.user(issue.author), "locked": issue.locked,
                "state": "closed" if issue.closed_at else "open",
                "labels": [_named("name", name) for name in issue.labels],
                "milestone": issue.milestone and _named("title", issue.milestone),
                "created_at": iso(issue.created_at), "updated_at": iso(issue.updated_at),
                "closed_at": _time(issue.closed_at),
                "state_reason": issue.state_reason if isinstance(issue, Issue) else None,
                **({"pull_request": {"html_url": issue.url}} if isinstance(issue, Pull) else {})}

    def status(self, status: Status) -> Json:
        return {"context": status.context, "state": status.state,
                "description": status.description, "target_url": status.target_url,
                "creator": self.user(status.author), "created_at": iso(status.created_at)}

    def event(self, event: Event) -> Json:
        return {"event": event.name, "actor": self.user("dev2"), "created_at": iso(event.at),
                "commit_id": event.commit and event.commit.sha,
                **({"label": {"name": event.label}} if event.label else {})}

    def _pointer(self, commit: Commit) -> Json:
        return {"sha": commit.sha, "url": f"{self.url}/commits/{commit.sha}"}

    def branch_or_tag(self, entry: tuple[str, Commit]) -> Json:
        return {"name": entry[0], "commit": self._pointer(entry[1])}

    def ref(self, entry: tuple[str, Commit]) -> Json:
        name, commit = entry
        if name.startswith("tags/") and name.removeprefix("tags/") in self.repo.annotated:
            target = {"type": "tag", "sha": digest(name, commit.sha)}
        else:
            target = {"type": "commit", "sha": commit.sha}
        return {"ref": f"refs/{name}", "object": target}
