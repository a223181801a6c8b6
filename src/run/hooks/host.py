"""Loads a suite's hooks.py and calls its functions as skill-evals asks, one JSON line at a time."""

import asyncio
import importlib.util
import inspect
import json
import os
import sys
import tempfile
import traceback
from pathlib import Path
from types import SimpleNamespace

FILE, SHARED, MARK = sys.argv[1:4]
os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), SHARED))
tempfile.tempdir = None
FIRST_ENV = dict(os.environ)

# Hooks and the programs that they start must not read the requests.
requests = os.fdopen(os.dup(0), encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
# What those programs print must not land in the middle of a reply.
replies = sys.stdout = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
os.dup2(2, 1)

module = None
session = {}
contexts = {}


def send(message):
    env = {key: value for key, value in os.environ.items() if FIRST_ENV.get(key) != value}
    replies.write(MARK + json.dumps({**message, "env": env}) + "\n")
    replies.flush()


def hook(name):
    global module
    if module is None:
        sys.path.insert(0, os.path.dirname(FILE))
        spec = importlib.util.spec_from_file_location("hooks", FILE)
        loaded = sys.modules["hooks"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(loaded)
        module = loaded
    return getattr(module, name, None)


def call(name, *args):
    result = hook(name)(*args) if hook(name) else None
    return asyncio.run(result) if inspect.iscoroutine(result) else result


def values_from(name, *args):
    result = call(name, *args)
    if result is not None and not isinstance(result, dict):
        raise TypeError(f"{name} must return a dict or None, not {type(result).__name__}")
    return result or {}


class Run(SimpleNamespace):
    def _ask(self, method, text):
        send({"ask": method, "text": str(text)})
        failure = json.loads(requests.readline()).get("failure")
        if failure:
            raise AssertionError(failure)
        return self

    def logs_contains(self, text):
        return self._ask("logs_contains", text)

    def workspace_contains(self, path):
        return self._ask("workspace_contains", path)

    def expects(self, text):
        return self._ask("expects", text)

    def expects_not(self, text):
        return self._ask("expects_not", text)


def save(value):
    try:
        return json.dumps(value, default=lambda each: {"$path": str(each)} if isinstance(each, Path) else str(each))
    except (TypeError, ValueError):
        return json.dumps(str(value))


def context(request):
    """A process that replaces one that died has only the saved copy."""
    if request["trial"] not in contexts:
        contexts[request["trial"]] = {
            key: json.loads(text, object_hook=lambda each: Path(each["$path"]) if "$path" in each else each)
            for key, text in request["saved"].items()
        }
    return contexts[request["trial"]]


def serve(request):
    name = request["hook"]
    if name == "setup_session":
        session.update(values_from(name, Path(tempfile.mkdtemp(prefix="cache-"))))
        return {}
    workspace, case = Path(request["workspace"]), SimpleNamespace(**request["case"])
    if name == "setup":
        ctx = dict(session)
        ctx.update(values_from(name, workspace, case, ctx))
        contexts[request["trial"]] = ctx
        return {
            "values": {str(key): str(value) for key, value in ctx.items()},
            "saved": {str(key): save(value) for key, value in ctx.items()},
            "checks": hook("check") is not None,
        }
    if name == "check":
        run = Run(**{**request["run"], "workspace": workspace, "tool_names": set(request["run"]["tool_names"])})
        if call(name, run, case, context(request)) is False:
            raise AssertionError("It returned False.")
        return {}
    call(name, workspace, case, context(request))
    del contexts[request["trial"]]
    return {}


def describe(error):
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    assertion = isinstance(error, AssertionError)
    if assertion:
        message = str(error) or (frames[-1].line if frames else "An assertion failed.")
    else:
        message = f"{type(error).__name__}: {error}"
    return {"error": message, "assertion": assertion, "line": frames[-1].lineno if frames else None}


for line in iter(requests.readline, ""):
    try:
        send({"done": serve(json.loads(line))})
    except (Exception, SystemExit) as error:
        traceback.print_exc()
        send(describe(error))
