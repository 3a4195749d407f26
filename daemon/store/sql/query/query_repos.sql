SELECT r.name, r.tracked, r.default_branch, r.last_success_at, r.analysed_revision IS r.revision,
       r.last_error, r.read_since, r.rate_remaining,
       (SELECT count(*) FROM alert WHERE repo_id = r.id AND resolved_at IS NULL),
       r.analysed_revision IS NOT NULL,
       EXISTS (SELECT 1 FROM branch WHERE repo_id = r.id AND status = 'active' AND NOT is_default),
       r.id, r.policy, m.size, m.last_error
FROM repo r
LEFT JOIN mirror m ON m.repo_id = r.id
WHERE (:repo IS NULL OR r.id = :repo)
  AND (:name IS NULL OR r.id = (SELECT repo_id FROM repo_name WHERE name = :name))
ORDER BY r.name;
