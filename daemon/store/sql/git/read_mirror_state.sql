SELECT m.repo_id IS NOT NULL, r.has_mirror, r.analysed_revision IS NOT r.revision, m.size
FROM repo r
LEFT JOIN mirror m ON m.repo_id = r.id
WHERE r.id = :repo;
