-- Format 1. Times are seconds since the Unix epoch. Read the views, not these tables: only the
-- views are a public interface.

---- Repositories, and how far each has been read -------------------------------------------------

CREATE TABLE repo (                      -- A repository that is or was in the config
    id INTEGER PRIMARY KEY,              -- our own key: a repository may never have been readable
    github_id INTEGER UNIQUE,            -- GitHub's key, which outlives a rename
    name TEXT NOT NULL COLLATE NOCASE,   -- owner/name, as GitHub last spelled it
    url TEXT,                            -- its web page
    default_branch TEXT,                 -- where changes land first
    tracked INTEGER NOT NULL DEFAULT 1,  -- 0 once it has left the config
    policy TEXT NOT NULL,                -- the policy in force, as JSON
    horizon INTEGER,                     -- how far back to read; set by the judge
    revision INTEGER NOT NULL DEFAULT 1, -- grows when a fact that matters or the policy changes
    judged_revision INTEGER,             -- the revision that the conclusions describe
    judged_rules INTEGER,                -- the version of the rules that drew them
    parsed_rules INTEGER,                -- and of those that `parsed` speaks of, in other tables
    judge_again_at INTEGER,              -- when time alone may change them, by GitHub's clock
    github_time INTEGER,                 -- GitHub's clock when the branches were last read
    last_success_at INTEGER,             -- how fresh the last complete poll is, by the local clock
    last_error TEXT,                     -- why the last poll failed; NULL after a success
    rate_limit INTEGER,                  -- requests an hour; NULL where GitHub sets no limit
    rate_remaining INTEGER,              -- how many were left after the last poll
    rate_reset_at INTEGER                -- when they are renewed
);

CREATE TABLE repo_name (                       -- Every name by which a repository is accepted
    name TEXT PRIMARY KEY COLLATE NOCASE,      -- owner/name: configured, current or former
    repo_id INTEGER NOT NULL REFERENCES repo   -- whose it is
) WITHOUT ROWID;
CREATE INDEX repo_name_by_repo ON repo_name (repo_id);

CREATE TABLE listing (                         -- Where the reading of one of GitHub's lists stands
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose list
    name TEXT NOT NULL,                        -- which list
    url TEXT,                                  -- the request that `etag` belongs to
    etag TEXT,                                 -- saved only together with the data that it covers
    newest INTEGER,                            -- every item updated up to this time is stored
    oldest INTEGER,                            -- and from this time on
    next_url TEXT,                             -- where an interrupted walk resumes
    walk_newest INTEGER,                       -- what `newest` becomes when that walk ends
    walk_oldest INTEGER,                       -- how far back that walk goes
    reconciled_at INTEGER,                     -- when all of it was last read, by GitHub's clock
    PRIMARY KEY (repo_id, name)
) WITHOUT ROWID;

---- Facts: what GitHub said ----------------------------------------------------------------------

CREATE TABLE ref (                             -- A branch or tag that exists now
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL CHECK (kind IN ('branch', 'tag')), -- which of the two
    name TEXT NOT NULL,                        -- without refs/heads/ or refs/tags/
    sha TEXT NOT NULL,                         -- the commit that it points at
    tag_sha TEXT,                              -- an annotated tag's own hash
    PRIMARY KEY (repo_id, kind, name)
) WITHOUT ROWID;

CREATE TABLE git_commit (                      -- A commit that was seen on a branch or under a tag
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    parents TEXT NOT NULL,                     -- their hashes in order, separated by spaces
    committed_at INTEGER NOT NULL,             -- the committer's date
    author TEXT,                               -- the account, or else the name
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    message TEXT NOT NULL,                     -- whole
    UNIQUE (repo_id, sha)
);
CREATE INDEX git_commit_unparsed ON git_commit (repo_id) WHERE NOT parsed;

CREATE TABLE history_gap (                     -- A commit that is known to exist, and not stored
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    child_at INTEGER NOT NULL,                 -- the date of its nearest descendants; 0 for a head
    pages_owed INTEGER NOT NULL,               -- how many pages to read from it, however old
    PRIMARY KEY (repo_id, sha)
) WITHOUT ROWID;

CREATE TABLE pull (                            -- A pull request, to any branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    number INTEGER NOT NULL,                   -- its number
    state TEXT NOT NULL CHECK (state IN ('open', 'merged', 'closed')), -- as GitHub shows it
    title TEXT NOT NULL,                       -- as last edited
    author TEXT,                               -- NULL for a deleted account
    base TEXT NOT NULL,                        -- the branch that it targets
    head TEXT NOT NULL,                        -- the branch that it comes from
    head_sha TEXT NOT NULL,                    -- its last commit
    merge_sha TEXT,                            -- the commit that merged it, if GitHub said
    labels TEXT NOT NULL,                      -- a JSON array of names
    milestone TEXT,                            -- its title
    created_at INTEGER NOT NULL,               -- when it was opened
    updated_at INTEGER NOT NULL,               -- GitHub's own watermark
    closed_at INTEGER,                         -- when it was closed or merged
    merged_at INTEGER,                         -- when it was merged
    url TEXT NOT NULL,                         -- its web page
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    body TEXT,                                 -- its description; last, as few queries read it
    UNIQUE (repo_id, number)
);
CREATE INDEX pull_unparsed ON pull (repo_id) WHERE NOT parsed;

CREATE TABLE pull_mark (                       -- A label or milestone that a PR has, or was seen with
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- on which PR
    kind TEXT NOT NULL CHECK (kind IN ('label', 'milestone')), -- which of the two
    name TEXT NOT NULL,                        -- as GitHub spelled it
    added_at INTEGER,                          -- the PR's updated_at then; NULL on a first import
    removed_at INTEGER,                        -- the PR's updated_at when it went; NULL while on
    missed_at INTEGER,                         -- the newest updated_at of any PR when we saw that
    PRIMARY KEY (repo_id, pr, kind, name)
) WITHOUT ROWID;

CREATE TABLE comment (                         -- A comment that may hold a backport command
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    id INTEGER NOT NULL,                       -- GitHub's key
    number INTEGER NOT NULL,                   -- the PR or issue that it is on
    author TEXT,                               -- NULL for a deleted account
    association TEXT NOT NULL,                 -- the author's standing: OWNER, MEMBER, NONE...
    created_at INTEGER NOT NULL,               -- when it was written
    body TEXT NOT NULL,                        -- as last edited
    UNIQUE (repo_id, id)
);

CREATE TABLE lookup (                          -- A fact that the judge asked for, and the outcome
    id INTEGER PRIMARY KEY,                    -- what its files and commits refer to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- what was asked: see model/need.h
    subject TEXT NOT NULL,                     -- about which PR, commit or branch
    version TEXT NOT NULL,                     -- in which state of it; '' if it cannot change
    outcome TEXT NOT NULL CHECK (outcome IN ('found', 'truncated', 'absent', 'failing')),
                                               -- truncated: past GitHub's cap; failing: ask again
    answer TEXT,                               -- merge-base, merge-event: a hash;
                                               -- commit-pulls: numbers, separated by spaces
    answer_at INTEGER,                         -- merge-base: that commit's date
    tries INTEGER NOT NULL DEFAULT 1,          -- how many polls have asked
    retry_at INTEGER,                          -- when an absence is worth checking again
    UNIQUE (repo_id, kind, subject)
);
CREATE INDEX lookup_retry ON lookup (repo_id, retry_at) WHERE retry_at IS NOT NULL;

CREATE TABLE fingerprint (                     -- One file of a PR's or a commit's patch
    lookup_id INTEGER NOT NULL REFERENCES lookup ON DELETE CASCADE, -- which patch
    path TEXT NOT NULL,                        -- after the change
    previous_path TEXT,                        -- before it, if renamed
    visible INTEGER NOT NULL,                  -- 0: no lines were shown; the blob id stands in
    lines BLOB NOT NULL,                       -- ascending 64-bit hashes, little-endian
    UNIQUE (lookup_id, path)
);

CREATE TABLE pull_commit (                     -- A PR's own commit, before any squash or rebase
    lookup_id INTEGER NOT NULL REFERENCES lookup ON DELETE CASCADE, -- which PR's list
    position INTEGER NOT NULL,                 -- from 0, oldest first
    sha TEXT NOT NULL,                         -- its hash
    is_merge INTEGER NOT NULL,                 -- 1 if it has several parents
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    message TEXT NOT NULL,                     -- whole
    UNIQUE (lookup_id, position)
);
CREATE INDEX pull_commit_unparsed ON pull_commit (lookup_id) WHERE NOT parsed;

---- Conclusions: rebuilt from the facts, the policy and the decisions ----------------------------

CREATE TABLE reference (                       -- A PR, issue or commit that a text names
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose text
    from_pr INTEGER,                           -- the PR; NULL for a commit of `git_commit`
    from_sha TEXT,                             -- the commit; NULL for a title, body or head branch
    to_repo TEXT,                              -- NULL for the same repository
    to_number INTEGER,                         -- the PR or issue that is named
    to_sha TEXT,                               -- or the commit, perhaps abbreviated
    kind TEXT NOT NULL,                        -- backport, revert, fixes, followup or mention
    form TEXT NOT NULL,                        -- plain, suffix, landing or forward-port
    found_in TEXT NOT NULL,                    -- title, body, head or commit
    partial INTEGER NOT NULL,                  -- 1 if the text speaks of a part of it
    tentative INTEGER NOT NULL,                -- 1 if only the context makes it a claim
    excerpt TEXT NOT NULL                      -- the words that said so
);
CREATE INDEX reference_by_origin ON reference (repo_id, from_pr, from_sha);

CREATE TABLE branch (                          -- A release branch that is or was tracked
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    name TEXT NOT NULL,                        -- its name
    status TEXT NOT NULL,                      -- active, retired or deleted
    tracked INTEGER NOT NULL,                  -- 0 once no rule matches it; it counts as retired
    rank INTEGER NOT NULL,                     -- 0 for the highest version
    rule TEXT NOT NULL,                        -- the rule that applies, in words
    cut_sha TEXT,                              -- where it left the default branch, if known
    cut_at INTEGER,                            -- that commit's date
    head_sha TEXT NOT NULL,                    -- the commit that the conclusions describe
    head_at INTEGER,                           -- that commit's date
    PRIMARY KEY (repo_id, name)
) WITHOUT ROWID;

CREATE TABLE branch_commit (                   -- A commit that a release branch gained after its cut
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    branch TEXT NOT NULL,                      -- on which branch
    pr INTEGER,                                -- the PR that brought it; NULL for a direct push
    unexplained INTEGER NOT NULL,              -- 1 if it stands for a change with no known source
    PRIMARY KEY (repo_id, sha, branch)
) WITHOUT ROWID;

CREATE TABLE landing (                         -- How a PR reached the default branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- which PR
    sha TEXT,                                  -- its last or only commit there, if known
    merged_at INTEGER NOT NULL,                -- when; for a PR landed by a push, the commit's date
    position INTEGER NOT NULL,                 -- its place in merge order; 0 before the horizon
    pick TEXT,                                 -- the arguments of `git cherry-pick -x` that copy it
    released_in TEXT,                          -- the nearest tag that holds it
    inherited_by TEXT NOT NULL,                -- a JSON array of the branches that descend from it
    PRIMARY KEY (repo_id, pr)
) WITHOUT ROWID;

CREATE TABLE link (                            -- A change that carries a PR, or seemed to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    source_pr INTEGER NOT NULL,                -- the PR that is carried
    branch TEXT NOT NULL,                      -- to which branch
    carrier TEXT NOT NULL,                     -- by which change: a PR's number, or else a hash
    backport_pr INTEGER,                       -- that PR; NULL for a direct push
    backport_sha TEXT,                         -- its commit; NULL unless it was merged
    backported_at INTEGER,                     -- when it reached the branch
    status TEXT NOT NULL,                      -- landed, open, likely, reverted, abandoned,
                                               -- contradicted or rejected
    evidence TEXT NOT NULL,                    -- manual, trailer, declared, title or content
    partial INTEGER NOT NULL,                  -- 1 if it carries only a part
    detail TEXT NOT NULL,                      -- the evidence, in words
    PRIMARY KEY (repo_id, source_pr, branch, carrier)
) WITHOUT ROWID;

CREATE TABLE verdict (                         -- Where one PR stands on one branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- which PR
    branch TEXT NOT NULL,                      -- on which branch
    state TEXT NOT NULL,                       -- done, inherited, waived, pending, reverted,
                                               -- likely, missing, withdrawn or candidate
    blocking INTEGER NOT NULL,                 -- 1 if it blocks a release
    wanted INTEGER NOT NULL,                   -- 1 while a rule asks for it
    wanted_by TEXT,                            -- the rule that asks or asked
    wanted_at INTEGER,                         -- since when
    wanted_because TEXT,                       -- that rule's reason, in words
    evidence TEXT,                             -- of the carrier that the row describes
    partial INTEGER NOT NULL,                  -- 1 if only a part came
    backport_pr INTEGER,                       -- that carrier; NULL for a direct push
    backport_sha TEXT,                         -- its commit
    backported_at INTEGER,                     -- when it reached the branch
    released_in TEXT,                          -- the nearest tag that holds it
    note TEXT,                                 -- what else a person needs to know, in words
    PRIMARY KEY (repo_id, pr, branch)
) WITHOUT ROWID;
CREATE INDEX verdict_by_state ON verdict (state, repo_id, branch);
CREATE INDEX verdict_blocking ON verdict (repo_id, branch) WHERE blocking;

CREATE TABLE loose_request (                   -- A request that has no row in `verdict`
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- unmerged: the PR is still open;
                                               -- stray: no tracked branch has that name
    branch TEXT NOT NULL,                      -- the branch that it asks for
    pr INTEGER NOT NULL,                       -- the PR
    because TEXT NOT NULL,                     -- the request, in words
    PRIMARY KEY (repo_id, kind, branch, pr)
) WITHOUT ROWID;

CREATE TABLE concern (                         -- Something that deserves an alert, now or later
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- about which PR
    branch TEXT NOT NULL,                      -- on which branch
    kind TEXT NOT NULL,                        -- the alert's kind
    due_at INTEGER NOT NULL,                   -- when it opens, by GitHub's clock
    message TEXT NOT NULL,                     -- the alert's text
    PRIMARY KEY (repo_id, pr, branch, kind)
) WITHOUT ROWID;

---- Records: these cannot be rebuilt, and are never dropped --------------------------------------

CREATE TABLE decision (                        -- What a person decided; later ones overrule earlier
    id INTEGER PRIMARY KEY,                    -- in the order in which they were made
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- about which PR
    branch TEXT NOT NULL,                      -- on which branch
    kind TEXT NOT NULL CHECK (kind IN ('waive', 'link', 'unlink')), -- the command
    target TEXT,                               -- link, unlink: a PR's number, or a whole hash
    reason TEXT,                               -- why
    decided_by TEXT NOT NULL,                  -- who
    decided_at INTEGER NOT NULL,               -- when, by the local clock
    forgotten_by TEXT,                         -- who took it back
    forgotten_at INTEGER                       -- when; NULL while it is in force
);
CREATE INDEX decision_by_pull ON decision (repo_id, pr, branch);

CREATE TABLE state_change (                    -- One change of a verdict's state
    id INTEGER PRIMARY KEY,                    -- in the order in which they happened
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- which PR
    branch TEXT NOT NULL,                      -- on which branch
    old_state TEXT,                            -- NULL when the row appeared
    new_state TEXT,                            -- NULL when it went
    changed_at INTEGER NOT NULL                -- when we saw it, by GitHub's clock
);
CREATE INDEX state_change_by_pull ON state_change (repo_id, pr, branch);

CREATE TABLE alert (                           -- Something that a person should look at
    id INTEGER PRIMARY KEY,                    -- grows, so that a script can ask for the new ones
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- missing, likely, stalled, reverted, contradicted,
                                               -- source-unmerged or sync
    pr INTEGER,                                -- about which PR; NULL for sync
    branch TEXT,                               -- on which branch; NULL for sync
    message TEXT NOT NULL,                     -- one line, without the kind
    opened_at INTEGER NOT NULL,                -- by GitHub's clock, where it is known
    resolved_at INTEGER,                       -- NULL while it is open
    resolution TEXT,                           -- why: the new state, retired, deleted, untracked...
    opening_logged INTEGER NOT NULL DEFAULT 0, -- 1 once the log has been told
    resolution_logged INTEGER NOT NULL DEFAULT 0 -- likewise
);
CREATE UNIQUE INDEX alert_open ON alert (repo_id, pr, branch, kind) WHERE resolved_at IS NULL;
CREATE INDEX alert_unlogged ON alert (repo_id)
    WHERE NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged);
