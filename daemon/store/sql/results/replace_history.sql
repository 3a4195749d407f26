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
