"""What makes a returning player the same player: a secret on their machine, combined with their name."""

import hmac
import os
import re
import secrets
import unicodedata
from pathlib import Path

from filelock import FileLock

from game.errors import UserError

SECRET_BYTES = 32
LOCK_SECONDS = 10


def token_for(folder: Path, name: str) -> str:
    """The token for a `Hello`. It gives away neither the secret nor the token of another name."""
    plain_name = unicodedata.normalize("NFC", name.strip()).encode(errors="surrogatepass")
    return hmac.new(_secret(folder / "identity"), plain_name, "sha256").hexdigest()


def _secret(path: Path) -> bytes:
    try:
        if not path.exists():
            _create(path)
        text = path.read_text("utf-8-sig", "replace").strip()
    except OSError as error:
        raise UserError(f"Cannot keep your identity in {path}: {error.strerror or error}") from error
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}", text):
        raise UserError(f"{path} is damaged. Restore it, or delete it to join servers as a new player.")
    return bytes.fromhex(text)


def _create(path: Path) -> None:
    """Several games may start at once. One writes the secret, whole, and all of them read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
        if path.exists():
            return
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        draft.touch(0o600, exist_ok=False)
        with draft.open("w") as file:
            print(secrets.token_hex(SECRET_BYTES), file=file, flush=True)
            os.fsync(file.fileno())
        draft.replace(path)
