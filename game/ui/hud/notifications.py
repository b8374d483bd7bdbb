"""Tells the player about changes from the server, with banners, toasts and sounds."""

from equipment import Added, Message, Removed
from game.content.enemies import Defence
from game.protocol.snapshots import RETURN_GRACE_SECONDS, GameEvent, GameEventKind, Phase
from game.rules.gear import gear_of
from game.ui.context import Context
from game.ui.defences import WORDS, advice
from game.ui.hud.banner import Banner
from game.ui.screens.reward import Reward
from game.ui.screens.summary import Summary

ENDING_MS = 1400
"""How long the last blow of a run plays in slow motion, before the summary opens."""
ENDING_TIME_SCALE = 0.3
SILENCE_MS = 1500
"""After this long without a snapshot, a co-op player is told why the world stands still."""
REWARD_DELAY_MS = 1500
"""How long the camp shows after a wave, before the reward screen opens."""


class Notifications:
    """Turns server changes (a pickup, a new wave, a player joining) into banners, toasts and sounds.

    Create it after the first snapshot, because it compares each one with the last.
    """

    def __init__(self, context: Context) -> None:
        self.banner = Banner(context.game_clock)
        self._context = context
        self._phase: Phase | None = None
        self._since = 0
        self._auras = context.validator.combat_state.auras
        self._emote = ""
        self._fallen = False
        self._shown_offer: tuple[str, ...] = ()
        self._snapshot_tick, self._snapshot_ms = -1, 0
        self._names = dict(context.client.names)
        self._messages: list[Message] = []
        context.client.gear[context.client.me].subscribe(self._messages.append)
        welcome = context.client.welcome
        if welcome and welcome.shelved:
            context.toasts.warn(
                f"Missing content has {welcome.shelved} of your things. They are safe, and come back with it."
            )
        if welcome and welcome.sandbox:
            self.banner.show(
                "Sandbox", "Every item is in your bag, and the pause menu calls in enemies. Nothing is saved."
            )

    def take_over(self, earlier: "Notifications") -> None:
        """Go on from an earlier client's notifications, so that nothing is announced twice."""
        self.banner, self._phase, self._since = earlier.banner, earlier._phase, earlier._since
        self._shown_offer = earlier._shown_offer

    def update(self) -> None:
        """Announce whatever has changed since the last frame."""
        context, client = self._context, self._context.client
        while client.refusals:
            context.refuse(client.refusals.popleft())
        self._follow_gear()
        self._follow_party()
        auras, emote = context.validator.combat_state.auras, client.pawn.emote
        if auras != self._auras:
            context.sounds.play("aura_on" if auras - self._auras else "aura_off")
        if emote and emote != self._emote:
            context.sounds.play("emote")
        self._auras, self._emote = auras, emote
        self._follow_run()
        self._follow_offer()
        if context.game_clock.shared and not client.ended:
            self._explain_waiting()

    def on_event(self, event: GameEvent) -> None:
        """Show a message for a boss's new phase or the player's pickup. Other events need none."""
        context = self._context
        if event.kind is GameEventKind.PHASE and event.word:
            defence = Defence(event.word)
            self.banner.show(WORDS[defence].announcement, advice(context.validator, defence))
        elif event.kind is GameEventKind.PICKUP and event.player == context.client.me:
            spec = context.content.items[event.word]
            if event.amount:
                context.toasts.tell(f"{spec.name} equipped. {spec.text}", spec.icon)
            else:
                context.toasts.tell(f"{spec.name} is in your bag", spec.icon)

    def _follow_gear(self) -> None:
        kinds = {type(message) for message in self._messages}
        if kinds:
            self._context.sounds.play(
                "equip" if Added in kinds else "unequip" if Removed in kinds else "draw"
            )
        if gone := [gear_of(each.entry).spec for each in self._messages if isinstance(each, Removed)]:
            names = " and ".join(
                ", ".join(spec.name for spec in part) for part in (gone[:-1], gone[-1:]) if part
            )
            self._context.toasts.tell(f"{names} went to your bag", gone[0].icon)
        self._messages.clear()

    def _follow_party(self) -> None:
        names = self._context.client.names
        for player in names.keys() ^ self._names.keys():
            words = f"{names[player]} has joined" if player in names else f"{self._names[player]} has left"
            self._context.toasts.tell(words, "icons/emote_wave")
        self._names = names

    def _follow_run(self) -> None:
        context = self._context
        assert context.client.snapshot is not None
        run, over = context.client.snapshot.run, self._phase in (Phase.WON, Phase.LOST)
        if run.phase is not self._phase:
            if over:
                context.screens.clear()
            self._announce(run.phase, run.wave)
            self._phase, self._since = run.phase, context.game_clock.ms
            return
        ending = over and context.game_clock.ms < self._since + ENDING_MS
        context.game_clock.slow("ending", ENDING_TIME_SCALE if ending else 1)
        if over and not ending and not context.screens:
            context.screens.append(Summary(context))

    def _follow_offer(self) -> None:
        """Open the reward screen once for each offer, as soon as the player is in camp and not busy."""
        context, offer = self._context, self._context.validator.inventory.offer
        settled = context.game_clock.ms >= self._since + REWARD_DELAY_MS
        busy = context.screens or context.views.menu.is_open
        if self._phase is not Phase.CAMP:
            self._shown_offer = ()
        elif settled and offer and offer != self._shown_offer and not busy:
            self._shown_offer = offer
            self.banner.hide()
            context.screens.append(Reward(context))

    def _explain_waiting(self) -> None:
        """Say why a co-op player cannot act: the server is silent, the wave is paused, or they have fallen."""
        client, now = self._context.client, self._context.game_clock.ms
        snapshot = client.snapshot
        assert snapshot is not None
        if snapshot.tick != self._snapshot_tick:
            self._snapshot_tick, self._snapshot_ms = snapshot.tick, now
        fallen = snapshot.run.phase is Phase.WAVE and not client.pawn.health
        paused = fallen and not any(pawn.health for pawn in snapshot.pawns)
        if now - self._snapshot_ms > SILENCE_MS:
            self.banner.hold("Waiting for the server", "It has stopped answering, or the network is down.")
        elif paused:
            self.banner.hold(
                "The wave is paused",
                f"It is lost unless a standing player joins within {RETURN_GRACE_SECONDS} seconds.",
            )
        elif fallen and not self._fallen:
            self.banner.show("You have fallen", "You rise in camp, once this wave is over.")
        self._fallen = fallen

    def _announce(self, phase: Phase, number: int) -> None:
        sounds, wave = self._context.sounds, self._context.content.wave(number)
        if phase is Phase.WAVE:
            sounds.play("horn")
            self.banner.show(wave.name, wave.hint)
        elif phase is not Phase.CAMP:
            sounds.play("victory" if phase is Phase.WON else "defeat")
        elif self._phase is Phase.WAVE:
            sounds.play("wave_clear")
            self.banner.show("Wave cleared", f"Next: {wave.name}. {wave.hint}")
