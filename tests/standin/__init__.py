"""A stand-in for GitHub's REST API on loopback, and a builder of repositories for it to serve."""
from standin.clock import Clock, iso
from standin.git import Change, Commit
from standin.github import ACTIONS, GitHub, Hold
from standin.issues import Comment, Issue, Status
from standin.messages import RateLimit, Reply, Request
from standin.patches import File, binary, create, delete, edit, inverse, invent, rename
from standin.pulls import Pull
from standin.repository import Repository

__all__ = [
    "ACTIONS", "Change", "Clock", "Comment", "Commit", "File", "GitHub", "Hold", "Issue", "Pull",
    "RateLimit", "Reply", "Repository", "Request", "Status", "binary", "create", "delete", "edit",
    "invent", "inverse", "iso", "rename",
]
