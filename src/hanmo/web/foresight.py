"""Draw what is likely to be typed, before it is."""

import threading
import time
import weakref

import hanmo

QUIET_SECONDS = 0.2


class Foresight:
    """Works on the hand last shown, but not while it is entered for a request, nor just after."""

    def __init__(self) -> None:
        self._hand: hanmo.OpenHand | None = None
        self._met = weakref.WeakSet[hanmo.OpenHand]()
        self._asked, self._busy = 0.0, threading.Lock()

    def __enter__(self) -> None:
        self._asked = time.monotonic()
        self._busy.acquire()

    def __exit__(self, *_: object) -> None:
        self._asked = time.monotonic()
        self._busy.release()

    def meet(self, hand: hanmo.OpenHand) -> None:
        """Follow a hand that is new, unlike one that some idle window keeps asking after."""
        if hand.can_write and hand not in self._met:
            self._met.add(hand)
            self.follow(hand)

    def follow(self, hand: hanmo.OpenHand) -> None:
        if hand is not self._hand:
            self._hand = hand
            threading.Thread(target=self._draw, args=(hand,), daemon=True).start()

    def stop(self) -> None:
        with self:
            self._hand = None

    def _draw(self, hand: hanmo.OpenHand) -> None:
        steps = hand.foresee()
        while hand is self._hand:
            if time.monotonic() < self._asked + QUIET_SECONDS:
                time.sleep(QUIET_SECONDS / 5)
                continue
            with self._busy:
                if hand is not self._hand or not next(steps, None):
                    return
