"""Game feel: the particles, visual effects, damage numbers, screen shake and sound for each game event."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import assert_never

from msgspec import Struct

from game.content.catalogue import Content
from game.content.enemies import ENEMY_FRAMES
from game.protocol.snapshots import GameEvent, GameEventKind
from game.ui.audio.mixer import SoundMixer
from game.ui.render.style import DUST, EMBER, GOLD, ICE, LEAF, MUTED, RED, ROSE, TEXT, WHITE
from game.ui.world import vfx
from game.ui.world.camera import CHEST, Camera
from game.ui.world.canvas import Point, WorldCanvas, along
from game.ui.world.particles import Particles

MAX_EFFECTS = 60
FLASH = 0.1
EARSHOT = 1300
HEAVY_REACH = 100
TEXT_LIFE, TEXT_SPACING = 0.65, 9
TEXT_OFFSETS = ((0, 0), (30, -6), (-30, -6), (0, -22), (30, -28), (-30, -28))
BLUNTED = {"guarded": "Guarded", "flying": "Too high", "shadow": "Needs light", "plated": "Plated"}
BLASTS = {"fire": (EMBER, "blast"), "frost": (ICE, "frost"), "earth": (DUST, "blast")}
PROJECTILE_SOUNDS = {
    "gear/hook": "hook",
    "gear/firebolt": "fire",
    "gear/frost_shard": "frost",
    "gear/dark_orb": "zap",
}


class VisualEffect(Struct, frozen=True):
    """A running effect from `vfx`. `born` and `life` are in world seconds."""

    born: float
    life: float
    draw: Callable[[WorldCanvas, float], None]


class Feedback:
    """Plays the effects and sounds for game events. Set `now` to the world's time in seconds on every frame."""

    def __init__(self, content: Content, camera: Camera, sounds: SoundMixer) -> None:
        self.now = 0.0
        self.particles = Particles()
        self._content = content
        self._camera = camera
        self._sounds = sounds
        self._effects: deque[VisualEffect] = deque(maxlen=MAX_EFFECTS)
        self._hurt: dict[int, float] = {}
        self._texts: list[tuple[float, Point]] = []

    def clear(self) -> None:
        """Drop every running effect, for a jump in time."""
        self.particles = Particles()
        self._effects.clear()
        self._hurt.clear()
        self._texts.clear()

    def flashing(self, player: int) -> bool:
        """Whether a player's pawn should flash, because it has just been hurt."""
        return self.now < self._hurt.get(player, -math.inf)

    def draw(self, canvas: WorldCanvas) -> None:
        """Draw the running particles and effects, and drop finished ones."""
        while self._effects and self.now > self._effects[0].born + self._effects[0].life:
            self._effects.popleft()
        self.particles.draw(canvas, self.now)
        for each in self._effects:
            if (t := max(0, self.now - each.born) / each.life) < 1:
                each.draw(canvas, t)

    def on_event(self, event: GameEvent, me: int) -> None:
        """Start the effects and sound for an event. `me` is the local player's id."""
        at, angle, mine = (event.x, event.y), math.radians(event.angle), event.player == me
        burst = partial(self.particles.burst, self.now, (event.x, event.y - CHEST))
        sound, shake = "", 0.0
        match event.kind:
            case GameEventKind.SWING:
                sound = "swing" if 0 < event.amount < HEAVY_REACH else "heavy_swing"
                if event.amount:
                    self._show(
                        0.2, partial(vfx.slash, at, angle, event.amount, math.radians(int(event.word)))
                    )
            case GameEventKind.SHOOT:
                sound = PROJECTILE_SOUNDS.get(event.word, "shoot")
            case GameEventKind.HIT if event.word in BLUNTED:
                sound = "block"
                burst(MUTED, 3, 160, angle=angle + math.pi, spread=2)
                self._float_text(event, BLUNTED[event.word], 15, ICE)
            case GameEventKind.HIT if event.word == "burn":
                burst(EMBER, 3, 60, rise=70)
            case GameEventKind.HIT:
                crit = event.word == "crit"
                sound, shake = "crit" if crit else "hit", mine * min(4, event.amount / 9)
                burst(GOLD if crit else WHITE, 12 if crit else 6, 330, angle=angle, spread=1.6)
                suffix, size, colour = ("!", 24, GOLD) if crit else ("", 18, TEXT)
                self._float_text(event, f"{event.amount}{suffix}", size, colour)
            case GameEventKind.SHATTER:
                sound, shake = "shatter", 5 * mine
                burst(DUST, 18, 340)
                self._show(0.3, partial(vfx.shock, at, 60, TEXT))
            case GameEventKind.KILL:
                spec = self._content.enemies[event.word]
                sound, shake = "kill", 9 * spec.boss
                burst(ROSE, min(60, round(spec.radius * 0.7)), spec.radius * 14)
                self._show(0.9 if spec.boss else 0.22, partial(vfx.death, at, spec.art + ENEMY_FRAMES[0]))
            case GameEventKind.HURT:
                sound, shake = "hurt", 7 * mine
                self._hurt = {key: end for key, end in self._hurt.items() if end > self.now}
                self._hurt[event.player] = self.now + FLASH
                burst(RED, 10, 260, angle=angle, spread=2)
                self._float_text(event, f"−{event.amount}", 20, ROSE)
            case GameEventKind.BLOCK:
                sound, shake = "block", 2.5 * mine
                shield = along((event.x, event.y - CHEST), angle, 14)
                self.particles.burst(self.now, shield, GOLD, 8, 300, angle=angle, spread=2.4)
            case GameEventKind.WINDUP:
                sound = "windup"
            case GameEventKind.SLAM | GameEventKind.BLAST:
                colour, sound = BLASTS[event.word or "earth"]
                shake = 6
                self.particles.burst(self.now, at, colour, 30, event.amount * 4, rise=30)
                self._show(0.38, partial(vfx.shock, at, event.amount, colour))
            case GameEventKind.ZAP:
                sound = "zap"
                self._show(0.25, partial(vfx.bolt, at, angle, event.amount))
            case GameEventKind.HEAL:
                sound = "heal"
                burst(LEAF, 14, 120, rise=80)
                self._float_text(event, f"+{event.amount}", 20, LEAF)
            case GameEventKind.DASH:
                sound = "dash"
                self.particles.burst(self.now, at, TEXT, 16, 420, angle=angle, spread=0.5, rise=20)
            case GameEventKind.BUFF | GameEventKind.PICKUP:
                sound = "buff" if event.kind is GameEventKind.BUFF else "pickup"
                burst(GOLD, 14, 140, rise=80)
            case GameEventKind.MINE:
                sound, shake = "mine", 2
                burst(GOLD, 10, 240)
            case GameEventKind.COIN:
                sound = "coin"
                burst(GOLD, 3, 110, rise=60)
            case GameEventKind.FALL | GameEventKind.PHASE:
                sound, shake = "horn" if event.kind is GameEventKind.PHASE else "kill", 9
                self._show(0.6, partial(vfx.shock, at, 190, ROSE))
            case _:
                assert_never(event.kind)
        self._camera.shake(shake)
        if sound:
            self._play(sound, event)

    def _show(self, life: float, draw: Callable[[WorldCanvas, float], None]) -> None:
        self._effects.append(VisualEffect(self.now, life, draw))

    def _float_text(self, event: GameEvent, text: str, size: int, colour: tuple[int, int, int]) -> None:
        """Show floating text at the first free place near an event, so that 21 and 3 do not read as 213."""
        self._texts = [each for each in self._texts if each[0] > self.now]
        places = [(event.x + across, event.y + down) for across, down in TEXT_OFFSETS]
        room = TEXT_SPACING * max(3, len(text)), TEXT_SPACING * 2
        free = (
            (x, y)
            for x, y in places
            if not any(abs(x - at[0]) < room[0] and abs(y - at[1]) < room[1] for _, at in self._texts)
        )
        if at := next(free, None if text in BLUNTED.values() else places[0]):
            self._texts = [*self._texts[-MAX_EFFECTS:], (self.now + TEXT_LIFE, at)]
            self._show(TEXT_LIFE, partial(vfx.floating_text, at, text, size, colour))

    def _play(self, sound: str, event: GameEvent) -> None:
        width, height = self._camera.size
        x, y = self._camera.to_world((width // 2, height // 2))
        self._sounds.play(
            sound, 1 - math.dist((x, y), (event.x, event.y)) / EARSHOT, (event.x - x) / EARSHOT * 1.5
        )
