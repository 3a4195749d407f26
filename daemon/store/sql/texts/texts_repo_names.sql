SELECT name FROM repo WHERE id = :repo
UNION ALL
SELECT n.name FROM repo_name n JOIN repo r ON r.id = n.repo_id
WHERE n.repo_id = :repo AND n.name <> r.name;
