"""Time that a child spent computing or asleep, so that a busy machine costs it nothing."""

import time

import psutil

TICK = 0.05


class Meter:
    def __init__(self, pid: int) -> None:
        self._pid, self._last, self._cpu = pid, time.monotonic(), -1.0
        self.seconds = 0.0

    def tick(self) -> bool:
        """Measure, if it is time to. Most requests are answered before the first tick."""
        passed = time.monotonic() - self._last
        if passed < TICK:
            return False
        process = psutil.Process(self._pid)
        cpu = sum(process.cpu_times()[:2])
        computed = cpu - self._cpu if self._cpu >= 0 else TICK
        # Windows calls every process running, so a little is counted whatever it does.
        asleep = process.status() != psutil.STATUS_RUNNING
        self.seconds += max(computed, min(passed, 2 * TICK) if asleep else passed / 50)
        self._last, self._cpu = self._last + passed, cpu
        return True

    def total(self) -> float:
        return self.seconds + min(time.monotonic() - self._last, TICK)
