"""SDL's own events, from its virtual controller, in SDL's own order."""

import pygame
import pytest
from pygame._sdl2 import controller

from radial.pygame_ui import Button
from tests.radial.pygame_ui.rig import LB
from tests.radial.pygame_ui.virtual_pad import VirtualPad


@pytest.mark.parametrize(("unplug", "executed"), [(False, ["c"]), (True, [])])
def test_releasing_executes_and_unplugging_does_not(rig, display, unplug, executed):
    def frame():
        for event in pygame.event.get():
            rig.wheel.handle(event)
        rig.frame()

    with VirtualPad() as pad:
        pad.callback(controller.Controller(pad.index).quit)
        frame()
        pad.hold(Button("pad", LB))
        frame()
        pad.tilt(pygame.CONTROLLER_AXIS_RIGHTX, 1)
        frame()
        assert rig.slot == 2
        if unplug:
            pad.unplug()
        else:
            pad.hold(Button("pad", LB), False)
        frame()
        assert (rig.menu.is_open, rig.executed) == (False, executed)
