"""The client for any OpenAI-compatible server. It needs the `server` extra, and nothing of JAX."""

import os

import openai

from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.authoring.assistant.protocol import Request, Size
from tutor_app.authoring.assistant.server import KEY_VARIABLE, Address

_RETRIES = 4
"""The library waits as long as `Retry-After` asks, up to two minutes, and otherwise backs off."""
_TIMEOUT = openai.Timeout(1800, connect=10)
"""A large model on a CPU writes a few words a second."""
_LONGEST_DETAIL = 300
_SHORTEST_KEY = 8
"""A shorter value is nobody's secret, and masking it would garble ordinary words."""

_BAD_KEY = Text(
    f"{KEY_VARIABLE} memuat tanda yang bukan bagian dari kunci. Tempel lagi kuncinya saja.",
    f"{KEY_VARIABLE} holds a character that no key has. Paste the key again, by itself.",
)
_REFUSED = Text(
    f"menolak kuncinya. Isi variabel lingkungan {KEY_VARIABLE} dengan kunci yang berlaku",
    f"refused the key. Set the environment variable {KEY_VARIABLE} to a valid one",
)
_BY_STATUS = {
    401: _REFUSED,
    403: _REFUSED,
    404: Text(
        "tidak mengenal alamat atau model itu. Periksa --server dan --name",
        "does not know that address or model. Check --server and --name",
    ),
    429: Text(
        "membatasi jumlah permintaan. Tunggu, atau periksa kuotanya",
        "is limiting requests. Wait, or check the quota",
    ),
}
_FAILED = Text("gagal menjawab. Periksa servernya", "failed to answer. Check the server")
_DEAD = Text(
    "tidak dapat dihubungi. Nyalakan servernya, dan periksa --server",
    "cannot be reached. Start it, and check --server",
)
_FOREIGN = Text(
    "tidak menjawab seperti API OpenAI. Periksa --server; biasanya berakhiran /v1",
    "does not answer as the OpenAI API does. Check --server, which usually ends in /v1",
)


class Server:
    size = Size(questions=4, characters=5_000)
    """Small, so that a model on a modest computer has the context for it and for its reply."""

    def __init__(self, address: Address, name: str) -> None:
        self.name, self._address = name, address
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        # HTTP libraries quote a header that they cannot send, key and all.
        if not (self._key.isascii() and self._key.isprintable()):
            raise Refusal(_BAD_KEY)
        self._client = openai.OpenAI(
            base_url=address.url,
            # Given none, the library would send OPENAI_API_KEY to whichever server this is.
            api_key=self._key or "none",
            max_retries=_RETRIES,
            timeout=_TIMEOUT,
            # The teacher was told where the text goes, so no redirect or proxy takes it elsewhere.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=not address.is_local
            ),
        )

    def ask(self, request: Request) -> str:
        try:
            completion = self._client.chat.completions.create(
                model=self.name, messages=[{"role": "user", "content": request.text}]
            )
            return self._masked(completion.choices[0].message.content or "")
        except openai.APIStatusError as error:
            cause = _BY_STATUS.get(error.status_code, _FAILED)
            raise self._refusal(cause, f"{error.status_code} {error.body or ''}") from None
        except openai.APIConnectionError as error:
            raise self._refusal(_DEAD, str(error.__cause__ or error)) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            # The library passes on whatever a server sends with status 200.
            raise self._refusal(_FOREIGN, "200") from None

    def _masked(self, text: str) -> str:
        return text.replace(self._key, "[hidden]") if len(self._key) >= _SHORTEST_KEY else text

    def _refusal(self, cause: Text, detail: str) -> Refusal:
        url, detail = self._address.url, one_line(self._masked(detail))[:_LONGEST_DETAIL]
        return Refusal(
            Text(
                f"Server {url} {cause.id}, lalu ulangi perintah yang sama. Yang sudah selesai "
                f"tetap tersimpan. ({detail})",
                f"The server {url} {cause.en}, and repeat the same command. What is done is "
                f"saved. ({detail})",
            )
        )
