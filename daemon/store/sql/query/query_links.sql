-- One of :source and :backport is NULL.
SELECT k.source_pr, p.title, k.branch, k.backport_pr, k.backport_sha, k.backported_at, k.status,
       k.evidence, k.partial, k.detail, k.carrier
FROM link k
LEFT JOIN pull p ON p.repo_id = k.repo_id AND p.number = k.source_pr
WHERE k.repo_id = :repo AND (k.source_pr = :source OR k.backport_pr = :backport)
ORDER BY k.source_pr, k.branch, k.backported_at NULLS LAST, k.backport_pr;
