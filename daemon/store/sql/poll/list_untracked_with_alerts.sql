SELECT id FROM repo r
WHERE NOT tracked
  AND (EXISTS (SELECT 1 FROM alert WHERE repo_id = r.id AND resolved_at IS NULL)
       OR EXISTS (SELECT 1 FROM alert WHERE repo_id = r.id AND
                  (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged))));
