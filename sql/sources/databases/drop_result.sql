drop table {{ result }}
