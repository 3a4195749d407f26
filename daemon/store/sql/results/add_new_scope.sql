INSERT OR IGNORE INTO new_scope (change_id, waiver)
SELECT :change_id, :waiver;
