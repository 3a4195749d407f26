SELECT pr, branch, wanted, wanted_by, wanted_at, wanted_because,
       branch NOT IN (SELECT name FROM ref WHERE repo_id = :repo AND kind = 'branch')
FROM verdict v
JOIN change c ON c.id = v.change_id
WHERE v.repo_id = :repo AND wanted_by IS NOT NULL;
