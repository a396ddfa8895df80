"""The former names of a world's things, and what each is called now."""

from collections.abc import Mapping
from typing import Literal

Sort = Literal["item", "skill", "class", "effect", "monster", "zone", "variable", "goal"]

# A former name leads straight to the present one. Of several that lead to the same, the most recent comes first.
Renames = Mapping[Sort, Mapping[str, str]]
