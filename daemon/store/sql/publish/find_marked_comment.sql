SELECT id, body FROM comment
WHERE repo_id = :repo AND number = :number AND author = :login COLLATE NOCASE
  AND substr(body, 1, length(:marker)) = :marker
ORDER BY id
LIMIT 1;
