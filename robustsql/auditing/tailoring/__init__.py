"""The tailored attack: the design that moves one model most, found from its lists alone."""

from robustsql.auditing.tailoring.search import tailor

__all__ = ["tailor"]
