"""Windows 11's Smart App Control, which blocks programs and libraries that nobody has signed."""

import sys
from contextlib import suppress

from curriculum.text.language import Text

_BLOCKED = "[WinError 4551]"
HOW_TO_ALLOW = Text(
    "Mintalah pengelola laptop mematikannya di Keamanan Windows > Kontrol aplikasi & browser > "
    "Smart App Control. Pada sebagian laptop ia tidak dapat dinyalakan lagi.",
    "Ask whoever looks after the laptop to turn it off in Windows Security > App & browser control "
    "> Smart App Control. On some laptops it cannot be turned on again.",
)
MODEL_BLOCKED = Text(
    "Smart App Control di Windows memblokir model. Materi dan soal tetap dapat dipakai. "
    + HOW_TO_ALLOW.id,
    "Windows' Smart App Control blocks the model. The notes and questions still work. "
    + HOW_TO_ALLOW.en,
)
APP_BLOCKED = Text(
    f"Smart App Control di Windows memblokir Pandu. {HOW_TO_ALLOW.id}",
    f"Windows' Smart App Control blocks Pandu. {HOW_TO_ALLOW.en}",
)


def is_on() -> bool:
    """While it is only evaluating, it blocks nothing."""
    state = None
    if sys.platform == "win32":
        import winreg

        place = r"SYSTEM\CurrentControlSet\Control\CI\Policy"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
            state = winreg.QueryValueEx(key, "VerifiedAndReputablePolicyState")[0]
    return state == 1


def explains(error: BaseException) -> bool:
    """A failed import has no error number, only words in the language of that Windows."""
    return _BLOCKED in str(error) or ("DLL load failed" in str(error) and is_on())
