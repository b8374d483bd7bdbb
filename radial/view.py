"""One page as slices: resolving, stale policies and the 10 Hz poll. A view never writes (P3, P7).

The menu has one, and a HUD strip or an action bar can have its own.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace

from radial.binding import Binding
from radial.layout import Page, StalePolicy
from radial.providers import Gone, NotYet, Providers, RouteByTag
from radial.slices import Display, Kind, Live, Slice, present

POLL_MS = 100
FAILURE = "Something went wrong"

log = logging.getLogger("radial")


class PageView:
    """`slices` run clockwise. `to_clear` lists the stale slots that the `clear` policy wants emptied."""

    def __init__(self, providers: Providers) -> None:
        self.slices: list[Slice] = []
        self.to_clear: list[tuple[int, Binding]] = []
        self.age_ms = 0
        """Time since the last poll, for `Slice.cooldown_left_ms`."""
        self._providers = providers
        self._action = RouteByTag(providers)
        self._clock_ms = 0

    def resolve(self, page: Page, bindings: Sequence[Binding], *, show_hidden: bool = False) -> None:
        """Build the slices, in slot order. They have no live state until `poll`."""
        self.slices, self.to_clear, self._clock_ms = [], [], 0
        for index, binding in enumerate(bindings):
            slice_ = self._resolve_slot(page, index, binding)
            if slice_.kind is Kind.STALE:
                if page.stale is StalePolicy.HIDE and not show_hidden:
                    continue
                # P8: an add-on that is switched off must not cost the player their bindings.
                clearable = page.slots[index].writable and self._providers.find(binding.provider) is not None
                if page.stale is StalePolicy.CLEAR and clearable:
                    self.to_clear.append((index, binding))
                    slice_ = _empty(index)
            self.slices.append(slice_)

    def poll(self) -> None:
        """Query each live slice, in slot order (W2)."""
        self.age_ms = 0
        self.slices = [requery(slice_) for slice_ in self.slices]

    def tick(self, ms: int) -> None:
        """Let real time pass, and poll if it is due."""
        self.age_ms += ms
        self._clock_ms += ms
        if self._clock_ms >= POLL_MS:
            self._clock_ms %= POLL_MS  # W3: a long frame makes no burst.
            self.poll()

    def _resolve_slot(self, page: Page, index: int, binding: Binding) -> Slice:
        authored = page.slots[index].authored
        answer: Display | Gone | NotYet
        try:
            if authored is not None:
                return present(index, authored.display(), Live(), action=authored)
            if binding.empty:
                return _empty(index)
            provider = self._providers.find(binding.provider)
            answer = Gone(f"Needs {binding.provider}") if provider is None else provider.resolve(binding.data)
            if not isinstance(answer, Display | Gone | NotYet):
                raise TypeError(f"resolve must answer Display, Gone or NotYet, not {answer!r}")
        except Exception:
            log.exception("resolving %s %d failed", page.layout, index)
            answer = NotYet(FAILURE)
        if isinstance(answer, Display):
            return present(index, answer, Live(), binding, self._action)
        kind = Kind.STALE if isinstance(answer, Gone) else Kind.FAILED
        return Slice(
            index, kind, Display(answer.name, answer.icon), Live(False, reason=answer.reason), binding
        )


def requery(slice_: Slice) -> Slice:
    """The slice with a fresh live state, if it is live. A query that raises greys it (P8)."""
    if slice_.action is None:
        return slice_
    try:
        live = slice_.action.query(slice_)
        if not isinstance(live, Live):
            raise TypeError(f"query must answer Live, not {live!r}")
    except Exception:
        if slice_.live.reason != FAILURE:  # Once, not ten times a second.
            log.exception("querying %s failed", slice_.display.name)
        live = Live(False, reason=FAILURE)
    return slice_ if live == slice_.live else replace(slice_, live=live)


def _empty(index: int) -> Slice:
    return Slice(index, Kind.EMPTY, Display(), Live(False))
