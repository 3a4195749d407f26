-- The best are chosen first, so that only their titles are read.
WITH best AS MATERIALIZED (
    SELECT id FROM suggestions
    WHERE repo = (SELECT name FROM repo WHERE id = :repo) AND branch = :branch
      AND score >= :least_score
    ORDER BY score DESC, pr DESC, id
    LIMIT :limit
)
SELECT repo, branch, pr, sha, title, score, reasons, author, url, unixepoch(merged_at), candidate,
       applies, id
FROM suggestions
WHERE repo = (SELECT name FROM repo WHERE id = :repo) AND branch = :branch AND id IN best
ORDER BY score DESC, pr DESC, id;
