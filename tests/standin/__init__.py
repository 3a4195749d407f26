"""A stand-in for GitHub's REST API on loopback, and a builder of repositories for it to serve."""
from standin.clock import Clock, iso
from standin.git import Change, Commit
from standin.github import GitHub, Hold, RateLimit
from standin.messages import Reply, Request
from standin.patches import File, binary, create, delete, edit, inverse, invent, rename
from standin.pulls import Comment, Pull
from standin.repository import Repository

__all__ = [
    "Change", "Clock", "Comment", "Commit", "File", "GitHub", "Hold", "Pull", "RateLimit", "Reply",
    "Repository", "Request", "binary", "create", "delete", "edit", "invent", "inverse", "iso",
    "rename",
]
