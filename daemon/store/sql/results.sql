-- Writes what the analysis concludes, beside the tables that results.c describes.

-- name: list_change_ids
-- In two parts, as each can then be read from its index alone.
SELECT id, pr, NULL FROM change WHERE repo_id = :repo AND pr IS NOT NULL
UNION ALL
SELECT id, NULL, sha FROM change WHERE repo_id = :repo AND sha IS NOT NULL;

-- name: add_commit_change
INSERT INTO change (repo_id, sha) VALUES (:repo, :sha) RETURNING id;

-- name: set_decision_lapsed
UPDATE decision SET lapsed_with = :tag, lapsed_at = (SELECT github_time FROM repo WHERE id = :repo)
WHERE id = :id;

-- name: retire_other_branches
-- A branch that was deleted, or that no rule matches any more, keeps its rows as they were.
UPDATE branch
SET tracked = NOT EXISTS (SELECT 1 FROM ref
                          WHERE repo_id = :repo AND kind = 'branch' AND name = branch.name),
    status = iif(EXISTS (SELECT 1 FROM ref
                         WHERE repo_id = :repo AND kind = 'branch' AND name = branch.name),
                 'retired', 'deleted')
WHERE repo_id = :repo AND name NOT IN (SELECT value FROM json_each(:branches));
UPDATE verdict SET blocking = 0
WHERE repo_id = :repo AND blocking AND branch NOT IN (SELECT value FROM json_each(:branches));
DELETE FROM pending_alert
WHERE repo_id = :repo AND branch NOT IN (SELECT value FROM json_each(:branches));

-- name: hand_over_commits
-- A commit that has proved to be part of a PR or of a topic's merge hands it its rows and records.
CREATE TEMP TABLE handover AS
SELECT c.id AS commit_id, p.id AS pull_id
FROM change c
JOIN change p ON p.id = coalesce(
    (SELECT change_id FROM pull_landing WHERE repo_id = :repo AND sha = c.sha),
    (SELECT change_id FROM landing WHERE repo_id = :repo AND sha = c.sha))
WHERE c.repo_id = :repo AND c.sha IS NOT NULL AND p.id <> c.id;

UPDATE decision SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE state_change SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE OR IGNORE alert SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE OR IGNORE request SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE OR IGNORE verdict SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
DELETE FROM verdict WHERE repo_id = :repo AND change_id IN (SELECT commit_id FROM handover);
DROP TABLE handover;

-- name: start_state_news
CREATE TEMP TABLE state_news (change_id, branch, old_state, new_state);

-- name: add_state_news
INSERT INTO state_news
SELECT :change_id, :branch,
       (SELECT state FROM verdict WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch),
       :state;

-- name: record_state_news
INSERT INTO state_change (repo_id, change_id, branch, old_state, new_state, changed_at)
SELECT :repo, change_id, branch, old_state, new_state, (SELECT github_time FROM repo WHERE id = :repo)
FROM state_news CROSS JOIN change c ON c.id = change_id
WHERE old_state IS NOT new_state
ORDER BY c.pr, c.sha, branch;
DROP TABLE state_news;

-- name: end_request
UPDATE request SET in_force = 0
WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch AND in_force;

-- name: drop_ended_unmerged_alerts
-- It is no one change's, and ends with the last that waits.
DELETE FROM pending_alert
WHERE repo_id = :repo AND kind = 'unmerged'
  AND branch NOT IN (SELECT branch FROM verdict
                     WHERE repo_id = :repo AND blocking AND merge_from IS NOT NULL);

-- name: read_waiver
SELECT kind, decided_by, reason FROM decision
WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch AND kind IN ('waive', 'defer')
ORDER BY id DESC
LIMIT 1;

-- name: waive_new_rows
-- What a whole analysis would make of this row, now that it has a waiver.
INSERT OR IGNORE INTO verdict (repo_id, change_id, branch, state, blocking, wanted, partial, released_in)
SELECT :repo, c.id, b.name, iif(i.value IS NULL, 'waived', 'inherited'), 0, 0, 0, l.released_in
FROM change c
JOIN branch b ON b.repo_id = :repo AND b.name = :branch
LEFT JOIN landing l ON l.change_id = c.id
LEFT JOIN json_each(l.inherited_by) i ON i.value = b.name
WHERE c.id = :change_id AND l.branch IS NOT b.name;

UPDATE verdict SET blocking = 0 WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch;
UPDATE verdict
SET state = 'waived', evidence = NULL, partial = 0, left_out = NULL, backport_id = NULL,
    backport_sha = NULL, backported_at = NULL, released_in = NULL, applies = NULL,
    fidelity = NULL, difference = NULL, lacking_lines = NULL, note = :waiver
WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch
  AND state NOT IN ('done', 'inherited');
UPDATE state_news
SET new_state = (SELECT state FROM verdict
                 WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch)
WHERE rowid = (SELECT max(rowid) FROM state_news);
DELETE FROM pending_alert WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch;

-- name: set_analysed
UPDATE repo
SET analysed_revision = :revision, analysed_rules = :rules, analyse_again_at = :again_at
WHERE id = :repo;

-- name: set_read_since
-- What lies further back is not read yet, so the conclusions are no longer complete.
UPDATE repo SET read_since = :read_since, revision = revision + 1 WHERE id = :repo;

-- name: list_branches_with_missing
SELECT b.name,
       (SELECT group_concat(coalesce('#' || c.pr, substr(c.sha, 1, 10)), ', ')
        FROM verdict v JOIN change c ON c.id = v.change_id
        WHERE v.state = 'missing' AND v.repo_id = b.repo_id AND v.branch = b.name)
FROM branch b
WHERE b.repo_id = :repo AND b.status = 'active' AND NOT b.is_default;
