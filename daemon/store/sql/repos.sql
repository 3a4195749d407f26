-- The list of repositories, and how far each has been read.

-- name: summarize_import
SELECT (SELECT count(*) FROM pull WHERE repo_id = :repo) AS pulls,
       (SELECT count(*) FROM branch WHERE repo_id = :repo AND status = 'active' AND NOT is_default)
           AS active_branches,
       (SELECT count(*) FROM verdict WHERE repo_id = :repo AND state = 'done') AS done,
       (SELECT count(*) FROM verdict v
        JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch AND b.status = 'active'
        WHERE v.repo_id = :repo AND v.state = 'missing') AS missing,
       (SELECT count(*) FROM alert WHERE repo_id = :repo AND resolved_at IS NULL) AS open_alerts;

-- name: read_listing
SELECT url, etag, newest, oldest, next_url, walk_newest, walk_oldest, reconciled_at
FROM listing WHERE repo_id = :repo AND name = :name;

-- name: save_listing
INSERT OR REPLACE INTO listing (repo_id, name, url, etag, newest, oldest, next_url, walk_newest,
                                walk_oldest, reconciled_at)
VALUES (:repo, :name, :url, :etag, :newest, :oldest, :next_url, :walk_newest, :walk_oldest,
        :reconciled_at);

-- name: read_repo_state
SELECT id, github_id, name, default_branch, policy, read_since, last_success_at, clone_url,
       is_archived, has_issues, has_pulls, issues_due_at, quiet_until, github_time
FROM repo WHERE id = :repo;

-- name: add_repo_name
INSERT INTO repo_name (name, repo_id) VALUES (:name, :repo)
ON CONFLICT (name) DO UPDATE SET repo_id = excluded.repo_id WHERE repo_id <> excluded.repo_id;

-- name: add_repo
INSERT INTO repo (name, policy) VALUES (:name, :policy) RETURNING id;

-- name: find_named_repo_id
SELECT repo_id FROM repo_name WHERE name = :name;

-- name: track_repo
UPDATE repo
SET tracked = 1, policy = coalesce(:policy, policy),
    revision = revision + (policy <> coalesce(:policy, policy))
WHERE id = :repo AND (NOT tracked OR policy <> :policy);

-- name: untrack_other_repos
UPDATE repo SET tracked = 0 WHERE tracked AND id NOT IN (SELECT value FROM json_each(:kept));

-- name: find_github_repo_id
SELECT id FROM repo WHERE github_id = :github_id;

-- name: save_repo_features
UPDATE repo
SET clone_url = :clone_url, is_archived = :is_archived, has_issues = :has_issues,
    has_pulls = :has_pulls
WHERE id = :repo;

-- name: save_identity
UPDATE repo SET github_id = :github_id, name = :name, url = :url, default_branch = :default_branch,
                is_private = :is_private, revision = revision + 1
WHERE id = :repo
  AND (github_id, name COLLATE BINARY, url, default_branch, is_private)
      IS NOT (:github_id, :name, :url, :default_branch, :is_private);

-- name: forget_pull_lookups
-- While PRs were switched off, these were answered with "none", unasked.
DELETE FROM lookup
WHERE repo_id = :repo
  AND kind IN ('pull', 'pull-files', 'pull-commits', 'merge-event', 'commit-pulls', 'label-events')
  AND (outcome = 'absent' OR answer = '');
UPDATE repo SET revision = revision + 1 WHERE id = :repo;

-- name: drop_unread_repo
DELETE FROM repo_name WHERE repo_id = :repo;
DELETE FROM listing WHERE repo_id = :repo;
DELETE FROM repo WHERE id = :repo;

-- name: set_repo_aside
-- No name on GitHub holds an @, so the views keep the two repositories apart.
UPDATE repo SET tracked = 0, name = name || '@' || github_id WHERE id = :repo;
DELETE FROM repo_name WHERE repo_id = :repo;
INSERT OR REPLACE INTO repo_name (name, repo_id) SELECT name, id FROM repo WHERE id = :repo;

-- name: bump_revision
UPDATE repo SET revision = revision + 1 WHERE id = :repo;

-- name: save_github_time
UPDATE repo SET github_time = :time WHERE id = :repo;

-- name: save_issues_due
UPDATE repo SET issues_due_at = :due_at WHERE id = :repo AND issues_due_at IS NOT :due_at;

-- name: end_quiet
UPDATE repo SET quiet_until = NULL WHERE id = :repo AND quiet_until IS NOT NULL;

-- name: save_poll_outcome
UPDATE repo
SET last_success_at = coalesce(:fresh_at, last_success_at), last_error = :failure,
    rate_limit = :rate_limit, rate_remaining = iif(:rate_limit, :rate_remaining, NULL),
    rate_reset_at = :rate_reset_at, quiet_until = :quiet_until, overdue_at = :overdue_at
WHERE id = :repo;

-- name: is_repo_lineless
SELECT count(*) FROM lineless_repo WHERE name = :name AND seen_as = :seen_as;

-- name: save_lineless_repo
INSERT OR REPLACE INTO lineless_repo (name, seen_as) VALUES (:name, :seen_as);

-- name: save_pattern
-- :outcome is NULL while no search has ended, and '' after a whole one.
INSERT INTO pattern (name, problem)
VALUES (:name, nullif(coalesce(:outcome, 'its repositories have not been listed yet'), ''))
ON CONFLICT DO UPDATE SET problem = excluded.problem
WHERE :outcome IS NOT NULL AND problem IS NOT excluded.problem;

-- name: drop_other_patterns
DELETE FROM pattern WHERE name NOT IN (SELECT value FROM json_each(:kept));

-- name: list_pattern_problems
SELECT name, problem FROM pattern WHERE problem IS NOT NULL;

-- name: expect_polls
UPDATE repo SET overdue_at = :overdue_at WHERE tracked AND overdue_at IS NULL;
