-- Only rows that differ are written, so that the WAL grows with what changed.
-- A branch that was deleted, or that no rule matches any more, keeps its rows as they were.
UPDATE branch
SET tracked = NOT EXISTS (SELECT 1 FROM ref
                          WHERE repo_id = :repo AND kind = 'branch' AND name = branch.name),
    status = iif(EXISTS (SELECT 1 FROM ref
                         WHERE repo_id = :repo AND kind = 'branch' AND name = branch.name),
                 'retired', 'deleted')
WHERE repo_id = :repo AND name NOT IN (SELECT name FROM draft_branch);
REPLACE INTO branch SELECT * FROM draft_branch EXCEPT SELECT * FROM branch WHERE repo_id = :repo;
UPDATE verdict SET blocking = 0
WHERE repo_id = :repo AND blocking AND branch NOT IN (SELECT name FROM draft_branch);

INSERT OR IGNORE INTO change (repo_id, sha)
SELECT :repo, sha FROM draft_branch_commit WHERE change_id IS NULL;
UPDATE draft_branch_commit AS d
SET change_id = (SELECT id FROM change WHERE repo_id = :repo AND sha = d.sha)
WHERE change_id IS NULL;
DELETE FROM branch_commit
WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
  AND sha || branch NOT IN (SELECT sha || branch FROM draft_branch_commit);
REPLACE INTO branch_commit
SELECT * FROM draft_branch_commit EXCEPT SELECT * FROM branch_commit WHERE repo_id = :repo;

DELETE FROM landing WHERE repo_id = :repo AND change_id NOT IN (SELECT change_id FROM draft_landing);
REPLACE INTO landing SELECT * FROM draft_landing EXCEPT SELECT * FROM landing WHERE repo_id = :repo;

DELETE FROM loose_request
WHERE repo_id = :repo
  AND kind || change_id || ' ' || branch NOT IN (SELECT kind || change_id || ' ' || branch FROM draft_loose_request);
REPLACE INTO loose_request
SELECT * FROM draft_loose_request EXCEPT SELECT * FROM loose_request WHERE repo_id = :repo;
