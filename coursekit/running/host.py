"""Inside the process that runs a notebook. It is sent inputs, and never a secret answer."""

import base64
import io
import os
import sys
from typing import Any

from .. import diagnosis
from ..calls import call_for_a_while
from ..values import plain
from .chance import Chance
from .requests import Call, Diagnose, Disable, GetValue, Remember, Renew, Request, RunCell, Swap
from .session import Session
from .stand_ins import fill_empty_arrays
from .traces import Traces

_WARM_UP = """
import fractions, itertools, statistics
import numpy.random, scipy.integrate, scipy.optimize, scipy.special, scipy.stats
import coursekit.data, coursekit.plots
%matplotlib inline
"""
_AUDITED = {"open", "os.listdir", "os.scandir", "exec", "import"}


def warm_session() -> Session:
    """With the usual libraries loaded: loading one takes time, and counts as a trace."""
    session = Session()
    before = dict(session.namespace)
    session.run(_WARM_UP)
    for name in session.namespace.keys() - before.keys():
        del session.namespace[name]
    return session


class Host:
    """Answers the runner's requests."""

    def __init__(self, session: Session) -> None:
        self._session, self._namespace = session, session.namespace
        self._at_first = dict(session.namespace)
        self._chance, self._traces = Chance(), Traces()
        self._folder = ""
        self._tested: dict[str, Any] = {}
        self._attempts: dict[tuple[str, int | None], Any] = {}

    def enter(self, folder: str, output_limit: int) -> None:
        """Get ready for a notebook in this folder."""
        if not self._folder:
            self._take_over()
        elif self._folder in sys.path:
            sys.path.remove(self._folder)
        self._folder, self._session.output_limit = folder, output_limit
        os.chdir(folder)
        sys.path.append(folder)
        sys.path_importer_cache.pop(folder, None)  # it may have other files by now
        for names in (self._namespace, self._tested, self._attempts):
            names.clear()
        self._namespace.update(self._at_first)
        _take_plots(0)
        self._chance.next_notebook()

    def _take_over(self) -> None:
        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _AUDITED:  # most are not, and this is called very often
                self.audit(event, arguments)

        sys.stdin = io.StringIO()
        self._session.silence_coursekit()
        self._chance.take_over()
        fill_empty_arrays()
        sys.addaudithook(hook)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        self._traces.audit(event, arguments)

    def _renew(self, folder: str) -> bool:
        if self._traces.found():
            return False
        self.enter(folder or self._folder, self._session.output_limit)
        return True

    def answer(self, request: Request) -> Any:
        match request:
            case Renew(folder):
                return self._renew(folder)
            case RunCell():
                return self._run(request)
            case Remember(name, attempt):
                return self._remember(name, attempt)
            case GetValue(name, attempt):
                self._remember(name, attempt)
                return plain(self._namespace.get(name))
            case Call(name, attempt, inputs):
                return self._call(name, attempt, inputs)
            case Swap(keep):
                return self._swap(keep)
            case Disable(name):
                return self._disable(name)
            case Diagnose(answer, attempt):
                return self._diagnose(answer, attempt)

    def _run(self, cell: RunCell) -> Any:
        source = "" if cell.unless_defined in self._namespace else cell.source
        self._chance.next_cell(source)
        output = self._session.run(source, cell.is_test)
        output.plots = _take_plots(10 if cell.keep_plots else 0)
        return vars(output)

    def _remember(self, name: str, attempt: int | None) -> None:
        if name in self._namespace:
            self._tested[name] = self._attempts[name, attempt] = self._namespace[name]

    def _call(self, name: str, attempt: int | None, inputs: list[tuple[Any, ...]]) -> Any:
        if name not in self._namespace:
            return None
        self._remember(name, attempt)
        function, replies = self._namespace[name], []
        self._chance.next_call()
        for outcome in call_for_a_while(function, inputs):
            replies.append(vars(outcome))
            self._chance.next_call()
        return replies

    def _swap(self, keep: str) -> bool:
        tested = {n: f for n, f in self._tested.items() if n != keep}
        self._tested |= {name: self._namespace.get(name) for name in tested}
        self._namespace.update(tested)
        return any(function is not self._tested[name] for name, function in tested.items())

    def _disable(self, name: str) -> None:
        def never_ends(*args: Any, **kwargs: Any) -> None:
            raise RuntimeError(f"{name} never finishes")

        self._namespace[name] = self._tested[name] = never_ends

    def _diagnose(self, answer: diagnosis.Answer, attempt: int | None) -> Any:
        name = answer.check.name
        self._namespace.update(self._tested)
        if (name, attempt) in self._attempts:
            self._namespace[name] = self._attempts[name, attempt]
        return diagnosis.diagnose(answer, self._namespace)


def _take_plots(most: int) -> list[str]:
    """Close all figures. Returns the first few, as PNG in base 64."""
    # Until something has drawn, this module is not even loaded.
    figures = sys.modules.get("matplotlib._pylab_helpers")
    if figures is None or not figures.Gcf.figs:
        return []
    plots = []
    for manager in figures.Gcf.get_all_fig_managers()[:most]:
        picture = io.BytesIO()
        manager.canvas.figure.savefig(picture, format="png", bbox_inches="tight")
        plots.append(base64.b64encode(picture.getvalue()).decode())
    figures.Gcf.destroy_all()
    return plots
