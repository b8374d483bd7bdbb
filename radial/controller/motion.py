"""What the pointer, the sticks, scrolling and time do to a wheel (C12-C19, C22-C24, S4-S7)."""

import math

from radial.controller.inputs import Device, PointerMove, Scroll, StickMove
from radial.controller.placement import RADIUS
from radial.controller.state import WheelState

GRACE_MS = 150
GRACE_TOGGLED_MS = 600  # Long enough for the thumb to go from the stick to the accept button.


def move_pointer(wheel: WheelState, move: PointerMove) -> bool:
    """Follow the pointer. Returns whether the move was used."""
    devices = wheel.devices
    moved, devices.position = (move.x, move.y) != devices.position, (move.x, move.y)
    if not wheel.menu.is_open:
        if (move.dx or move.dy) and devices.in_hand is Device.KEYBOARD:
            devices.in_hand = Device.MOUSE
        return False
    if wheel.released:
        return True
    placement, length_before = wheel.placement, math.hypot(*devices.pointer.offset)
    deliberate = devices.pointer.move(move.dx / placement.unit, move.dy / placement.unit)
    if wheel.edit_mode:
        if deliberate or (moved and devices.in_hand is Device.MOUSE):
            wheel.edit_mode.pointer_moved(wheel.pointer, placement)
            aim_pointer(wheel)
    elif deliberate:
        aim_pointer(wheel)
        wheel.sync_highlight()
        heading = devices.pointer.offset
        if wheel.entry.pushed(length_before, math.hypot(*heading)) and wheel.enter():
            devices.pointer.follow_through(heading)
    return True


def aim_pointer(wheel: WheelState) -> None:
    """Aim by the pointer's offset, or in edit mode by its position."""
    wheel.devices.take_aim(Device.MOUSE)
    x, y = wheel.devices.pointer.offset
    if wheel.menu.editing:
        if not wheel.placement.on_ring(wheel.pointer):
            wheel.menu.clear_aim()
            return
        x, y = wheel.placement.local(wheel.pointer)
    wheel.menu.aim(x / RADIUS, y / RADIUS)


def move_stick(wheel: WheelState, move: StickMove) -> bool:
    """Note a stick's position, for `aim_sticks`. Returns whether the move was used."""
    stick = wheel.devices.sticks[move.pad]
    stick.move(move)
    return (wheel.menu.is_open and wheel.devices.accepts(move.pad)) or stick.settle_ms > 0


def aim_sticks(wheel: WheelState, grace_ms: int) -> None:
    """Aim by the sticks that have moved."""
    menu, devices = wheel.menu, wheel.devices
    for pad, stick in sorted(devices.sticks.items()):
        aim = stick.take_aim(menu.dead_zone) if menu.is_open and devices.accepts(pad) else None
        if aim and stick.tilt >= menu.dead_zone:
            devices.take_aim(Device.PAD)
            devices.pad = pad
            menu.aim(*aim)
            if wheel.edit_mode:
                wheel.edit_mode.browse(False)
            wheel.sync_highlight()
            wheel.entry.flicked(stick.tilt, menu.dead_zone)
        elif aim and devices.aimer is Device.PAD and not menu.editing:  # Editing frees the thumb.
            entered = wheel.entry.flicked(stick.tilt, menu.dead_zone) and wheel.enter()
            if not entered:
                menu.aim(*aim, grace_ms)


def settle(wheel: WheelState) -> None:
    """Act on what was waiting for further input: a release, or a stick's new position."""
    if wheel.released:
        wheel.confirm()
    elif wheel.devices.sticks:
        aim_sticks(wheel, GRACE_MS if wheel.holder else GRACE_TOGGLED_MS)


def scroll(wheel: WheelState, event: Scroll) -> bool:
    """Turn the page, or scroll the picker. Returns whether the scroll was used."""
    settle(wheel)
    if event.amount:
        step = wheel.scroll.add(event)
        if not wheel.menu.is_open:
            wheel.scroll.spend()
        elif wheel.edit_mode and wheel.placement.on_picker(wheel.pointer):
            wheel.scroll.spend()
            wheel.edit_mode.scroll(event.amount, wheel.pointer, wheel.placement)
        elif step:
            wheel.menu.turn_page(-step)
    return wheel.menu.is_open


def tick(wheel: WheelState, ms: int) -> None:
    """End a frame, and let its time pass."""
    settle(wheel)
    wheel.open_ms += ms
    wheel.devices.tick(ms)
    wheel.menu.tick(ms)
    if wheel.edit_mode:
        wheel.edit_mode.tick(ms)
        return
    aim = wheel.menu.last_aim if wheel.devices.aimer in (Device.MOUSE, Device.PAD) else None
    if wheel.entry.rested(math.hypot(*aim) if aim else 0, ms):
        wheel.enter()
