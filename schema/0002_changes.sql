-- Format 2. Rows are keyed by change, which is a PR or a commit that belongs to none, and the
-- default branch is a branch like the others. Times are seconds since the Unix epoch.

---- Repositories and facts -----------------------------------------------------------------------

ALTER TABLE repo RENAME COLUMN horizon TO read_since;
ALTER TABLE repo RENAME COLUMN judged_revision TO analysed_revision;
ALTER TABLE repo RENAME COLUMN judged_rules TO analysed_rules;
ALTER TABLE repo RENAME COLUMN judge_again_at TO analyse_again_at;
ALTER TABLE repo ADD COLUMN has_mirror INTEGER NOT NULL DEFAULT 0 /* 1 while it has every head */;
ALTER TABLE repo ADD COLUMN clone_url TEXT /* where git fetches it from */;
ALTER TABLE repo ADD COLUMN is_archived INTEGER NOT NULL DEFAULT 0 /* 1 while it is read-only */;
ALTER TABLE repo ADD COLUMN has_issues INTEGER NOT NULL DEFAULT 1 /* 0 while switched off */;
ALTER TABLE repo ADD COLUMN has_pulls INTEGER NOT NULL DEFAULT 1 /* likewise, for PRs */;
-- Its ETag would keep those four from ever being read.
DELETE FROM listing WHERE name = 'repository';

ALTER TABLE pull ADD COLUMN assignees TEXT NOT NULL DEFAULT '[]' /* a JSON array of logins */;
ALTER TABLE pull ADD COLUMN title_key TEXT /* once parsed: the title without what backports add */;
ALTER TABLE pull ADD COLUMN request_text TEXT /* once parsed: the lines that may ask for one */;
ALTER TABLE git_commit ADD COLUMN title_key TEXT /* as in `pull` */;
ALTER TABLE git_commit ADD COLUMN request_text TEXT /* as in `pull` */;
ALTER TABLE comment ADD COLUMN may_write INTEGER /* its author, then; NULL if we cannot see that */;
ALTER TABLE fingerprint ADD COLUMN is_new INTEGER NOT NULL DEFAULT 0 /* 1 if it adds the file */;

-- These took the deletion of a binary file for its addition. They are fetched again.
DELETE FROM lookup WHERE id IN (SELECT lookup_id FROM fingerprint WHERE NOT visible);
DELETE FROM fingerprint WHERE lookup_id NOT IN (SELECT id FROM lookup);
-- A diff that took GitHub too long passed for one that does not exist.
UPDATE lookup SET retry_at = 1 WHERE kind = 'pull-files' AND outcome = 'absent' AND retry_at IS NULL;

CREATE TABLE issue (                           -- An issue that has a label or a milestone
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    number INTEGER NOT NULL,                   -- its number
    labels TEXT NOT NULL,                      -- a JSON array of names
    milestone TEXT,                            -- its title
    marked_at INTEGER,                         -- its updated_at when those last changed; NULL on a
                                               -- first import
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
-- Each stored PR is a change. A commit becomes one when a conclusion or a decision names it.
CREATE TRIGGER pull_is_a_change AFTER INSERT ON pull BEGIN
    INSERT INTO change (repo_id, pr) VALUES (new.repo_id, new.number) ON CONFLICT DO NOTHING;
END;
INSERT INTO change (repo_id, pr) SELECT repo_id, number FROM pull ORDER BY repo_id, number;
INSERT OR IGNORE INTO change (repo_id, sha)
SELECT repo_id, sha FROM branch_commit WHERE pr IS NULL
UNION SELECT repo_id, backport_sha FROM link WHERE backport_pr IS NULL;

ALTER TABLE branch_commit RENAME TO old_branch_commit;
ALTER TABLE landing RENAME TO old_landing;
ALTER TABLE link RENAME TO old_link;
ALTER TABLE verdict RENAME TO old_verdict;
ALTER TABLE loose_request RENAME TO old_loose_request;
ALTER TABLE decision RENAME TO old_decision;
ALTER TABLE state_change RENAME TO old_state_change;
ALTER TABLE alert RENAME TO old_alert;

---- Conclusions: rebuilt from the facts, the policy and the records ------------------------------

ALTER TABLE branch ADD COLUMN is_default INTEGER NOT NULL DEFAULT 0 /* 1 for the default branch */;
ALTER TABLE branch ADD COLUMN flows_into TEXT /* the branch that it is merged up into */;

CREATE TABLE branch_commit (                   -- A commit that a release branch gained after its cut,
                                               -- or that was merged from one into the default branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    branch TEXT NOT NULL,                      -- on which branch
    change_id INTEGER REFERENCES change,       -- what brought it; NULL for a default branch's commit
    is_last INTEGER NOT NULL,                  -- 1 for that change's last commit, which stands for it
    role TEXT,                                 -- of that change here: backport, own, chore (a version
                                               -- bump, release notes), revert or merge
    unexplained INTEGER NOT NULL,              -- 1 if it stands for a change with no known source
    released_in TEXT,                          -- the nearest tag that holds that change
    PRIMARY KEY (repo_id, sha, branch)
) WITHOUT ROWID;

CREATE TABLE landing (                         -- Where and how a change first reached a tracked branch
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
    inherited_by TEXT NOT NULL,                -- a JSON array of the other branches that descend from it
    compared INTEGER NOT NULL,                 -- 1 if its patch was held against the branches
    reverted INTEGER NOT NULL,                 -- 1 while a revert keeps it out of that branch
    digest INTEGER NOT NULL                    -- of this row, to tell cheaply that it is unchanged
);
CREATE INDEX landing_by_sha ON landing (repo_id, sha);
CREATE INDEX landing_by_role ON landing (repo_id, role, digest);

CREATE TABLE pull_landing (                    -- A commit that a PR brought, other than its last
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    change_id INTEGER NOT NULL REFERENCES change, -- the PR
    PRIMARY KEY (repo_id, sha)
) WITHOUT ROWID;

CREATE TABLE release (                         -- A tag with a version in its name, on a tracked branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    tag TEXT NOT NULL,                         -- its name
    branch TEXT NOT NULL,                      -- the branch that it releases
    sha TEXT NOT NULL,                         -- its commit
    released_at INTEGER NOT NULL,              -- that commit's date
    is_final INTEGER NOT NULL,                 -- 0 for a release candidate, a beta and their like
    position INTEGER NOT NULL,                 -- its place among all releases, by version
    PRIMARY KEY (repo_id, tag)
) WITHOUT ROWID;

CREATE TABLE link (                            -- A change that carries another to a branch, or seemed to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    source_id INTEGER NOT NULL REFERENCES change, -- what is carried
    branch TEXT NOT NULL,                      -- to which branch
    backport_id INTEGER NOT NULL REFERENCES change, -- by what
    backport_sha TEXT,                         -- its last commit there; NULL unless it has landed
    backported_at INTEGER,                     -- when it reached the branch
    status TEXT NOT NULL,                      -- landed, open, likely, reverted, abandoned,
                                               -- contradicted or rejected
    rule TEXT,                                 -- the rule that set the status: see model/link_rule.h
    evidence TEXT NOT NULL,                    -- manual, trailer, declared, title or content
    partial INTEGER NOT NULL,                  -- 1 if it carries only a part
    left_out TEXT,                             -- then, a JSON array of the files of code that it lacks
    detail TEXT NOT NULL,                      -- the evidence, in words
    reverted_at INTEGER,                       -- when a revert took it out of the branch again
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
    left_out TEXT,                             -- then, a JSON array of the files of code that did not
    backport_id INTEGER REFERENCES change,     -- that backport
    backport_sha TEXT,                         -- its commit
    backported_at INTEGER,                     -- when it reached the branch
    released_in TEXT,                          -- the nearest tag that holds it
    merge_from TEXT,                           -- the branch whose merge would bring it, in place of a pick
    open_revert INTEGER,                       -- the number of an open PR that would take it out again
    applies TEXT,                              -- with a mirror, for what is absent: clean or conflict
    note TEXT,                                 -- what else a person needs to know, in words
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;

CREATE TABLE loose_request (                   -- A request that has no row in `verdict`
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- unmerged: the PR is still open;
                                               -- stray: no tracked branch has that name;
                                               -- ignored: a usual label, which `labels` switches off;
                                               -- unclear: it speaks of backports, and is not understood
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
    PRIMARY KEY (repo_id, change_id, branch, kind)
) WITHOUT ROWID;

---- Records: these cannot be rebuilt, and are never dropped --------------------------------------

CREATE TABLE request (                         -- The last request that was seen for a change on a branch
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
    comment_id INTEGER,                        -- the comment that made it; NULL for the command line
    forgotten_by TEXT,                         -- who took it back
    forgotten_at INTEGER,                      -- when; NULL unless someone did
    forgotten_in INTEGER,                      -- in which comment; NULL for the command line
    edited_out INTEGER NOT NULL DEFAULT 0,     -- 1 once its own comment is changed or deleted
    lapsed_with TEXT,                          -- defer: the release that ended it
    lapsed_at INTEGER                          -- when we saw that; NULL until then
);

CREATE TABLE state_change (                    -- One change of a verdict's state
    id INTEGER PRIMARY KEY,                    -- in the order in which they happened
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    old_state TEXT,                            -- NULL when the row appeared
    new_state TEXT,                            -- NULL when it went
    changed_at INTEGER NOT NULL                -- when we saw it, by GitHub's clock
);

CREATE TABLE alert (                           -- Something that a person should look at
    id INTEGER PRIMARY KEY,                    -- grows, so that a script can ask for the new ones
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- missing, likely, partial, stalled, reverted,
                                               -- contradicted, source-unmerged, unmerged, sync or publish
    change_id INTEGER REFERENCES change,       -- about which change; NULL for the last three kinds
    branch TEXT,                               -- on which branch; NULL for the last two
    message TEXT NOT NULL,                     -- one line, without the kind
    opened_at INTEGER NOT NULL,                -- by GitHub's clock, where it is known
    resolved_at INTEGER,                       -- NULL while it is open
    resolution TEXT,                           -- why: the new state, retired, deleted, untracked...
    opening_logged INTEGER NOT NULL DEFAULT 0, -- 1 once the log has been told
    resolution_logged INTEGER NOT NULL DEFAULT 0 -- likewise
);

---- Commands in comments, and what we write on GitHub --------------------------------------------

CREATE TABLE command (                         -- A comment that has or had the word /backportd
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    comment_id INTEGER NOT NULL,               -- which comment
    is_unread INTEGER NOT NULL DEFAULT 1,      -- 1 if it is new, edited or gone since it was read
    lines TEXT NOT NULL DEFAULT '',            -- its commands when it was last read
    PRIMARY KEY (repo_id, comment_id)
) WITHOUT ROWID;
CREATE INDEX command_unread ON command (repo_id) WHERE is_unread;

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
INSERT INTO command (repo_id, comment_id) SELECT repo_id, id FROM comment WHERE body LIKE '%/backportd%';

CREATE TABLE publisher (                       -- A repository, while it publishes something
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- which
    last_alert_id INTEGER,                     -- only a later alert makes a comment; NULL while
                                               -- comments are off
    drafted_from TEXT,                         -- a summary of the rows that its posts were drawn from
    login TEXT                                 -- who its last post turned out to be by, if the token
                                               -- could not say
);

CREATE TABLE post (                            -- Something that GitHub should show
    id INTEGER PRIMARY KEY,                    -- in the order in which they were first drafted
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- issue, status, reaction, reply or comment
    subject TEXT NOT NULL,                     -- the branch, command or PR that it is about
    number INTEGER,                            -- reply, comment: the PR or issue that it is on
    sha TEXT,                                  -- status: the commit that it is on
    title TEXT,                                -- an issue's; a status's description
    presence TEXT NOT NULL,                    -- unknown, absent, posted or dropped: see store/posts.h
    may_create INTEGER NOT NULL,               -- 0 if it is only kept up to date where it exists
    remote_id INTEGER,                         -- the issue's number, or the id of the comment that it
                                               -- is or reacts to
    held_until INTEGER,                        -- not tried before then, unless its text changes
    failures INTEGER NOT NULL DEFAULT 0,       -- in how many polls in a row it has failed
    problem TEXT,                              -- why, once that needs an operator
    body TEXT NOT NULL,                        -- the text; a status's state; a reaction's name
    shown TEXT,                                -- the body that GitHub has; NULL if we do not know
    UNIQUE (repo_id, kind, subject)
);
CREATE INDEX post_owed ON post (repo_id)
    WHERE shown IS NOT body AND presence <> 'dropped' AND (may_create OR presence <> 'absent');

---- Suggestions: rebuilt from the facts and the conclusions --------------------------------------

CREATE TABLE ranking (                         -- A repository's last training, and how it did
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- whose
    revision INTEGER,                          -- that of the conclusions that the scores have seen
    rules INTEGER NOT NULL,                    -- the version of the method
    basis TEXT NOT NULL,                       -- the policy and the branches then, as JSON
    changes INTEGER NOT NULL,                  -- how many had landed then
    links INTEGER NOT NULL,                    -- and how many backports
    examples INTEGER NOT NULL,                 -- how many changes it learned from
    backported INTEGER NOT NULL,               -- of those
    tested INTEGER NOT NULL,                   -- the newest examples, ranked by what the older teach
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
    lacking TEXT,                              -- a JSON array of the branches that lack what it mends
    lacking_score REAL,                        -- its score on those
    skipped TEXT,                              -- a JSON array of the branches whose rule waives it
    is_stale INTEGER NOT NULL DEFAULT 0        -- 1 if its text has been edited since
);
CREATE TRIGGER edit_outdates_score AFTER UPDATE OF title, body, labels ON pull
WHEN (old.title, old.body, old.labels) IS NOT (new.title, new.body, new.labels) BEGIN
    UPDATE score SET is_stale = 1
    WHERE change_id = (SELECT id FROM change WHERE repo_id = new.repo_id AND pr = new.number);
END;

---- The mirror -----------------------------------------------------------------------------------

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
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;
CREATE INDEX verdict_conflicting ON verdict (repo_id, branch) WHERE applies = 'conflict';

-- A snapshot reads a repository's rows in the order in which they lie on disk, and no description.
CREATE INDEX git_commit_by_repo ON git_commit (repo_id);
CREATE INDEX reference_by_repo ON reference (repo_id);
CREATE INDEX pull_without_body ON pull (repo_id, number, state, title, base, head, head_sha, author,
    merge_sha, created_at, closed_at, merged_at, title_key, request_text);

-- Finds the commit that merged a PR's head, where GitHub does not say.
CREATE INDEX git_commit_by_second_parent ON git_commit (repo_id, substr(parents, 42))
    WHERE length(parents) = 81;

---- The rows of format 1 -------------------------------------------------------------------------

INSERT INTO branch_commit (repo_id, sha, branch, change_id, is_last, unexplained)
SELECT o.repo_id, o.sha, o.branch, coalesce(p.id, c.id), o.unexplained, o.unexplained
FROM old_branch_commit o
LEFT JOIN change p ON p.repo_id = o.repo_id AND p.pr = o.pr
LEFT JOIN change c ON c.repo_id = o.repo_id AND c.sha = o.sha;

INSERT INTO landing
SELECT c.id, o.repo_id, r.default_branch, 'own', o.sha, o.merged_at, o.position, o.pick,
       o.released_in, o.inherited_by, 0, 0, 0
FROM old_landing o JOIN change c USING (repo_id, pr) JOIN repo r ON r.id = o.repo_id;

INSERT INTO link (repo_id, source_id, branch, backport_id, backport_sha, backported_at, status,
                  evidence, partial, detail)
SELECT o.repo_id, s.id, o.branch, coalesce(p.id, c.id), o.backport_sha, o.backported_at, o.status,
       o.evidence, o.partial, o.detail
FROM old_link o
JOIN change s ON s.repo_id = o.repo_id AND s.pr = o.source_pr
LEFT JOIN change p ON p.repo_id = o.repo_id AND p.pr = o.backport_pr
LEFT JOIN change c ON c.repo_id = o.repo_id AND c.sha = o.backport_sha;

INSERT INTO verdict (repo_id, change_id, branch, state, blocking, wanted, wanted_by, wanted_at,
                     wanted_because, evidence, partial, backport_id, backport_sha, backported_at,
                     released_in, note)
SELECT o.repo_id, s.id, o.branch, o.state, o.blocking, o.wanted, o.wanted_by, o.wanted_at,
       o.wanted_because, o.evidence, o.partial, coalesce(p.id, c.id), o.backport_sha,
       o.backported_at, o.released_in, o.note
FROM old_verdict o
JOIN change s ON s.repo_id = o.repo_id AND s.pr = o.pr
LEFT JOIN change p ON p.repo_id = o.repo_id AND p.pr = o.backport_pr
LEFT JOIN change c ON c.repo_id = o.repo_id AND c.sha = o.backport_sha;

INSERT INTO request
SELECT o.repo_id, c.id, o.branch, o.wanted_by,
       iif(o.wanted_by IN ('label', 'milestone'),
           substr(o.wanted_because, length(o.wanted_by) + 2), NULL),
       o.wanted_by = 'path', o.wanted_at, coalesce(o.wanted_because, o.wanted_by),
       o.wanted OR o.wanted_by = 'path'
FROM old_verdict o JOIN change c USING (repo_id, pr)
WHERE o.wanted_by IS NOT NULL;

INSERT INTO loose_request
SELECT o.repo_id, o.kind, o.branch, c.id, o.because
FROM old_loose_request o JOIN change c USING (repo_id, pr);

INSERT INTO pending_alert
SELECT o.repo_id, c.id, o.branch, o.kind, o.due_at, o.message
FROM concern o JOIN change c USING (repo_id, pr);

-- A record is never dropped: one with no change would fail the migration here, on NOT NULL.
INSERT INTO decision (id, repo_id, change_id, branch, kind, target, reason, decided_by, decided_at,
                      forgotten_by, forgotten_at)
SELECT o.id, o.repo_id, c.id, o.branch, o.kind, o.target, o.reason, o.decided_by, o.decided_at,
       o.forgotten_by, o.forgotten_at
FROM old_decision o LEFT JOIN change c USING (repo_id, pr);

INSERT INTO state_change
SELECT o.id, o.repo_id, c.id, o.branch, o.old_state, o.new_state, o.changed_at
FROM old_state_change o LEFT JOIN change c USING (repo_id, pr);

INSERT INTO alert
SELECT o.id, o.repo_id, o.kind, c.id, o.branch, o.message, o.opened_at, o.resolved_at,
       o.resolution, o.opening_logged, o.resolution_logged
FROM old_alert o LEFT JOIN change c USING (repo_id, pr);

DROP TABLE old_branch_commit;
DROP TABLE old_landing;
DROP TABLE old_link;
DROP TABLE old_verdict;
DROP TABLE old_loose_request;
DROP TABLE concern;
DROP TABLE old_decision;
DROP TABLE old_state_change;
DROP TABLE old_alert;

CREATE INDEX verdict_by_state ON verdict (state, repo_id, branch);
CREATE INDEX verdict_blocking ON verdict (repo_id, branch) WHERE blocking;
CREATE INDEX decision_by_change ON decision (repo_id, change_id, branch);
CREATE INDEX state_change_by_change ON state_change (repo_id, change_id, branch);
CREATE UNIQUE INDEX alert_open ON alert (repo_id, coalesce(change_id, 0), branch, kind)
    WHERE resolved_at IS NULL;
CREATE INDEX alert_unlogged ON alert (repo_id)
    WHERE NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged);
