"""Fails if sqlfluff cannot render a template, which it would otherwise pass in silence."""

import sys
from pathlib import Path

from sqlfluff.core import FluffConfig, Linter

linter = Linter(config=FluffConfig.from_root())
unrendered = [
    f"{path}: give its variables sample values in a .sqlfluff beside it"
    for path in sorted(Path("sql").rglob("*.sql"))
    if "macros" not in path.parts
    and not linter.render_file(str(path), linter.config).templated_variants
]
sys.exit("\n".join(unrendered) or 0)
