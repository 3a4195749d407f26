-- The tables of format 3, each with its indexes and triggers. Times are seconds since
-- the Unix epoch. The views, which alone are public, are in views.sql.
-- `make schema` writes this file from the migrations. It is for reading, and is never run.

CREATE TABLE repo (                            -- A repository that is or was in the config
    id INTEGER PRIMARY KEY,                    -- our own key: a repository may never have been
                                               -- readable
    github_id INTEGER UNIQUE,                  -- GitHub's key, which outlives a rename
    name TEXT NOT NULL COLLATE NOCASE,         -- owner/name, as GitHub last spelled it
    url TEXT,                                  -- its web page
    default_branch TEXT,                       -- where changes land first
    tracked INTEGER NOT NULL DEFAULT 1,        -- 0 once it has left the config
    policy TEXT NOT NULL,                      -- the policy in force, as JSON
    read_since INTEGER,                        -- how far back to read; set by the judge
    revision INTEGER NOT NULL DEFAULT 1,       -- grows when a fact that matters or the policy
                                               -- changes
    analysed_revision INTEGER,                 -- the revision that the conclusions describe
    analysed_rules INTEGER,                    -- the version of the rules that drew them
    parsed_rules INTEGER,                      -- and of those that `parsed` speaks of, in other
                                               -- tables
    analyse_again_at INTEGER,                  -- when time alone may change them, by GitHub's clock
    github_time INTEGER,                       -- GitHub's clock when the branches were last read
    last_success_at INTEGER,                   -- how fresh the last complete poll is, by the local
                                               -- clock
    last_error TEXT,                           -- why the last poll failed; NULL after a success
    rate_limit INTEGER,                        -- requests an hour; NULL where GitHub sets no limit
    rate_remaining INTEGER,                    -- how many were left after the last poll
    rate_reset_at INTEGER,                     -- when they are renewed
    has_mirror INTEGER NOT NULL DEFAULT 0,     -- 1 while it has every head
    clone_url TEXT,                            -- where git fetches it from
    is_archived INTEGER NOT NULL DEFAULT 0,    -- 1 while it is read-only
    has_issues INTEGER NOT NULL DEFAULT 1,     -- 0 while switched off
    has_pulls INTEGER NOT NULL DEFAULT 1,      -- likewise, for PRs
    is_private INTEGER NOT NULL DEFAULT 0,     -- 1 if only members read it
    issues_due_at INTEGER,                     -- while GitHub refuses them: when to ask again
    quiet_until INTEGER,                       -- till then, a poll may only watch for a change
    overdue_at INTEGER                         -- by when the daemon should have polled it again
);
CREATE TRIGGER analysis_revives_commands AFTER UPDATE OF analysed_revision ON repo BEGIN
    UPDATE command SET is_unread = 1 WHERE repo_id = new.id AND refused <> '';
END;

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

CREATE TABLE ref (                             -- A branch or tag that exists now
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL CHECK (kind IN ('branch', 'tag')), -- which of the two
    name TEXT NOT NULL,                        -- without refs/heads/ or refs/tags/
    sha TEXT NOT NULL,                         -- the commit that it points at
    tag_sha TEXT,                              -- an annotated tag's own hash
    seen_at INTEGER,                           -- when it was first read at this commit
    PRIMARY KEY (repo_id, kind, name)
) WITHOUT ROWID;
CREATE TRIGGER tag_outdates_advisories AFTER INSERT ON ref WHEN new.kind = 'tag' BEGIN
    UPDATE listing SET reconciled_at = NULL WHERE repo_id = new.repo_id AND name = 'advisories';
END;

CREATE TABLE git_commit (                      -- A commit that was seen on a branch or under a tag
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    parents TEXT NOT NULL,                     -- their hashes in order, separated by spaces
    committed_at INTEGER NOT NULL,             -- the committer's date
    author TEXT,                               -- the account, or else the name
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    message TEXT NOT NULL,                     -- whole
    title_key TEXT,                            -- as in `pull`
    request_text TEXT,                         -- as in `pull`
    advisories TEXT,                           -- as in `pull`
    UNIQUE (repo_id, sha)
);
CREATE INDEX git_commit_unparsed ON git_commit (repo_id) WHERE NOT parsed;
CREATE INDEX git_commit_by_repo ON git_commit (repo_id);
CREATE INDEX git_commit_by_second_parent ON git_commit (repo_id, substr(parents, 42))
    WHERE length(parents) = 81;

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
    assignees TEXT NOT NULL DEFAULT '[]',      -- a JSON array of logins
    title_key TEXT,                            -- once parsed: the title without what backports add
    request_text TEXT,                         -- once parsed: the lines that may ask for one
    advisories TEXT,                           -- once parsed: the ids that it says it fixes
    UNIQUE (repo_id, number)
);
CREATE INDEX pull_unparsed ON pull (repo_id) WHERE NOT parsed;
CREATE TRIGGER pull_is_a_change AFTER INSERT ON pull BEGIN
    INSERT INTO change (repo_id, pr) VALUES (new.repo_id, new.number) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER edit_outdates_score AFTER UPDATE OF title, body, labels ON pull
WHEN (old.title, old.body, old.labels) IS NOT (new.title, new.body, new.labels) BEGIN
    UPDATE score SET is_stale = 1
    WHERE change_id = (SELECT id FROM change WHERE repo_id = new.repo_id AND pr = new.number);
END;
CREATE INDEX pull_without_body ON pull (repo_id, number, state, title, base, head, head_sha, author,
    merge_sha, created_at, closed_at, merged_at, title_key, request_text, advisories);

CREATE TABLE pull_mark (                       -- A label or milestone that a PR has, or was seen
                                               -- with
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
    may_write INTEGER,                         -- its author, then; NULL if we cannot see that
    UNIQUE (repo_id, id)
);
CREATE TRIGGER command_is_written AFTER INSERT ON comment WHEN new.body LIKE '%/backportd%' BEGIN
    INSERT INTO command (repo_id, comment_id) VALUES (new.repo_id, new.id)
    ON CONFLICT DO UPDATE SET is_unread = 1;
END;
CREATE TRIGGER command_is_edited AFTER UPDATE OF body ON comment
WHEN new.body LIKE '%/backportd%' OR old.body LIKE '%/backportd%' BEGIN
    INSERT INTO command (repo_id, comment_id) VALUES (new.repo_id, new.id)
    ON CONFLICT DO UPDATE SET is_unread = 1;
END;
CREATE TRIGGER command_is_gone AFTER DELETE ON comment BEGIN
    UPDATE command SET is_unread = 1 WHERE repo_id = old.repo_id AND comment_id = old.id;
END;

CREATE TABLE lookup (                          -- A fact that the judge asked for, and the outcome
    id INTEGER PRIMARY KEY,                    -- what its files and commits refer to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- what was asked: see model/need.h
    subject TEXT NOT NULL,                     -- about which PR, commit or branch
    version TEXT NOT NULL,                     -- in which state of it; '' if it cannot change
    outcome TEXT NOT NULL CHECK (outcome IN ('found', 'truncated', 'absent', 'failing')), -- truncated: past GitHub's cap; failing: ask again
    answer TEXT,                               -- merge-base, merge-event: a hash; commit-pulls:
                                               -- numbers, separated by spaces
    answer_at INTEGER,                         -- merge-base: that commit's date
    tries INTEGER NOT NULL DEFAULT 1,          -- how many polls have asked
    retry_at INTEGER,                          -- when an absence is worth checking again
    saved_at INTEGER,                          -- when it got this outcome; NULL if in format 2
    UNIQUE (repo_id, kind, subject)
);
CREATE INDEX lookup_retry ON lookup (repo_id, retry_at) WHERE retry_at IS NOT NULL;
CREATE INDEX lookup_absent ON lookup (repo_id, saved_at) WHERE outcome = 'absent';

CREATE TABLE fingerprint (                     -- One file of a PR's or a commit's patch
    lookup_id INTEGER NOT NULL REFERENCES lookup ON DELETE CASCADE, -- which patch
    path TEXT NOT NULL,                        -- after the change
    previous_path TEXT,                        -- before it, if renamed
    visible INTEGER NOT NULL,                  -- 0: no lines were shown; the blob id stands in
    lines BLOB NOT NULL,                       -- ascending 64-bit hashes, little-endian
    is_new INTEGER NOT NULL DEFAULT 0,         -- 1 if it adds the file
    places BLOB,                               -- 32-bit words, little-endian: see patch/places.h
    is_deleted INTEGER NOT NULL DEFAULT 0,     -- 1 if the file goes
    UNIQUE (lookup_id, path)
);
CREATE TRIGGER patch_outdates_score AFTER INSERT ON fingerprint BEGIN
    UPDATE score SET is_stale = 1
    WHERE NOT is_stale AND change_id IN (
        SELECT c.id FROM lookup l JOIN change c ON c.repo_id = l.repo_id AND c.pr = CAST(l.subject AS INTEGER)
        WHERE l.id = new.lookup_id AND l.kind = 'pull-files'
        UNION ALL
        SELECT c.id FROM lookup l JOIN change c ON c.repo_id = l.repo_id AND c.sha = l.subject
        WHERE l.id = new.lookup_id);
END;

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
CREATE INDEX reference_by_repo ON reference (repo_id);
CREATE INDEX reference_by_target ON reference (repo_id, to_number, to_sha);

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
    is_default INTEGER NOT NULL DEFAULT 0,     -- 1 for the default branch
    flows_into TEXT,                           -- the branch that it is merged up into
    backports INTEGER NOT NULL DEFAULT 0,      -- how many it has had, up to 50
    requested INTEGER NOT NULL DEFAULT 0,      -- of those, how many had a request
    only_security INTEGER NOT NULL DEFAULT 0,  -- 1 if its rule says so
    PRIMARY KEY (repo_id, name)
) WITHOUT ROWID;

CREATE TABLE issue (                           -- An issue that has a label or a milestone
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    number INTEGER NOT NULL,                   -- its number
    labels TEXT NOT NULL,                      -- a JSON array of names
    milestone TEXT,                            -- its title
    marked_at INTEGER,                         -- its updated_at when those last changed; NULL on a
                                               -- first import
    requested TEXT,                            -- the numbers and hashes that it asks to backport
    mentioned TEXT,                            -- the others in its text; both with spaces between
    is_declined INTEGER NOT NULL DEFAULT 0,    -- 1 if closed as not planned
    PRIMARY KEY (repo_id, number)
) WITHOUT ROWID;

CREATE TABLE change (                          -- A PR, or a commit that belongs to none
    id INTEGER PRIMARY KEY,                    -- stable: conclusions and records point at it
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER,                                -- the PR's number
    sha TEXT,                                  -- or the commit's hash
    CHECK ((pr IS NULL) <> (sha IS NULL)),
    UNIQUE (repo_id, pr),
    UNIQUE (repo_id, sha)
);

CREATE TABLE branch_commit (                   -- A commit that a release branch gained after its
                                               -- cut, or that was merged from one into the default
                                               -- branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    branch TEXT NOT NULL,                      -- on which branch
    change_id INTEGER REFERENCES change,       -- what brought it; NULL for a default branch's
                                               -- commit
    is_last INTEGER NOT NULL,                  -- 1 for that change's last commit, which stands for
                                               -- it
    role TEXT,                                 -- of that change here: backport, own, chore (a
                                               -- version bump, release notes), revert or merge
    unexplained INTEGER NOT NULL,              -- 1 if it stands for a change with no known source
    released_in TEXT,                          -- the nearest tag that holds that change
    PRIMARY KEY (repo_id, sha, branch)
) WITHOUT ROWID;

CREATE TABLE landing (                         -- Where and how a change first reached a tracked
                                               -- branch
    change_id INTEGER PRIMARY KEY REFERENCES change, -- which change
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    branch TEXT NOT NULL,                      -- which branch
    role TEXT NOT NULL,                        -- as in `branch_commit`; on the default branch, own
                                               -- or merge
    sha TEXT,                                  -- its last or only commit there, if known
    merged_at INTEGER NOT NULL,                -- when; for a push, the commit's date
    position INTEGER NOT NULL,                 -- its place on that branch; 0 before what was read
    pick TEXT,                                 -- the arguments of `git cherry-pick -x` that copy it
    released_in TEXT,                          -- the nearest tag that holds it there
    inherited_by TEXT NOT NULL,                -- a JSON array of the other branches that descend
                                               -- from it
    compared INTEGER NOT NULL,                 -- 1 if its patch was held against the branches
    reverted INTEGER NOT NULL,                 -- 1 while a revert keeps it out of that branch
    digest INTEGER NOT NULL,                   -- of this row, to tell cheaply that it is unchanged
    title TEXT,                                -- of a merge with no PR: its first commit's subject
    lost_in TEXT                               -- JSON: by branch, the first tag without it, or ''
);
CREATE INDEX landing_by_sha ON landing (repo_id, sha);
CREATE INDEX landing_by_role ON landing (repo_id, role, digest);

CREATE TABLE pull_landing (                    -- A commit that a PR brought, other than its last
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    change_id INTEGER NOT NULL REFERENCES change, -- the PR
    PRIMARY KEY (repo_id, sha)
) WITHOUT ROWID;

CREATE TABLE release (                         -- A tag with a version in its name, on a tracked
                                               -- branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    tag TEXT NOT NULL,                         -- its name
    branch TEXT NOT NULL,                      -- the branch that it releases
    sha TEXT NOT NULL,                         -- its commit
    released_at INTEGER NOT NULL,              -- that commit's date
    is_final INTEGER NOT NULL,                 -- 0 for a release candidate, a beta and their like
    position INTEGER NOT NULL,                 -- its place among all releases, by version
    PRIMARY KEY (repo_id, tag)
) WITHOUT ROWID;

CREATE TABLE link (                            -- A change that carries another to a branch, or
                                               -- seemed to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    source_id INTEGER NOT NULL REFERENCES change, -- what is carried
    branch TEXT NOT NULL,                      -- to which branch
    backport_id INTEGER NOT NULL REFERENCES change, -- by what
    backport_sha TEXT,                         -- its last commit there; NULL unless it has landed
    backported_at INTEGER,                     -- when it reached the branch
    status TEXT NOT NULL,                      -- landed, open, likely, reverted, abandoned,
                                               -- contradicted or rejected
    rule TEXT,                                 -- the rule that set the status: see
                                               -- model/link_rule.h
    evidence TEXT NOT NULL,                    -- manual, trailer, declared, title or content
    partial INTEGER NOT NULL,                  -- 1 if it carries only a part
    left_out TEXT,                             -- then, a JSON array of the files of code that it
                                               -- lacks
    detail TEXT NOT NULL,                      -- the evidence, in words
    reverted_at INTEGER,                       -- when a revert took it out of the branch again
    fidelity TEXT,                             -- identical, adapted or incomplete; NULL if not
                                               -- compared
    difference TEXT,                           -- where it is adapted, or what it lacks, in words
    review TEXT,                               -- of an open backport: failure, pending or success
    PRIMARY KEY (repo_id, source_id, branch, backport_id)
) WITHOUT ROWID;

CREATE TABLE verdict (                         -- Where one change stands on one branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    state TEXT NOT NULL,                       -- done, inherited, waived, pending, reverted,
                                               -- likely, missing, withdrawn or candidate
    blocking INTEGER NOT NULL,                 -- 1 if it blocks a release
    wanted INTEGER NOT NULL,                   -- 1 while a rule asks for it
    wanted_by TEXT,                            -- the rule that asks or asked
    wanted_at INTEGER,                         -- since when
    wanted_because TEXT,                       -- that rule's reason, in words
    evidence TEXT,                             -- of the backport that the row describes, or `tree`
    partial INTEGER NOT NULL,                  -- 1 if only a part came
    left_out TEXT,                             -- then, a JSON array of the files of code that did
                                               -- not
    backport_id INTEGER REFERENCES change,     -- that backport
    backport_sha TEXT,                         -- its commit
    backported_at INTEGER,                     -- when it reached the branch
    released_in TEXT,                          -- the nearest tag that holds it
    merge_from TEXT,                           -- the branch whose merge would bring it, in place of
                                               -- a pick
    open_revert INTEGER,                       -- the number of an open PR that would take it out
                                               -- again
    applies TEXT,                              -- with a mirror, for what is absent: clean or
                                               -- conflict
    note TEXT,                                 -- what else a person needs to know, in words
    fidelity TEXT,                             -- as in `link`
    difference TEXT,                           -- likewise
    is_rewritten INTEGER NOT NULL DEFAULT 0,   -- 1 if no line is the source's
    lacking_lines TEXT,                        -- their keys, by which a mirror finds their text
    arrived_at INTEGER,                        -- done, inherited: since when; NULL for the cut
    is_quiet INTEGER NOT NULL DEFAULT 0,       -- 1 if no post may name it
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;
CREATE INDEX verdict_conflicting ON verdict (repo_id, branch) WHERE applies = 'conflict';
CREATE INDEX verdict_by_state ON verdict (state, repo_id, branch);
CREATE INDEX verdict_blocking ON verdict (repo_id, branch) WHERE blocking;

CREATE TABLE loose_request (                   -- A request that has no row in `verdict`
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- unmerged: the PR is still open; stray: no tracked
                                               -- branch has that name; ignored: a usual label,
                                               -- which `labels` switches off; unclear: it speaks of
                                               -- backports, and is not understood
    branch TEXT NOT NULL,                      -- the branch that it asks for; '' if unclear
    change_id INTEGER NOT NULL REFERENCES change, -- what it is on
    because TEXT NOT NULL,                     -- the request, in words
    PRIMARY KEY (repo_id, kind, branch, change_id)
) WITHOUT ROWID;

CREATE TABLE pending_alert (                   -- Something that deserves an alert, now or later
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL,                -- about which change; 0 for a whole branch
    branch TEXT NOT NULL,                      -- on which branch
    kind TEXT NOT NULL,                        -- the alert's kind
    due_at INTEGER NOT NULL,                   -- when it opens, by GitHub's clock
    message TEXT NOT NULL,                     -- the alert's text
    is_urgent INTEGER NOT NULL DEFAULT 0,      -- 1 for a security fix
    PRIMARY KEY (repo_id, change_id, branch, kind)
) WITHOUT ROWID;

CREATE TABLE request (                         -- The last request that was seen for a change on a
                                               -- branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- for which change
    branch TEXT NOT NULL,                      -- on which branch
    wanted_by TEXT NOT NULL,                   -- the rule that asked
    origin TEXT,                               -- the label or milestone, or the comment's id
    is_candidate INTEGER NOT NULL,             -- 1 if it only offered the change
    wanted_at INTEGER,                         -- since when
    because TEXT NOT NULL,                     -- the reason, in words
    in_force INTEGER NOT NULL,                 -- 0 once it has gone away
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;

CREATE TABLE decision (                        -- What a person decided; later ones overrule earlier
    id INTEGER PRIMARY KEY,                    -- in the order in which they were recorded
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- about which change
    branch TEXT NOT NULL,                      -- on which branch
    kind TEXT NOT NULL CHECK (kind IN ('waive', 'link', 'unlink', 'want', 'defer')), -- the command
    target TEXT,                               -- link, unlink: a PR's number, or a whole hash
    after_tag TEXT,                            -- defer: the branch's last final release until then
    reason TEXT,                               -- why
    decided_by TEXT NOT NULL,                  -- who
    decided_at INTEGER NOT NULL,               -- when; decisions apply in this order, then by id
    comment_id INTEGER,                        -- the comment that made it; NULL for the command
                                               -- line
    forgotten_by TEXT,                         -- who took it back
    forgotten_at INTEGER,                      -- when; NULL unless someone did
    forgotten_in INTEGER,                      -- in which comment; NULL for the command line
    edited_out INTEGER NOT NULL DEFAULT 0,     -- 1 once its own comment is changed or deleted
    lapsed_with TEXT,                          -- defer: the release that ended it
    lapsed_at INTEGER                          -- when we saw that; NULL until then
);
CREATE INDEX decision_by_change ON decision (repo_id, change_id, branch);

CREATE TABLE state_change (                    -- One change of a verdict's state
    id INTEGER PRIMARY KEY,                    -- in the order in which they happened
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    old_state TEXT,                            -- NULL when the row appeared
    new_state TEXT,                            -- NULL when it went
    changed_at INTEGER NOT NULL                -- when we saw it, by GitHub's clock
);
CREATE INDEX state_change_by_change ON state_change (repo_id, change_id, branch);

CREATE TABLE alert (                           -- Something that a person should look at
    id INTEGER PRIMARY KEY,                    -- grows, so that a script can ask for the new ones
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- missing, likely, partial, stalled, reverted,
                                               -- contradicted, source-unmerged, unmerged, sync or
                                               -- publish
    change_id INTEGER REFERENCES change,       -- about which change; NULL for the last three kinds
    branch TEXT,                               -- on which branch; NULL for the last two
    message TEXT NOT NULL,                     -- one line, without the kind
    opened_at INTEGER NOT NULL,                -- by GitHub's clock, where it is known
    resolved_at INTEGER,                       -- NULL while it is open
    resolution TEXT,                           -- why: the new state, retired, deleted, untracked...
    opening_logged INTEGER NOT NULL DEFAULT 0, -- 1 once the log has been told
    resolution_logged INTEGER NOT NULL DEFAULT 0, -- likewise
    is_urgent INTEGER NOT NULL DEFAULT 0       -- 1 for a security fix
);
CREATE UNIQUE INDEX alert_open ON alert (repo_id, coalesce(change_id, 0), branch, kind)
    WHERE resolved_at IS NULL;
CREATE INDEX alert_unlogged ON alert (repo_id)
    WHERE NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged);

CREATE TABLE command (                         -- A comment that has or had the word /backportd
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    comment_id INTEGER NOT NULL,               -- which comment
    is_unread INTEGER NOT NULL DEFAULT 1,      -- 1 if it is new, edited or gone since it was read
    lines TEXT NOT NULL DEFAULT '',            -- its commands when it was last read
    refused TEXT NOT NULL DEFAULT '',          -- those that may be obeyed later
    PRIMARY KEY (repo_id, comment_id)
) WITHOUT ROWID;
CREATE INDEX command_unread ON command (repo_id) WHERE is_unread;

CREATE TABLE publisher (                       -- A repository, while it publishes something
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- which
    last_alert_id INTEGER,                     -- only a later alert makes a comment; NULL while
                                               -- comments are off
    drafted_from TEXT,                         -- a summary of the rows that its posts were drawn
                                               -- from
    login TEXT                                 -- who its last post turned out to be by, if the
                                               -- token could not say
);

CREATE TABLE post (                            -- Something that GitHub should show
    id INTEGER PRIMARY KEY,                    -- in the order in which they were first drafted
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- issue, status, reaction, reply or comment
    subject TEXT NOT NULL,                     -- the branch, command or PR that it is about
    number INTEGER,                            -- reply, comment: the PR or issue that it is on
    sha TEXT,                                  -- status: the commit that it is on
    title TEXT,                                -- an issue's; a status's description
    presence TEXT NOT NULL,                    -- unknown, absent, posted or dropped: see
                                               -- store/posts.h
    may_create INTEGER NOT NULL,               -- 0 if it is only kept up to date where it exists
    remote_id INTEGER,                         -- the issue's number, or the id of the comment that
                                               -- it is or reacts to
    held_until INTEGER,                        -- not tried before then, unless its text changes
    failures INTEGER NOT NULL DEFAULT 0,       -- in how many polls in a row it has failed
    problem TEXT,                              -- why, once that needs an operator
    body TEXT NOT NULL,                        -- the text; a status's state; a reaction's name
    shown TEXT,                                -- the body that GitHub has; NULL if we do not know
    repaired_at INTEGER,                       -- when we last undid someone else's edit of it
    UNIQUE (repo_id, kind, subject)
);
CREATE INDEX post_owed ON post (repo_id)
    WHERE shown IS NOT body AND presence <> 'dropped' AND (may_create OR presence <> 'absent');

CREATE TABLE ranking (                         -- A repository's last training, and how it did
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- whose
    revision INTEGER,                          -- that of the conclusions that the scores have seen
    rules INTEGER NOT NULL,                    -- the version of the method
    basis TEXT NOT NULL,                       -- the policy and the branches then, as JSON
    changes INTEGER NOT NULL,                  -- how many had landed then
    links INTEGER NOT NULL,                    -- and how many backports
    examples INTEGER NOT NULL,                 -- how many changes it learned from
    backported INTEGER NOT NULL,               -- of those
    tested INTEGER NOT NULL,                   -- the newest examples, ranked by what the older
                                               -- teach
    tested_backported INTEGER NOT NULL,        -- of those
    top INTEGER NOT NULL,                      -- how many of the first in that ranking were counted
    top_backported INTEGER NOT NULL,           -- of those
    average_precision REAL                     -- of that ranking; NULL if too few could be tested
);

CREATE TABLE feature_weight (                  -- What that training learned of one feature
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    feature TEXT NOT NULL,                     -- such as title:parser or author:octocat
    weight REAL NOT NULL,                      -- on the log odds of a backport
    examples INTEGER NOT NULL,                 -- how many had it
    backported INTEGER NOT NULL,               -- of those
    PRIMARY KEY (repo_id, feature)
) WITHOUT ROWID;

CREATE TABLE score (                           -- How likely the project is to backport a change
    change_id INTEGER PRIMARY KEY REFERENCES change ON DELETE CASCADE, -- which change
    score REAL NOT NULL,                       -- from 0 to 1
    reasons TEXT NOT NULL,                     -- in words
    lacking TEXT,                              -- a JSON array of the branches that lack what it
                                               -- mends
    lacking_score REAL,                        -- its score on those
    skipped TEXT,                              -- a JSON array of the branches whose rule waives it
    is_stale INTEGER NOT NULL DEFAULT 0        -- 1 if its text has been edited since
);

CREATE TABLE mirror (                          -- A repository's bare clone, or the attempt at one
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- whose
    size INTEGER NOT NULL,                     -- in bytes, when it was last used
    last_error TEXT                            -- why it failed then; NULL after a success
);

CREATE TABLE prerequisite (                    -- What a conflicting pick needs; a conclusion
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    head_sha TEXT NOT NULL,                    -- at which head of it
    changes TEXT NOT NULL,                     -- a JSON array of "#12" or short hashes, in order;
                                               -- empty if none were found
    basis TEXT,                                -- what they rest on: see git/prerequisites.h
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;

CREATE TABLE habit (                           -- What the past says that a mark asks for
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- label, milestone, or text for a ticked box
    mark TEXT NOT NULL,                        -- in lower case, with * for a version
    asks_for TEXT NOT NULL,                    -- which lines: named, newest or all
    marked INTEGER NOT NULL,                   -- how often a PR had it, and its chance
    backported INTEGER NOT NULL,               -- how often that went there
    PRIMARY KEY (repo_id, kind, mark)
) WITHOUT ROWID;

CREATE TABLE advisory (                        -- A security advisory that is published
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    ghsa_id TEXT NOT NULL,                     -- GitHub's id
    cve_id TEXT,                               -- its other one
    summary TEXT,                              -- its title
    severity TEXT,                             -- low, medium, high or critical
    url TEXT NOT NULL,                         -- its web page
    published_at INTEGER,                      -- when
    ranges TEXT NOT NULL,                      -- as typed: a JSON array of vulnerable and patched
    fixes TEXT,                                -- the numbers and hashes that it gives as fixes
    patched TEXT,                              -- its patched versions; both with spaces between
    unreadable TEXT,                           -- the first range that could not be read
    PRIMARY KEY (repo_id, ghsa_id)
) WITHOUT ROWID;

CREATE TABLE security_fix (                    -- A change that is one, or may be
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    advisories TEXT NOT NULL,                  -- a JSON array of their ids
    in_words TEXT,                             -- those that people go by
    is_candidate INTEGER NOT NULL,             -- 1 for an update, or for what has only the label
    is_quiet INTEGER NOT NULL,                 -- 1 in a public repository, until its advisory is
                                               -- out
    PRIMARY KEY (repo_id, change_id)
) WITHOUT ROWID;
CREATE TRIGGER fix_outdates_advisories AFTER INSERT ON security_fix
WHEN NOT new.is_candidate AND NOT EXISTS (
    SELECT 1 FROM advisory, json_each(new.advisories) WHERE repo_id = new.repo_id AND ghsa_id = value) BEGIN
    UPDATE listing SET reconciled_at = NULL WHERE repo_id = new.repo_id AND name = 'advisories';
END;

CREATE TABLE fixed_version (                   -- Where the whole fix for an advisory stands on a
                                               -- line
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- the fix, or one of its parts
    advisory TEXT NOT NULL,                    -- one id; '' if it has none
    branch TEXT NOT NULL,                      -- on which branch
    status TEXT NOT NULL,                      -- fixed, unreleased, affected, not-affected or
                                               -- unknown
    fixed_in TEXT,                             -- the release since which all have it
    affected TEXT NOT NULL,                    -- a JSON array of the releases that have the fault
    PRIMARY KEY (repo_id, change_id, advisory, branch)
) WITHOUT ROWID;

CREATE TABLE lineless_repo (                   -- One that a pattern takes, and that has no release
                                               -- line
    name TEXT PRIMARY KEY COLLATE NOCASE,      -- owner/name
    seen_as TEXT NOT NULL                      -- a hash of all that could change that
) WITHOUT ROWID;

CREATE TABLE pattern (                         -- A name in the config that takes an owner's
                                               -- repositories
    name TEXT PRIMARY KEY,                     -- as it is written there
    problem TEXT                               -- why some may be unknown; NULL after a whole search
) WITHOUT ROWID;
