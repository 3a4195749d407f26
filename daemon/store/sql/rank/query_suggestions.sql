SELECT repo, branch, pr, sha, title, score, reasons, author, url, unixepoch(merged_at), candidate,
       applies
FROM suggestions
WHERE repo = (SELECT name FROM repo WHERE id = :repo) AND branch = :branch AND score >= :least_score
ORDER BY score DESC, merged_at DESC, pr DESC
LIMIT :limit;
