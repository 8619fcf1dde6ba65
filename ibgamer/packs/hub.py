"""Reads packs from a Hugging Face repo, at one commit. Nothing is cached: a pull is checked whole each time."""

import io
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfApi, constants, errors, get_session
from huggingface_hub.utils import disable_progress_bars, logging, validate_repo_id  # type: ignore[attr-defined]
from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

from ibgamer import settings
from ibgamer.browser.addresses import is_loopback
from ibgamer.errors import IbgamerError, InputError
from ibgamer.packs.checks import MAX_FILE_BYTES
from ibgamer.packs.pack import MANIFEST, Listing, Pack, Progress
from ibgamer.packs.unpacking import read_manifest, unpack
from ibgamer.scratch import ScratchFolder

LOG_IN = "Log in with `hf auth login`, or set HF_TOKEN"
_TIMEOUT_SECONDS = 30
_DOWNLOADS_AT_ONCE = 8


def repo_id(given: str | None) -> str:
    """OWNER/REPO, from that or from the repo's address. By default, IBGAMER_HF_REPO."""
    name = given or settings.get("IBGAMER_HF_REPO")
    if not name:
        raise InputError(
            "No packs are published yet, so there is no default repo. Give OWNER/REPO, or set IBGAMER_HF_REPO.\n"
            "To publish the shipped library, run: ibgamer library push OWNER/REPO --shipped --public"
        )
    name = re.sub(r"^https?://(huggingface\.co|hf\.co)/", "", name.strip()).removesuffix("/")
    try:
        validate_repo_id(name)
        if "/" in name:
            return name
    except errors.HFValidationError:
        pass
    raise InputError(f"{name!r:.120} is not a repo. Give OWNER/REPO, such as ada/ibgamer-packs.")


def browse(repo: str | None = None, revision: str | None = None) -> dict[str, Listing]:
    """The games in a repo, by id. Only its manifest is downloaded."""
    with connected(repo_id(repo)) as api:
        return read_manifest(HubRepo(api, repo_id(repo), revision)).games


def fetch(
    repo: str | None = None, games: Sequence[str] = (), revision: str | None = None, progress: Progress | None = None
) -> Pack:
    """These games of a repo, or all of them, checked and ready to install. Nothing is changed."""
    with connected(repo_id(repo)) as api:
        return unpack(HubRepo(api, repo_id(repo), revision, progress), games)


@contextmanager
def connected(repo: str) -> Iterator[HfApi]:
    """The Hub's client, with its errors put into our words."""
    endpoint = (settings.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")
    if not re.match(r"https?://([^/\[\]]+|\[[0-9a-fA-F:]+\](:[0-9]+)?)(/|$)", endpoint):
        raise InputError(f"HF_ENDPOINT is {endpoint!r}, which is no http:// or https:// address. Correct or unset it.")
    hooks = get_session().event_hooks["request"]
    if _stay_offline not in hooks:
        hooks.append(_stay_offline)
    # Otherwise the client also calls the endpoint that it was imported with, which may not be this one.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    disable_progress_bars()
    try:
        yield HfApi(endpoint=endpoint, token=settings.get("HF_TOKEN"), library_name="ibgamer")
    except errors.HfHubHTTPError as error:
        raise _explained(error, repo) from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
        cause = str(error.__cause__ or error).partition("\n")[0]
        raise IbgamerError(f"Cannot use {endpoint}: {cause:.200}\nCheck the connection, and try again.") from None


def _stay_offline(request: httpx2.Request) -> None:
    """Checked before each request, since even a Hub on loopback may send a download elsewhere."""
    if settings.flag("IBGAMER_OFFLINE") and not is_loopback(str(request.url)):
        raise InputError(
            f"Offline mode cannot reach {request.url.host}.\nUnset IBGAMER_OFFLINE, or use export and import."
        )


def _explained(error: errors.HfHubHTTPError, repo: str) -> IbgamerError:
    status = error.response.status_code
    if isinstance(error, errors.GatedRepoError):
        return InputError(f"{repo} is gated. Ask for access on its page. {LOG_IN}.")
    if isinstance(error, errors.RevisionNotFoundError):
        return InputError(f"{repo} has no such branch, tag or commit. Check --revision.")
    if isinstance(error, errors.RepositoryNotFoundError) and status == 404:
        return InputError(f"{repo} does not exist, as far as your account can see. Check the name.")
    if status == 401 and "authorization" in error.response.request.headers:
        return InputError(f"The Hub refused your token. {LOG_IN} to a new one.")
    if status == 401 and error.response.request.method == "GET":
        return InputError(
            f"{repo} is private. {LOG_IN}.\nUntil you do, the Hub says the same of a misspelt name, so check that too."
        )
    if status in (401, 403):
        return InputError(f"You lack the right to do that to {repo}. {LOG_IN} to a token that has it.")
    if status == 412:
        return IbgamerError(f"Someone else pushed to {repo} meanwhile. Try again.")
    said = (error.server_message or error.response.reason_phrase).partition("\n")[0]
    return IbgamerError(f"The Hub answered {status} for {repo}: {said:.200}\nTry again later.")


class HubRepo:
    """A repo as it is now, or at `revision`. What is pushed after this moment is not seen."""

    def __init__(self, api: HfApi, name: str, revision: str | None = None, progress: Progress | None = None) -> None:
        info = api.model_info(name, revision=revision, files_metadata=True, timeout=_TIMEOUT_SECONDS)
        self._api, self._progress = api, progress
        self.name, self.commit, self.private = name, info.sha, bool(info.private)
        self.sizes = {file.rfilename: file.size or 0 for file in info.siblings or ()}

    def read(self, paths: Sequence[str]) -> dict[str, bytes]:
        total, received, lock = sum(self.sizes[path] for path in paths), dict[str, int](), threading.Lock()

        def note(path: str, count: int) -> None:
            if count > MAX_FILE_BYTES:
                raise InputError(f"{self.name}: {path} is far larger than the Hub said. Do not use this pack.")
            with lock:
                received[path] = count
                if self._progress and path != MANIFEST:
                    self._progress(min(sum(received.values()), total), total)

        def download(path: str) -> bytes:
            meter = _meter(lambda count: note(path, count))
            file = self._api.hf_hub_download(
                self.name, path, revision=self.commit, local_dir=folder, cache_dir=folder, tqdm_class=meter
            )
            return Path(file).read_bytes()

        with ScratchFolder() as folder, ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as threads:
            return dict(zip(paths, threads.map(download, paths), strict=True))


def _meter(report: Callable[[int], None]) -> Any:
    """The client reports a download's bytes only to a class of progress bar. This one draws nothing."""

    class Meter(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO())

        def update(self, n: float = 1) -> None:
            super().update(n)
            report(int(self.n))

    return Meter
