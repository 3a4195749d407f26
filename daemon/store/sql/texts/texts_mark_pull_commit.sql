UPDATE pull_commit SET parsed = 1 WHERE rowid = :row;
