"""What the table and the explorer share: settings, words, and guarded messages from the page."""

from base64 import b64encode
from collections.abc import Mapping
from importlib.resources import files
from numbers import Real
from threading import current_thread, main_thread
from typing import Any

import anywidget
import traitlets as t

from ..engine.checks import integer, shown
from ..locales import Text, default_language, known_language, say, translated, words
from ..pictures import svg
from ..pictures.pdf import pdf_of


def static(name: str) -> str:
    return files("plopp_widget").joinpath("static", name).read_text(encoding="utf-8")


class Whole(t.Int):  # type: ignore[type-arg]
    """Takes NumPy's integers too."""

    def validate(self, obj: Any, value: Any) -> Any:
        try:
            return super().validate(obj, integer(str(self.name), value))
        except TypeError as error:
            raise t.TraitError(*error.args) from None


class Number(t.Float):  # type: ignore[type-arg]
    """Takes NumPy's numbers too."""

    def validate(self, obj: Any, value: Any) -> Any:
        return super().validate(obj, float(value) if isinstance(value, Real) else value)


class PageWidget(anywidget.AnyWidget):
    speed = Number(1.0, help="The pace of the motion, up to 10. 0 is no motion.").tag(sync=True)
    language = t.Unicode(help="'en' or 'de'. `set_language` chooses the default.").tag(sync=True)
    tooltip = t.Unicode(None, allow_none=True).tag(sync=True)  # ipywidgets 7 has none
    # ipywidgets' script reads this to show a tooltip, and draws nothing at all if it is missing.
    description = t.Unicode(read_only=True).tag(sync=True)
    _words = t.Dict().tag(sync=True)
    _view = t.Unicode().tag(sync=True)  # all that is drawn, as JSON
    _error = t.Unicode().tag(sync=True)

    _section: str  # of the catalogue
    _page_may_set: tuple[str, ...] = ("speed", "language")

    def __init__(self, **traits: Any) -> None:
        for name in traits:
            if name not in (*self._page_may_set, "layout", "tooltip"):
                raise TypeError(f"{type(self).__name__} has no argument {name!r}")
        if traits.get("language") is None:
            traits["language"] = default_language()
        super().__init__(**traits)
        self._translate()
        self.on_msg(self._receive)
        self._spare_running_cells()

    @t.validate("speed")
    def _check_speed(self, proposal: Any) -> float:
        if not 0 <= proposal.value <= 10:
            raise t.TraitError(f"speed must be from 0 to 10, not {proposal.value}")
        return float(proposal.value)

    @t.validate("language")
    def _check_language(self, proposal: Any) -> str:
        try:
            return known_language(proposal.value)
        except ValueError as error:
            raise t.TraitError(*error.args) from None

    @t.observe("language")
    def _translate(self, _: object = None) -> None:
        self._words = self._page_words()

    def _page_words(self) -> dict[str, Text]:
        return words(self.language, "shared", self._section)

    def _spare_running_cells(self) -> None:
        """After each message a comm runs IPython's end-of-cell hooks. On a second thread, those
        would close the figure that a running cell is drawing, so there they are left out."""
        with_hooks = getattr(self.comm, "handle_msg", None)
        if with_hooks is None:
            return

        def handle(message: Any) -> None:
            (with_hooks if current_thread() is main_thread() else self._handle_msg)(message)

        self.comm.handle_msg = handle

    def set_state(self, sync_data: Any) -> None:
        """The page can send any trait, read-only or not, so only the settings are let in."""
        try:
            allowed = {key: value for key, value in sync_data.items() if key in self._page_may_set}
            super().set_state(allowed)
            refused = set(sync_data) - set(allowed)
        except Exception as error:
            self._show_error(error)
            refused = set(sync_data)
        if refused & set(self.keys):
            self.send_state(refused & set(self.keys))

    def _receive(self, _: object, message: object, buffers: object = ()) -> None:
        """Every message gets a reply, by which its view also knows that Python is there."""
        given = message if isinstance(message, Mapping) else {}
        sender, reply = given.get("from"), {"ticket": given.get("ticket")}
        try:
            if not isinstance(message, Mapping) or not isinstance(message.get("do"), str):
                raise ValueError(f"the page sent {shown(message)}, which is not a request")
            if message["do"] not in ("hello", "bye"):
                self._error = ""
            reply |= self._answer(message) or {}
        except (Exception, KeyboardInterrupt) as error:
            self._show_error(error)
        self.send({"to": sender if isinstance(sender, str) else None, **reply})

    def _show_error(self, error: BaseException) -> None:
        plain = isinstance(error, ValueError | TypeError | RuntimeError | t.TraitError)
        text = translated(error, self.language)
        self._error = text if plain and text else f"{type(error).__name__} {text}"

    def _answer(self, message: Mapping[str, Any]) -> dict[str, Any] | None:
        raise NotImplementedError

    def _still(self) -> tuple[str, str]:
        """The position as SVG and as text."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where no widget can run, a host falls back on a picture or on the text."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        (picture, text), note = self._still(), say("notice.still", self.language)
        data["image/svg+xml"] = svg.captioned(picture, note)
        data["application/pdf"] = b64encode(pdf_of(picture)).decode()
        data["text/plain"] = f"{self!r}\n{text}\n{note}"
        return data, metadata

    def close(self) -> None:
        """Remove it from every page and let go of what it holds."""
        if self.comm is not None:
            self.layout.close()
        super().close()
