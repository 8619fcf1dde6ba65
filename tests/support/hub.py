"""A Hugging Face Hub on loopback, with the routes that huggingface_hub calls. Import the `hub` fixture to use it."""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from huggingface_hub import constants

TOKEN = "token-of-the-loopback-hub"
_LFS_SUFFIXES = (".onnx", ".png")
_REPO = r"(?P<name>[^/]+/[^/]+)"


@dataclass
class Repo:
    """`commits` has each commit's files, oldest first."""

    private: bool = False
    gated: bool = False
    commits: dict = field(default_factory=dict)

    @property
    def head(self):
        return list(self.commits)[-1]

    @property
    def files(self):
        return self.commits[self.head]

    def commit(self, files):
        self.commits[hashlib.sha1(f"{id(self)} {len(self.commits)}".encode()).hexdigest()] = dict(files)


class RefusedError(Exception):
    def __init__(self, status, code=""):
        self.status, self.code = status, code


class Hub(ThreadingHTTPServer):
    """`on_request(method, path)` is called before each answer, and may raise RefusedError."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.large_files, self.requests = {}, {}, []
        self.on_request = lambda method, path: None

    def add(self, name, files, **options):
        self.repos[name] = Repo(**options)
        self.repos[name].commit({".gitattributes": b"*.onnx filter=lfs\n"} | files)
        return self.repos[name]


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Running, with HF_ENDPOINT and HF_TOKEN set for it. The login of whoever runs the tests is out of reach."""
    with running_hub(monkeypatch, tmp_path) as server:
        yield server


@contextmanager
def running_hub(monkeypatch, tmp_path):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        variables = {"HF_ENDPOINT": server.url, "HF_TOKEN": TOKEN, "HF_HUB_DISABLE_XET": "1"}
        for name, value in (variables | {"HF_HOME": str(tmp_path / "hf")}).items():
            monkeypatch.setenv(name, value)
        # The client read its environment when it was imported.
        downloads = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", downloads)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "hf" / "token"))
        monkeypatch.setattr(constants, "HF_STORED_TOKENS_PATH", str(tmp_path / "hf" / "stored_tokens"))
        yield server
        server.shutdown()


def _oid(path, data):
    if path.endswith(_LFS_SUFFIXES):
        return hashlib.sha256(data).hexdigest()
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        path = unquote(urlsplit(self.path).path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.logged_in = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        self.extra = {}
        self.server.requests.append((self.command, path))
        try:
            self.server.on_request(self.command, path)
            status, result = 200, self.route(path)
        except RefusedError as refused:
            status, result = refused.status, {"error": refused.code or "Refused"}
            self.extra["X-Error-Code"] = refused.code
        data = result if isinstance(result, bytes) else json.dumps(result).encode()
        self.send_response(status)
        for name, value in (self.extra | {"Content-Length": len(data)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass

    def route(self, path):
        if "Authorization" in self.headers and not self.logged_in:
            raise RefusedError(401)
        for pattern, handle in {
            "/api/repos/create": self.create,
            "/api/validate-yaml": dict,
            "/upload/(?P<oid>.+)": self.upload,
            f"/api/models/{_REPO}(/revision/(?P<revision>.+))?": self.info,
            f"/api/models/{_REPO}/preupload/main": self.preupload,
            f"/api/models/{_REPO}/commit/main": self.commit,
            f"/api/models/{_REPO}/settings": self.settings,
            rf"/{_REPO}\.git/info/lfs/objects/batch": self.batch,
            f"/{_REPO}/resolve/(?P<revision>[^/]+)/(?P<path>.+)": self.resolve,
        }.items():
            if match := re.fullmatch(pattern, path):
                return handle(**match.groupdict())
        raise RefusedError(404)

    def repo(self, name):
        """To someone who is not logged in, a missing repo looks like a private one."""
        repo = self.server.repos.get(name)
        if not self.logged_in and (not repo or repo.private or self.command not in ("GET", "HEAD")):
            raise RefusedError(401)
        if not repo:
            raise RefusedError(404, "RepoNotFound")
        return repo

    def at(self, name, revision):
        repo = self.repo(name)
        commit = repo.head if revision in (None, "main") else revision
        if commit not in repo.commits:
            raise RefusedError(404, "RevisionNotFound")
        return commit, repo.commits[commit]

    def create(self):
        asked = json.loads(self.body)
        name = f"{asked['organization']}/{asked['name']}"
        if not self.logged_in or name in self.server.repos:
            raise RefusedError(409 if self.logged_in else 401)
        self.server.add(name, {}, private=asked.get("visibility") == "private")
        return {"url": f"{self.server.url}/{name}"}

    def settings(self, name):
        self.repo(name).private = json.loads(self.body)["visibility"] == "private"
        return {}

    def info(self, name, revision):
        commit, files = self.at(name, revision)
        siblings = [{"rfilename": path, "size": len(data)} for path, data in files.items()]
        return {"id": name, "sha": commit, "private": self.repo(name).private, "siblings": siblings}

    def resolve(self, name, revision, path):
        commit, files = self.at(name, revision)
        if self.repo(name).gated:
            raise RefusedError(403, "GatedRepo")
        if path not in files:
            raise RefusedError(404, "EntryNotFound")
        self.extra = {"X-Repo-Commit": commit, "ETag": f'"{_oid(path, files[path])}"'}
        return files[path]

    def preupload(self, name):
        files = self.repo(name).files
        return {
            "files": [
                {
                    "path": path,
                    "uploadMode": "lfs" if path.endswith(_LFS_SUFFIXES) else "regular",
                    "shouldIgnore": False,
                    "oid": _oid(path, files[path]) if path in files else None,
                }
                for path in (file["path"] for file in json.loads(self.body)["files"])
            ]
        }

    def batch(self, name):
        self.repo(name)
        wanted = json.loads(self.body)["objects"]
        links = [it | {"actions": {"upload": {"href": f"{self.server.url}/upload/{it['oid']}"}}} for it in wanted]
        return {"transfer": "basic", "objects": links}

    def upload(self, oid):
        self.server.large_files[oid] = self.body
        return {}

    def commit(self, name):
        repo = self.repo(name)
        files = dict(repo.files)
        for line in map(json.loads, self.body.splitlines()):
            kind, value = line["key"], line["value"]
            if kind == "header" and value.get("parentCommit", repo.head) != repo.head:
                raise RefusedError(412)
            if kind == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif kind == "lfsFile":
                files[value["path"]] = self.server.large_files[value["oid"]]
            elif kind == "deletedFile":
                del files[value["path"]]
        repo.commit(files)
        return {"commitOid": repo.head, "commitUrl": f"{self.server.url}/{name}/commit/{repo.head}"}
