-- One of :source and :backport is NULL.
SELECT s.pr, s.title, k.branch, b.pr, k.backport_sha, k.backported_at, k.status,
       k.evidence, k.partial, k.detail, coalesce('' || b.pr, b.sha)
FROM link k
JOIN changes s ON s.id = k.source_id
JOIN change b ON b.id = k.backport_id
WHERE k.repo_id = :repo AND (s.pr = :source OR b.pr = :backport)
ORDER BY s.pr, k.branch, k.backported_at NULLS LAST, b.pr;
