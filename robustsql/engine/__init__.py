"""Renders and runs the templates. All SQL goes through here."""

from robustsql.engine.executor import Executor, Step
from robustsql.engine.values import Name, Table, UserSQL

__all__ = ["Executor", "Name", "Step", "Table", "UserSQL"]
