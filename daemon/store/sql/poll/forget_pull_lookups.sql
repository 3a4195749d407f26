-- While PRs were switched off, these were answered with "none", unasked.
DELETE FROM lookup
WHERE repo_id = :repo AND kind IN ('pull', 'pull-files', 'pull-commits', 'merge-event', 'commit-pulls')
  AND (outcome = 'absent' OR answer = '');
UPDATE repo SET revision = revision + 1 WHERE id = :repo;
