select file from glob({{ pattern }}) order by file
