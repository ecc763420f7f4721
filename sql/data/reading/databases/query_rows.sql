create or replace temporary table {{ result }} as {{ query }}  -- noqa: PRS
