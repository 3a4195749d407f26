SELECT pr, branch, wanted, wanted_by, wanted_at, wanted_because
FROM verdict
WHERE repo_id = :repo AND wanted_by IS NOT NULL;
