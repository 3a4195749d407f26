-- Alerts open in the order in which they fell due, so the highest ids are the most recent.
UPDATE alert SET opening_logged = 1
WHERE id IN (SELECT id FROM alert
             WHERE repo_id = :repo AND resolved_at IS NULL AND NOT opening_logged
             ORDER BY id DESC LIMIT -1 OFFSET :kept);
