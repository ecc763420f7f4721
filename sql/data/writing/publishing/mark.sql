comment on table {{ target }} is {{ mark }}  -- noqa: PRS
