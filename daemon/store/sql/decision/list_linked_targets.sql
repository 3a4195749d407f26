-- In the past, a link that is rejected now may not have been, and a later backport was not there.
SELECT coalesce('' || c.pr, c.sha)
FROM link k
JOIN change c ON c.id = k.backport_id
LEFT JOIN pull p ON p.repo_id = :repo AND p.number = c.pr
WHERE k.repo_id = :repo AND k.source_id = :change AND k.branch = :branch
  AND iif(:as_of IS NULL, k.status <> 'rejected',
          coalesce(p.created_at, k.backported_at, 0) <= :as_of)
-- What `link` said may not be analysed yet.
UNION
SELECT target FROM decision
WHERE repo_id = :repo AND change_id = :change AND branch = :branch AND kind = 'link'
  AND forgotten_at IS NULL AND decided_at <= :as_of;
