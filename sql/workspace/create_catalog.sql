begin transaction;

create schema _robustsql;

create table _robustsql.format as select {{ format_version }} as version;

create table _robustsql.runs (
    run varchar,
    position integer,
    command varchar,
    status varchar,
    started_at timestamp,
    seconds double,
    options varchar,
    seed bigint,
    versions varchar,
    input_fingerprint varchar,
    summary varchar
);

create table _robustsql.steps (
    run varchar,
    position integer,
    template varchar,
    table_name varchar,
    storage varchar,
    description varchar,
    sql varchar,
    rows bigint,
    seconds double
);

commit;
