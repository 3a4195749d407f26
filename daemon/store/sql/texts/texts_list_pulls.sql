SELECT rowid, number, NULL, title, body, head, base,
       base IS (SELECT default_branch FROM repo WHERE id = :repo)
FROM pull INDEXED BY pull_unparsed
WHERE repo_id = :repo AND NOT parsed;
