SELECT r.analysed_revision, r.default_branch, r.policy,
       json_array(r.analysed_rules, r.has_mirror, r.default_branch, r.policy,
                  (SELECT json_group_array(name) FROM branch WHERE repo_id = r.id)),
       k.rules, k.basis, r.has_mirror,
       EXISTS (SELECT 1 FROM landing l LEFT JOIN score s USING (change_id)
               WHERE l.repo_id = r.id AND l.role = 'own' AND coalesce(s.is_stale, 1)),
       (SELECT count(*) FROM landing WHERE repo_id = r.id), k.changes,
       (SELECT count(*) FROM link WHERE repo_id = r.id AND backported_at IS NOT NULL), k.links
FROM repo r
LEFT JOIN ranking k ON k.repo_id = r.id
WHERE r.id = :repo;
