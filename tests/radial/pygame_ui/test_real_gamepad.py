"""SDL's own events, from its virtual controller, in SDL's own order."""

import ctypes
import sys
from pathlib import Path

import pygame
import pytest
from pygame._sdl2 import controller

from tests.radial.pygame_ui.rig import LB

GAME_CONTROLLER, AXES, BUTTONS, HATS = 1, 6, 15, 0


@pytest.mark.skipif(sys.platform != "linux", reason="finds pygame's copy of SDL through /proc")
@pytest.mark.parametrize(("unplug", "executed"), [(False, ["c"]), (True, [])])
def test_releasing_executes_and_unplugging_does_not(rig, display, monkeypatch, unplug, executed):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    maps = Path("/proc/self/maps").read_text().splitlines()
    sdl = ctypes.CDLL(next(line.split(maxsplit=5)[5] for line in maps if "libSDL2-2" in line))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    controller.init()
    index = sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, AXES, BUTTONS, HATS)
    pad, joystick = controller.Controller(index), ctypes.c_void_p(sdl.SDL_JoystickOpen(index))

    def frame():
        for event in pygame.event.get():
            rig.wheel.handle(event)
        rig.frame()

    try:
        frame()
        sdl.SDL_JoystickSetVirtualButton(joystick, LB, 1)
        frame()
        sdl.SDL_JoystickSetVirtualAxis(joystick, pygame.CONTROLLER_AXIS_RIGHTX, 32767)
        frame()
        assert rig.slot == 2
        if unplug:
            sdl.SDL_JoystickDetachVirtual(index)
        else:
            sdl.SDL_JoystickSetVirtualButton(joystick, LB, 0)
        frame()
        assert (rig.menu.is_open, rig.executed) == (False, executed)
    finally:
        sdl.SDL_JoystickDetachVirtual(index)
        sdl.SDL_JoystickClose(joystick)
        pad.quit()
        controller.quit()
