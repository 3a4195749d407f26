-- A force push leaves behind the references of commits that the PR no longer has.
DELETE FROM reference
WHERE repo_id = :repo AND from_pr IS NOT NULL AND from_sha IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM lookup l JOIN pull_commit c ON c.lookup_id = l.id
                  WHERE l.repo_id = :repo AND l.kind = 'pull-commits'
                    AND l.subject = CAST(from_pr AS TEXT) AND c.sha = from_sha);
