UPDATE pull SET parsed = 1
WHERE rowid IN (SELECT rowid FROM pull INDEXED BY pull_unparsed
                WHERE repo_id = :repo AND NOT parsed LIMIT :batch)
RETURNING number, title, body, head, base,
          base IS (SELECT default_branch FROM repo WHERE id = :repo);
