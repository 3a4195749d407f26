UPDATE repo SET tracked = 0 WHERE tracked AND id NOT IN (SELECT value FROM json_each(:kept));
