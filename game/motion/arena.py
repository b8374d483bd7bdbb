"""The map, in world units: x right, y down, the origin in the middle of the camp."""

import math
from enum import StrEnum

from msgspec import Struct

HALF_WIDTH = 760
HALF_HEIGHT = 460


class Obstacle(Struct, frozen=True):
    """A circle that blocks pawns, walking enemies and projectiles. `kind` names its sprite."""

    kind: str
    x: float
    y: float
    radius: float


ORES = (Obstacle("ore", -640, 330, 28), Obstacle("ore", 650, -340, 28))
OBSTACLES = (
    *(Obstacle("pillar", x, y, 30) for x in (-470, 470) for y in (-215, 215)),
    *(Obstacle("brazier", x, y, 16) for x in (-130, 130) for y in (10 - HALF_HEIGHT, HALF_HEIGHT - 10)),
    *ORES,
)
"""The fixed obstacles. Each touches a wall or leaves room for any enemy to pass, so that none gets stuck."""
GATES = ((0, 40 - HALF_HEIGHT), (HALF_WIDTH - 40, 0), (0, HALF_HEIGHT - 40), (40 - HALF_WIDTH, 0))


class Station(StrEnum):
    """A place in camp that a player walks up to and uses. The camp exists only between waves."""

    MERCHANT = "merchant"
    TRAINER = "trainer"
    GONG = "gong"


STATIONS = {Station.MERCHANT: (-228, -95), Station.TRAINER: (228, -95), Station.GONG: (0, -150)}
STATION_REACH = 115
LOOT_REACH = 64
CAMPFIRE = (-150, 95)
DUMMY_SPOT = (190, 70)
CAMP_OBSTACLES = (
    *(Obstacle(station.value, x, y, 40) for station, (x, y) in STATIONS.items()),
    Obstacle("campfire", *CAMPFIRE, 24),
    Obstacle("tent", -335, 150, 46),
)


def obstacles(camp: bool) -> tuple[Obstacle, ...]:
    """The arena's obstacles, with or without the camp's."""
    return OBSTACLES + CAMP_OBSTACLES if camp else OBSTACLES


def station_near(x: float, y: float) -> Station | None:
    """The station within reach of a point, or None."""
    return next((each for each, spot in STATIONS.items() if math.dist((x, y), spot) <= STATION_REACH), None)


def confine(x: float, y: float, radius: float, camp: bool) -> tuple[float, float]:
    """The nearest place where a circle touches no obstacle and no wall."""
    for obstacle in obstacles(camp):
        dx, dy = x - obstacle.x, y - obstacle.y
        distance, clearance = math.hypot(dx, dy), obstacle.radius + radius
        if distance < clearance:
            dx, dy = (dx / distance, dy / distance) if distance else (0, 1)
            x, y = obstacle.x + dx * clearance, obstacle.y + dy * clearance
    return inside_walls(x, y, radius)


def inside_walls(x: float, y: float, radius: float) -> tuple[float, float]:
    """The nearest place where a circle is within the arena."""
    right, bottom = HALF_WIDTH - radius, HALF_HEIGHT - radius
    return max(-right, min(right, x)), max(-bottom, min(bottom, y))
