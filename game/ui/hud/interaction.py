"""Finds what the interact button would do (pick up loot, open a shop, start a wave), and draws its prompt."""

import math
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from pygame import FRect

from game.client.interpolation import RenderState
from game.motion import arena
from game.motion.arena import Station
from game.protocol.commands import PickUp, StartWave
from game.protocol.snapshots import Phase
from game.ui.context import Context
from game.ui.input.actions import Action
from game.ui.render.painter import UiPainter, flow
from game.ui.render.style import GOLD, TEXT
from game.ui.screens.reward import Reward
from game.ui.screens.shops import Merchant, Trainer
from game.ui.world.camera import Camera

SIGNS = {Station.MERCHANT: "Merchant", Station.TRAINER: "Trainer", Station.GONG: "Next wave"}
STATION_HALF_WIDTH = 80
REWARD_SIGN = "Choose your reward"
SIGN_HEIGHTS = {Station.MERCHANT: 134, Station.TRAINER: 100, Station.GONG: 116}


class Interaction(Struct, frozen=True):
    """Something that the player can interact with. `at` is its label's position in the world."""

    words: str
    at: tuple[float, float]
    run: Callable[[], object]


def interaction(context: Context, state: RenderState) -> Interaction | None:
    """Return the interaction with the nearest loot in reach, or else with a nearby camp station, or None."""
    client, items = context.client, context.content.items
    here = client.prediction.motion[:2]
    if not client.pawn.health:
        return None
    lying = [(math.dist(here, (each.x, each.y)), each.id, each) for each in state.loot if each.item in items]
    if lying and (nearest := min(lying))[0] <= arena.LOOT_REACH:
        loot = nearest[2]
        take = partial(client.send, PickUp(loot.id, equip=True))
        return Interaction(f"Take {items[loot.item].name}", (loot.x, loot.y + 32), take)
    station = arena.station_near(*here) if state.run.phase is Phase.CAMP else None
    if station is None:
        return None
    if station is Station.GONG and context.validator.inventory.offer:
        return Interaction(REWARD_SIGN, _sign(station), lambda: context.screens.append(Reward(context)))
    if station is Station.GONG:
        return Interaction(f"Start wave {state.run.wave}", _sign(station), partial(client.send, StartWave()))
    words, screen = (
        ("Buy and sell", Merchant) if station is Station.MERCHANT else ("Learn abilities", Trainer)
    )
    return Interaction(words, _sign(station), lambda: context.screens.append(screen(context)))


def draw_interaction(painter: UiPainter, camera: Camera, context: Context, state: RenderState) -> None:
    """Draw the camp's signs, and the prompt for the current interaction."""
    offer = interaction(context, state)
    for station in Station if state.run.phase is Phase.CAMP else ():
        if offer is None or offer.at != _sign(station):
            at = painter.local(camera.to_window(*_sign(station)))
            waiting = station is Station.GONG and context.validator.inventory.offer
            words, colour = (REWARD_SIGN, GOLD) if waiting else (SIGNS[station], TEXT)
            painter.text(words, *at, 15, colour, align="centre", outlined=True)
    if offer:
        prompt = painter.renderer.get(
            flow, f"{context.input_state.cap(Action.INTERACT)} {offer.words}", 16, TEXT, 320
        )
        box = FRect((0, 0), painter.size_of(prompt)).inflate(18, 10)
        box.center = painter.local(camera.to_window(*offer.at))
        painter.box(box.clamp(painter.area))
        painter.put(prompt, *box.clamp(painter.area).center)


def station_rect(painter: UiPainter, camera: Camera, station: Station) -> FRect:
    """Return the part of the HUD that a station and its sign take up."""
    (x, y), top = arena.STATIONS[station], SIGN_HEIGHTS[station] + 16
    left, upper = painter.local(camera.to_window(x - STATION_HALF_WIDTH, y - top))
    right, lower = painter.local(camera.to_window(x + STATION_HALF_WIDTH, y + 24))
    return FRect(left, upper, right - left, lower - upper)


def _sign(station: Station) -> tuple[float, float]:
    x, y = arena.STATIONS[station]
    return x, y - SIGN_HEIGHTS[station]
