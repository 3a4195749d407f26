SELECT examples, backported, tested, tested_backported, top, top_backported, average_precision
FROM ranking
WHERE repo_id = :repo;
