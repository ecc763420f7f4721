"""Adds a run that is kept in a folder to any workspace, from the catalog there."""

from pathlib import Path

from robustsql.engine import Name
from robustsql.engine.folders import CATALOG_TABLES, Folder
from robustsql.errors import RobustSQLError, StepError
from robustsql.workspace import catalog
from robustsql.workspace.connect import check_format, open_workspace


def attach_run(db: Path, folder: Folder, name: str | None) -> str:
    """Give the workspace views of the run's tables, and return the run's name there."""
    folder.check_plain("the folder's name")
    files = {table: (folder / table).files for table in CATALOG_TABLES}
    with open_workspace(db, to_write=True) as sql:
        try:
            own_name, version, tables = sql.row("workspace/folder_run", **files)
        except StepError as error:
            raise RobustSQLError(
                f"Cannot read a run in {folder}. Name the folder that holds robustsql_run, which "
                f"an interrupted run does not have. {error}"
            ) from error
        check_format(version, f"The run in {folder}")
        name = name or str(own_name)
        catalog.check_free(sql, name)
        sql.execute(
            "workspace/attach_run",
            name=name,
            schema=Name(name),
            folder=folder.path,
            tables=[
                {"name": Name(table), "comment": meaning, "files": (folder / table).files}
                for table, meaning in tables or ()
            ],
            **files,
        )
    return name
