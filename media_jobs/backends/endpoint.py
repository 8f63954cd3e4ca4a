"""A server's address and credentials, kept apart so that the address is safe to show."""

import re
from base64 import b64encode
from urllib.parse import quote, unquote, urlsplit

#: Local servers take any key, so people set a plain word, which may also occur in a story.
SHORTEST_REAL_KEY = 8
LONGEST_QUOTE = 600


class Endpoint:
    """What the operator put in the variables `{prefix}_URL` and `{prefix}_KEY`."""

    def __init__(self, *, url: str, key: str, prefix: str) -> None:
        self.url_variable = f"{prefix}_URL"
        self.key_variable = f"{prefix}_KEY"
        #: Why the address can't be used, as a clause. It never repeats a value, which may hold a secret.
        self.problem = self._find_problem(url, key)
        self.url = ""
        self.headers: dict[str, str] = {}
        self._secrets: list[str] = []
        if not self.problem:
            self._separate(url, key)

    def _find_problem(self, url: str, key: str) -> str | None:
        if not url:
            return f"{self.url_variable} is not set"
        if not _is_web_address(url):
            return f"{self.url_variable} must look like http://host:port/path, with no ? or # part"
        if not re.fullmatch(r"[!-~]*", key):
            return f"{self.key_variable} holds a space or a character outside ASCII"
        if key and "@" in urlsplit(url).netloc:
            return f"a login in {self.url_variable} can't be used together with {self.key_variable}"
        return None

    def _separate(self, url: str, key: str) -> None:
        parts = urlsplit(url)
        login, _, host = parts.netloc.rpartition("@")
        self.url = f"{parts.scheme}://{host}{parts.path.rstrip('/')}"
        secrets = {key}
        if key:
            self.headers = {"Authorization": f"Bearer {key}"}
        elif login:
            user, _, password = login.partition(":")
            token = b64encode(f"{unquote(user)}:{unquote(password)}".encode()).decode()
            self.headers = {"Authorization": f"Basic {token}"}
            secrets = {token, unquote(password or user)}
        spellings = {form for secret in secrets for form in (secret, quote(secret, safe=""))}
        self._secrets = sorted(spellings - {""}, key=len, reverse=True)

    def owns(self, url: str) -> bool:
        """Whether an address that a response names has this server's scheme, host and port."""
        parts = urlsplit(self.url)
        return url.startswith(f"{parts.scheme}://{parts.netloc}/")

    def conceal(self, text: str) -> str:
        """Text from the server, without any key that it echoed."""
        for secret in self._secrets:
            if len(secret) >= SHORTEST_REAL_KEY:
                text = text.replace(secret, "[hidden]")
        return text

    def quote(self, said: object) -> str:
        """What the server said, as one short line that is fit for an error message."""
        text = self.conceal(str(said))
        for secret in self._secrets:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "[hidden]", text)
        line = " ".join(text[: LONGEST_QUOTE * 10].split())
        line = "".join(filter(str.isprintable, line))
        return line if len(line) <= LONGEST_QUOTE else f"{line[:LONGEST_QUOTE]}…"


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        reachable = parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    # An @ in the path is a login whose password holds an unescaped slash.
    return reachable and not re.search(r"[\s?#]", url) and "@" not in parts.path
