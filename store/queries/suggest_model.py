"""Loading a language model. Nothing else in Nearword imports transformers or reaches a network."""

import threading
from concurrent.futures import Future
from pathlib import Path

from nearword.engine.suggest.language_model import LanguageModel
from nearword.models.errors import InputError

_LOADS: dict[str, Future[LanguageModel]] = {}  # By name, so that stores share one model.
_LOCK = threading.Lock()


def load(name: str) -> Future[LanguageModel]:
    """Starts loading it, unless that is under way or done. A load that failed is tried again."""
    with _LOCK:
        future = _LOADS.get(name)
        if future is None or (future.done() and future.exception()):
            future = _LOADS[name] = Future()
            future.set_running_or_notify_cancel()
            # A daemon, so that a download doesn't keep a program from ending.
            threading.Thread(target=_fill, args=(future, name), daemon=True).start()
        return future


def _fill(future: Future[LanguageModel], name: str) -> None:
    try:
        future.set_result(_read(name))
    except InputError as error:
        future.set_exception(error)
    except Exception as error:  # Hubs, files and configurations each fail in their own way.
        cause = str(error).strip().partition("\n")[0]
        future.set_exception(InputError(f'The language model "{name}" did not load: {cause}'))


def _read(name: str) -> LanguageModel:
    if name.startswith((".", "~", "/")) and not Path(name := str(Path(name).expanduser())).is_dir():
        raise InputError(f"No language model at {name}. Give a model's folder, or its hub name.")
    try:
        import torch  # noqa: F401
        from transformers import AutoModelForMaskedLM, AutoTokenizer
        from transformers.utils import logging
    except ImportError as error:
        raise InputError(
            f"A language model needs {error.name}. Install Nearword with its `model` extra:"
            ' pip install ".[model]" in a clone.'
        ) from error

    logging.set_verbosity_error()
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if None in (tokenizer.mask_token_id, tokenizer.cls_token_id, tokenizer.sep_token_id):
        raise InputError(f'"{name}" is no masked language model, such as BERT or RoBERTa.')
    network, report = AutoModelForMaskedLM.from_pretrained(
        name, trust_remote_code=False, output_loading_info=True
    )
    if report["missing_keys"]:  # They would be filled at random.
        raise InputError(f'"{name}" was saved without the layer that predicts masked words.')
    return LanguageModel(tokenizer, network.eval())
