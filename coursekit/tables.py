"""DataFrames and Series as plain data. Only an exercise that uses them needs pandas."""

import sys
import zlib
from dataclasses import dataclass
from typing import Any

# A column or a level of an index: its name, type, items and, for a category, the categories.
Column = dict[str, Any]


def is_table(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)


@dataclass(frozen=True)
class Table:
    """An input that reaches the answer as a fresh DataFrame or, with no `headings`, a Series.

    `shown` is how messages print it.
    """

    columns: list[Column]
    index: list[Column]
    headings: list[Column]
    shown: str

    @classmethod
    def of(cls, table: Any) -> "Table":
        shown = table.to_string(max_rows=12)
        if table.ndim == 1:
            return cls([_stored(table)], _levels(table.index), [], shown)
        columns = [_stored(column.rename(None)) for _, column in table.items()]
        return cls(columns, _levels(table.index), _levels(table.columns), shown)

    def build(self) -> Any:
        import pandas as pd

        columns = list(map(_series, self.columns))
        if not self.headings:
            return columns[0].set_axis(_index(self.index))
        frame = pd.DataFrame(dict(enumerate(columns)), index=range(len(self.index[0]["items"])))
        return frame.set_axis(_index(self.index)).set_axis(_index(self.headings), axis=1)


def _levels(index: Any) -> list[Column]:
    return [_stored(index.get_level_values(level)) for level in range(index.nlevels)]


def _stored(column: Any) -> Column:
    stored = {"name": column.name, "dtype": str(column.dtype)}
    if column.dtype == "category":
        kinds = {"categories": _stored(column.dtype.categories), "ordered": column.dtype.ordered}
        return stored | kinds | {"items": column.array.codes.tolist()}
    items = column.astype(str) if column.dtype.kind in "mM" else column
    pairs = zip(items.tolist(), column.isna(), strict=True)
    return stored | {"items": [None if missing else item for item, missing in pairs]}


def _series(column: Column) -> Any:
    import pandas as pd

    items, name = column["items"], column["name"]
    if column["dtype"] == "category":
        categories = _series(column["categories"])
        return pd.Series(pd.Categorical.from_codes(items, categories, column["ordered"]), name=name)
    return pd.Series(items, dtype=column["dtype"], name=name)


def _index(levels: list[Column]) -> Any:
    import pandas as pd

    arrays = list(map(_series, levels))
    return pd.MultiIndex.from_arrays(arrays) if len(arrays) > 1 else pd.Index(arrays[0])


def labels(value: Any) -> str:
    """A short line for a result's rows, then one for its columns. Mere numbering is left blank."""
    lines = []
    for axis in value.axes if is_table(value) else ():
        numbered = axis.dtype.kind == "i" and axis.name is None
        text = "" if numbered else ascii(list(map(str, axis)))
        lines.append(f"{text[:100]}... #{zlib.crc32(text.encode()):08x}" if text[120:] else text)
    return "\n".join(lines)
