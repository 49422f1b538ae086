"""Whether a notebook may have changed anything in its process but its own variables.

If not, the process is as good as new once they are cleared, and goes on to another notebook. Any
doubt costs only a new process. This guards against accidents, not against code that is written to
get past it. So a confined process never goes on to another student.
"""

import dis
import re
import sys
from types import CodeType
from typing import Any

import numpy as np

from .. import data

_LIBRARIES = re.compile(
    r"bisect|collections|copy|coursekit(\.data|\.plots)?|fractions|functools|heapq|itertools|math"
    r"|matplotlib(\.pyplot)?|numpy(\.linalg|\.random)?|operator|random|re|statistics|string|typing"
    r"|scipy(\.integrate|\.linalg|\.optimize|\.special|\.stats)?"
)
# What changes a setting of those libraries, or reaches into Python itself.
_STATEFUL = re.compile(
    r"seterr\w*|setbufsize|set_\w+|rc|rc[A-Z_]\w+|rcdefaults|style|use|xkcd|switch_backend"
    r"|ion|interactive|register|setattr|delattr|getattr|vars|get_ipython|__\w+__"
)
_ASSIGNING = {dis.opmap["STORE_ATTR"], dis.opmap["DELETE_ATTR"]}
_IMPORTING = dis.opmap["IMPORT_NAME"]


class Traces:
    def __init__(self) -> None:
        self._data = _state_of_data()
        self._suspected = False

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Python reports the code that it runs, each file opened, and each module that it loads."""
        if event == "exec":
            self._suspected = self._suspected or may_leave_a_trace(arguments[0])
        elif event == "import" or (event == "open" and not str(arguments[0]).startswith("/proc/")):
            self._suspected = True

    def found(self) -> bool:
        return self._suspected or _state_of_data() != self._data


def may_leave_a_trace(code: CodeType) -> bool:
    """
    >>> may_leave_a_trace(compile("import math; pi = math.pi", "", "exec"))
    False
    >>> may_leave_a_trace(compile("import math; math.pi = 3", "", "exec"))
    True
    """
    operations, names = set(code.co_code[::2]), code.co_names
    if any(map(_STATEFUL.fullmatch, names)):
        return True
    if _IMPORTING in operations and not all(map(_LIBRARIES.fullmatch, sys.modules.keys() & names)):
        return True
    if operations & _ASSIGNING:
        assigned = {step.argval for step in dis.get_instructions(code) if step.opcode in _ASSIGNING}
        if assigned != {"writeable"}:  # lessons lock their arrays
            return True
    return any(may_leave_a_trace(inner) for inner in code.co_consts if type(inner) is CodeType)


def _state_of_data() -> list[tuple[Any, ...]]:
    """The course's arrays are read-only, but a student may unlock or resize one."""
    arrays = (value for value in vars(data).values() if isinstance(value, np.ndarray))
    return [(array.tobytes(), array.shape, array.flags.writeable) for array in arrays]
