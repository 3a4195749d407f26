"""The endpoints under one repository, with GitHub's order, paging and caps."""
import re
from collections.abc import Callable, Sequence
from typing import TypeVar
from urllib.parse import quote, urlencode

from standin import git
from standin.clock import from_iso
from standin.documents import Documents, Json
from standin.git import Commit
from standin.issues import Comment, Issue
from standin.messages import Refusal, Reply
from standin.pulls import Pull
from standin.repository import Repository, files_of

Item = TypeVar("Item")

MAX_PAGE_SIZE = 100
MAX_COMMITS = 250
MAX_FILES = 3000
MAX_FILES_AT_ONCE = 300


def find_issue(repo: Repository, number: str) -> Issue | Pull:
    if int(number) in repo.deleted_issues:
        raise Refusal(410, "This issue was deleted")
    if int(number) in repo.pulls:
        return repo.pulls[int(number)]
    if not repo.has_issues:
        raise Refusal(410, "Issues are disabled for this repo")
    if int(number) not in repo.issues:
        raise Refusal()
    return repo.issues[int(number)]


def find_comment(repo: Repository, comment_id: str) -> Comment:
    for comment in repo.comments:
        if comment.id == int(comment_id):
            return comment
    raise Refusal()


class Routes:
    """Answers one request, whose `path` is what follows /repos/OWNER/NAME."""

    def __init__(self, documents: Documents, path: str, query: dict[str, str]) -> None:
        self.documents = documents
        self.repo = documents.repo
        self.path = path
        self.query = query
        self.headers: dict[str, str] = {}

    def answer(self) -> Reply:
        for pattern, route in ROUTES:
            if match := re.fullmatch(pattern, self.path):
                return Reply.of(route(self, *match.groups()), headers=self.headers)
        raise Refusal()

    def _page(self, items: Sequence[Item], render: Callable[[Item], Json],
              default_size: int = 30) -> list[Json]:
        size = default_size
        if "per_page" in self.query:
            size = min(int(self.query["per_page"]), MAX_PAGE_SIZE)
        page = int(self.query.get("page", 1))
        last = -(-len(items) // size)
        links = {"prev": page - 1, "first": 1} if page > 1 else {}
        links |= {"next": page + 1, "last": last} if page < last else {}
        if links:
            url = f"{self.documents.api_url}/repositories/{self.repo.id}{quote(self.path)}"
            self.headers["Link"] = ", ".join(
                f'<{url}?{urlencode({**self.query, "page": number})}>; rel="{relation}"'
                for relation, number in links.items())
        return [render(item) for item in items[(page - 1) * size:page * size]]

    def _since(self) -> int:
        return from_iso(self.query["since"]) if "since" in self.query else 0

    def _pull(self, number: str) -> Pull:
        if int(number) not in self.repo.pulls:
            raise Refusal()
        return self.repo.pulls[int(number)]

    def _commit(self, name: str, status: int) -> Commit:
        if not self.repo.branches:
            raise Refusal(409, "Git Repository is empty.")
        if commit := self.repo.find(name):
            return commit
        raise Refusal(status, f"No commit found for SHA: {name}" if status == 422 else "Not Found")

    def repository(self) -> Json:
        return self.documents.repository()

    def pulls(self) -> list[Json]:
        if not self.repo.has_pull_requests:
            raise Refusal()
        state, base = self.query.get("state", "open"), self.query.get("base")
        by_update = self.query.get("sort") == "updated"
        pulls = [pull for pull in self.repo.pulls.values()
                 if state in ("all", "closed" if pull.closed_at else "open")
                 and base in (None, pull.base)]
        pulls.sort(key=lambda pull: pull.updated_at if by_update else pull.created_at)
        if self.query.get("direction", "asc" if by_update else "desc") == "desc":
            pulls.reverse()
        return self._page(pulls, self.documents.pull)

    def pull(self, number: str) -> Json:
        return self.documents.pull_in_detail(self._pull(number))

    def pull_files(self, number: str) -> list[Json]:
        return self._page(self._pull(number).files[:MAX_FILES], self.documents.file)

    def pull_commits(self, number: str) -> list[Json]:
        return self._page(self._pull(number).commits[:MAX_COMMITS], self.documents.commit)

    def events(self, number: str) -> list[Json]:
        return self._page(self._pull(number).events, self.documents.event)

    def comments(self, number: str | None) -> list[Json]:
        if number:
            find_issue(self.repo, number)
        since = self._since()
        comments = [comment for comment in self.repo.comments if comment.updated_at >= since
                    and number in (None, str(comment.number))]
        if self.query.get("sort") == "updated":
            comments.sort(key=lambda comment: comment.updated_at)
        if "sort" in self.query and self.query.get("direction", "desc") == "desc":
            comments.reverse()
        return self._page(comments, self.documents.comment)

    def comment(self, comment_id: str) -> Json:
        return self.documents.comment(find_comment(self.repo, comment_id))

    def issues(self) -> list[Json]:
        state, since = self.query.get("state", "open"), self._since()
        found: list[Issue | Pull] = [*self.repo.pulls.values()]
        found += self.repo.issues.values() if self.repo.has_issues else []
        found = [issue for issue in found if issue.updated_at >= since
                 and state in ("all", "closed" if issue.closed_at else "open")
                 and self.query.get("creator", issue.author) == issue.author]
        by_update = self.query.get("sort") == "updated"
        found.sort(key=lambda issue: issue.updated_at if by_update else issue.created_at)
        if self.query.get("direction", "desc") == "desc":
            found.reverse()
        return self._page(found, self.documents.issue)

    def issue(self, number: str) -> Json:
        return self.documents.issue(find_issue(self.repo, number))

    def permission(self, login: str) -> Json:
        role = self.repo.roles.get(login, "none" if self.repo.private else "read")
        return {"permission": {"maintain": "write", "triage": "read"}.get(role, role),
                "role_name": role, "user": self.documents.user(login)}

    def statuses(self, name: str) -> list[Json]:
        sha = self._commit(name, 404).sha
        return self._page([status for status in reversed(self.repo.statuses) if status.sha == sha],
                          self.documents.status)

    def advisories(self) -> list[Json]:
        """As an administrator sees them: drafts too."""
        return self._page([each for each in self.repo.advisories
                           if self.query.get("state", each["state"]) == each["state"]], dict)

    def branches(self) -> list[Json]:
        return self._page(sorted(self.repo.branches.items()), self.documents.branch_or_tag)

    def tags(self) -> list[Json]:
        return self._page(sorted(self.repo.tags.items(), reverse=True),
                          self.documents.branch_or_tag)

    def matching_refs(self, prefix: str) -> list[Json]:
        if not self.repo.branches:
            raise Refusal(409, "Git Repository is empty.")
        self.headers["X-Poll-Interval"] = "300"
        refs = {f"heads/{name}": commit for name, commit in self.repo.branches.items()}
        refs |= {f"tags/{name}": commit for name, commit in self.repo.tags.items()}
        return [self.documents.ref(entry) for entry in sorted(refs.items())
                if entry[0].startswith(prefix)]

    def commits(self) -> list[Json]:
        head = self._commit(self.query.get("sha", self.repo.default_branch), 404)
        since = self._since()
        until = from_iso(self.query.get("until", "9999-01-01T00:00:00Z"))
        return self._page([commit for commit in git.log(head) if since <= commit.date <= until],
                          self.documents.commit)

    def commit(self, name: str) -> Json:
        commit = self._commit(name, 422)
        files = self._page(commit.files[:MAX_FILES], self.documents.file, MAX_FILES_AT_ONCE)
        return {**self.documents.commit(commit), "files": files}

    def commit_pulls(self, name: str) -> list[Json]:
        commit = self._commit(name, 422)
        pulls = [pull for pull in self.repo.pulls.values()
                 if (pull.merged_at and commit in pull.landed)
                 or ((pull.merged_at or not pull.closed_at) and commit in pull.commits)]
        return self._page(pulls, self.documents.pull)

    def compare(self, base_name: str, head_name: str) -> Json:
        base, head = self._commit(base_name, 404), self._commit(head_name, 404)
        common = git.merge_base(base, head)
        if not common:
            raise Refusal(404, f"No common ancestor between {base_name} and {head_name}.")
        ahead, behind = git.ahead(base, head), git.ahead(head, base)
        if self.query.keys() & {"page", "per_page"}:
            commits = self._page(ahead, self.documents.commit, MAX_COMMITS)
        else:
            commits = [self.documents.commit(commit) for commit in ahead[-MAX_COMMITS:]]
        comparison = {
            "base_commit": self.documents.commit(base),
            "merge_base_commit": self.documents.commit(common),
            "status": (("identical", "behind"), ("ahead", "diverged"))[bool(ahead)][bool(behind)],
            "ahead_by": len(ahead), "behind_by": len(behind), "total_commits": len(ahead),
            "commits": commits}
        if self.query.get("page", "1") == "1":
            files = files_of(ahead)[:MAX_FILES_AT_ONCE]
            comparison["files"] = [self.documents.file(file) for file in files]
        return comparison


ROUTES: list[tuple[str, Callable[..., object]]] = [
    (r"", Routes.repository),
    (r"/pulls", Routes.pulls),
    (r"/pulls/(\d+)", Routes.pull),
    (r"/pulls/(\d+)/files", Routes.pull_files),
    (r"/pulls/(\d+)/commits", Routes.pull_commits),
    (r"/issues/(\d+)/events", Routes.events),
    (r"/issues(?:/(\d+))?/comments", Routes.comments),
    (r"/issues/comments/(\d+)", Routes.comment),
    (r"/issues", Routes.issues),
    (r"/issues/(\d+)", Routes.issue),
    (r"/collaborators/([^/]+)/permission", Routes.permission),
    (r"/security-advisories", Routes.advisories),
    (r"/branches", Routes.branches),
    (r"/tags", Routes.tags),
    (r"/git/matching-refs/(.*)", Routes.matching_refs),
    (r"/commits", Routes.commits),
    (r"/commits/(.+)/pulls", Routes.commit_pulls),
    (r"/commits/(.+)/statuses", Routes.statuses),
    (r"/commits/(.+)", Routes.commit),
    (r"/compare/(.+?)\.\.\.(.+)", Routes.compare),
]
