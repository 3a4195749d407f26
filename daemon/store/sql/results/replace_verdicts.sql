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
