"""Suite `radial`: one store, perhaps behind a replica, and one menu."""

from collections.abc import Iterable

from game.conformance.adapter.scripted import Json, ScriptedAuthored, ScriptedProvider
from game.words import Say
from game.words.wheel import binding_words, parse_binding, request_words, slice_words
from radial import (
    Binding,
    ClientStore,
    Display,
    Feed,
    Menu,
    Offer,
    Page,
    PageView,
    Providers,
    Refusal,
    Request,
    Result,
    ServerStore,
    Slot,
    StalePolicy,
    Store,
)


def _page(page: Json, say: Say) -> Page:
    slots = tuple(
        Slot(
            slot.get("locked", False),
            tuple(slot.get("filter", ())),
            parse_binding(slot.get("default")),
            ScriptedAuthored(slot["authored"], say) if slot.get("authored") else None,
        )
        for slot in page["slots"]
    )
    return Page(page["layout"], slots, StalePolicy(page.get("stale", "keep_disabled")))


def _words(bindings: Iterable[Binding]) -> list[str | None]:
    return [binding_words(binding) for binding in bindings]


def _arrays(store: Store) -> Json:
    return {page.layout: _words(store.bindings(page.layout)) for page in store.pages}


class WheelSuite:
    """The state of one scenario."""

    def __init__(self, setup: Json, say: Say) -> None:
        pages = [_page(page, say) for page in setup["pages"]]
        saved = {
            tag: [parse_binding(each) for each in array] for tag, array in setup.get("saved", {}).items()
        }
        self._say = say
        self._scripted = {
            script["tag"]: ScriptedProvider(script, say) for script in setup.get("providers", ())
        }
        self._grace_ms = setup.get("grace_ms", 0)
        self._server = ServerStore(pages, saved)
        self._feed = Feed()
        self._requests: list[Request] = []
        self._extra_state: Json = {}
        self._store: Store = ClientStore(pages, self._send) if setup.get("remote", False) else self._server
        self._sync()
        self._store.subscribe(lambda: say("store_changed"))  # Before the menu, whose build comes after it.
        self._menu = Menu(
            self._store,
            Providers(self._scripted.values()),
            dead_zone=setup.get("dead_zone", 0.3),
            hysteresis_deg=setup.get("hysteresis_deg", 5),
        )

    def do(self, step: Json) -> str:
        """Play one step, and return its result."""
        self._extra_state = {}
        answer = self._call(step) or Result.OK
        return f"refused {answer}" if isinstance(answer, Refusal) else answer.value

    def state(self) -> Json:
        """The state after a step."""
        menu = self._menu
        return {
            "open": menu.is_open,
            "editing": menu.editing,
            "page": menu.page_index,
            "slices": [slice_words(slice_) for slice_ in menu.slices],
            "highlight": menu.highlight.slot if menu.highlight else None,
            "carry": binding_words(menu.editor.carry.binding) if menu.editor.carry else None,
            "store": _arrays(self._store),
            "server": _arrays(self._server),
            **self._extra_state,
        }

    def _call(self, step: Json) -> Result | Refusal | None:
        menu, store = self._menu, self._store
        match step["do"]:
            case "bind":
                return store.bind(step["layout"], step["index"], parse_binding(step["binding"]))
            case "clear":
                only_if = parse_binding(step["only_if"]) if "only_if" in step else None
                return store.clear(step["layout"], step["index"], only_if)
            case "swap":
                return store.swap(step["layout"], step["a"], step["b"])
            case "deliver":
                while self._requests:
                    self._server.write(self._requests.pop(0))
            case "sync":
                self._sync()
            case "save":
                self._extra_state["saved"] = {
                    tag: _words(array) for tag, array in self._server.save().items()
                }
            case "set_entry":
                self._scripted[step["provider"]].entries[step["entry"]["data"]] = step["entry"]
            case "remove_entry":
                self._scripted[step["provider"]].entries.pop(step["data"], None)
            case "peek":
                page = store.pages[step["page"]]
                PageView(menu.providers).resolve(page, store.bindings(page.layout))
            case "open":
                menu.open()
            case "cancel":
                return menu.cancel()
            case "aim":
                return menu.aim(step["x"], step["y"], self._grace_ms)
            case "tick":
                menu.tick(step["ms"])
            case "turn_page":
                return menu.turn_page(step["by"])
            case "confirm":
                return menu.confirm()
            case "edit":
                return menu.edit(step["on"])
            case "picker":
                offers = menu.editor.picker(step.get("slot"))
                if isinstance(offers, Refusal):
                    return offers
                self._extra_state["picker"] = _words(offer.binding for offer in offers)
            case "take":
                given = step.get("binding")
                return menu.editor.take(Offer(parse_binding(given), Display()) if given else None)
            case "drop":
                return menu.editor.drop()
            case "discard":
                return menu.editor.discard()
            case other:
                raise ValueError(f"suite radial has no step {other!r}")
        return None

    def _send(self, request: Request) -> None:
        self._say(request_words(request))
        self._requests.append(request)

    def _sync(self) -> None:
        if isinstance(self._store, ClientStore) and (batch := self._feed.batch(self._server)):
            self._store.apply(batch)
