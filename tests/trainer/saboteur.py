"""`pandu-train`, sending itself a signal at an exact moment: `saboteur.py MOMENT ARGUMENTS…`."""

import os
import signal
import sys

from trainer.cli import main
from trainer.run_folder import RunFolder
from trainer.training.loop import Loop


def signal_before(owner, method, last_argument, kind):
    original = getattr(owner, method)

    def sabotaged(*arguments):
        if arguments[-1] == last_argument:
            os.kill(os.getpid(), kind)
        return original(*arguments)

    setattr(owner, method, sabotaged)


if __name__ == "__main__":
    match sys.argv[1].split(":"):
        case ["kill-saving", step]:
            signal_before(RunFolder, "adopt", f"checkpoints/{step}", signal.SIGKILL)
        case ["terminate-in", step]:
            signal_before(Loop, "_step", int(step), signal.SIGTERM)
        case ["hang-up-in", step]:
            signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be running under nohup.
            signal_before(Loop, "_step", int(step), signal.SIGHUP)
        case ["without-llama"]:
            sys.modules["llama_cpp"] = None
    main(sys.argv[2:])
