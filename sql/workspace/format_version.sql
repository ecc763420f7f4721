select max(version) as version from workspace._robustsql.format
