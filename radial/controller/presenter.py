"""Works out a frame's draw data from a controller and its menu (C33-C40). It calls no provider."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from radial.controller.controller import Controller
from radial.controller.edit_mode import EditMode, notice_for
from radial.controller.frame import (
    Caption,
    CarryFrame,
    Frame,
    Hint,
    Label,
    PickerFrame,
    PickerRow,
    SliceFrame,
    Tone,
    cooldown_of,
    look_of,
    rule_of,
    seconds,
)
from radial.controller.inputs import Device, InputAction, Press
from radial.controller.picker import provider_title
from radial.controller.placement import HUB_RADIUS, RING_OUTER
from radial.editing import Carry, Offer
from radial.geometry import aim_angle, polar, slice_centre
from radial.layout import Page
from radial.menu import Menu
from radial.slices import Kind, Slice

CARRY_ON_RING = RING_OUTER + 8
CARRY_AT_REST = HUB_RADIUS - 16

# Most of a frame is the same as the last, and making frozen values costs more than finding them again.
_hint = lru_cache(maxsize=256)(Hint)
_label = lru_cache(maxsize=256)(Label)
_picker_row = lru_cache(maxsize=256)(PickerRow)


def describe(controller: Controller, pending: Collection[int] = ()) -> Frame:
    """Return what to draw now. `pending` lists the showing page's slots that are waiting for the server."""
    controller.sync()
    menu, editing, aim = controller.menu, controller.edit_mode, controller.menu.last_aim
    carry = _carry(controller) if editing else None
    return Frame(
        open=menu.is_open,
        placement=controller.placement,
        device=controller.device,
        trail=tuple([title_of(menu, page) for page in menu.path]),
        page=menu.top_pages.index(menu.page_index),
        pages=len(menu.top_pages),
        slices=_slices(controller, pending),
        needle=aim_angle(*aim) if aim and math.hypot(*aim) >= menu.dead_zone / 2 else None,
        pointer=controller.pointer if menu.is_open and controller.device is Device.MOUSE else None,
        caption=_caption(controller, pending, carry is not None and carry.over_bin),
        hints=_hints(controller),
        notice=editing.notice if editing else "",
        picker=_picker(editing) if editing else None,
        carry=carry,
    )


def title_of(menu: Menu, page: Page) -> Label:
    """Return a page's title. Without one, a sub-wheel has its layout tag, and a page its number."""
    if page.title or page.sub_wheel:
        return _label(text=page.title or page.layout)
    return _label("page", str(menu.top_pages.index(menu.store.pages.index(page)) + 1))


def _slices(controller: Controller, pending: Collection[int]) -> tuple[SliceFrame, ...]:
    """Describe the slices, reusing what has not changed. A `Slice` is replaced whenever it changes."""
    menu = controller.menu
    slices, highlight = menu.slices, menu.highlight
    if menu.editor.carry:
        return tuple(_slice(menu, index, pending) for index in range(len(slices)))
    kept, frames, count, editing = controller.described, [], len(slices), menu.editing
    for index, slice_ in enumerate(slices):
        key = index, count, slice_ is highlight, slice_.slot in pending, editing
        made_from, frame = kept.get(key, (None, None))
        if frame is None or made_from is not slice_:
            frame = _slice(menu, index, pending)
            kept[key] = slice_, frame
        elif slice_.live.cooldown_ms:
            cooldown = cooldown_of(slice_, menu.age_ms)
            frame = SliceFrame(
                frame.slot, frame.angle, frame.span, frame.highlighted, frame.tone, frame.look, cooldown
            )
        frames.append(frame)
    return tuple(frames)


def _slice(menu: Menu, index: int, pending: Collection[int]) -> SliceFrame:
    slice_, count, carry = menu.slices[index], len(menu.slices), menu.editor.carry
    chosen = slice_ is menu.highlight
    look = look_of(slice_, rule_of(menu.page.slots[slice_.slot]), "pending" if slice_.slot in pending else "")
    if carry is None:
        usable = slice_.ready or menu.editing
        tone = (Tone.CHOSEN if usable else Tone.CHOSEN_GREY) if chosen else Tone.PLAIN
    elif slice_.slot == carry.source:
        tone, look = Tone.CHOSEN_GREY if chosen else Tone.DIM, replace(look, grey=True)
    elif menu.editor.check_drop(slice_.slot):
        tone, look = Tone.CHOSEN_ILLEGAL if chosen else Tone.DIM, replace(look, status="illegal")
    else:
        tone, look = Tone.CHOSEN_LEGAL if chosen else Tone.LEGAL, replace(look, status="legal")
    cooldown = cooldown_of(slice_, menu.age_ms)
    return SliceFrame(slice_.slot, slice_centre(index, count), 360 / count, chosen, tone, look, cooldown)


def _picker(editing: EditMode) -> PickerFrame:
    picker = editing.picker
    rows = tuple(
        _picker_row(row.display.name, row.display.icon, False, editing.browsing and number == picker.cursor)
        if isinstance(row, Offer)
        else _picker_row(row, "", True, False)
        for number, row in enumerate(picker.visible, picker.top)
    )
    return PickerFrame(rows, picker.top, len(picker.rows), picker.filter, editing.typing)


def _carry(controller: Controller) -> CarryFrame | None:
    menu, carry = controller.menu, controller.menu.editor.carry
    if carry is None:
        return None
    placement, mouse = controller.placement, controller.device is Device.MOUSE
    if mouse:
        position = controller.pointer
    elif menu.highlight:
        angle = slice_centre(menu.slices.index(menu.highlight), len(menu.slices))
        position = placement.at(*polar(angle, CARRY_ON_RING))
    else:
        position = placement.at(0, -CARRY_AT_REST)
    from_slot = carry.source is not None
    over_bin = from_slot and mouse and placement.on_bin(position)
    return CarryFrame(carry.display.name, carry.display.icon, position, from_slot, over_bin)


# The caption (C37, C38)


def _name(name: str) -> Label:
    return _label(text=name) if name else _label("unnamed")


def _caption(controller: Controller, pending: Collection[int], over_bin: bool) -> Caption:
    menu, editing = controller.menu, controller.edit_mode
    if carry := menu.editor.carry:
        return _carry_caption(menu, carry, over_bin)
    if editing and editing.browsing and (offer := editing.picker.offer(editing.picker.cursor)):
        return Caption(_name(offer.display.name), _label(text=offer.display.detail))
    if menu.highlight is None:
        return Caption(_label(), _label("idle_editing" if editing else "idle"))
    return _slice_caption(menu, menu.highlight, pending)


def _carry_caption(menu: Menu, carry: Carry, over_bin: bool) -> Caption:
    name, target = _name(carry.display.name), menu.highlight
    if over_bin:
        return Caption(name, _label("will_discard"))
    if target is None or target.slot == carry.source:
        return Caption(name, _label("carrying"))
    if refusal := menu.editor.check_drop(target.slot):
        return Caption(name, _label(notice_for(refusal)), warning=True)
    if target.kind is Kind.EMPTY or not target.display.name:
        return Caption(name, _label("will_bind"))
    return Caption(name, _label("will_replace" if carry.source is None else "will_swap", target.display.name))


def _slice_caption(menu: Menu, slice_: Slice, pending: Collection[int]) -> Caption:
    slot, empty, left_ms = (
        menu.page.slots[slice_.slot],
        slice_.kind is Kind.EMPTY,
        slice_.cooldown_left_ms(menu.age_ms),
    )
    name = _label("empty") if empty else _name(slice_.display.name)
    if slice_.slot in pending:
        return Caption(name, _label("waiting"))
    if menu.editing and not slot.writable:
        return Caption(name, _label("locked"))
    if slot.filter and (menu.editing or empty):
        return Caption(
            name, _label("only", ", ".join(provider_title(menu.providers, tag) for tag in slot.filter))
        )
    if not (empty or slice_.live.available) or left_ms == math.inf:
        reason = _label(text=slice_.live.reason) if slice_.live.reason else _label("unavailable")
        return Caption(name, reason, warning=True)
    if left_ms:
        return Caption(name, _label("cooling", seconds(left_ms)), warning=True)
    if slice_.display.opens and not (slice_.display.detail or menu.editing):
        return Caption(name, _label("sub_wheel"))
    return Caption(name, _label(text=slice_.display.detail))


# Hints (C40)


def _hints(controller: Controller) -> tuple[Hint, ...]:
    """The most useful come first."""
    menu, highlight = controller.menu, controller.menu.highlight
    inside, opens = len(menu.path) > 1, highlight is not None and highlight.display.opens != ""
    if controller.edit_mode:
        return edit_hints(controller, inside, opens)
    return _play_hints(
        controller.device is Device.MOUSE, controller.holder, len(menu.top_pages), inside, opens
    )


def _page_hint(mouse: bool, pages: int) -> Hint | None:
    return _hint("scroll" if mouse else InputAction.NEXT_PAGE, "turn") if pages > 1 else None


@lru_cache(maxsize=64)
def _play_hints(mouse: bool, holder: Press | None, pages: int, inside: bool, opens: bool) -> tuple[Hint, ...]:
    accept = "click" if mouse else InputAction.ACCEPT
    use = Hint(holder.action, "release", holder.index) if holder else Hint(accept, "use")
    hints = (
        Hint(accept, "enter") if opens else use,
        _page_hint(mouse, pages),
        Hint(InputAction.EDIT, "edit"),
        Hint(InputAction.CANCEL, "go_back" if inside else "cancel"),
    )
    return tuple(filter(None, hints))


def edit_hints(controller: Controller, inside: bool = False, opens: bool = False) -> tuple[Hint, ...]:
    """Return edit mode's hints. Outside it, return those that it would start with."""
    return tuple(hint for hint in _edit_hints(controller, inside, opens) if hint and hint.control)


def _edit_hints(controller: Controller, inside: bool, opens: bool) -> list[Hint | None]:
    """Those that do not apply are None, or have no control."""
    menu, editing = controller.menu, controller.edit_mode
    mouse, pad = controller.device is Device.MOUSE, controller.device is Device.PAD
    accept = "click" if mouse else InputAction.ACCEPT
    aim = "" if mouse else "stick" if pad else "arrows"
    browse = "" if mouse else "dpad" if pad else InputAction.BROWSE
    page = _page_hint(mouse, len(menu.top_pages))
    discard, done = _hint(InputAction.DISCARD, "bin"), _hint(InputAction.EDIT, "done")
    if carry := menu.editor.carry:
        drop = _hint("let_go" if mouse and editing and editing.dragging else accept, "drop")
        return [
            _hint(aim, "aim"),
            drop,
            _hint(InputAction.CANCEL, "put_back"),
            None if carry.source is None else discard,
        ]
    move = _hint("dpad" if pad else "arrows", "choose")
    if editing and editing.typing:
        return [move, _hint(InputAction.ACCEPT, "take"), _hint(InputAction.CANCEL, "clear_filter")]
    search = _hint(InputAction.SEARCH, "search")
    if editing and editing.browsing and not mouse:
        return [move, _hint(accept, "take"), _hint(aim if pad else browse, "back"), page, done, search]
    return [
        _hint(aim, "aim"),
        _hint("drag" if mouse else accept, "take"),
        _hint(browse, "browse"),
        discard,
        page,
        done,
        _hint(InputAction.OPEN, "enter") if opens else None,
        _hint(InputAction.CANCEL, "go_back") if inside else None,
        _hint(InputAction.UNDO, "undo") if menu.editor.can_undo else None,
        _hint(InputAction.RESET, "reset"),
        search,
    ]
