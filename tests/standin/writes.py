"""The endpoints under one repository that write, with GitHub's refusals and caps."""
import re
from collections.abc import Callable

from standin.documents import Documents
from standin.issues import Status
from standin.messages import Refusal, Reply, Request
from standin.routes import find_comment, find_issue

LONGEST = {"title": 256, "body": 65536, "description": 140}
MAX_STATUSES = 1000
REACTIONS = {"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}


class Writes:
    """Answers one request, which `login` has sent."""

    def __init__(self, documents: Documents, request: Request, login: str) -> None:
        self.documents = documents
        self.repo = documents.repo
        self.request = request
        self.login = login
        try:
            self.fields: dict[str, str] = request.json
        except ValueError:
            raise Refusal(400, "Problems parsing JSON") from None

    def answer(self, path: str) -> Reply:
        """`path` is what follows /repos/OWNER/NAME."""
        for method, pattern, route in ROUTES:
            if method == self.request.method and (match := re.fullmatch(pattern, path)):
                if self.repo.archived:
                    raise Refusal(403, "Repository was archived so is read-only.")
                self._require(all(len(self.fields.get(name, "")) <= most
                                  for name, most in LONGEST.items()))
                return route(self, *match.groups())
        raise Refusal()

    @staticmethod
    def _require(condition: object) -> None:
        if not condition:
            raise Refusal(422, "Validation Failed")

    def create_comment(self, number: str) -> Reply:
        issue = find_issue(self.repo, number)
        if issue.locked:
            raise Refusal(403, "Unable to create comment because issue is locked.")
        self._require(self.fields.get("body"))
        issue.edit()
        comment = self.repo.comment(issue.number, self.fields["body"], author=self.login)
        return Reply.of(self.documents.comment(comment), 201)

    def edit_comment(self, comment_id: str) -> Reply:
        comment = find_comment(self.repo, comment_id)
        self._require(self.fields.get("body"))
        comment.edit(self.fields["body"])
        return Reply.of(self.documents.comment(comment))

    def react(self, comment_id: str) -> Reply:
        comment, content = find_comment(self.repo, comment_id), self.fields.get("content", "")
        if find_issue(self.repo, str(comment.number)).locked:
            raise Refusal(403, "Issue is locked")
        self._require(content in REACTIONS)
        status = 200 if content in comment.reactions else 201
        comment.reactions.add(content)
        return Reply.of({"content": content, "user": self.documents.user(self.login)}, status)

    def create_issue(self) -> Reply:
        if not self.repo.has_issues:
            raise Refusal(410, "Issues are disabled for this repo")
        self._require(self.fields.get("title"))
        issue = self.repo.open_issue(self.fields["title"], body=self.fields.get("body"),
                                     author=self.login)
        return Reply.of(self.documents.issue(issue), 201)

    def edit_issue(self, number: str) -> Reply:
        issue = find_issue(self.repo, number)
        issue.edit(**{name: self.fields[name] for name in ("title", "body") if name in self.fields})
        if "state" in self.fields:
            issue.closed_at = issue.updated_at if self.fields["state"] == "closed" else None
        return Reply.of(self.documents.issue(issue))

    def create_status(self, sha: str) -> Reply:
        fields, context = self.fields, self.fields.get("context", "default")
        earlier = [each for each in self.repo.statuses
                   if each.sha == sha and each.context.lower() == context.lower()]
        self._require(sha in self.repo.commits and len(earlier) < MAX_STATUSES
                      and fields.get("state") in ("success", "failure", "pending", "error"))
        self.repo.statuses.append(Status(sha, context, fields["state"], fields.get("description"),
                                         fields.get("target_url"), self.login, self.repo.clock.now))
        return Reply.of(self.documents.status(self.repo.statuses[-1]), 201)


ROUTES: list[tuple[str, str, Callable[..., Reply]]] = [
    ("POST", r"/issues/(\d+)/comments", Writes.create_comment),
    ("PATCH", r"/issues/comments/(\d+)", Writes.edit_comment),
    ("POST", r"/issues/comments/(\d+)/reactions", Writes.react),
    ("POST", r"/issues", Writes.create_issue),
    ("PATCH", r"/issues/(\d+)", Writes.edit_issue),
    ("POST", r"/statuses/(\w+)", Writes.create_status),
]
