SELECT q.kind, p.pr, p.title, p.url, q.branch, q.because
FROM loose_request q
JOIN changes p ON p.id = q.change_id
WHERE q.repo_id = :repo AND (q.kind = 'stray' AND :stray OR q.kind = 'unmerged' AND :unmerged)
  AND (:pr IS NULL OR p.pr = :pr) AND (:branch IS NULL OR q.branch = :branch)
  AND NOT EXISTS (SELECT 1 FROM decision d
                  WHERE d.repo_id = :repo AND d.change_id = q.change_id AND d.branch = q.branch
                    AND d.kind = 'waive' AND d.forgotten_at IS NULL)
ORDER BY q.branch, p.pr;
