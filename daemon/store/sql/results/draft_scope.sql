INSERT OR IGNORE INTO draft_scope (pr) VALUES (:pr);
