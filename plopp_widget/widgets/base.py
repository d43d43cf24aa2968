"""The base class of both widgets: their settings, their texts and the checks on a page's messages.

"The page" is a widget's front end, which runs in the browser.
"""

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
from ..pictures.pdf import pdf_for_notebook


def static(name: str) -> str:
    """Read a file of the built front end."""
    return files("plopp_widget").joinpath("static", name).read_text(encoding="utf-8")


class Whole(t.Int):  # type: ignore[type-arg]
    """An `Int` trait that also accepts NumPy's integers."""

    def validate(self, obj: Any, value: Any) -> Any:
        try:
            return super().validate(obj, integer(str(self.name), value))
        except TypeError as error:
            raise t.TraitError(*error.args) from None


class RealTrait(t.Float):  # type: ignore[type-arg]
    """A `Float` trait that also accepts NumPy's numbers."""

    def validate(self, obj: Any, value: Any) -> Any:
        return super().validate(obj, float(value) if isinstance(value, Real) else value)


class PageWidget(anywidget.AnyWidget):
    """A widget whose page draws the trait `_view` and sends its requests as custom messages.

    A subclass implements `_still`. It also sets `_section` and implements `_answer`, or else it
    overrides the methods that use them.
    """

    speed = RealTrait(1.0).tag(sync=True)
    language = t.Unicode().tag(sync=True)
    tooltip = t.Unicode(None, allow_none=True).tag(sync=True)  # ipywidgets 7 does not define it
    # ipywidgets' front end reads `description` to show a tooltip, and draws nothing without it.
    description = t.Unicode(read_only=True).tag(sync=True)
    _words = t.Dict().tag(sync=True)  # the page's texts in the widget's language
    _view = t.Unicode().tag(sync=True)  # everything that the page draws, as JSON
    _error = t.Unicode().tag(sync=True)  # why the page's last request or setting failed

    _section: str  # the section of the language file that holds the page's texts
    _page_may_set: tuple[str, ...] = ("speed", "language")  # the traits that a page can change

    def __init__(self, **traits: Any) -> None:
        for name in traits:
            if name not in (*self._page_may_set, "layout", "tooltip"):
                raise TypeError(
                    say("checks.no_argument", kind=type(self).__name__, name=repr(name))
                )
        if traits.get("language") is None:
            traits["language"] = default_language()
        super().__init__(**traits)
        self._apply_language()
        self.on_msg(self._receive)
        self._skip_cell_hooks_on_other_threads()

    @t.validate("speed")
    def _check_speed(self, proposal: Any) -> float:
        if not 0 <= proposal.value <= 10:
            raise t.TraitError(
                say("checks.between", name="speed", low=0, high=10, value=proposal.value)
            )
        return float(proposal.value)

    @t.validate("language")
    def _check_language(self, proposal: Any) -> str:
        try:
            return known_language(proposal.value)
        except ValueError as error:
            raise t.TraitError(*error.args) from None

    @t.observe("language")
    def _apply_language(self, _: object = None) -> None:
        self._words = self._page_words()

    def _page_words(self) -> dict[str, Text]:
        return words(self.language, "shared", self._section)

    def _skip_cell_hooks_on_other_threads(self) -> None:
        """Keep a page's message from closing the figure that a running cell is drawing.

        `comm.handle_msg` fires IPython's `post_execute` event after each message, and matplotlib
        then shows and closes all figures. That does harm only where a host delivers messages on a
        second thread while a cell runs. No public hook can prevent the event: a callback from
        `on_msg` is called inside `handle_msg`. So this replaces `handle_msg`, and on other threads
        it calls ipywidgets' own callback, `_handle_msg`, directly.
        """
        with_hooks = getattr(self.comm, "handle_msg", None)
        if with_hooks is None:  # some hosts have their own kind of comm
            return

        def handle(message: Any) -> None:
            (with_hooks if current_thread() is main_thread() else self._handle_msg)(message)

        self.comm.handle_msg = handle

    def set_state(self, sync_data: Any) -> None:
        """Apply the traits that a page has sent. ipywidgets calls this, so you do not need to.

        A page can send any trait, even a read-only one. Only settings such as ``speed`` are
        accepted. For any other trait, and for an invalid value, the page gets the true value back.

        Args:
            sync_data: The new values, by the name of their trait.
        """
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
        """Handle a request. Even a failed one gets a reply, or the page would think Python gone."""
        envelope = message if isinstance(message, Mapping) else {}
        sender, reply = envelope.get("from"), {"ticket": envelope.get("ticket")}
        try:
            if not isinstance(envelope.get("do"), str):
                raise ValueError(f"the page sent {shown(message)}, which is not a request")
            if envelope["do"] not in ("hello", "bye"):
                self._error = ""
            reply |= self._answer(envelope) or {}
        except (Exception, KeyboardInterrupt) as error:
            self._show_error(error)
        self.send({"to": sender if isinstance(sender, str) else None, **reply})

    def _show_error(self, error: BaseException) -> None:
        """Show an error in the widget. One that a message handler raises appears on no page."""
        expected = isinstance(error, ValueError | TypeError | RuntimeError | t.TraitError)
        text = translated(error, self.language)
        self._error = text if expected and text else f"{type(error).__name__} {text}"

    def _answer(self, message: Mapping[str, Any]) -> dict[str, Any] | None:
        """Carry out a request, and return any fields to add to its reply."""
        raise NotImplementedError

    def _still(self) -> tuple[str, str]:
        """A still picture of the widget as SVG, and the same as text."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Add a picture and a text, for exports and for hosts that cannot run widgets."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        (picture, text), note = self._still(), say("notice.still", self.language)
        data["image/svg+xml"] = svg.captioned(picture, note)
        if pdf := pdf_for_notebook(picture):
            data["application/pdf"] = b64encode(pdf).decode()
        data["text/plain"] = f"{self!r}\n{text}\n{note}"
        return data, metadata

    def close(self) -> None:
        """Remove the widget from every page, and free its memory.

        Like any widget, it otherwise lives as long as the kernel.
        """
        if self.comm is not None:
            self.layout.close()
        super().close()
