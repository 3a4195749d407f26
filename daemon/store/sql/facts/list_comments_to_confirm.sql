-- First those that may still change a verdict. Chance orders them, so that each gets its turn.
SELECT m.id, m.created_at, m.body
FROM comment m
WHERE m.repo_id = :repo
ORDER BY EXISTS (SELECT 1 FROM change c
                 JOIN verdict v ON v.repo_id = :repo AND v.change_id = c.id
                 WHERE c.repo_id = :repo AND c.pr = m.number AND v.blocking) DESC,
         NOT EXISTS (SELECT 1 FROM pull p
                     WHERE p.repo_id = :repo AND p.number = m.number AND p.state <> 'open') DESC,
         random();
