-- Writes what the analysis concludes.

-- name: list_change_ids
SELECT id, pr, sha FROM change WHERE repo_id = :repo;

-- name: add_commit_change
INSERT INTO change (repo_id, sha) VALUES (:repo, :sha) RETURNING id;

-- name: add_new_link
INSERT INTO new_link (repo_id, source_id, branch, backport_id, backport_sha, backported_at,
                      reverted_at, status, rule, evidence, partial, left_out, detail,
                      fidelity, difference, review)
VALUES (:repo, :source_id, :branch, :backport_id, :backport_sha, :backported_at, :reverted_at,
        :status, :rule, :evidence, :partial, :left_out, :detail, :fidelity, :difference,
        :review);

-- name: add_new_branch
INSERT INTO new_branch (repo_id, name, status, tracked, rank, rule, cut_sha, cut_at, head_sha,
                        head_at, is_default, flows_into)
VALUES (:repo, :name, :status, 1, :rank, :rule, :cut_sha, :cut_at, :head_sha, :head_at, :is_default,
        :flows_into);

-- name: add_new_branch_commit
INSERT INTO new_branch_commit (repo_id, sha, branch, change_id, is_last, role, unexplained,
                               released_in)
VALUES (:repo, :sha, :branch, :change_id, :is_last, :role, :unexplained, :released_in);

-- name: save_landing
REPLACE INTO landing (repo_id, change_id, branch, role, sha, merged_at, position, pick, released_in,
                      inherited_by, compared, reverted, digest, title, lost_in)
VALUES (:repo, :change_id, :branch, :role, :sha, :merged_at, :position, :pick, :released_in,
        :inherited_by, :compared, :reverted, :digest, :title, :lost_in);

-- name: list_landing_digests
SELECT change_id, digest FROM landing WHERE repo_id = :repo;

-- name: drop_landing
DELETE FROM landing WHERE change_id = :change_id;

-- name: add_new_pull_landing
INSERT INTO new_pull_landing (repo_id, sha, change_id)
VALUES (:repo, :sha, :change_id);

-- name: add_new_release
INSERT INTO new_release (repo_id, tag, branch, sha, released_at, is_final, position)
VALUES (:repo, :tag, :branch, :sha, :released_at, :is_final, :position);

-- name: add_new_loose_request
INSERT INTO new_loose_request (repo_id, kind, branch, change_id, because)
VALUES (:repo, :kind, :branch, :change_id, :because);

-- name: set_decision_lapsed
UPDATE decision SET lapsed_with = :tag, lapsed_at = (SELECT github_time FROM repo WHERE id = :repo)
WHERE id = :id;

-- name: add_new_verdict
INSERT INTO new_verdict (repo_id, change_id, branch, state, blocking, wanted, wanted_by, wanted_at,
                         wanted_because, evidence, partial, left_out, backport_id, backport_sha,
                         backported_at, released_in, merge_from, open_revert, applies, note,
                         fidelity, difference, is_rewritten, lacking_lines, arrived_at)
VALUES (:repo, :change_id, :branch, :state, :blocking, :wanted, :wanted_by, :wanted_at,
        :wanted_because, :evidence, :partial, :left_out, :backport_id, :backport_sha,
        :backported_at, :released_in, :merge_from, :open_revert, :applies, :note, :fidelity,
        :difference, :is_rewritten, :lacking_lines, :arrived_at);

-- name: add_new_request
INSERT INTO new_request (repo_id, change_id, branch, wanted_by, origin, is_candidate, wanted_at,
                         because, in_force)
VALUES (:repo, :change_id, :branch, :wanted_by, :origin, :is_candidate, :wanted_at, :because, 1);

-- name: add_new_pending_alert
INSERT INTO new_pending_alert (repo_id, change_id, branch, kind, due_at, message)
VALUES (:repo, :change_id, :branch, :kind, :due_at, :message);

-- name: replace_history
-- Only rows that differ are written, so that the WAL grows with what changed.
-- A branch that was deleted, or that no rule matches any more, keeps its rows as they were.
UPDATE branch
SET tracked = NOT EXISTS (SELECT 1 FROM ref
                          WHERE repo_id = :repo AND kind = 'branch' AND name = branch.name),
    status = iif(EXISTS (SELECT 1 FROM ref
                         WHERE repo_id = :repo AND kind = 'branch' AND name = branch.name),
                 'retired', 'deleted')
WHERE repo_id = :repo AND name NOT IN (SELECT name FROM new_branch);
REPLACE INTO branch SELECT * FROM new_branch EXCEPT SELECT * FROM branch WHERE repo_id = :repo;
UPDATE verdict SET blocking = 0
WHERE repo_id = :repo AND blocking AND branch NOT IN (SELECT name FROM new_branch);
DELETE FROM pending_alert WHERE repo_id = :repo AND branch NOT IN (SELECT name FROM new_branch);

-- Keys are joined into one string: NOT IN over a row value scans the whole list for each miss.
DELETE FROM branch_commit
WHERE repo_id = :repo AND branch IN (SELECT name FROM new_branch)
  AND sha || branch NOT IN (SELECT sha || branch FROM new_branch_commit);
REPLACE INTO branch_commit
SELECT * FROM new_branch_commit EXCEPT SELECT * FROM branch_commit WHERE repo_id = :repo;

DELETE FROM pull_landing WHERE repo_id = :repo AND sha NOT IN (SELECT sha FROM new_pull_landing);
REPLACE INTO pull_landing
SELECT * FROM new_pull_landing EXCEPT SELECT * FROM pull_landing WHERE repo_id = :repo;

DELETE FROM release WHERE repo_id = :repo AND tag NOT IN (SELECT tag FROM new_release);
REPLACE INTO release SELECT * FROM new_release EXCEPT SELECT * FROM release WHERE repo_id = :repo;

DELETE FROM loose_request
WHERE repo_id = :repo
  AND kind || change_id || ' ' || branch
      NOT IN (SELECT kind || change_id || ' ' || branch FROM new_loose_request);
REPLACE INTO loose_request
SELECT * FROM new_loose_request EXCEPT SELECT * FROM loose_request WHERE repo_id = :repo;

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

-- name: read_waiver
SELECT kind, decided_by, reason FROM decision
WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch AND kind IN ('waive', 'defer')
ORDER BY id DESC
LIMIT 1;

-- name: keep_one_branch
INSERT INTO new_branch SELECT * FROM branch WHERE repo_id = :repo AND name = :branch;

-- name: add_new_scope
INSERT OR IGNORE INTO new_scope (change_id, waiver)
SELECT :change_id, :waiver;

-- name: replace_verdicts
-- Replaces the rows of the branches in new_branch, and there of the changes in new_scope, if any.
-- Keys are joined into one string: NOT IN over a row value scans the whole list for each miss.
CREATE TEMP VIEW IF NOT EXISTS scope AS SELECT change_id FROM new_scope;

INSERT INTO state_change (repo_id, change_id, branch, old_state, new_state, changed_at)
SELECT :repo, change_id, branch, old_state, new_state, (SELECT github_time FROM repo WHERE id = :repo)
FROM (SELECT n.change_id, n.branch, v.state AS old_state, n.state AS new_state
      FROM new_verdict n
      LEFT JOIN verdict v ON v.repo_id = :repo AND v.change_id = n.change_id AND v.branch = n.branch
      WHERE v.state IS NOT n.state
      UNION ALL
      SELECT change_id, branch, state, NULL FROM verdict
      WHERE repo_id = :repo AND branch IN (SELECT name FROM new_branch)
        AND (NOT EXISTS (SELECT 1 FROM scope) OR change_id IN scope)
        AND change_id || ' ' || branch NOT IN (SELECT change_id || ' ' || branch FROM new_verdict))
JOIN change c ON c.id = change_id
ORDER BY c.pr, c.sha, branch;

DELETE FROM verdict
WHERE repo_id = :repo AND branch IN (SELECT name FROM new_branch)
  AND (NOT EXISTS (SELECT 1 FROM scope) OR change_id IN scope)
  AND change_id || ' ' || branch NOT IN (SELECT change_id || ' ' || branch FROM new_verdict);
REPLACE INTO verdict SELECT * FROM new_verdict EXCEPT SELECT * FROM verdict WHERE repo_id = :repo;

DELETE FROM link
WHERE repo_id = :repo AND branch IN (SELECT name FROM new_branch)
  AND (NOT EXISTS (SELECT 1 FROM scope) OR source_id IN scope)
  AND source_id || ' ' || backport_id || ' ' || branch
      NOT IN (SELECT source_id || ' ' || backport_id || ' ' || branch FROM new_link);
REPLACE INTO link SELECT * FROM new_link EXCEPT SELECT * FROM link WHERE repo_id = :repo;

DELETE FROM pending_alert
WHERE repo_id = :repo AND branch IN (SELECT name FROM new_branch)
  AND (NOT EXISTS (SELECT 1 FROM scope) OR change_id IN scope)
  AND change_id || kind || ' ' || branch
      NOT IN (SELECT change_id || kind || ' ' || branch FROM new_pending_alert);
REPLACE INTO pending_alert
SELECT * FROM new_pending_alert EXCEPT SELECT * FROM pending_alert WHERE repo_id = :repo;
-- It is no one change's, and ends with the last that waits.
DELETE FROM pending_alert
WHERE repo_id = :repo AND kind = 'unmerged'
  AND branch NOT IN (SELECT branch FROM verdict
                     WHERE repo_id = :repo AND blocking AND merge_from IS NOT NULL);

-- A request is a record: one that has gone away stays, as no longer in force.
UPDATE request SET in_force = 0
WHERE repo_id = :repo AND in_force AND branch IN (SELECT name FROM new_branch)
  AND (NOT EXISTS (SELECT 1 FROM scope) OR change_id IN scope)
  AND change_id || ' ' || branch NOT IN (SELECT change_id || ' ' || branch FROM new_request);
REPLACE INTO request SELECT * FROM new_request EXCEPT SELECT * FROM request WHERE repo_id = :repo;

-- name: clear_new_rows
-- Each new_ table has the columns of the table that it will replace.
CREATE TEMP TABLE IF NOT EXISTS new_branch AS SELECT * FROM branch WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_branch_commit AS SELECT * FROM branch_commit WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_pull_landing AS SELECT * FROM pull_landing WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_release AS SELECT * FROM release WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_link AS SELECT * FROM link WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_verdict AS SELECT * FROM verdict WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_request AS SELECT * FROM request WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_loose_request AS SELECT * FROM loose_request WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_pending_alert AS SELECT * FROM pending_alert WHERE 0;
-- The changes whose rows alone are replaced; empty for all.
CREATE TEMP TABLE IF NOT EXISTS new_scope (change_id INTEGER PRIMARY KEY, waiver TEXT);
DELETE FROM new_branch;
DELETE FROM new_branch_commit;
DELETE FROM new_pull_landing;
DELETE FROM new_release;
DELETE FROM new_link;
DELETE FROM new_verdict;
DELETE FROM new_request;
DELETE FROM new_loose_request;
DELETE FROM new_pending_alert;
DELETE FROM new_scope;

-- name: waive_new_rows
-- What a whole analysis would make of these rows, now that each has a waiver.
INSERT INTO new_link
SELECT * FROM link
WHERE repo_id = :repo AND source_id IN (SELECT change_id FROM new_scope)
  AND branch IN (SELECT name FROM new_branch);
INSERT INTO new_request
SELECT * FROM request
WHERE repo_id = :repo AND change_id IN (SELECT change_id FROM new_scope)
  AND branch IN (SELECT name FROM new_branch);
INSERT INTO new_verdict
SELECT * FROM verdict
WHERE repo_id = :repo AND change_id IN (SELECT change_id FROM new_scope)
  AND branch IN (SELECT name FROM new_branch);

INSERT INTO new_verdict (repo_id, change_id, branch, state, wanted, partial, is_rewritten, released_in)
SELECT :repo, s.change_id, b.name, iif(i.value IS NULL, 'waived', 'inherited'), 0, 0, 0,
       l.released_in
FROM new_scope s
JOIN new_branch b
LEFT JOIN landing l ON l.change_id = s.change_id
LEFT JOIN json_each(l.inherited_by) i ON i.value = b.name
WHERE s.change_id NOT IN (SELECT change_id FROM new_verdict) AND l.branch IS NOT b.name;

UPDATE new_verdict SET blocking = 0;
UPDATE new_verdict
SET state = 'waived', evidence = NULL, partial = 0, left_out = NULL, backport_id = NULL,
    backport_sha = NULL, backported_at = NULL, released_in = NULL, applies = NULL,
    fidelity = NULL, difference = NULL, lacking_lines = NULL,
    note = (SELECT waiver FROM new_scope s WHERE s.change_id = new_verdict.change_id)
WHERE state NOT IN ('done', 'inherited');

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
