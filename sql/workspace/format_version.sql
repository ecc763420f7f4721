select max(version) as version from _robustsql.format
