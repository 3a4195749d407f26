WITH alerted (pr, last_id) AS MATERIALIZED (
    SELECT c.pr, max(a.id)
    FROM alert a JOIN change c ON c.id = a.change_id
    WHERE a.repo_id = :repo AND a.resolved_at IS NULL AND c.pr IS NOT NULL
    GROUP BY c.pr
), fresh (pr) AS MATERIALIZED (
    SELECT pr FROM alerted WHERE last_id > (SELECT last_alert_id FROM publisher WHERE repo_id = :repo)
), marked (pr) AS MATERIALIZED (
    SELECT number FROM comment WHERE repo_id = :repo AND substr(body, 1, length(:marker)) = :marker
), chosen (pr) AS (
    SELECT pr FROM fresh
    UNION SELECT pr FROM marked
    UNION SELECT number FROM post WHERE repo_id = :repo AND kind = 'comment'
)
SELECT change.id, c.pr, p.id IS NOT NULL OR c.pr IN marked,
       c.pr IN fresh AND coalesce(NOT p.may_create AND p.presence <> 'posted', 1),
       p.may_create AND c.pr IN (SELECT pr FROM alerted)
FROM chosen c
JOIN change ON change.repo_id = :repo AND change.pr = c.pr
LEFT JOIN post p ON p.repo_id = :repo AND p.kind = 'comment' AND p.subject = '' || c.pr
WHERE p.presence IS NOT 'dropped'
ORDER BY c.pr DESC;
