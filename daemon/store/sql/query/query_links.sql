-- At most one of :source and :backport is set.
SELECT s.pr, s.title, k.branch, b.pr, k.backport_sha, k.backported_at, k.status, k.evidence,
       k.partial, k.detail, s.sha, k.rule, k.left_out, k.fidelity, b.sha, k.difference
FROM link k
CROSS JOIN changes s ON s.id = k.source_id
CROSS JOIN change b ON b.id = k.backport_id
WHERE k.repo_id = :repo AND coalesce(k.source_id = :source, k.backport_id = :backport, TRUE)
ORDER BY s.pr, s.sha, k.branch, k.backported_at NULLS LAST, b.pr;
