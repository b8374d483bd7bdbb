"""Where the X-ray's parts go. The game keeps the top left of the window, so no panel ever covers it."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.protocol.inspection import Inspection, slot_states
from game.ui.actions import XRAY
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.pen import Pen
from game.ui.play import Play
from game.ui.style import GOLD, MUTED, NIGHT, TEXT
from game.ui.xray import bodies, meters, ring, sockets, tables
from game.ui.xray.brake import Brake
from game.ui.xray.cards import BODY, PAD, SMALL, Kept, fill
from game.ui.xray.events import Events
from game.ui.xray.keys import Control, hints
from game.ui.xray.log import Log
from game.ui.xray.strokes import Legend

GAP = 6
HEADER_HEIGHT, METERS_HEIGHT, LEGEND_HEIGHT = 48, 92, 24
GRANTS_WIDTH, FRAMES_WIDTH = 178, 166
LINES_PER_NOTCH = 3
GAUGES_MS = 100
"""The gauges move no more often than this, so that their figures can be read."""


class Dock:
    """It lasts while the X-ray is showing."""

    def __init__(
        self, context: Context, log: Log, brake: Brake, frames: Sequence[tuple[float, float]]
    ) -> None:
        self.events = Events(log, context.content, context.pace.ms)
        self._context = context
        self._log = log
        self._brake = brake
        self._frames = frames
        self._sides = tables.Sides()
        self._kept = Kept()
        self._canvas: Canvas | None = None
        self._pointer = context.hands.pointer or (0, 0)

    def point(self, event: pygame.Event) -> bool:
        """Take a click or a scroll on the panels. The open wheel keeps them: a flick may end anywhere."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos
        menu, canvas = self._context.views.menu, self._canvas
        if not canvas or canvas.surface.get_rect().collidepoint(self._pointer):
            return False
        if menu.is_open and not menu.editing:
            return False
        if event.type == pygame.MOUSEWHEEL:
            self.events.scroll(-event.y * LINES_PER_NOTCH)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.events.click(canvas.fine.local(event.pos))
        return event.type in (pygame.MOUSEWHEEL, pygame.MOUSEBUTTONDOWN)

    def draw(self, canvas: Canvas, play: Play, server: Inspection | None) -> None:
        """Mark the game, and draw the panels around it."""
        self._canvas, pen = canvas, canvas.fine
        view = FRect((0, 0), pen.local(canvas.size))
        if server:
            self._log.items |= {row.id: row.item for slot in server.slots for row in slot.rows}
        pen.surface.set_clip(canvas.surface.get_rect())
        legend = self._mark_game(canvas, view, play, server)
        pen.surface.set_clip(None)
        column = FRect(view.right, 0, pen.area.w - view.w, pen.area.h)
        strip = FRect(0, view.bottom, view.w, pen.area.h - view.h)
        fill(pen, column, NIGHT)
        fill(pen, strip, NIGHT)
        x, y = strip.x + GAP + PAD, strip.y + LEGEND_HEIGHT / 2
        for mark, words in legend:
            pen.put(mark, x + 5, y)
            x += pen.text(words, x + 16, y, SMALL, MUTED) + 36
        room = FRect(GAP, strip.y + LEGEND_HEIGHT, strip.w - GAP, strip.h - LEGEND_HEIGHT - GAP)
        self._tables(pen, room, server)
        self._column(pen, column.inflate(-2 * GAP, -2 * GAP), server is not None)

    def _mark_game(self, canvas: Canvas, view: FRect, play: Play, server: Inspection | None) -> Legend:
        context, pen, camera = self._context, canvas.fine, canvas.stage.easel.camera
        if context.screens:
            return []
        if context.views.menu.is_open:
            return ring.draw(pen, view, play.wheel)
        legend = bodies.draw(pen, view, camera, server) if server else []
        return sockets.draw(pen, view, camera, context.client, play.scene) + legend

    def _tables(self, pen: Pen, room: FRect, server: Inspection | None) -> None:
        client, menu, content = self._context.client, self._context.views.menu, self._context.content
        table = FRect(room.topleft, (room.w - GRANTS_WIDTH - GAP, room.h))
        replica, page = slot_states(client.gear[client.me]), menu.page.layout

        def paint() -> None:
            if menu.editing:
                tables.draw_bindings(pen, table, menu, server)
            else:
                tables.draw_slots(pen, table, content, replica, server)
            tables.draw_grants(pen, FRect(table.right + GAP, room.y, GRANTS_WIDTH, room.h), content, server)

        theirs = server and (server.slots, server.grants, server.bindings)
        self._kept.draw(
            "tables", pen, room, (theirs, replica, menu.editing, page, menu.store.bindings(page)), paint
        )
        self._sides.compare(client, replica, server, self._context.pace.ms)
        self._sides.draw(pen, table)

    def _column(self, pen: Pen, room: FRect, has_server: bool) -> None:
        self._header(pen, FRect(room.topleft, (room.w, HEADER_HEIGHT)).inflate(-8, 0))
        gauges, ms = FRect(room.x, room.bottom - METERS_HEIGHT, room.w, METERS_HEIGHT), self._context.pace.ms
        trace = FRect(room.x, room.y + HEADER_HEIGHT, room.w, room.h - HEADER_HEIGHT - METERS_HEIGHT - GAP)
        self._kept.draw(
            "events", pen, trace, self.events.shows(), lambda: self.events.draw(pen, trace, has_server)
        )

        def paint() -> None:
            calls = FRect(gauges.topleft, (gauges.w - FRAMES_WIDTH - GAP, gauges.h))
            meters.draw_calls(pen, calls, self._log, ms)
            meters.draw_frames(pen, FRect(calls.right + GAP, gauges.y, FRAMES_WIDTH, gauges.h), self._frames)

        self._kept.draw("gauges", pen, gauges, ms // GAUGES_MS, paint)

    def _header(self, pen: Pen, room: FRect) -> None:
        hands, pace, y = self._context.hands, self._context.pace, room.y + 11
        taken = pen.text("X-ray", room.x, y, 19, GOLD, bold=True)
        if pace.shared:
            state = "A shared world never pauses"
        elif not pace.scale:
            state = "Paused" if self._brake.paused else "Paused while a menu is open"
        else:
            state = "Running" if pace.scale == 1 else f"Running at ×{pace.scale:.2g}"
        pen.text(state, room.x + taken + 12, y + 1, BODY, TEXT if self._brake.paused else MUTED)
        pen.prompt(f"{hands.cap(XRAY)} Close", room.right, y, BODY, MUTED, "right")
        offered = [each for each in Control if not pace.shared or each not in (Control.PAUSE, Control.STEP)]
        pen.prompt(hints(hands, offered), room.x, y + 23, BODY, MUTED)
