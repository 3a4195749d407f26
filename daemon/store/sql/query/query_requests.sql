SELECT q.kind, q.pr, p.title, p.url, q.branch, q.because
FROM loose_request q
JOIN pull p ON p.repo_id = q.repo_id AND p.number = q.pr
WHERE q.repo_id = :repo AND iif(q.kind = 'stray', :stray, :unmerged)
  AND (:pr IS NULL OR q.pr = :pr) AND (:branch IS NULL OR q.branch = :branch)
  AND NOT EXISTS (SELECT 1 FROM decision d
                  WHERE d.repo_id = :repo AND d.pr = q.pr AND d.branch = q.branch
                    AND d.kind = 'waive' AND d.forgotten_at IS NULL)
ORDER BY q.branch, q.pr;
