create view {{ view }} as {{ query }}  -- noqa: PRS
