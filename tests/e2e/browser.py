"""Headless Chromium, driven through its debugging pipe."""
import base64
import json
import os
import select
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any, Literal

from e2e.program import DEADLINE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--hide-scrollbars", "--host-resolver-rules=MAP * ~NOTFOUND"]


class Browser:
    """One tab. `requests` and `complaints` are those since the page was opened."""

    def __init__(self, profile: Path) -> None:
        assert CHROMIUM
        self._pipe, theirs = socket.socketpair()
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        with theirs:  # Chromium reads descriptor 3 and writes 4
            self._process = subprocess.Popen(
                ["sh", "-c", 'exec "$@" 3<&0 4<&0', "sh", CHROMIUM, *FLAGS, *as_root,
                 f"--user-data-dir={profile}"],
                stdin=theirs.fileno(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self._unread = b""
        self._events: list[dict[str, Any]] = []
        self._last_id = 0
        self._session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self._pipe.close()  # it ends with its pipe
        self._process.wait(DEADLINE)

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._unread:
            ready = select.select([self._pipe], [], [], DEADLINE)[0]
            if not ready or not (chunk := self._pipe.recv(1 << 20)):
                raise AssertionError("Chromium does not answer")
            self._unread += chunk
        text, _, self._unread = self._unread.partition(b"\0")
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self._events.append(message)
        return message

    def call(self, method: str, **parameters: object) -> Any:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": parameters, **self._session}
        self._pipe.sendall(json.dumps(request).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._last_id:
            pass
        if "error" in reply:
            raise AssertionError(f"{method}: {reply['error']}")
        return reply["result"]

    def _seen(self, *methods: str) -> list[Any]:
        return [event["params"] for event in self._events if event["method"] in methods]

    def _navigate(self, url: str) -> None:
        self._events.clear()
        self.call("Page.navigate", url=url)
        while not self._seen("Page.loadEventFired"):
            self._receive()

    def open(self, url: str, *, width: int = 1200, height: int = 800, dark: bool = False,
             touch: bool = False) -> None:
        self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])
        self._navigate("about:blank")  # a change of fragment alone would load nothing
        self._navigate(url)

    @property
    def requests(self) -> list[str]:
        urls = [event["request"]["url"] for event in self._seen("Network.requestWillBeSent")]
        return [url for url in urls if not url.startswith("data:")]

    @property
    def complaints(self) -> list[Any]:
        """Exceptions, and what the page's security policy refused."""
        return self._seen("Runtime.exceptionThrown", "Log.entryAdded")

    def evaluate(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                          awaitPromise=True)
        if "exceptionDetails" in reply:
            raise AssertionError(f"{script}: {reply['result']}")
        return reply["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        """What each element that matches shows, on one line."""
        shown = self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                              ".filter(e => e.checkVisibility()).map(e => e.innerText)")
        return [" ".join(text.split()) for text in shown]

    def click(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def enter(self, selector: str, value: str) -> None:
        self.evaluate(f"{{ const field = document.querySelector({json.dumps(selector)});"
                      f"field.value = {json.dumps(value)};"
                      "field.dispatchEvent(new Event('input')); }")

    def press(self, key: Literal["Tab", "Enter"]) -> None:
        code, text = {"Tab": (9, ""), "Enter": (13, "\r")}[key]
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code,
                      text=text)

    def tap(self, selector: str, share: float) -> None:
        """With a finger, at that share of the element's width."""
        point = self.evaluate(f"{{ const node = document.querySelector({json.dumps(selector)});"
                              "node.scrollIntoView(); const box = node.getBoundingClientRect();"
                              f"({{x: box.left + {share} * box.width, y: box.top + 10}}) }}")
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def pasted(self) -> str:
        """What the clipboard holds."""
        self.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        self.call("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])
        return str(self.evaluate("document.activeElement.value"))

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
