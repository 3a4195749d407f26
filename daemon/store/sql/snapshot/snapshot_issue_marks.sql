SELECT number, 0, l.value, marked_at, NULL, NULL FROM issue, json_each(labels) l WHERE repo_id = :repo
UNION ALL
SELECT number, 1, milestone, marked_at, NULL, NULL FROM issue
WHERE repo_id = :repo AND milestone IS NOT NULL;
