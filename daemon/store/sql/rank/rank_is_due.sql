-- A row if it is.
SELECT 1
FROM repo r
LEFT JOIN ranking k ON k.repo_id = r.id
WHERE r.id = :repo AND r.analysed_revision IS NOT NULL
  AND (k.revision, k.rules) IS NOT (r.analysed_revision, :rules);
