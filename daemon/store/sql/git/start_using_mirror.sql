DELETE FROM lookup
WHERE repo_id = :repo AND kind IN ('pull-files', 'commit-files', 'pull-commits')
  AND (outcome <> 'found'
       OR EXISTS (SELECT 1 FROM fingerprint WHERE lookup_id = lookup.id AND NOT visible));

UPDATE repo SET has_mirror = 1, revision = revision + 1 WHERE id = :repo;
