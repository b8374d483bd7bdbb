"""The pymunk space: its walls, and what collides with what."""

import pymunk

from game.motion import STEP, arena

WALL, OBSTACLE, PAWN, WALKER, FLIER, WEAPON, SHIELD, CHAIN = (1 << bit for bit in range(8))

# A pair collides when each is in the other's mask. Missiles are not bodies: they sweep with a query.
MISSILE = 1 << 8
WALLS = pymunk.ShapeFilter(categories=WALL, mask=WALKER | FLIER | MISSILE)
OBSTACLES = pymunk.ShapeFilter(categories=OBSTACLE, mask=WALKER | MISSILE | CHAIN)
PAWNS = pymunk.ShapeFilter(categories=PAWN, mask=WALKER | MISSILE | CHAIN)
WALKERS = pymunk.ShapeFilter(categories=WALKER, mask=WALL | OBSTACLE | PAWN | WALKER | CHAIN | MISSILE)
FLIERS = pymunk.ShapeFilter(categories=FLIER, mask=WALL | FLIER | MISSILE)
WEAPONS = pymunk.ShapeFilter(categories=WEAPON, mask=MISSILE)
SHIELDS = pymunk.ShapeFilter(categories=SHIELD, mask=MISSILE)
CHAINS = pymunk.ShapeFilter(categories=CHAIN, mask=WALKER | OBSTACLE | PAWN)
STOWED = pymunk.ShapeFilter(categories=0, mask=0)
FRIENDLY_SHOT = pymunk.ShapeFilter(categories=MISSILE, mask=WALL | OBSTACLE | WALKER | FLIER)
HOSTILE_SHOT = pymunk.ShapeFilter(categories=MISSILE, mask=WALL | OBSTACLE | PAWN | SHIELD | WEAPON)

WALL_THICKNESS = 100
FASTEST_CARRY = 1200
"""Joints and contacts feel no more of a kinematic body's speed than this, so a jump flings nothing."""


def new_space() -> pymunk.Space:
    """The arena without its camp."""
    space = pymunk.Space()
    x, y = arena.HALF_WIDTH + WALL_THICKNESS, arena.HALF_HEIGHT + WALL_THICKNESS
    corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        wall = pymunk.Segment(space.static_body, start, end, WALL_THICKNESS)
        wall.filter = WALLS
        space.add(wall)
    space.add(*obstacle_shapes(space, arena.OBSTACLES))
    return space


def obstacle_shapes(space: pymunk.Space, obstacles: tuple[arena.Obstacle, ...]) -> list[pymunk.Shape]:
    """Shapes for obstacles, not yet added to the space."""
    shapes: list[pymunk.Shape] = [pymunk.Circle(space.static_body, o.radius, (o.x, o.y)) for o in obstacles]
    for shape in shapes:
        shape.filter = OBSTACLES
    return shapes


def carry(body: pymunk.Body, x: float, y: float) -> None:
    """Bring a kinematic body to a point by the end of the next step, with the velocity that joints feel."""
    goal = pymunk.Vec2d(x, y)
    body.velocity = shortened((goal - body.position) / STEP, FASTEST_CARRY)
    body.position = goal - body.velocity * STEP


def shortened(vector: pymunk.Vec2d, most: float) -> pymunk.Vec2d:
    """A vector, cut down to a length if it is longer."""
    return vector if vector.length <= most else vector.scale_to_length(most)
