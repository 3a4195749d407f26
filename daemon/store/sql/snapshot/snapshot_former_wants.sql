SELECT pr, branch, wanted, wanted_by, wanted_at, wanted_because,
       branch NOT IN (SELECT name FROM ref WHERE repo_id = :repo AND kind = 'branch')
FROM verdict
WHERE repo_id = :repo AND wanted_by IS NOT NULL;
